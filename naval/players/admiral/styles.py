"""The styles of hiding that `admiral` has in mind before it knows anything of the player."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import mul
from typing import NamedTuple

import numpy as np

from naval.board import LENGTHS
from naval.players.admiral.berths import BERTHS, CONTACT, SHIPS, Fleet, as_chances
from naval.players.admiral.regions import (
    ACROSS,
    ALONG_BORDER,
    DEPTH,
    IN_A_CORNER,
    MARGIN,
    SMALLEST,
    Region,
    quarters,
    sides,
)
from naval.players.admiral.weighing import Table, mean_contacts
from naval.solver.hiding import bias
from naval.solver.kernel.compiling import Floats


class Manner(NamedTuple):
    """How much likelier a fleet is for each two ships that meet in each way."""

    clear: float = 1
    corner: float = 1
    side: float = 1
    overlap: float = 0


FREE = Manner()
APART = Manner(corner=0, side=0)
CORNERS_ONLY = Manner(side=0)
HUDDLED = Manner(corner=2, side=6)
MANNERS = (FREE, APART, CORNERS_ONLY, HUDDLED)


class Style(NamedTuple):
    """A fleet is as likely as the product of its berths' biases and of its manner's factors."""

    belief: float  # beside that of the other styles
    biases: Floats
    manner: Manner = FREE


def favouring(region: Region, times: float) -> Floats:
    return np.where(region, times, 1.0)


_ANYWHERE = np.ones(BERTHS)
_HUMAN = np.array([bias(ship, "human") for ship in SHIPS], float)
_ON_EDGES = favouring(ALONG_BORDER, 100)
_HAUNTS = [  # where a whole fleet may be kept
    *sides(5),
    *quarters(6),
    ACROSS,
    ~ACROSS,
    MARGIN > 0,  # off the border
    MARGIN > 1,  # in the centre
    (MARGIN == 1) & (DEPTH == 1),  # one step in
]

STYLES = (
    Style(430, _ANYWHERE),
    Style(240, _HUMAN),
    Style(190, favouring(ALONG_BORDER, 3)),
    Style(20, _ON_EDGES),
    Style(3, _ON_EDGES, APART),
    Style(30, _ANYWHERE, APART),
    Style(15, _HUMAN, APART),
    Style(15, _HUMAN, CORNERS_ONLY),
    Style(20, _ANYWHERE, HUDDLED),
    Style(20, favouring(IN_A_CORNER & SMALLEST, 200)),
    Style(3, favouring(IN_A_CORNER, 20)),
    *(Style(3, favouring(region, 50)) for region in _HAUNTS),
)


def tabled(styles: Sequence[Style]) -> Table:
    biases = np.stack([as_chances(style.biases) for style in styles], axis=1)
    contacts = np.stack([np.array(style.manner, float) for style in styles], axis=1)
    return Table(biases, contacts, mean_contacts(biases, contacts))


def totals(table: Table) -> Floats:
    """For each style, about what all its fleets weigh together."""
    return _product([table.pairs[lengths] for lengths in combinations(LENGTHS, 2)])


def likelihoods(table: Table, fleet: Fleet) -> Floats:
    """For each style, about the chance that it gives this fleet, with its twins in this order."""
    biases = [table.biases[berth] for berth in fleet]
    contacts = [table.contacts[CONTACT[pair]] for pair in combinations(fleet, 2)]
    return _product(biases + contacts) / totals(table)


def _product(factors: list[Floats]) -> Floats:
    return reduce(mul, factors)
