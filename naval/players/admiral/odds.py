"""Where the ships are, by the forecast and the answers so far: Bayes' rule over every style."""

import numpy as np

from naval.board import LENGTHS
from naval.players.admiral.berths import BERTH_AT, BERTHS, SHIPS
from naval.players.admiral.learning import Forecast
from naval.players.admiral.regions import Region
from naval.players.admiral.weighing import Evidence, weigh
from naval.solver.kernel import positions
from naval.solver.kernel.compiling import Floats, Ints
from naval.solver.kernel.lanes import LANES
from naval.solver.kernel.numbering import MISS, PLACEMENTS, SUNK, answer_to, lane_fired_at, lane_of

_MOST_EXPLANATIONS = 20_000  # bounds the work; it takes several scattered hits to pass it

_HOLDS = np.zeros((LANES, BERTHS), bool)
for _berth, _ship in enumerate(SHIPS):
    _HOLDS[list(map(lane_of, _ship)), _berth] = True


def berth_weights(expected: Forecast, shots: Ints) -> Floats:
    """For each berth, about the chance that a ship lies there and that these answers are heard."""
    explanations = positions.ways_to_place(shots, enough=0, most=_MOST_EXPLANATIONS)
    if len(explanations) == _MOST_EXPLANATIONS:
        _, uniform = positions.weigh(shots)
        chances: Floats = uniform[PLACEMENTS] / positions.ALL_LAYOUTS
        return chances
    met = _HOLDS[lane_fired_at(shots)]
    answers = answer_to(shots)
    untouched = np.flatnonzero(~met.any(axis=0))
    evidence = Evidence(BERTH_AT[explanations], answers.tolist().count(SUNK), untouched)
    weights = weigh(expected.table, expected.beliefs, evidence)
    if len(expected.fleets):
        weights += _of_repeats(expected, weights > 0, met[answers != MISS])
    return weights


def _of_repeats(expected: Forecast, possible: Region, hits: Region) -> Floats:
    """The weights from the whole fleets that still fit: all ships possible, and every hit held."""
    fits = possible[expected.fleets].all(axis=1)
    fits &= hits.sum(axis=0)[expected.fleets].sum(axis=1) == len(hits)
    beliefs = expected.fleet_beliefs[fits].repeat(len(LENGTHS))
    return np.bincount(expected.fleets[fits].ravel(), beliefs, BERTHS).astype(float)
