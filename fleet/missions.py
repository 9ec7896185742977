"""Missions, and the choice between strategies.

`@curried` checks each argument, and lets them come a few at a time, as in Haskell:
`mission(VADER, weak)` is a function of a fleet. Any iterable of ships will do for a fleet.
"""

from collections.abc import Iterable
from functools import partial

from fleet.combat import attack_by
from fleet.engine.currying import curried
from fleet.engine.operators import a_strategy, candidates
from fleet.lazy import Fleet, a_fleet, a_fleet_to_compare, tally
from fleet.ship import Power, Ship, an_attacker
from fleet.strategies import Strategy


def total_durability(fleet: Iterable[Ship]) -> int:
    """The sum of the ships' durabilities. An infinite fleet has none: a sum needs every term.

    >>> from fleet import TIE_FIGHTER, X_WING
    >>> total_durability([TIE_FIGHTER, X_WING])
    500
    >>> total_durability(Fleet.cycle([TIE_FIGHTER, X_WING]))
    Traceback (most recent call last):
    fleet.engine.lazy_list.InfiniteFleetError: total_durability needs every ship, ...
    """
    # This is sum(ship.durability for ship in fleet). For speed, a ship that a cyclic fleet repeats
    # comes once, with the number of times.
    return sum(ship.durability * times for ship, times in tally(fleet, "total_durability"))


@curried(attacker=an_attacker, strategy=a_strategy, fleet=a_fleet)
def mission(attacker: Ship, strategy: Strategy, fleet: Iterable[Ship]) -> Fleet:
    """The fleet after the attacker has attacked the ships that the strategy picks.

    It is a lazy map, so on an infinite fleet it gives another infinite fleet, at once.

    >>> from fleet import TIE_FIGHTER, VADER, weak
    >>> [ship.durability for ship in mission(VADER, weak, [TIE_FIGHTER, VADER])]
    [25, 500]
    >>> mission(VADER, weak, Fleet.cycle([TIE_FIGHTER, VADER])).extent
    'infinite'
    """
    return Fleet(fleet).map(partial(afterwards, attacker, attack_by(attacker), strategy))


def afterwards(attacker: Ship, attack: Power, strategy: Strategy, target: Ship) -> Ship:
    """The target after the mission: attacked if the strategy picks it, and otherwise as it was."""
    return attack(target) if strategy(attacker, target) else target


@curried(attacker=an_attacker, strategies=candidates, fleet=a_fleet_to_compare)
def best_strategy(
    attacker: Ship, strategies: Iterable[Strategy], fleet: Iterable[Ship]
) -> Strategy:
    """The strategy that leaves the fleet the least total durability; the first wins a tie.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING, dangerous, weak
    >>> best_strategy(VADER, [dangerous(50), weak], [TIE_FIGHTER, X_WING])
    weak
    """
    return min(strategies, key=lambda each: total_durability(mission(attacker, each, fleet)))


@curried(attacker=an_attacker, strategies=candidates, fleet=a_fleet_to_compare)
def best_mission(attacker: Ship, strategies: Iterable[Strategy], fleet: Iterable[Ship]) -> Fleet:
    """The mission with the best of the strategies.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING, dangerous, weak
    >>> total_durability(best_mission(VADER, [dangerous(50), weak], [TIE_FIGHTER, X_WING]))
    250
    """
    return mission(attacker, best_strategy(attacker, strategies, fleet), fleet)
