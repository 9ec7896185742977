"""`admiral`: the judgement of `master`, on odds of its own, and with a lot drawn for every shot.

>>> from naval.board import Outcome, Shot
>>> in_a_corner = (Shot(Cell(1, 1), Outcome.HIT), Shot(Cell(2, 1), Outcome.MISS))
>>> print(admiral((), in_a_corner, Random(0)))
1;2
"""

from functools import lru_cache
from math import fsum
from random import Random

import numpy as np

from naval.board import LENGTHS, Cell, Shots
from naval.layout import Layout
from naval.players.admiral.berths import fleet_of
from naval.players.admiral.learning import Forecast, forecast
from naval.players.admiral.odds import berth_weights
from naval.players.exact import NO_SHOT
from naval.players.master.features import WOUNDED
from naval.players.master.network import UNIT, scores
from naval.players.master.survey import Survey, survey
from naval.solver.kernel.compiling import Floats, Ints
from naval.solver.kernel.numbering import PLACEMENTS, SLOTS
from naval.solver.kernel.positions import ALL_LAYOUTS, CELL_AT, encoded

# The loss of score that halves a shot's chance of being drawn.
_OPENING_SPREAD = 14 * UNIT  # the first shots decide which diagonals get searched last
_SEARCH_SPREAD = 3 * UNIT
_CHASE_SPREAD = UNIT // 2
_OPENING = 4  # shots
_ON_A_TRAIL = 0.1  # the chance of a wounded ship under the likeliest cell


def admiral(seen: tuple[Layout, ...], shots: Shots, rng: Random) -> Cell:
    """The next shot, for one who has seen these earlier layouts of the player."""
    numbers = encoded(shots)
    board, lanes, features = _survey(numbers, berth_weights(_forecast(seen), numbers))
    if not len(lanes):
        raise ValueError(NO_SHOT)
    if len(lanes) == 1:
        return CELL_AT[lanes[0]]
    scored = scores(features, board)
    halvings = (scored.max() - scored) // _spread(shots, features)
    [lane] = rng.choices(lanes.tolist(), np.ldexp(1.0, -halvings.astype(np.int32)).tolist())
    return CELL_AT[lane]


@lru_cache(maxsize=16)
def _forecast(seen: tuple[Layout, ...]) -> Forecast:
    return forecast(tuple(map(fleet_of, seen)))


def _survey(shots: Ints, weights: Floats) -> Survey:
    """As `master` would make it, if its count of layouts had given these weights."""
    chance = fsum(weights.tolist()) / len(LENGTHS)  # of the answers heard
    if not chance:
        raise ValueError(NO_SHOT)
    layouts = max(round(chance * ALL_LAYOUTS), 1)
    by_placement = np.zeros(SLOTS)
    by_placement[PLACEMENTS] = weights / chance * layouts
    return survey(shots, by_placement, layouts)


def _spread(shots: Shots, features: Floats) -> int:
    """Chance is cheap while searching, and dear while finishing off a ship."""
    if features[0, WOUNDED] > _ON_A_TRAIL:
        return _CHASE_SPREAD
    return _OPENING_SPREAD if len(shots) < _OPENING else _SEARCH_SPREAD
