"""The ship: an immutable record whose stats are never negative."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self

from fleet.engine.checks import natural, wrong_kind
from fleet.engine.operators import code_of

Power = Callable[["Ship"], "Ship"]


class Fields(NamedTuple):
    name: str
    durability: int
    shield: int
    attack: int
    power: Power


class Ship(Fields):
    """A named tuple. A negative stat raises ValueError, and one that is not an integer TypeError.

    Any function from a ship to a ship is a power. `changed` adds to the stats of a copy, and
    `_replace` sets them.

    >>> from fleet import turbo
    >>> Ship("Ghost", 400, 200, 120, turbo)
    Ship('Ghost', durability=400, shield=200, attack=120, power=turbo)
    """

    __slots__ = ()

    def __new__(cls, name: str, durability: int, shield: int, attack: int, power: Power) -> Self:
        if not isinstance(name, str):
            raise wrong_kind("a ship's name", "text", name)
        if not callable(power):
            raise wrong_kind("a power", "a function from a ship to a ship", power)
        if type(durability) is not int or durability < 0:
            durability = natural("durability", durability)
        if type(shield) is not int or shield < 0:
            shield = natural("shield", shield)
        if type(attack) is not int or attack < 0:
            attack = natural("attack", attack)
        return tuple.__new__(cls, (name, durability, shield, attack, power))

    @classmethod
    def _make(cls, fields: Iterable[Any]) -> Self:  # type: ignore[override]
        return cls(*fields)  # `_replace` builds its copy here, so that is checked too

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

    To set a stat instead, write `ship._replace(shield=0)`. A name or a power given here takes the
    place of the ship's own.

    >>> from fleet import X_WING, turbo
    >>> changed(X_WING, durability=1, attack=-999, power=turbo)
    Ship('X Wing', durability=301, shield=150, attack=0, power=turbo)
    >>> changed(X_WING, shield=0).shield, X_WING._replace(shield=0).shield
    (150, 0)
    """
    ship = a_ship(ship, "the ship")
    try:
        durability = max(0, ship.durability + durability)
        shield = max(0, ship.shield + shield)
        attack = max(0, ship.attack + attack)
    except TypeError:
        advice = "write numbers with no quotes, as in changed(ship, shield=-30)"
        raise TypeError(f"only a number can be added to a stat; {advice}") from None
    name = ship.name if name is None else name
    power = ship.power if power is None else power
    return Ship(name, durability, shield, attack, power)


def a_ship(value: object, what: str = "each member of a fleet") -> Ship:
    """The check that Haskell's types make: the ship, or a TypeError that says what came instead."""
    if not isinstance(value, Ship):
        raise wrong_kind(what, "a Ship", value)
    return value
