"""Missions, and the choice between strategies.

`@curried` lets the arguments come a few at a time, as in Haskell: `mission(VADER, weak)` is a
function of a fleet. Any iterable of ships will do for a fleet.
"""

from functools import partial

from fleet.combat import activate, hit
from fleet.engine.checks import yes_or_no
from fleet.engine.currying import curried
from fleet.engine.operators import a_strategy, some_strategies
from fleet.lazy import Fleet, Ships, finite, tally
from fleet.ship import Ship, a_ship
from fleet.strategies import Strategies, Strategy


def total_durability(fleet: Ships) -> int:
    """The sum of the ships' durabilities. An infinite fleet has none: a sum needs every term.

    >>> from fleet import TIE_FIGHTER, X_WING
    >>> total_durability([TIE_FIGHTER, X_WING])
    500
    >>> total_durability(Fleet.cycle([TIE_FIGHTER, X_WING]))
    Traceback (most recent call last):
    fleet.lazy.InfiniteFleetError: total_durability needs every ship, ...
    """
    return sum(ship.durability * times for ship, times in tally(fleet, "total_durability"))


@curried
def mission(attacker: Ship, strategy: Strategy, fleet: Ships) -> Fleet:
    """The fleet after the attacker has attacked the ships that the strategy picks.

    On ships that are all at hand, as a list's are, it is carried out at once. On anything else it
    is a lazy map, so an infinite fleet gives another infinite fleet.

    >>> from fleet import TIE_FIGHTER, VADER, weak
    >>> [ship.durability for ship in mission(VADER, weak, [TIE_FIGHTER, VADER])]
    [25, 500]
    >>> mission(VADER, weak, Fleet.cycle([TIE_FIGHTER, VADER])).extent
    'infinite'
    """
    attacker = a_ship(attacker, "the attacker")
    strategy = a_strategy(strategy)
    charged = activate(attacker)  # every attack begins with this, so it is done once for all
    return Fleet(fleet).map(partial(afterwards, attacker, charged, strategy))


def afterwards(attacker: Ship, charged: Ship, strategy: Strategy, target: Ship) -> Ship:
    """The target after the rest of `attack` if the strategy picks it, and otherwise as it was."""
    answer = strategy(attacker, a_ship(target))
    if yes_or_no(answer, strategy):
        return hit(charged, activate(target))
    return target


@curried
def best_strategy(attacker: Ship, strategies: Strategies, fleet: Ships) -> Strategy:
    """The strategy that leaves the fleet the least total durability; the first wins a tie.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING, dangerous, weak
    >>> best_strategy(VADER, [dangerous(50), weak], [TIE_FIGHTER, X_WING])
    weak
    """
    attacker = a_ship(attacker, "the attacker")
    ships = finite(Fleet(fleet), "comparing strategies")

    def remaining(strategy: Strategy) -> int:
        return total_durability(mission(attacker, strategy, ships))

    return min(some_strategies(strategies), key=remaining)


@curried
def best_mission(attacker: Ship, strategies: Strategies, fleet: Ships) -> Fleet:
    """The mission with the best of the strategies.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING, dangerous, weak
    >>> total_durability(best_mission(VADER, [dangerous(50), weak], [TIE_FIGHTER, X_WING]))
    250
    """
    ships = Fleet(fleet)
    return mission(attacker, best_strategy(attacker, strategies, ships), ships)
