"""Any shooter for one game, a shot at a time: for a replay, or to play against."""

from collections.abc import Iterable
from random import Random

from returns.result import Failure, Result, Success

from escuadra_io.pure.problems import Problem
from naval.board import Cell, Shots
from naval.edge.arena.entrants import BuiltIn, Entrant, Given, entrant
from naval.edge.arena.faults import Foul
from naval.edge.arena.links import Link
from naval.edge.arena.programs import Program, tell
from naval.layout import Layout
from naval.referee import fleet_sunk

_GRACE_SECONDS = 1


def open_shooter(
    spec: Given, seed: int = 0, limit: float = 10.0, earlier: Iterable[Layout] = ()
) -> Result["Guest", Problem]:
    """A name, `module:function` or `exec:COMMAND`, ready for one game from its first shot.

    `seed` is for a bot that uses the global generators, and `earlier` for one that learns.

    >>> guest = open_shooter("random").unwrap()
    >>> print(guest((), Random(1)))
    2;8
    >>> guest.close()
    """
    try:
        return Success(Guest(entrant(spec, limit), seed, tuple(earlier)))
    except Foul as fault:
        return Failure(fault.problem)


class Guest:
    """A shooter that raises Foul where the user's code fails, hangs or returns no cell.

    A cell that is repeated or off the board is the caller's to judge.
    """

    def __init__(self, player: Entrant, seed: int, earlier: tuple[Layout, ...]) -> None:
        self.files: tuple[str, ...] = player.files  # no output may overwrite these
        self._is_program = isinstance(player, Program)
        self._link: Link | None = None
        if isinstance(player, BuiltIn):
            self._shooter = player.shooter(earlier)
        else:
            self._shooter, self._link = player.begin(seed, earlier)

    def __call__(self, shots: Shots, rng: Random) -> Cell:
        return self._shooter(shots, rng)

    def close(self, shots: Shots = ()) -> None:
        """Ends its processes. Given shots that sank the fleet, a program hears the last H."""
        if not self._link or self._link.stopped:
            return
        if self._is_program and fleet_sunk(shots):
            tell(self._link, shots[-1].outcome)
        self._link.close(_GRACE_SECONDS)
