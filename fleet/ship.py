"""The ship: an immutable record whose stats are never negative."""

from collections.abc import Callable
from typing import NamedTuple

from fleet.engine.checks import ship_record, unchecked, wrong_kind
from fleet.engine.operators import code_of

Power = Callable[["Ship"], "Ship"]


@ship_record  # checks the stats whenever a ship is made
class Ship(NamedTuple):
    """A negative stat raises ValueError, and one that is not an integer TypeError.

    Any function from a ship to a ship is a power. `changed` gives a changed copy.

    >>> from fleet import turbo
    >>> Ship("Ghost", 400, 200, 120, turbo)
    Ship('Ghost', durability=400, shield=200, attack=120, power=turbo)
    """

    name: str
    durability: int
    shield: int
    attack: int
    power: Power

    def __repr__(self) -> str:
        stats = f"durability={self.durability}, shield={self.shield}, attack={self.attack}"
        return f"Ship({self.name!r}, {stats}, power={code_of(self.power)})"


def changed(
    ship: Ship,
    durability: int = 0,
    shield: int = 0,
    attack: int = 0,
    name: str | None = None,
    power: Power | None = None,
) -> Ship:
    """The ship with these amounts added to its stats, each of which stops at 0.

    A name or a power takes the place of its own.

    >>> from fleet import X_WING, turbo
    >>> changed(X_WING, durability=1, attack=-999, power=turbo)
    Ship('X Wing', durability=301, shield=150, attack=0, power=turbo)
    """
    if not isinstance(ship, Ship):
        raise wrong_kind("the ship", "Ship", ship)
    if name is not None:
        ship = ship._replace(name=name)
    if power is not None:
        ship = ship._replace(power=power)
    if not (durability or shield or attack):
        return ship
    durability += ship.durability
    shield += ship.shield
    attack += ship.attack
    # For speed, max(0, stat) is spelled out, and Ship(...) checks only what is not plainly an int.
    durability = durability if durability > 0 else 0
    shield = shield if shield > 0 else 0
    attack = attack if attack > 0 else 0
    fields = (ship.name, durability, shield, attack, ship.power)
    are_ints = type(durability) is type(shield) is type(attack) is int
    return unchecked(Ship, fields) if are_ints else Ship(*fields)


def a_ship(value: object, what: str = "each member of a fleet") -> Ship:
    """The check that Haskell's types make: the ship, or a TypeError that says what came instead."""
    if not isinstance(value, Ship):
        raise wrong_kind(what, "Ship", value)
    return value
