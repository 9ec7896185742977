"""The game as a person plays it."""
