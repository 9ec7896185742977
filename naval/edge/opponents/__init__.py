"""Opponents for the line game, behind the four primitives of the course's TDA."""
