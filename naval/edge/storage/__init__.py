"""The full-screen game's files, which docs/play.md describes. Begin at opening.py."""
