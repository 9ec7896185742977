"""What can stop the solver. Its exception speaks for itself too, so the words are kept with it."""

from naval.solver.availability import WORDS

__all__ = ["WORDS"]
