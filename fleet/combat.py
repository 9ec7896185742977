"""One ship attacks another.

`a_ship` checks what Haskell's types would. `@curried` lets the arguments come one at a time, and so
does `@named_power`.
"""

from fleet.engine.currying import curried
from fleet.engine.operators import named_power
from fleet.ship import Ship, a_ship, changed


@named_power
def attack(attacker: Ship, target: Ship) -> Ship:
    """The target after an attack: both ships activate their powers, and then it is hit.

    It keeps the effects of its own power, so it may end up better off. Given only the
    attacker, it is a power: `attack(VADER)`.

    >>> from fleet import TIE_FIGHTER, VADER
    >>> attack(VADER, TIE_FIGHTER)
    Ship('TIE Fighter', durability=25, shield=100, attack=75, power=turbo)
    """
    return hit(activate(attacker), activate(target))


def activate(ship: Ship) -> Ship:
    """The ship after using its own power.

    >>> from fleet import TIE_FIGHTER
    >>> activate(TIE_FIGHTER).attack
    75
    """
    power = a_ship(ship, "the ship").power
    return a_ship(power(ship), "what a power returns")


def hit(attacker: Ship, target: Ship) -> Ship:
    """The target with its durability reduced by the damage. With none, it is not affected."""
    harm = damage(attacker, target)
    return changed(target, durability=-harm) if harm else target


@curried
def damage(attacker: Ship, target: Ship) -> int:
    """The attack less the shield, or nothing if the shield is the greater. No power is used.

    >>> from fleet import TIE_FIGHTER, VADER
    >>> damage(VADER, TIE_FIGHTER), damage(TIE_FIGHTER, VADER)
    (100, 0)
    """
    return max(0, attacker.attack - target.shield)


def out_of_combat(ship: Ship) -> bool:
    """Whether its durability has reached 0.

    >>> from fleet import TIE_FIGHTER, VADER
    >>> out_of_combat(attack(VADER, attack(VADER, TIE_FIGHTER)))
    True
    """
    return a_ship(ship, "the ship").durability == 0
