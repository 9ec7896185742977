"""What to expect of a player's next layout, from the earlier ones.

There are several ways to foretell it: each fixed style, styles made from the player's own habits,
and an earlier layout again. Each recent game gives one point of credit, shared among them by how
well they foretold its layout. Credit fades, so a change of habit is followed, and what was believed
before any game keeps a point of its own, so nothing is ever ruled out.

A habit is that all the ships, or those of one length, lie in some region more often or less often
than chance would have it. The most striking one is taken into the biases, and the search is made
again on what is still unexplained, until nothing is more than a coincidence.
"""

from functools import lru_cache

import numpy as np

from naval.board import LENGTHS
from naval.players.admiral.odds import Forecast
from naval.players.admiral.placements import (
    IMAGES,
    LENGTH,
    PLACEMENT_COUNT,
    REGIONS,
    Layouts,
    Placements,
    as_chances,
)
from naval.players.admiral.styles import (
    MANNERS,
    STYLES,
    HidingStyle,
    StyleTable,
    likelihoods,
    tabled,
    totals,
)
from naval.solver.kernel.compiling import Floats, Ints

_CREDITED = 16  # the latest games
_FADING = 0.875  # what is left of a game's credit after one more
_LONG_HABIT = 24  # games; with those credited, they make the layouts that are remembered
_SHORT_HABIT = 6

# Beliefs before any credit, beside those of STYLES.
_HABIT = 10
_SAME_LAYOUT = 150
_TURNED_LAYOUT = 20

_STRIKING = 1000  # how much likelier a habit must make the layouts; some 800 habits are tried
_MOST_HABITS = 8

_FIXED = tabled(STYLES)
_FIXED_BELIEFS = np.array([style.belief for style in STYLES])

_EVERY_SHIP = np.ones(PLACEMENT_COUNT, bool)
_GROUPS = np.array([_EVERY_SHIP, *(length == LENGTH for length in sorted(set(LENGTHS)))])
_PER_LAYOUT = np.bincount(LENGTHS)[LENGTH]  # the ships that could take each placement


def forecast(seen: Layouts) -> Forecast:
    """For the game after these layouts, the oldest first."""
    if not seen:
        return Forecast(_FIXED, _shares(_FIXED_BELIEFS) / totals(_FIXED))
    table = _table_after(seen)
    *of_styles, same, turned = _credits(seen)
    return Forecast(table, of_styles / totals(table), *_repeats(seen, same, turned))


def habits(layouts: Layouts) -> Floats:
    """The chance of each placement for a ship of its length. With no habit, all are the same.

    >>> from random import Random
    >>> from naval.players.admiral.placements import ALONG_BORDER, placements_of
    >>> from naval.players.hiders import edges
    >>> chances = habits(tuple(placements_of(edges(Random(seed))) for seed in range(5)))
    >>> print(f"{chances[ALONG_BORDER & (LENGTH == 5)].sum():.0%}")
    97%
    """
    used = np.bincount(np.array(layouts, int).ravel(), minlength=PLACEMENT_COUNT)
    found = _by_region_and_group(used)
    ships = _GROUPS @ used
    chances = as_chances(np.ones(PLACEMENT_COUNT))
    for _ in range(_MOST_HABITS if layouts else 0):
        per_layout = chances * _PER_LAYOUT
        expected = _by_region_and_group(per_layout) / (_GROUPS @ per_layout)
        # As if there had been one more ship, placed as expected: no habit is taken for a law.
        estimate = (found + expected) / (ships + 1)
        inside = _ratio(estimate, expected)
        outside = _ratio(1 - estimate, 1 - expected)
        gain = inside**found * outside ** (ships - found)
        if gain.max() < _STRIKING:
            break
        region, group = best = np.unravel_index(gain.argmax(), gain.shape)
        factor = np.where(REGIONS[region], inside[best], outside[best])
        chances = as_chances(np.where(_GROUPS[group], chances * factor, chances))
    return chances


def _credits(seen: Layouts) -> Floats:
    """The belief in each style of `_table_after`, in the same layout and in a turned one."""
    learnt = [_HABIT] * (len(_table_after(seen).contacts.T) - len(STYLES))
    first = _shares(np.array([*_FIXED_BELIEFS, *learnt, _SAME_LAYOUT, _TURNED_LAYOUT]))
    earned = np.zeros_like(first)
    for game in range(len(seen))[-_CREDITED:]:
        foretold = _foretold(seen[:game][-_LONG_HABIT:], seen[game])
        earned = earned * _FADING + _shares((first + earned) * foretold)
    return _shares(first + earned)


@lru_cache(maxsize=4 * _CREDITED)
def _foretold(before: Layouts, layout: Placements) -> Floats:
    """The chance that each way of foretelling gave to this layout."""

    def as_repeat(same: float, turned: float) -> float:
        layouts, beliefs = _repeats(before, same, turned)
        return float(beliefs[(layouts == layout).all(axis=1)].sum())

    as_styles = 2 * likelihoods(_table_after(before), layout)  # the twins, in either order
    return np.array([*as_styles, as_repeat(1, 0), as_repeat(0, 1)])


def _table_after(seen: Layouts) -> StyleTable:
    """The fixed styles, and then the player's own."""
    both = zip(_FIXED, _learnt(seen[-_LONG_HABIT:]), strict=True)
    return StyleTable(*(np.concatenate(arrays, axis=-1) for arrays in both))


@lru_cache(maxsize=4)
def _learnt(seen: Layouts) -> StyleTable:
    """Old habits and new ones, each in every manner; and some of the ships left where they were."""
    of_habits = [
        HidingStyle(_HABIT, biases, manner)
        for biases in (habits(seen), habits(seen[-_SHORT_HABIT:]))
        for manner in MANNERS
    ]
    kept = as_chances(np.ones(PLACEMENT_COUNT))
    for layout, share in zip(seen, _recency(seen), strict=True):
        kept[list(layout)] += share
    return tabled([*of_habits, HidingStyle(_HABIT, kept)])


def _repeats(seen: Layouts, same: float, turned: float) -> tuple[Ints, Floats]:
    """Each layout in its eight images, and their shares of the beliefs in a same or turned one."""
    layouts = np.array(seen, np.int64).reshape(-1, len(LENGTHS))
    images = np.sort(IMAGES[:, layouts]).reshape(-1, len(LENGTHS))
    others = len(IMAGES) - 1
    return images, np.outer([same] + [turned / others] * others, _recency(seen)).ravel()


def _recency(seen: Layouts) -> Floats:
    """A share for each layout, fading from the latest back."""
    ages = np.arange(len(seen))[::-1]
    return _shares(np.power(_FADING, ages))


def _shares(amounts: Floats) -> Floats:
    return amounts / float(amounts.sum())


def _by_region_and_group(numbers: Ints | Floats) -> Floats:
    """The placements' numbers, summed: a row for each region, a column for each group of ships."""
    sums: Floats = REGIONS @ (_GROUPS * numbers).T
    return sums


def _ratio(these: Floats, those: Floats) -> Floats:
    """1 where there is nothing to divide by."""
    return np.divide(these, those, out=np.ones_like(these), where=those > 0)
