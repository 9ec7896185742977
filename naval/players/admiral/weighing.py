"""The weight of each berth under many styles at once. The last axis of an array is the style.

plain.py finds the same numbers for one style: read that first.
Every sum is made in a fixed order, so the numbers are the same on every machine.
"""

from typing import NamedTuple

import numpy as np

from naval.board import LENGTHS
from naval.players.admiral.berths import BERTHS, CLEAR, CONTACT, LENGTH, Contacts
from naval.solver.kernel.compiling import Floats, Ints, compiled, inlined
from naval.solver.kernel.counting import NO_SHIP, SHIPS
from naval.solver.kernel.numbering import LONGEST, SHORTEST

_BY_LENGTH = LONGEST + 1
_FLEET = np.bincount(LENGTHS)  # how many ships there are of each length


class Table(NamedTuple):
    """Some styles."""

    biases: Floats  # by berth
    contacts: Floats  # by kind of contact: the factor for two ships that meet so
    pairs: Floats  # by two lengths: the mean of that factor


class Evidence(NamedTuple):
    """What the shots tell."""

    explanations: Ints  # rows of berths that explain the hits: the wrecks first, NO_SHIP last
    anchors: int  # how many of a row the unhit ships are fitted round
    untouched: Ints  # the berths that no shot has met


class _Notes(NamedTuple):
    """Room to work in, as compiled code is slow to make arrays."""

    share: Floats  # by berth: its bias, times the factors of its contacts with the anchors
    room: Floats  # by length: the sum of those shares
    unhit: Floats  # by length: the explanations' weights, once for each ship that they leave unhit
    weight: Floats  # of one explanation
    left: Ints  # by length: the ships that it leaves unhit


def weigh(styles: Table, beliefs: Floats, evidence: Evidence) -> Floats:
    """For each berth, the layouts that use it, each style's counted as many times as its belief."""
    weights = np.zeros(BERTHS)
    room, unhit = np.empty((2, _BY_LENGTH, len(beliefs)))
    notes = _Notes(np.empty_like(styles.biases), room, unhit, beliefs.copy(), _FLEET.copy())
    _weigh(weights, styles, beliefs, evidence, CONTACT, notes)
    return weights


def mean_contacts(biases: Floats, contacts: Floats) -> Floats:
    """The `pairs` of a table, for biases that add up to 1 for each length."""
    pairs = np.ones((_BY_LENGTH, _BY_LENGTH, biases.shape[1]))
    _add_contacts(pairs, biases, contacts, CONTACT)
    return pairs


@compiled
def _weigh(
    weights: Floats,
    styles: Table,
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
    styles: Table, ships: Ints, anchors: int, untouched: Ints, contact: Contacts, notes: _Notes
) -> None:
    for length in range(_BY_LENGTH):
        for style in range(len(notes.weight)):
            notes.room[length, style] = 0
            notes.unhit[length, style] = 0
    for berth in untouched:
        share = notes.share[berth]
        _copy(share, styles.biases[berth])
        for k in range(anchors):
            if ships[k] != NO_SHIP and contact[ships[k], berth] != CLEAR:
                _multiply(share, styles.contacts[contact[ships[k], berth]])
        _add(notes.room[LENGTH[berth]], share)


@inlined
def _explain(
    weights: Floats,
    styles: Table,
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
        left[length] = _FLEET[length]
    orders = 1  # in which the twins may have been placed
    placed = 0
    while placed < SHIPS and ships[placed] != NO_SHIP:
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
    """Shares out each length's weight among the untouched berths."""
    for length in range(SHORTEST, LONGEST + 1):
        for style in range(len(notes.weight)):
            notes.unhit[length, style] /= notes.room[length, style] or 1.0
    for berth in untouched:
        total = 0.0
        for style in range(len(notes.weight)):
            total += notes.share[berth, style] * notes.unhit[LENGTH[berth], style]
        weights[berth] += total


@compiled
def _add_contacts(pairs: Floats, biases: Floats, contacts: Floats, contact: Contacts) -> None:
    for one in range(BERTHS):
        for other in range(BERTHS):
            kind = contact[one, other]
            if kind != CLEAR:
                pair = pairs[LENGTH[one], LENGTH[other]]
                for style in range(len(pair)):
                    chance = biases[one, style] * biases[other, style]
                    pair[style] += chance * (contacts[kind, style] - 1)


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
