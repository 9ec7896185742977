"""The exercise's four ships, the new one, and more that make a choice of strategy matter."""

from fleet.powers import (
    emergency_repair,
    no_power,
    reckless_turbo,
    shielded_repair,
    super_turbo,
    turbo,
)
from fleet.ship import Ship

TIE_FIGHTER = Ship("TIE Fighter", durability=200, shield=100, attack=50, power=turbo)
X_WING = Ship("X Wing", durability=300, shield=150, attack=100, power=emergency_repair)
VADER = Ship("Nave de Darth Vader", durability=500, shield=300, attack=200, power=super_turbo)
MILLENNIUM_FALCON = Ship(
    "Millennium Falcon", durability=1000, shield=500, attack=50, power=shielded_repair
)

# The new ship, whose power is subtly different from Vader's.
TIE_INTERCEPTOR = Ship(
    "TIE Interceptor", durability=180, shield=120, attack=150, power=reckless_turbo
)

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
