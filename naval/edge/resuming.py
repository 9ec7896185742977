"""`--save`: the match that a game goes on from."""

import os
from pathlib import Path

from returns.result import Failure, Result, Success

from escuadra_io.edge.files import AnyPath
from escuadra_io.problems import Problem
from naval.board import Cell
from naval.layout import Layout
from naval.play.match import Match


def saved_match(
    path: AnyPath, layout: Layout | None, level: str | None, seed: int | None
) -> Result[Match | None, Problem]:
    """The match at the path, if it agrees with what was asked for; with no file there, None."""
    from naval.edge.saves import read_save  # a game with no save need not wait for json

    def agreeing(saved: Match) -> Result[Match | None, Problem]:
        if layout and _ships(saved.game.layout) != _ships(layout):
            return Failure(Problem("other_ships"))
        if level not in (None, saved.level):
            return Failure(Problem("other_option", details={"name": "level", "value": saved.level}))
        if seed not in (None, saved.seed):
            return Failure(Problem("other_option", details={"name": "seed", "value": saved.seed}))
        return Success(saved)

    if not os.path.lexists(path):
        return Success(None)
    return read_save(Path(path)).bind(agreeing)


def fresh_seed() -> int:
    """For a game that was given none."""
    return int.from_bytes(os.urandom(4))


def _ships(layout: Layout) -> set[frozenset[Cell]]:
    """The same whatever the order of the ships, and whichever end of each comes first."""
    return {frozenset(ship) for ship in layout.ships}
