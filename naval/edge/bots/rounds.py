"""One shooter on one layout, timed. Everything about a game follows from its deal."""

from collections.abc import Callable
from random import Random
from time import perf_counter
from typing import NamedTuple

from escuadra_io.words import N_
from naval.board import Shots
from naval.edge.bots.link import Foul
from naval.layout import Layout
from naval.players.shooters import Shooter
from naval.referee import answer, fleet_sunk, shot_fault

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


def play_round(shooter: Shooter, deal: Deal, clock: Callable[[], float] = perf_counter) -> Score:
    """The shots that the shooter needs, or its foul.

    >>> from naval import Cell
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> print(play_round(lambda shots, rng: Cell(1, 1), Deal(boat, seed=0)).foul)
    repeated the cell 1;1 on shot 2
    """
    rng = Random(f"shooter {deal.seed}")
    start = clock()
    shots: Shots = ()
    while not fleet_sunk(shots):
        try:
            cell = shooter(shots, rng)
        except Foul as foul:
            return Score(foul=foul)
        fault = shot_fault([fired for fired, _ in shots], cell)
        if fault:
            why = _ILLEGAL[fault.kind]
            return Score(foul=Foul.of(fault.kind, why, cell=cell, shot=len(shots) + 1))
        shots += (answer(deal.layout, shots, cell),)
    return Score(len(shots), clock() - start)
