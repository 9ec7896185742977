"""For trying things out: random fleets, and powers that put a stat through any function."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Annotated, Any

from fleet.catalog import SHIPS
from fleet.engine.checks import a_function, whole, wrong_kind
from fleet.engine.operators import named_power
from fleet.lazy import Fleet
from fleet.ship import Ship, a_ship

Change = Annotated[
    Callable[[int], int],
    partial(a_function, count=1, what="the change of a stat (such as lambda n: n // 2)"),
]


def random_fleet(size: int | None = None, seed: int = 0) -> Fleet:
    """Ships drawn from `SHIPS`, each stat from half to 1.5 times the usual; infinite with no size.

    >>> random_fleet(3, seed=7) == random_fleet(seed=7).take(3)
    True
    """
    fleet = Fleet.generate(partial(_random_ships, whole("the seed", seed)), infinite=True)
    return fleet if size is None else fleet.take(size)


def _random_ships(seed: int) -> Iterator[Ship]:
    rng = Random(seed)

    def varied(stat: int) -> int:
        return stat * rng.randint(50, 150) // 100

    while True:
        name, durability, shield, attack, power = rng.choice(SHIPS)
        yield Ship(name, varied(durability), varied(shield), varied(attack), power)


@named_power
def change_durability(function: Change, ship: Ship) -> Ship:
    """Makes the durability what the function gives for it, and stops at 0.

    >>> from fleet import X_WING
    >>> change_durability(lambda n: n * 2)(X_WING).durability
    600
    """
    return _with_new("durability", function, ship)


@named_power
def change_shield(function: Change, ship: Ship) -> Ship:
    """Makes the shield what the function gives for it, and stops at 0.

    >>> from fleet import X_WING
    >>> change_shield(lambda n: n // 2)(X_WING).shield
    75
    """
    return _with_new("shield", function, ship)


@named_power
def change_attack(function: Change, ship: Ship) -> Ship:
    """Makes the attack what the function gives for it, and stops at 0.

    >>> from fleet import X_WING
    >>> change_attack(lambda n: 50 - n)(X_WING).attack
    0
    """
    return _with_new("attack", function, ship)


def _with_new(stat: str, function: Change, ship: Ship) -> Ship:
    if not callable(function):
        raise wrong_kind("the change", "a function, such as lambda n: n // 2", function)
    old = getattr(a_ship(ship, "the ship"), stat)
    new: dict[str, Any] = {stat: max(0, whole("the new stat", function(old)))}
    return ship._replace(**new)
