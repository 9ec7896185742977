"""The ship: an immutable record whose stats are never negative."""

from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any, NamedTuple, Self

from fleet.engine.names import name_of

Power = Callable[["Ship"], "Ship"]


class _Fields(NamedTuple):
    name: str
    durability: int
    shield: int
    attack: int
    power: Power


def whole(what: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{what} must be a whole number, not {value!r}")
    return int(value)


def _stat(what: str, value: object) -> int:
    if (number := whole(what, value)) < 0:
        raise ValueError(f"{what} cannot be negative, and is {number}")
    return number


def a_power(value: Power) -> Power:
    if not callable(value):
        raise TypeError(f"a power is a function from a ship to a ship, not {value!r}")
    return value


class Ship(_Fields):
    """A negative stat raises ValueError, and one that is not an integer TypeError.

    Any function from a ship to a ship is a power. `ship._replace(shield=0)` is a changed copy.
    """

    __slots__ = ()

    def __new__(cls, name: str, durability: int, shield: int, attack: int, power: Power) -> Self:
        if not isinstance(name, str):
            raise TypeError(f"a ship's name must be text, not {name!r}")
        a_power(power)
        stats = _stat("durability", durability), _stat("shield", shield), _stat("attack", attack)
        return super().__new__(cls, name, *stats, power)

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Self:  # type: ignore[override]
        """`_replace` builds its copy here, so the copy is checked too."""
        return cls(*iterable)

    def __repr__(self) -> str:
        stats = f"durability={self.durability}, shield={self.shield}, attack={self.attack}"
        return f"Ship({self.name!r}, {stats}, power={name_of(self.power)})"


def changed(ship: Ship, durability: int = 0, shield: int = 0, attack: int = 0) -> Ship:
    """The ship with these amounts added to its stats, each of which stops at 0."""
    name, d, s, a, power = ship
    d, s, a = d + durability, s + shield, a + attack
    # Valid by construction, so the checks of `Ship(...)`, most of its cost, are left out.
    return tuple.__new__(
        Ship, (name, d if d > 0 else 0, s if s > 0 else 0, a if a > 0 else 0, power)
    )


def a_ship(value: object, what: str = "each member of a fleet") -> Ship:
    if not isinstance(value, Ship):
        found = name_of(value) if callable(value) else f"a {type(value).__name__}"
        raise TypeError(f"{what} must be a Ship, not {found}")
    return value
