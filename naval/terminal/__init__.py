"""`batalla_naval`, the line game: the exercise's own program. Begin at game.py."""
