"""A shooter on its own, against a layout."""

from dataclasses import replace
from random import Random

from returns.result import Failure, Result, Success

from naval.board import CELLS, LENGTHS, Outcome, Shot, Shots
from naval.layout import Layout
from naval.players.shooters import Shooter
from naval.referee import IllegalShot, aim, outcome_of

_SHOTS = {outcome: {cell: Shot(cell, outcome) for cell in CELLS} for outcome in Outcome}
_HITS = {intact: _SHOTS[outcome_of(intact)] for intact in range(1, max(LENGTHS) + 1)}


def solo(shooter: Shooter, layout: Layout, rng: Random) -> Result[int, IllegalShot]:
    """How many shots it takes to sink the layout, or the shooter's first illegal one.

    >>> from naval.players.hiders import uniform
    >>> from naval.players.shooters import SHOOTERS
    >>> solo(SHOOTERS["density"], uniform(Random(1)), Random(1))
    <Success: 40>
    """
    # For the arena's speed this keeps running tallies, where `answer` reads every earlier shot.
    intact_at = {cell: intact for intact in map(set, layout.ships) for cell in intact}
    untried = dict(_SHOTS[Outcome.MISS])
    shots: Shots = ()
    while intact_at:
        cell = shooter(shots, rng)
        shot = untried.pop(cell, None)
        if shot is None:
            return Failure(replace(aim(shots, cell).failure(), line=len(shots) + 1))
        intact = intact_at.pop(cell, None)
        if intact:
            shot = _HITS[len(intact)][cell]
            intact.remove(cell)
        shots += (shot,)
    return Success(len(shots))
