"""Any shooter for one game, a shot at a time: for a replay, or to play against."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem
from naval.arena.entrants import Given, entrant
from naval.arena.faults import Foul
from naval.arena.setups import LIMIT
from naval.board import Cell, Shots
from naval.layout import Layout


def open_shooter(
    spec: Given, seed: int = 0, limit: float = LIMIT, earlier: Iterable[Layout] = ()
) -> Result["Guest", Problem]:
    """A name, `module:function` or `exec:COMMAND`, ready for one game from its first shot.

    `seed` is for a bot that uses the global generators, and `earlier` for one that learns.

    >>> guest = open_shooter("random").unwrap()
    >>> print(guest((), Random(1)))
    2;8
    >>> guest.close()
    """
    try:
        return Success(entrant(spec, limit).guest(seed, tuple(earlier)))
    except Foul as fault:
        return Failure(fault.problem)


class Guest(Protocol):
    """A shooter that raises Foul where the user's code fails, hangs or returns no cell.

    A cell that is repeated or off the board is the caller's to judge.
    """

    @property
    def files(self) -> Sequence[str]:
        """The user's own, which no output may overwrite."""

    def __call__(self, shots: Shots, rng: Random) -> Cell: ...

    def close(self, shots: Shots = ()) -> None:
        """Ends its processes. Given shots that sank the fleet, a program hears the last H."""
