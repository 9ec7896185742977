"""Where the ships are, by the forecast and the answers so far: Bayes' rule over every style.

The ships that were hit are placed in every way that explains the hits. Each unhit ship is then
taken on its own round the anchors, which are the wrecks and one wounded ship. That spares listing
billions of layouts. For every other pair of ships, a mean factor stands for their getting in each
other's way. For the last ship the result is exact.

The last axis of an array is the style. tests/naval/players/plain_weights.py finds the same numbers
for one style in plain Python: read that first.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from naval.board import LENGTHS, Ship
from naval.players.admiral.placements import (
    CLEAR,
    CONTACT,
    INDEX_AT,
    LENGTH,
    PLACEMENT_COUNT,
    SHIPS,
    Contacts,
    Region,
)
from naval.players.admiral.styles import APART, HidingStyle, StyleTable, tabled, totals
from naval.solver.kernel import positions
from naval.solver.kernel.compiling import Floats, Ints, compiled, inlined
from naval.solver.kernel.counting import NO_SHIP, SHIP_COUNT
from naval.solver.kernel.lanes import LANES
from naval.solver.kernel.numbering import (
    LONGEST,
    MISS,
    PLACEMENTS,
    SHORTEST,
    SUNK,
    answer_to,
    lane_fired_at,
    lane_of,
)

MOST_EXPLANATIONS = 20_000  # bounds the work; it takes several scattered hits to pass it

_BY_LENGTH = LONGEST + 1
_SHIPS_OF = np.bincount(LENGTHS)  # how many ships there are of each length


class Forecast(NamedTuple):
    """Styles and whole layouts, each with the factor that makes its weights into chances."""

    table: StyleTable
    beliefs: Floats
    layouts: Ints = np.empty((0, len(LENGTHS)), np.int64)  # a row of placements for each
    layout_beliefs: Floats = np.empty(0)


class Evidence(NamedTuple):
    """What the shots tell."""

    explanations: Ints  # rows of placements that explain the hits: the wrecks first, NO_SHIP last
    anchors: int  # how many of a row the unhit ships are fitted round
    untouched: Ints  # the placements that no shot has met


class _Notes(NamedTuple):
    """Room to work in, as compiled code is slow to make arrays."""

    share: Floats  # by placement: its bias, times the factors of its contacts with the anchors
    room: Floats  # by length: the sum of those shares
    unhit: Floats  # by length: the explanations' weights, once for each ship that they leave unhit
    weight: Floats  # of one explanation
    left: Ints  # by length: the ships that it leaves unhit


def placement_weights(
    expected: Forecast, shots: Ints, apart: bool = False, wrecks: Sequence[Ship] = ()
) -> Floats:
    """For each placement, about the chance that a ship lies there and that these answers are heard.

    Before any shot, the five ships are somewhere:

    >>> from naval.players.admiral.learning import forecast
    >>> print(f"{placement_weights(forecast(()), positions.encoded(())).sum():.3f}")
    5.000
    """
    evidence = evidence_of(shots, apart, wrecks)
    if len(evidence.explanations) == MOST_EXPLANATIONS:  # the exact count, with no styles
        _, layouts = positions.weigh(shots, "apart" if apart else "uniform", wrecks)
        chances: Floats = layouts[PLACEMENTS] / positions.ALL_LAYOUTS
        return chances
    weights = weigh(expected.table, expected.beliefs, evidence)
    if len(expected.layouts):
        weights += _of_whole_layouts(expected, shots, possible=weights > 0)
    return weights


def lying_apart(expected: Forecast) -> Forecast:
    """The same beliefs, in a game where no two ships may touch."""
    table = tabled([HidingStyle(1, biases, APART) for biases in expected.table.biases.T])
    beliefs = expected.beliefs * totals(expected.table) / totals(table)
    contacts = [CONTACT[pair] for pair in combinations(expected.layouts.T, 2)]
    legal = np.all(np.array(contacts) == CLEAR, axis=0)
    return Forecast(table, beliefs, expected.layouts[legal], expected.layout_beliefs[legal])


def evidence_of(shots: Ints, apart: bool = False, wrecks: Sequence[Ship] = ()) -> Evidence:
    explanations = positions.ways_to_place(shots, 0, MOST_EXPLANATIONS, apart, wrecks)
    sunk = answer_to(shots).tolist().count(SUNK)
    anchors = min(sunk + 1, len(LENGTHS))  # each one more multiplies the work
    met = _HOLDS[lane_fired_at(shots)].any(axis=0)
    return Evidence(INDEX_AT[explanations], anchors, np.flatnonzero(~met))


def weigh(styles: StyleTable, beliefs: Floats, evidence: Evidence) -> Floats:
    """For each placement, the layouts that use it. Each style's count as much as its belief."""
    weights = np.zeros(PLACEMENT_COUNT)
    room, unhit = np.empty((2, _BY_LENGTH, len(beliefs)))
    notes = _Notes(np.empty_like(styles.biases), room, unhit, beliefs.copy(), _SHIPS_OF.copy())
    _weigh(weights, styles, beliefs, evidence, CONTACT, notes)
    return weights


