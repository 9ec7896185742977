"""The small network that scores `master`'s shots, with the weights learnt by tests/training.

It works on whole numbers. Their sums are exact in floats, in whatever order a library adds them,
so a seed gives the same game on every machine.
"""

from importlib.resources import files

import numpy as np

from naval.solver.kernel.compiling import Floats

UNIT = 1024  # stands for 1, in features, weights and scores

with files(__package__).joinpath("master.npz").open("rb") as _file:
    _WEIGHTS = {name: array.astype(np.float64) for name, array in np.load(_file).items()}


def scores(features: Floats, board: Floats) -> Floats:
    """A score for each row of a shot's own features; those of the board are shared by all."""
    w = _WEIGHTS
    own = np.rint((features - w["own_mean"]) / w["own_spread"] * UNIT)
    shared = np.rint((board - w["shared_mean"]) / w["shared_spread"] * UNIT)
    first = np.maximum(_in_units(own @ w["own"] + shared @ w["shared"]) + w["first_bias"], 0)
    second = np.maximum(_in_units(first @ w["middle"]) + w["second_bias"], 0)
    return _in_units(second @ w["last"] + own @ w["direct"])


def _in_units(products: Floats) -> Floats:
    """`products // UNIT`, which numpy is slow at. Dividing by a power of two is exact."""
    return np.floor(products / UNIT)
