"""One ship attacks another.

The decorators check what Haskell's types would, and `@curried` lets arguments come one at a time.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from fleet.engine.checks import explained_by
from fleet.engine.currying import curried
from fleet.ship import Power, Ship, a_ship, a_target, an_attacker, changed


@curried(attacker=an_attacker, target=a_target)
def attack(attacker: Ship, target: Ship) -> Ship:
    """The target after an attack: both ships activate their powers, and then it is hit.

    It keeps the effects of its own power, so it may end up better off. Given only the
    attacker, it is a power: `attack(VADER)`.

    >>> from fleet import TIE_FIGHTER, VADER
    >>> attack(VADER, TIE_FIGHTER)
    Ship('TIE Fighter', durability=25, shield=100, attack=75, power=turbo)
    """
    return _hit(activate(attacker), activate(target))


@explained_by(a_ship)
def activate(ship: Ship) -> Ship:
    """The ship after using its own power.

    >>> from fleet import TIE_FIGHTER
    >>> activate(TIE_FIGHTER).attack
    75
    """
    return a_ship(ship.power(ship), "what a power returns")


def _hit(attacker: Ship, target: Ship) -> Ship:
    """The target with its durability reduced by the damage."""
    return changed(target, durability=-damage(attacker, target))


@explained_by(a_ship)
def damage(attacker: Ship, target: Ship) -> int:
    """The attack less the shield, or nothing if the shield is the greater. No power is used.

    >>> from fleet import TIE_FIGHTER, VADER
    >>> damage(VADER, TIE_FIGHTER), damage(TIE_FIGHTER, VADER)
    (100, 0)
    """
    return max(0, attacker.attack - target.shield)


@explained_by(a_ship)
def out_of_combat(ship: Ship) -> bool:
    """Whether its durability has reached 0.

    >>> from fleet import TIE_FIGHTER, VADER
    >>> out_of_combat(attack(VADER, attack(VADER, TIE_FIGHTER)))
    True
    """
    return ship.durability == 0


def attack_by(attacker: Ship) -> Power:
    """The attack on any target, with the attacker's power used only once."""
    return partial(_hit_after_power, activate(attacker))


def _hit_after_power(charged: Ship, target: Ship) -> Ship:
    return _hit(charged, activate(target))


def all_attacks(attackers: Iterable[Ship], targets: Iterable[Ship]) -> Iterator[list[Ship]]:
    """For each attacker, every target after its attack. Each ship uses its power only once.

    >>> from fleet import SHIPS
    >>> list(all_attacks(SHIPS, SHIPS)) == [[attack(a, t) for t in SHIPS] for a in SHIPS]
    True
    """
    charged_targets = [activate(target) for target in targets]
    for attacker in attackers:
        charged = activate(attacker)
        yield [_hit(charged, target) for target in charged_targets]