def _of_whole_layouts(expected: Forecast, shots: Ints, possible: Region) -> Floats:
    """The weights from the layouts that still fit: all their ships possible, and every hit held."""
    fits = possible[expected.layouts].all(axis=1)
    if not fits.any():
        return np.zeros(PLACEMENT_COUNT)
    hits = lane_fired_at(shots[answer_to(shots) != MISS])
    hits_on = _HOLDS[hits].sum(axis=0)
    fits &= hits_on[expected.layouts].sum(axis=1) == len(hits)
    beliefs = expected.layout_beliefs[fits].repeat(len(LENGTHS))
    return np.bincount(expected.layouts[fits].ravel(), beliefs, PLACEMENT_COUNT).astype(float)


def _holds() -> Region:
    """For each lane, the placements on it."""
    holds = np.zeros((LANES, PLACEMENT_COUNT), bool)
    for placement, ship in enumerate(SHIPS):
        holds[list(map(lane_of, ship)), placement] = True
    return holds


_HOLDS = _holds()


@compiled
def _weigh(
    weights: Floats,
    styles: StyleTable,
    beliefs: Floats,
    evidence: Evidence,
    contact: Contacts,
    notes: _Notes,
) -> None:
    explanations, anchors, untouched = evidence
    new_anchors = True
    for row in range(len(explanations)):
        ships = explanations[row]
        if new_anchors:
            _measure_room(styles, ships, anchors, untouched, contact, notes)
        _explain(weights, styles, beliefs, ships, anchors, contact, notes)
        # Explanations with the same anchors come together, and share the work on the unhit ships.
        new_anchors = row + 1 == len(explanations) or _differ(ships, explanations[row + 1], anchors)
        if new_anchors:
            _spread_unhit(weights, untouched, notes)


@inlined
def _measure_room(
    styles: StyleTable, ships: Ints, anchors: int, untouched: Ints, contact: Contacts, notes: _Notes
) -> None:
    for length in range(_BY_LENGTH):
        for style in range(len(notes.weight)):
            notes.room[length, style] = 0
            notes.unhit[length, style] = 0
    for placement in untouched:
        share = notes.share[placement]
        _copy(share, styles.biases[placement])
        for k in range(anchors):
            if ships[k] != NO_SHIP and contact[ships[k], placement] != CLEAR:
                _multiply(share, styles.contacts[contact[ships[k], placement]])
        _add(notes.room[LENGTH[placement]], share)


@inlined
def _explain(
    weights: Floats,
    styles: StyleTable,
    beliefs: Floats,
    ships: Ints,
    anchors: int,
    contact: Contacts,
    notes: _Notes,
) -> None:
    """Weighs one explanation, and credits that to its ships and to the lengths it leaves unhit."""
    weight = notes.weight
    left = notes.left
    _copy(weight, beliefs)
    for length in range(_BY_LENGTH):
        left[length] = _SHIPS_OF[length]
    orders = 1  # in which the twins may have been placed
    placed = 0
    while placed < SHIP_COUNT and ships[placed] != NO_SHIP:
        ship = ships[placed]
        orders *= left[LENGTH[ship]]
        left[LENGTH[ship]] -= 1
        _multiply(weight, styles.biases[ship])
        for k in range(placed):
            _multiply(weight, styles.contacts[contact[ship, ships[k]]])
        placed += 1

    for length in range(SHORTEST, LONGEST + 1):
        for twin in range(left[length]):
            _multiply(weight, notes.room[length])
            for k in range(anchors, placed):
                _multiply(weight, styles.pairs[length, LENGTH[ships[k]]])
            for other in range(SHORTEST, length + 1):
                for _ in range(left[other] if other < length else twin):
                    _multiply(weight, styles.pairs[length, other])

    total = 0.0
    for style in range(len(weight)):
        weight[style] *= orders
        total += weight[style]
    for k in range(placed):
        weights[ships[k]] += total
    for length in range(SHORTEST, LONGEST + 1):
        for _ in range(left[length]):
            _add(notes.unhit[length], weight)


@inlined
def _spread_unhit(weights: Floats, untouched: Ints, notes: _Notes) -> None:
    """Shares out each length's weight among the untouched placements."""
    for length in range(SHORTEST, LONGEST + 1):
        for style in range(len(notes.weight)):
            notes.unhit[length, style] /= notes.room[length, style] or 1.0
    for placement in untouched:
        total = 0.0
        for style in range(len(notes.weight)):
            total += notes.share[placement, style] * notes.unhit[LENGTH[placement], style]
        weights[placement] += total


@inlined
def _differ(these: Ints, those: Ints, first: int) -> bool:
    differ = False
    for k in range(first):
        differ |= these[k] != those[k]
    return differ


@inlined
def _copy(row: Floats, other: Floats) -> None:
    for style in range(len(row)):
        row[style] = other[style]


@inlined
def _multiply(row: Floats, other: Floats) -> None:
    for style in range(len(row)):
        row[style] *= other[style]


@inlined
def _add(row: Floats, other: Floats) -> None:
    for style in range(len(row)):
        row[style] += other[style]
