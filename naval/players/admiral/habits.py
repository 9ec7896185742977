"""A player's habits, as a bias for each berth, found in some of their fleets.

A habit is that all the ships, or those of one length, lie in some region more often or less often
than chance would have it. The most striking one is taken into the bias, and the search is made
again on what is still unexplained, until nothing is more than a coincidence.
"""

import numpy as np

from naval.board import LENGTHS
from naval.players.admiral.berths import BERTHS, LENGTH, Fleets, as_chances
from naval.players.admiral.regions import REGIONS
from naval.solver.kernel.compiling import Floats, Ints

_STRIKING = 1000  # how much likelier a habit must make the fleets; some 800 habits are tried
_MOST_HABITS = 8
_UNIT = 2**40  # chances are added as whole numbers of this part, which is exact in any order

_EVERY_SHIP = np.ones(BERTHS, bool)
_GROUPS = np.array([_EVERY_SHIP, *(length == LENGTH for length in sorted(set(LENGTHS)))])
_PER_FLEET = np.bincount(LENGTHS)[LENGTH]  # the ships that could take each berth
_FIRST_OF_LENGTH = np.flatnonzero(np.diff(LENGTH, prepend=0))


def habits(fleets: Fleets) -> Floats:
    """The chance of each berth for a ship of its length. With no habit, all are the same.

    >>> from random import Random
    >>> from naval.players.admiral.berths import fleet_of
    >>> from naval.players.admiral.regions import ALONG_BORDER
    >>> from naval.players.hiders import edges
    >>> chances = habits(tuple(fleet_of(edges(Random(seed))) for seed in range(5)))
    >>> print(f"{chances[ALONG_BORDER & (LENGTH == 5)].sum():.0%}")
    97%
    """
    used = np.bincount(np.array(fleets, int).ravel(), minlength=BERTHS)
    found = _by_region_and_group(used)
    ships = _GROUPS @ used
    chances = as_chances(np.ones(BERTHS))
    for _ in range(_MOST_HABITS if fleets else 0):
        parts = np.ceil(chances * _PER_FLEET * _UNIT).astype(np.int64)
        expected = _by_region_and_group(parts) / (_GROUPS @ parts)
        # As if there had been one more ship, placed as expected: no habit is taken for a law.
        estimate = (found + expected) / (ships + 1)
        inside = _ratio(estimate, expected)
        outside = _ratio(1 - estimate, 1 - expected)
        gain = _power(inside, found) * _power(outside, ships - found)
        if gain.max() < _STRIKING:
            break
        region, group = best = np.unravel_index(gain.argmax(), gain.shape)
        factor = np.where(REGIONS[region], inside[best], outside[best])
        chances = as_chances(np.where(_GROUPS[group], chances * factor, chances))
    return chances


def _by_region_and_group(numbers: Ints) -> Ints:
    """The sum of the berths' numbers: a row for each region, a column for each group of ships."""
    by_length: Ints = np.add.reduceat(REGIONS * numbers, _FIRST_OF_LENGTH, axis=1)
    by_group: Ints = by_length @ _GROUPS[:, _FIRST_OF_LENGTH].T
    return by_group


def _ratio(these: Floats, those: Floats) -> Floats:
    """1 where there is nothing to divide by."""
    return np.divide(these, those, out=np.ones_like(these), where=those > 0)


def _power(bases: Floats, exponents: Ints) -> Floats:
    """By repeated squaring, as a library's `pow` may round differently on another machine."""
    powers = np.ones_like(bases)
    while exponents.any():
        powers = np.where(exponents % 2, powers * bases, powers)
        exponents = exponents // 2
        bases = bases * np.where(exponents, bases, 1)
    return powers
