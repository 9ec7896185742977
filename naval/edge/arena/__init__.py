"""Tournaments between shooters."""
