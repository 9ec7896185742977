"""What a key or the mouse does: pure functions from a State to the next. Begin at inputs.py."""
