"""What a State looks like: pure functions to styled text. Begin at scenes.py.

The text is never read as markup, and colour only repeats what the characters say.
"""
