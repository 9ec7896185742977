"""The exercise's four ships, and more that make a choice of strategy matter."""

from collections.abc import Iterator
from random import Random

from fleet.lazy import Fleet
from fleet.powers import (
    emergency_repair,
    no_power,
    reckless_turbo,
    shielded_repair,
    super_turbo,
    turbo,
)
from fleet.ship import Ship, whole

TIE_FIGHTER = Ship("TIE Fighter", 200, 100, 50, turbo)
X_WING = Ship("X Wing", 300, 150, 100, emergency_repair)
VADER = Ship("Nave de Darth Vader", 500, 300, 200, super_turbo)
MILLENNIUM_FALCON = Ship("Millennium Falcon", 1000, 500, 50, shielded_repair)

TIE_INTERCEPTOR = Ship("TIE Interceptor", 180, 120, 150, reckless_turbo)  # the new ship

SHIPS = (
    TIE_FIGHTER,
    X_WING,
    VADER,
    MILLENNIUM_FALCON,
    TIE_INTERCEPTOR,
    Ship("Probe Droid", 40, 10, 10, no_power),
    Ship("A Wing", 120, 60, 110, super_turbo),
    Ship("TIE Bomber", 260, 80, 320, emergency_repair),
    Ship("Y Wing", 380, 180, 140, shielded_repair),
    Ship("B Wing", 350, 210, 380, reckless_turbo),
    Ship("Slave I", 450, 240, 260, turbo),
    Ship("Star Destroyer", 2000, 380, 550, emergency_repair),
)


def random_fleet(size: int | None = None, seed: int = 0) -> Fleet:
    """Ships drawn from `SHIPS`, each stat from half to 1.5 times the usual; infinite with no size.

    >>> random_fleet(3, seed=7) == random_fleet(seed=7).take(3)
    True
    """
    seed = whole("the seed", seed)

    def ships() -> Iterator[Ship]:
        rng = Random(seed)
        while True:
            model = rng.choice(SHIPS)
            durability, shield, attack = (stat * rng.randint(50, 150) // 100 for stat in model[1:4])
            yield Ship(model.name, durability, shield, attack, model.power)

    fleet = Fleet.generate(ships, infinite=True)
    return fleet if size is None else fleet.take(size)
