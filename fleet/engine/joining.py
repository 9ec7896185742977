"""Named powers, and how they join with +."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from toolz import compose_left
from toolz.functoolz import Compose

from fleet.engine.checks import a_name, a_power, complete, takes
from fleet.engine.names import Named, name_of

T = TypeVar("T")


class NamedPower(Named[Any], Generic[T]):
    """A power that joins with +. The one on the left applies first, as in a fleet file.

    >>> from fleet import X_WING, add_attack, turbo
    >>> both = add_attack(-999) + turbo
    >>> both, both(X_WING).attack
    (add_attack(-999) + turbo, 25)
    """

    if TYPE_CHECKING:

        def __call__(self, ship: T) -> T: ...

    def __add__(self, other: Callable[[T], T]) -> "NamedPower[T]":
        return _joined(self, _of_one_ship(other))

    def __radd__(self, other: Callable[[T], T]) -> "NamedPower[T]":
        return _joined(_of_one_ship(other), self)


def named_power(power: Callable[[T], T], name: str | None = None) -> NamedPower[T]:
    """The power, printing as the name or else as its own, and joining with +. Also a decorator.

    >>> from fleet import X_WING, turbo
    >>> X_WING._replace(power=named_power(turbo + turbo, "afterburner"))
    Ship('X Wing', durability=300, shield=150, attack=100, power=afterburner)
    """
    _of_one_ship(power)
    if name is None and isinstance(power, NamedPower):
        return power
    return _Renamed(name_of(power) if name is None else a_name(name), power)


def steps_of(power: Callable[[T], T]) -> tuple[Callable[[T], T], ...]:
    """The parts of a power made with + or `compose`, in the order they apply.

    >>> from fleet import no_power, super_turbo, turbo
    >>> steps_of(compose_left(turbo, no_power + super_turbo))
    (turbo, no_power, super_turbo)
    """
    if isinstance(power, Compose):
        return tuple(step for part in (power.first, *power.funcs) for step in steps_of(part))
    return power.steps if isinstance(power, _Joined) else (power,)


def code_of(power: Callable[[T], T]) -> str:
    """The power as Python that makes it again, given the names of its parts."""
    steps = steps_of(power)
    return " + ".join(repr(step) if isinstance(step, Named) else name_of(step) for step in steps)


class _Renamed(NamedPower[T]):
    def __repr__(self) -> str:
        """A name of several words is no Python, and a printed ship has to paste back."""
        if self.name.isidentifier():
            return self.name
        return f"named_power({code_of(self.func)}, {self.name!r})"


class _Joined(NamedPower[T]):
    """It prints as the `compose` of the same steps does, so it equals that."""

    @property
    def steps(self) -> tuple[Callable[[T], T], ...]:
        (steps,) = self.args
        return tuple(steps)

    def __repr__(self) -> str:
        return code_of(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Joined | Compose):
            return NotImplemented
        return self.steps == steps_of(other)

    def __hash__(self) -> int:
        return hash(compose_left(*self.steps))


def _joined(first: Callable[[T], T], second: Callable[[T], T]) -> NamedPower[T]:
    name = f"{name_of(first)} + {name_of(second)}"
    return _Joined(name, _in_turn, steps_of(first) + steps_of(second))


def _in_turn(steps: tuple[Callable[[T], T], ...], ship: T) -> T:
    """Each of the powers in turn, from left to right."""
    for step in steps:
        ship = step(ship)
    return ship


def _of_one_ship(power: Callable[[T], T]) -> Callable[[T], T]:
    rule = "a power is a function from a ship to a ship"
    complete(a_power(power), rule)
    if not isinstance(power, NamedPower) and not takes(power, 1):
        raise TypeError(f"{rule}, and {name_of(power)} does not take just one")
    return power
