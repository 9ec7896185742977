"""Powers for trying things out: each changes one stat by any function."""

from collections.abc import Callable

from fleet.engine.checks import a_stat
from fleet.engine.definitions import power_by_function
from fleet.ship import Ship


@power_by_function
def change_durability(function: Callable[[int], int], ship: Ship) -> Ship:
    """Makes the durability what the function gives for it, and stops at 0.

    >>> from fleet import X_WING
    >>> change_durability(lambda n: n * 2)(X_WING).durability
    600
    """
    return ship._replace(durability=max(0, a_stat(function(ship.durability))))


@power_by_function
def change_shield(function: Callable[[int], int], ship: Ship) -> Ship:
    """Makes the shield what the function gives for it, and stops at 0.

    >>> from fleet import X_WING
    >>> change_shield(lambda n: n // 2)(X_WING).shield
    75
    """
    return ship._replace(shield=max(0, a_stat(function(ship.shield))))


@power_by_function
def change_attack(function: Callable[[int], int], ship: Ship) -> Ship:
    """Makes the attack what the function gives for it, and stops at 0.

    >>> from fleet import X_WING
    >>> change_attack(lambda n: 50 - n)(X_WING).attack
    0
    """
    return ship._replace(attack=max(0, a_stat(function(ship.attack))))
