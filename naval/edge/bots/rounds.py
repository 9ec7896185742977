"""One shooter on one layout, timed. Everything about a game follows from its deal."""

from collections.abc import Callable, Sequence
from random import Random
from time import perf_counter
from typing import NamedTuple

from escuadra_io.words import N_
from naval.board import Cell, Ship, Shots
from naval.edge.bots.link import Foul
from naval.layout import Layout
from naval.referee import answer, fleet_sunk, shot_fault
from naval.sitting.rules import NO_RULES, Rules, wrecks_shown

Chooser = Callable[[Shots, Random, Sequence[Ship]], Cell]
"""Any shooter, as the arena calls it: with the sunk ships that the rules show, too."""

_ILLEGAL = {
    "repeated": N_("repeated the cell {cell} on shot {shot}"),
    "off_board": N_("fired off the board at {cell} on shot {shot}"),
}


class Deal(NamedTuple):
    """What fixes one game: the layout to sink, the seed of chance, and what a learner has seen."""

    layout: Layout
    seed: int
    earlier: tuple[Layout, ...] = ()
    rules: Rules = NO_RULES


class Round(NamedTuple):
    """A game's legal shots, and the time that they took or the foul that ended them."""

    shots: Shots = ()
    seconds: float = 0.0
    foul: Foul | None = None


def play_round(choose: Chooser, deal: Deal, clock: Callable[[], float] = perf_counter) -> Round:
    """Shot after shot, until the fleet is sunk or the shooter fouls.

    >>> from naval import Cell
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> print(play_round(lambda shots, rng, wrecks: Cell(1, 1), Deal(boat, seed=0)).foul)
    repeated the cell 1;1 on shot 2
    """
    rng = Random(f"shooter {deal.seed}")
    start = clock()
    shots: Shots = ()
    while not fleet_sunk(shots):
        try:
            cell = choose(shots, rng, wrecks_shown(deal.rules, deal.layout, shots))
        except Foul as foul:
            return Round(shots, foul=foul)
        fault = shot_fault([fired for fired, _ in shots], cell)
        if fault:
            why = _ILLEGAL[fault.kind]
            return Round(shots, foul=Foul.of(fault.kind, why, cell=cell, shot=len(shots) + 1))
        shots += (answer(deal.layout, shots, cell),)
    return Round(shots, clock() - start)
