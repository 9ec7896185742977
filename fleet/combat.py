"""One ship attacks another.

`a_ship` checks what Haskell's types would. `@curried` lets the arguments come one at a time, and so
do `@named_power` and `@named_strategy`.
"""

from fleet.engine.currying import curried
from fleet.engine.operators import named_power, named_strategy
from fleet.powers import add_durability
from fleet.ship import Ship, a_ship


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
    """The target is not affected if its shield holds. Otherwise it loses the damage."""
    if target.shield >= attacker.attack:
        return target
    return add_durability(-damage(attacker, target), target)


@curried
def damage(attacker: Ship, target: Ship) -> int:
    """The attack less the shield, or nothing if the shield is the greater. No power is used.

    >>> from fleet import TIE_FIGHTER, VADER
    >>> damage(VADER, TIE_FIGHTER), damage(TIE_FIGHTER, VADER)
    (100, 0)
    """
    attacker = a_ship(attacker, "the attacker")
    target = a_ship(target, "the target")
    return max(0, attacker.attack - target.shield)


@named_strategy
def out_of_combat(ship: Ship) -> bool:
    """Whether its durability has reached 0. It joins with strategies: `weak & ~out_of_combat`.

    >>> from fleet import TIE_FIGHTER, VADER
    >>> out_of_combat(attack(VADER, attack(VADER, TIE_FIGHTER)))
    True
    """
    return a_ship(ship, "the ship").durability == 0
