"""The two ways in which things go wrong: a bot loses a game, or a run cannot go on."""

from escuadra_io.legacy import describe
from escuadra_io.problems import Problem
from naval.views.words import WORDS


class ArenaError(ValueError):
    """A tournament cannot start or go on; the message says why."""


class Foul(Exception):
    """What a user's code did wrong.

    >>> print(foul("bot_hung", seconds=2.0))
    hung past the limit of 2 s
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return describe(self.problem, WORDS)


def foul(kind: str, **details: object) -> Foul:
    """The foul of a kind that views/words/ has words for."""
    return Foul(Problem(kind, details=details))
