"""What `master` knows of a position, as numbers: some about the whole board, some for each shot.

Only IEEE addition, multiplication, division and square roots are used, in a fixed order, so the
numbers are the same on every machine. A change here calls for new weights: see tests/training.
"""

from typing import NamedTuple

import numpy as np

from naval.players.master.chances import chart_chances
from naval.players.master.describing import describe_board, describe_shots
from naval.players.master.features import BOARD_FEATURES, CHANCE, MAPS, SHOT_FEATURES
from naval.players.master.lattices import chart_lattices
from naval.players.master.plan import chart_plans, detours
from naval.solver.kernel.compiling import Floats, Ints
from naval.solver.kernel.lanes import LANES
from naval.solver.kernel.numbering import SHORTEST
from naval.solver.kernel.sums import Weights

MOST_SHOTS = 24
_WORTH_A_LOOK = 0.35  # of the likeliest cell's chance
_ROUNDING = 1e-12


class Survey(NamedTuple):
    board: Floats
    lanes: Ints  # the shots worth a look, the likeliest first
    features: Floats  # a row for each of them
    maps: Floats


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
    unhit, wounded = chart_chances(maps, shots, weights, layouts)
    free, lattices, cover = chart_lattices(maps, unhit[SHORTEST])
    plans = chart_plans(maps, free, unhit, lattices)
    chances = maps[CHANCE]
    ranked = (-chances).argsort(kind="stable")

    board = np.zeros(BOARD_FEATURES)
    describe_board(
        board, maps, ranked, layouts, unhit, wounded, plans.room, plans.cost, plans.lead, cover
    )
    lanes = _worth_a_look(ranked[:most], chances)
    features = np.zeros((len(lanes), SHOT_FEATURES))
    describe_shots(features, maps, lanes, detours(plans, lanes), plans.lattices)
    return Survey(board, lanes, features, maps)


def _worth_a_look(ranked: Ints, chances: Floats) -> Ints:
    """Those of the ranked lanes that come near the first. A sure hit leaves no other."""
    top = float(chances[ranked[0]]) if len(ranked) else 0
    if not top:
        return ranked[:0]
    least = top - _ROUNDING if top > 1 - _ROUNDING else top * _WORTH_A_LOOK
    return ranked[chances[ranked] >= least]
