"""What `master` knows of a position, as numbers: some about the whole board, some for each shot.

A change here calls for new weights: see tests/training.
"""

from typing import NamedTuple

import numpy as np

from naval.players.master.features import (
    BOARD_FEATURES,
    CHANCE,
    MAPS,
    OPEN,
    REST,
    SHOT_FEATURES,
    SINKS,
    WOUNDED,
    describe_board,
    describe_shots,
)
from naval.players.master.plans import chart_plans, detours
from naval.solver.kernel.compiling import Floats, Ints, compiled, inlined, variable
from naval.solver.kernel.lanes import LANES
from naval.solver.kernel.numbering import (
    CELLS_OF,
    HIT,
    LONGEST,
    PLACEMENTS,
    SHORTEST,
    SUNK,
    Cells,
    alone,
    cells_in,
    cells_with,
    inside,
    lane_at,
    length_of,
    meet,
    union,
)
from naval.solver.kernel.sums import Weights

MOST_SHOTS = 24
_WORTH_A_LOOK = 0.35  # of the likeliest cell's chance
_ROUNDING = 1e-12


class Survey(NamedTuple):
    board: Floats
    lanes: Ints  # the shots worth a look, the likeliest first
    features: Floats  # a row for each of them
    maps: Floats
    weights: Weights | Floats  # by placement


def survey(shots: Ints, weights: Weights | Floats, layouts: int, most: int = MOST_SHOTS) -> Survey:
    """The features of a position that some layout fits, and of at most so many shots.

    Each `chart` step fills some of the maps that features.py names.

    >>> from naval.solver.kernel.positions import encoded, weigh
    >>> opening = encoded(())
    >>> layouts, weights = weigh(opening)
    >>> survey(opening, weights, layouts, most=2).features[:, CHANCE].round(3)
    array([0.214, 0.214])
    """
    maps = np.zeros((MAPS, LANES))
    unhit, wounded = np.zeros((2, LONGEST + 1))
    _chart_chances(maps, shots, weights, layouts, unhit, wounded)
    plans = chart_plans(maps, unhit)
    chances = maps[CHANCE]
    ranked = (-chances).argsort(kind="stable")

    board = np.zeros(BOARD_FEATURES)
    describe_board(
        board,
        maps,
        ranked,
        layouts,
        unhit,
        wounded,
        plans.room,
        plans.cost,
        plans.lead,
        plans.cover,
    )
    lanes = _worth_a_look(ranked[:most], chances)
    features = np.zeros((len(lanes), SHOT_FEATURES))
    describe_shots(features, maps, lanes, detours(plans, lanes), plans.lattices)
    return Survey(board, lanes, features, maps, weights)


def _worth_a_look(ranked: Ints, chances: Floats) -> Ints:
    """Those of the ranked lanes that come near the first. A sure hit leaves no other."""
    top = float(chances[ranked[0]]) if len(ranked) else 0
    if not top:
        return ranked[:0]
    least = top - _ROUNDING if top > 1 - _ROUNDING else top * _WORTH_A_LOOK
    return ranked[chances[ranked] >= least]


@compiled
def _chart_chances(
    maps: Floats,
    shots: Ints,
    weights: Weights | Floats,
    layouts: int,
    unhit: Floats,
    wounded: Floats,
) -> None:
    """Fills the maps of chances, and the unhit and the wounded ships to expect, by length."""
    struck = union(cells_with(shots, variable(HIT)), cells_with(shots, variable(SUNK)))
    for placement in PLACEMENTS:
        ship = cells_in(CELLS_OF, placement)
        if not weights[placement] or inside(ship, struck):
            continue
        chance = float(weights[placement]) / layouts
        length = length_of(placement)
        if meet(ship, struck):
            wounded[length] += chance
            _chart_wounded(maps, placement, chance, struck)
        else:
            unhit[length] += chance
            for k in range(length):
                maps[length, lane_at(placement, k)] += chance
    for lane in range(LANES):
        any_unhit = 0.0
        for length in range(SHORTEST, LONGEST + 1):
            any_unhit += maps[length, lane]
        maps[CHANCE, lane] = maps[WOUNDED, lane] + any_unhit
        maps[OPEN, lane] = any_unhit > 0


@inlined
def _chart_wounded(maps: Floats, placement: int, chance: float, struck: Cells) -> None:
    intact = 0
    for k in range(length_of(placement)):
        if not meet(alone(lane_at(placement, k)), struck):
            intact += 1
    for k in range(length_of(placement)):
        lane = lane_at(placement, k)
        if not meet(alone(lane), struck):
            maps[WOUNDED, lane] += chance
            maps[REST, lane] += chance * intact
            if intact == 1:  # restates `outcome_of`, which compiled code cannot call
                maps[SINKS, lane] += chance
