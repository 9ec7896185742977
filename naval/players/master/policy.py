"""`master`: a small network weighs the survey of each shot, until the end can be solved outright.

The network works on whole numbers. Their sums are exact in floats, in whatever order a library
adds them, so a seed gives the same game on every machine.
"""

from functools import reduce
from importlib.resources import files
from operator import or_

import numpy as np

from naval.players.master.endgame import perfect_shots
from naval.players.master.plan import Floats
from naval.players.master.survey import BOARD_FEATURES, MOST_SHOTS, SHOT_FEATURES, survey
from naval.solver.kernel.counting import MISS, Ints
from naval.solver.kernel.positions import as_shooter, listed, weigh

UNIT = 1024  # stands for 1, in features, weights and scores
_AS_GOOD = UNIT  # shots that score within this of the best are all played, for variety
_ENDGAME, _ENDGAME_CELLS = 16, 14  # layouts and cells in doubt: these bound its work

with files(__package__).joinpath("master.npz").open("rb") as _file:
    _WEIGHTS = {name: array.astype(np.float64) for name, array in np.load(_file).items()}


def _scores(features: Floats, board: Floats) -> Floats:
    w = _WEIGHTS
    own = np.rint((features - w["own_mean"]) / w["own_spread"] * UNIT)
    shared = np.rint((board - w["shared_mean"]) / w["shared_spread"] * UNIT)
    first = np.maximum((own @ w["own"] + shared @ w["shared"]) // UNIT + w["first_bias"], 0)
    second = np.maximum(first @ w["middle"] // UNIT + w["second_bias"], 0)
    return np.asarray((second @ w["last"] + own @ w["direct"]) // UNIT)


def choices(shots: Ints) -> list[int]:
    layouts, weights = weigh(shots)
    if 0 < layouts <= _ENDGAME:
        fleets = listed(shots, layouts)
        hit = sum(1 << shot // 4 for shot in shots.tolist() if shot % 4 != MISS)
        if (reduce(or_, map(sum, fleets)) & ~hit).bit_count() <= _ENDGAME_CELLS:
            return perfect_shots(fleets, hit)
    board, lanes = np.zeros(BOARD_FEATURES), np.zeros(MOST_SHOTS, np.int64)
    features = np.zeros((MOST_SHOTS, SHOT_FEATURES))
    found = survey(shots, weights, layouts, board, lanes, features) if layouts else 0
    if found < 2:
        return [*map(int, lanes[:found])]
    scores = _scores(features[:found], board)
    return [*map(int, lanes[:found][scores >= scores.max() - _AS_GOOD])]


master = as_shooter(choices)
