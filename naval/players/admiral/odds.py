"""Where the ships are, by the forecast and the answers so far: Bayes' rule over every style."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

import numpy as np

from naval.board import LENGTHS
from naval.players.admiral.berths import BERTH_AT, BERTHS, SHIPS
from naval.players.admiral.regions import Region
from naval.players.admiral.styles import Style, tabled, totals
from naval.players.admiral.weighing import Evidence, Table, weigh
from naval.solver.kernel import positions
from naval.solver.kernel.compiling import Floats, Ints
from naval.solver.kernel.lanes import LANES
from naval.solver.kernel.numbering import MISS, PLACEMENTS, SUNK, answer_to, lane_fired_at, lane_of

MOST_EXPLANATIONS = 20_000  # bounds the work; it takes several scattered hits to pass it


class Forecast(NamedTuple):
    """Styles and whole fleets, each with the factor that makes its weights into chances."""

    table: Table
    beliefs: Floats
    fleets: Ints = np.empty((0, len(LENGTHS)), np.int64)  # a row of berths for each
    fleet_beliefs: Floats = np.empty(0)


def berth_weights(expected: Forecast, shots: Ints) -> Floats:
    """For each berth, about the chance that a ship lies there and that these answers are heard.

    Before any shot, the five ships are somewhere:

    >>> from naval.players.admiral.styles import STYLES
    >>> print(f"{berth_weights(expecting(STYLES), positions.encoded(())).sum():.3f}")
    5.000
    """
    evidence = evidence_of(shots)
    if len(evidence.explanations) == MOST_EXPLANATIONS:
        return _as_if_uniform(shots)
    weights = weigh(expected.table, expected.beliefs, evidence)
    if len(expected.fleets):
        weights += _of_whole_fleets(expected, shots, possible=weights > 0)
    return weights


def expecting(styles: Sequence[Style]) -> Forecast:
    """Each style in proportion to its belief."""
    table = tabled(styles)
    beliefs = np.array([style.belief for style in styles], float)
    return Forecast(table, beliefs / fsum(beliefs) / totals(table))


def evidence_of(shots: Ints) -> Evidence:
    explanations = positions.ways_to_place(shots, enough=0, most=MOST_EXPLANATIONS)
    wrecks = answer_to(shots).tolist().count(SUNK)
    anchors = min(wrecks + 1, len(LENGTHS))  # each one more multiplies the work
    met = _HOLDS[lane_fired_at(shots)].any(axis=0)
    return Evidence(BERTH_AT[explanations], anchors, np.flatnonzero(~met))


def _as_if_uniform(shots: Ints) -> Floats:
    _, layouts = positions.weigh(shots)
    chances: Floats = layouts[PLACEMENTS] / positions.ALL_LAYOUTS
    return chances


def _of_whole_fleets(expected: Forecast, shots: Ints, possible: Region) -> Floats:
    """The weights from the fleets that still fit: all their ships possible, and every hit held."""
    fits = possible[expected.fleets].all(axis=1)
    if not fits.any():
        return np.zeros(BERTHS)
    hits = lane_fired_at(shots[answer_to(shots) != MISS])
    hits_on = _HOLDS[hits].sum(axis=0)
    fits &= hits_on[expected.fleets].sum(axis=1) == len(hits)
    beliefs = expected.fleet_beliefs[fits].repeat(len(LENGTHS))
    return np.bincount(expected.fleets[fits].ravel(), beliefs, BERTHS).astype(float)


def _holds() -> Region:
    """For each lane, the berths on it."""
    holds = np.zeros((LANES, BERTHS), bool)
    for berth, ship in enumerate(SHIPS):
        holds[list(map(lane_of, ship)), berth] = True
    return holds


_HOLDS = _holds()
