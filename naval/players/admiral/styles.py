"""The styles of hiding that `admiral` has in mind before it knows anything of the player."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from naval.board import LENGTHS
from naval.players.admiral.placements import (
    ACROSS,
    ALONG_BORDER,
    CLEAR,
    CONTACT,
    DEPTH,
    IN_A_CORNER,
    LENGTH,
    MARGIN,
    PLACEMENT_COUNT,
    SHIPS,
    SMALLEST,
    Contacts,
    Placements,
    Region,
    as_chances,
    quarters,
    sides,
)
from naval.solver.kernel.compiling import Floats, Ints
from naval.solver.kernel.numbering import LONGEST
from naval.solver.priors import bias


class Manner(NamedTuple):
    """How much likelier a layout is for each two ships that meet in each way."""

    clear: float = 1
    corner: float = 1
    side: float = 1
    overlap: float = 0


FREE = Manner()
APART = Manner(corner=0, side=0)
CORNERS_ONLY = Manner(side=0)
HUDDLED = Manner(corner=2, side=6)
MANNERS = (FREE, APART, CORNERS_ONLY, HUDDLED)


class HidingStyle(NamedTuple):
    """A layout is as likely as the product of its five biases and of its manner's factors."""

    belief: float  # beside that of the other styles
    biases: Floats
    manner: Manner = FREE


class StyleTable(NamedTuple):
    """Some styles."""

    biases: Floats  # by placement
    contacts: Floats  # by kind of contact: the factor for two ships that meet so
    pairs: Floats  # by two lengths: the mean of that factor


def favouring(region: Region, times: float) -> Floats:
    return np.where(region, times, 1.0)


_ANYWHERE = np.ones(PLACEMENT_COUNT)
_HUMAN = np.array([bias(ship, "human") for ship in SHIPS], float)
_ON_EDGES = favouring(ALONG_BORDER, 100)
_HAUNTS = [  # where a whole layout may be kept
    *sides(5),
    *quarters(6),
    ACROSS,
    ~ACROSS,
    MARGIN > 0,  # off the border
    MARGIN > 1,  # in the centre
    (MARGIN == 1) & (DEPTH == 1),  # one step in
]

STYLES = (
    HidingStyle(430, _ANYWHERE),
    HidingStyle(240, _HUMAN),
    HidingStyle(190, favouring(ALONG_BORDER, 3)),
    HidingStyle(20, _ON_EDGES),
    HidingStyle(3, _ON_EDGES, APART),
    HidingStyle(30, _ANYWHERE, APART),
    HidingStyle(15, _HUMAN, APART),
    HidingStyle(15, _HUMAN, CORNERS_ONLY),
    HidingStyle(20, _ANYWHERE, HUDDLED),
    HidingStyle(20, favouring(IN_A_CORNER & SMALLEST, 200)),
    HidingStyle(3, favouring(IN_A_CORNER, 20)),
    *(HidingStyle(3, favouring(region, 50)) for region in _HAUNTS),
)


def tabled(styles: Sequence[HidingStyle]) -> StyleTable:
    biases = np.stack([as_chances(style.biases) for style in styles], axis=1)
    contacts = np.stack([np.array(style.manner, float) for style in styles], axis=1)
    return StyleTable(biases, contacts, _mean_contacts(biases, contacts))


def totals(table: StyleTable) -> Floats:
    """For each style, about what all its layouts weigh together."""
    pairs = [table.pairs[lengths] for lengths in combinations(LENGTHS, 2)]
    weights: Floats = np.prod(pairs, axis=0)
    return weights


def likelihoods(table: StyleTable, layout: Placements) -> Floats:
    """For each style, about the chance that it gives this layout, with its twins in this order."""
    biases = [table.biases[placement] for placement in layout]
    contacts = [table.contacts[CONTACT[pair]] for pair in combinations(layout, 2)]
    weights: Floats = np.prod(biases + contacts, axis=0)
    return weights / totals(table)


def _mean_contacts(biases: Floats, contacts: Floats) -> Floats:
    """The `pairs` of a table, for biases that add up to 1 for each length."""
    pairs = np.ones((LONGEST + 1, LONGEST + 1, biases.shape[1]))
    for lengths, (one, other, kind) in _IN_CONTACT.items():
        changes = biases.take(one, axis=0) * biases.take(other, axis=0)
        changes *= (contacts - 1).take(kind, axis=0)
        pairs[lengths] += changes.sum(axis=0)
    return pairs


def _in_contact(length: int, other_length: int) -> tuple[Ints, Ints, Contacts]:
    """Each two placements of these lengths that meet, and how."""
    one, other = np.nonzero((CONTACT != CLEAR) & np.outer(length == LENGTH, other_length == LENGTH))
    return one, other, CONTACT[one, other]


_IN_CONTACT = {lengths: _in_contact(*lengths) for lengths in product(set(LENGTHS), repeat=2)}
