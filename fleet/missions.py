"""Missions, and the choice between strategies.

`@curried` checks each argument, and lets them come a few at a time, as in Haskell:
`mission(VADER, weak)` is a function of a fleet. Any iterable of ships will do for a fleet.
"""

from collections.abc import Iterable
from functools import partial
from operator import attrgetter

from fleet.combat import attack
from fleet.engine.currying import curried
from fleet.engine.lazy_list import sum_of
from fleet.engine.operators import a_rule, candidates
from fleet.lazy import Fleet, a_fleet_to_compare
from fleet.ship import Ship, a_ship
from fleet.strategies import Strategy


@sum_of(a_ship)  # refuses an infinite fleet, and adds up a lap of a cycle only once
def total_durability(fleet: Iterable[Ship]) -> int:
    """The sum of the ships' durabilities. An infinite fleet has none: a sum needs every term.

    >>> from fleet import TIE_FIGHTER, X_WING
    >>> total_durability([TIE_FIGHTER, X_WING])
    500
    >>> total_durability(Fleet.cycle([TIE_FIGHTER, X_WING]))
    Traceback (most recent call last):
    fleet.engine.lazy_list.InfiniteFleetError: total_durability needs every ship, ...
    """
    return sum(map(attrgetter("durability"), fleet))


@curried(strategy=a_rule, fleet=Fleet)
def mission(attacker: Ship, strategy: Strategy, fleet: Iterable[Ship]) -> Fleet:
    """The fleet after the attacker has attacked the ships that the strategy picks.

    It is a lazy map, so on an infinite fleet it gives another infinite fleet, at once.

    >>> from fleet import TIE_FIGHTER, VADER, weak
    >>> [ship.durability for ship in mission(VADER, weak, [TIE_FIGHTER, VADER])]
    [25, 500]
    >>> mission(VADER, weak, Fleet.cycle([TIE_FIGHTER, VADER])).extent
    'infinite'
    """
    return Fleet(fleet).map(partial(afterwards, attacker, strategy))


def afterwards(attacker: Ship, strategy: Strategy, target: Ship) -> Ship:
    """The target after the mission: attacked if the strategy picks it, and otherwise as it was."""
    return attack(attacker, target) if strategy(attacker, a_ship(target)) else target


@curried(strategies=candidates, fleet=a_fleet_to_compare)
def best_strategy(
    attacker: Ship, strategies: Iterable[Strategy], fleet: Iterable[Ship]
) -> Strategy:
    """The strategy that leaves the fleet the least total durability; the first wins a tie.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING, dangerous, weak
    >>> best_strategy(VADER, [dangerous(50), weak], [TIE_FIGHTER, X_WING])
    weak
    """
    return min(strategies, key=lambda each: total_durability(mission(attacker, each, fleet)))


@curried(strategies=candidates, fleet=a_fleet_to_compare)
def best_mission(attacker: Ship, strategies: Iterable[Strategy], fleet: Iterable[Ship]) -> Fleet:
    """The mission with the best of the strategies.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING, dangerous, weak
    >>> total_durability(best_mission(VADER, [dangerous(50), weak], [TIE_FIGHTER, X_WING]))
    250
    """
    return mission(attacker, best_strategy(attacker, strategies, fleet), fleet)
