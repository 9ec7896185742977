"""What makes a plain named tuple a ship: its fields are checked, and its power prints by name."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from fleet.engine.checks import a_power, not_negative
from fleet.engine.joining import code_of

R = TypeVar("R", bound=tuple[Any, ...])

unchecked = tuple.__new__
"""`unchecked(Ship, fields)` is a ship made with no checks, for fields that are known to be good."""


def ship_record(record: type[R]) -> type[R]:
    """A class decorator, because a NamedTuple may not define `__new__` or `_make` in its body."""
    methods = {"__new__": staticmethod(_new), "_make": classmethod(_make), "__repr__": _repr}
    for name, method in methods.items():
        setattr(record, name, method)
    return record


def _new(
    cls: type[R], name: str, durability: int, shield: int, attack: int, power: Callable[[R], R]
) -> R:
    if not isinstance(name, str):
        raise TypeError(f"a ship's name must be text, not {name!r}")
    power = a_power(power)
    durability = not_negative("durability", durability)
    shield = not_negative("shield", shield)
    attack = not_negative("attack", attack)
    return unchecked(cls, (name, durability, shield, attack, power))


_new.__qualname__ = "Ship"  # the name in Python's own message for a missing argument


def _make(cls: Callable[..., R], iterable: Iterable[object]) -> R:
    """`_replace` builds its copy here, so the copy is checked too."""
    return cls(*iterable)


def _repr(ship: Any) -> str:
    stats = f"durability={ship.durability}, shield={ship.shield}, attack={ship.attack}"
    return f"Ship({ship.name!r}, {stats}, power={code_of(ship.power)})"
