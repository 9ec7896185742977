"""Powers: functions from a ship to a ship. `compose` applies them from right to left."""

from dataclasses import dataclass

from toolz import compose, identity

from fleet.engine.names import Named
from fleet.ship import Power, Ship, changed, whole


@dataclass(frozen=True, repr=False)
class _Change(Named):
    name: str
    durability: int = 0
    shield: int = 0
    attack: int = 0

    def __call__(self, ship: Ship) -> Ship:
        return changed(ship, self.durability, self.shield, self.attack)


@dataclass(frozen=True, repr=False)
class _Called(Named):
    name: str
    power: Power

    def __call__(self, ship: Ship) -> Ship:
        return self.power(ship)


def add_durability(amount: int) -> Power:
    """A negative amount takes away, and stops at 0."""
    return _Change(f"add_durability({amount})", durability=whole("the amount", amount))


def add_shield(amount: int) -> Power:
    """A negative amount takes away, and stops at 0."""
    return _Change(f"add_shield({amount})", shield=whole("the amount", amount))


def add_attack(amount: int) -> Power:
    """A negative amount takes away, and stops at 0."""
    return _Change(f"add_attack({amount})", attack=whole("the amount", amount))


turbo: Power = _Called("turbo", add_attack(25))
emergency_repair: Power = _Called("emergency_repair", compose(add_durability(50), add_attack(-30)))
super_turbo: Power = _Called("super_turbo", compose(add_durability(-45), turbo, turbo, turbo))
shielded_repair: Power = _Called("shielded_repair", compose(add_shield(100), emergency_repair))

# Super Turbo with a subtle difference: the shield pays for it, not the hull.
reckless_turbo: Power = _Called("reckless_turbo", compose(add_shield(-45), turbo, turbo, turbo))
no_power: Power = _Called("no_power", identity)
