"""One shooter on one layout, timed. Everything about a game follows from its deal."""

from random import Random
from time import perf_counter
from typing import NamedTuple

from returns.result import Failure

from escuadra_io.words import N_
from naval.edge.links import Foul
from naval.layout import Layout
from naval.players.duels import solo
from naval.players.shooters import Shooter

_ILLEGAL = {
    "repeated": N_("repeated the cell {cell} on shot {shot}"),
    "off_board": N_("fired off the board at {cell} on shot {shot}"),
}


class Deal(NamedTuple):
    """What fixes one game: the layout to sink, the seed of chance, and what a learner has seen."""

    layout: Layout
    seed: int
    earlier: tuple[Layout, ...] = ()


class Score(NamedTuple):
    """The shots and the time that a game took, or the foul that ended it."""

    shots: int = 0
    seconds: float = 0.0
    foul: Foul | None = None


def play_round(shooter: Shooter, deal: Deal) -> Score:
    """The shots that the shooter needs, or its foul.

    >>> from naval import Cell
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> print(play_round(lambda shots, rng: Cell(1, 1), Deal(boat, seed=0)).foul)
    repeated the cell 1;1 on shot 2
    """
    rng = Random(f"shooter {deal.seed}")
    start = perf_counter()
    try:
        shots = solo(shooter, deal.layout, rng)
    except Foul as foul:
        return Score(foul=foul)
    if isinstance(shots, Failure):
        illegal = shots.failure()
        cell = illegal.details["cell"]
        return Score(
            foul=Foul.of(illegal.kind, _ILLEGAL[illegal.kind], cell=cell, shot=illegal.line)
        )
    return Score(shots.unwrap(), perf_counter() - start)
