"""What to expect of a player's next fleet, from the earlier ones.

There are several ways to foretell it: each fixed style, styles made from the player's own habits,
and an earlier fleet again. Each recent game gives one point of credit, shared among them by how
well they foretold its fleet. Credit fades, so a change of habit is followed, and what was believed
before any game keeps a point of its own, so nothing is ever ruled out.
"""

from functools import cache, lru_cache
from math import fsum

import numpy as np

from naval.board import LENGTHS
from naval.players.admiral.berths import BERTHS, IMAGES, Fleet, Fleets, as_chances
from naval.players.admiral.habits import habits
from naval.players.admiral.odds import Forecast, expecting
from naval.players.admiral.styles import MANNERS, STYLES, Style, likelihoods, tabled, totals
from naval.players.admiral.weighing import Table
from naval.solver.kernel.compiling import Floats, Ints

_CREDITED = 16  # the latest games
_FADING = 0.875  # what is left of a game's credit after one more
_LONG_HABIT = 24  # games; with those credited, they make the layouts that are remembered
_SHORT_HABIT = 6

# Beliefs before any credit, beside those of STYLES.
_HABIT = 10
_SAME_FLEET = 150
_TURNED_FLEET = 20


def forecast(seen: Fleets) -> Forecast:
    """For the game after these fleets, the oldest first."""
    if not seen:
        return expecting(STYLES)
    table = _table_after(seen)
    *of_styles, same, turned = _credits(seen)
    return Forecast(table, of_styles / totals(table), *_repeats(seen, same, turned))


def _credits(seen: Fleets) -> Floats:
    """The belief in each style of `_table_after`, in the same fleet and in a turned one."""
    learnt = [_HABIT] * (len(_table_after(seen).contacts.T) - len(STYLES))
    fixed = [style.belief for style in STYLES]
    first = _shares(np.array([*fixed, *learnt, _SAME_FLEET, _TURNED_FLEET]))
    earned = np.zeros_like(first)
    for game in range(len(seen))[-_CREDITED:]:
        foretold = _foretold(seen[:game][-_LONG_HABIT:], seen[game])
        earned = earned * _FADING + _shares((first + earned) * foretold)
    return _shares(first + earned)


@lru_cache(maxsize=4 * _CREDITED)
def _foretold(before: Fleets, fleet: Fleet) -> Floats:
    """The chance that each way of foretelling gave to this fleet."""

    def as_repeat(same: float, turned: float) -> float:
        fleets, beliefs = _repeats(before, same, turned)
        return fsum(beliefs[(fleets == fleet).all(axis=1)])

    as_styles = 2 * likelihoods(_table_after(before), fleet)  # the twins, in either order
    return np.array([*as_styles, as_repeat(1, 0), as_repeat(0, 1)])


def _table_after(seen: Fleets) -> Table:
    """The fixed styles, and then the player's own."""
    both = zip(_fixed(), _learnt(seen[-_LONG_HABIT:]), strict=True)
    return Table(*(np.concatenate(arrays, axis=-1) for arrays in both))


@cache
def _fixed() -> Table:
    return tabled(STYLES)


@lru_cache(maxsize=4)
def _learnt(seen: Fleets) -> Table:
    """Old habits and new ones, each in every manner; and some of the ships left where they were."""
    of_habits = [
        Style(_HABIT, biases, manner)
        for biases in (habits(seen), habits(seen[-_SHORT_HABIT:]))
        for manner in MANNERS
    ]
    kept = as_chances(np.ones(BERTHS))
    for fleet, share in zip(seen, _recency(seen), strict=True):
        kept[list(fleet)] += share
    return tabled([*of_habits, Style(_HABIT, kept)])


def _repeats(seen: Fleets, same: float, turned: float) -> tuple[Ints, Floats]:
    """Each fleet in its eight images, and their shares of the beliefs in a same or turned one."""
    fleets = np.array(seen, np.int64).reshape(-1, len(LENGTHS))
    images = np.sort(IMAGES[:, fleets]).reshape(-1, len(LENGTHS))
    others = len(IMAGES) - 1
    return images, np.outer([same] + [turned / others] * others, _recency(seen)).ravel()


def _recency(seen: Fleets) -> Floats:
    """A share for each fleet, fading from the latest back."""
    return _shares(np.cumprod([_FADING] * len(seen), dtype=float)[::-1])


def _shares(amounts: Floats) -> Floats:
    return amounts / fsum(amounts)  # fsum is exact, and so the same on every machine
