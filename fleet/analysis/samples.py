"""Fleets drawn at random, large enough for a choice of strategy to matter."""

from collections.abc import Iterator
from functools import partial
from random import Random

from fleet.catalog import SHIPS
from fleet.engine.checks import whole
from fleet.lazy import Fleet
from fleet.ship import Ship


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
