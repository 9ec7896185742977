"""Checks of arguments. Each gives back the value, or raises an error that says what is wrong.

They run at the call, because a lazy fleet would only fail much later, far from the mistake.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from inspect import signature
from numbers import Integral, Real
from operator import attrgetter, itemgetter, methodcaller
from typing import Any, TypeVar

from toolz import identity
from toolz.functoolz import Compose

from escuadra_io.problems import unwrapped
from fleet.engine.named import Named, name_of, value_text

T = TypeVar("T")
New = TypeVar("New")
R = TypeVar("R", bound=tuple[Any, ...])
F = TypeVar("F", bound=Callable[..., object])
Checker = Callable[[Any], T]


def wrong_kind(what: str, kind: str, value: object) -> TypeError:
    """The error for a value that is not of the kind that is due."""
    unwrapped(value, what)
    return TypeError(f"{what} must be a {kind}, not {_described(value)}")


def stopped_by_mistake() -> RuntimeError:
    """Takes the place of a user's StopIteration, which would pass for the end of the fleet."""
    return RuntimeError("a power, strategy or test raised StopIteration, as next() does at the end")


def check_for(annotation: object, what: str) -> Callable[[Any], Any]:
    """The check that a parameter's type asks for: of a ship, a number or a stat's change."""
    if isinstance(annotation, type) and hasattr(annotation, "_fields"):
        return partial(_an_instance, annotation, what)
    if annotation == Callable[[int], int]:
        return partial(_of_a_number, what)
    if annotation is int:
        return partial(whole, what)
    return partial(_a_number, what) if annotation is float else identity


def _an_instance(kind: type[T], what: str, value: object) -> T:
    if not isinstance(value, kind):
        raise wrong_kind(what, kind.__name__, value)
    return value


def _a_number(what: str, value: object) -> Real:
    if not isinstance(value, Real):
        raise wrong_kind(what, "number", value)
    return value


def _of_a_number(what: str, value: F) -> F:
    if not callable(value) or not takes(value, 1):
        raise wrong_kind(what, "function of a number, such as lambda n: n // 2", value)
    return value


def whole(what: str, value: object) -> int:
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise TypeError(f"{what} must be a whole number, not {value!r}")
    return int(value)


def _not_negative(what: str, value: object) -> int:
    number = whole(what, value)
    if number < 0:
        raise ValueError(f"{what} cannot be negative, and is {number}")
    return number


def a_count(value: object) -> int:
    return _not_negative("the number of ships", value)


def members(values: Iterable[T], check: Checker[T]) -> Iterator[T]:
    """Refuses at once what is no collection, and checks each value as it is read."""
    return map(check, a_collection(values, check))


def a_collection(values: Iterable[T], check: Checker[T]) -> Iterable[T]:
    """Anything that could hold ships. Nothing is read."""
    unwrapped(values, "the fleet")
    if isinstance(values, tuple) and _passes(check, values):
        raise TypeError("a fleet is any iterable of ships, not one ship; write [ship]")
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"a fleet is any iterable of ships, not {_described(values)}")
    return values


def _described(value: object) -> str:
    if lack_of(value):
        return f"{name_of(value)}, which needs {lack_of(value)}"
    if callable(value) or value is None:
        return value_text(value)
    kind = type(value).__name__
    return f"an {kind}" if kind[0] in "aeiou" else f"a {kind}"


def _passes(check: Checker[object], value: object) -> bool:
    try:
        check(value)
    except TypeError:
        return False
    return True


def a_name(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise TypeError(f"the name comes second, and is some text, not {value!r}")
    return value


def complete(function: F, rule: str) -> F:
    """Refuses one that is waiting for an argument, such as a bare `dangerous`."""
    if lack_of(function):
        raise TypeError(f"{rule}; {name_of(function)} needs {lack_of(function)}")
    return function


def lack_of(function: object) -> str:
    """What the package's decorators say that it is waiting for, if anything."""
    return str(getattr(function, "__dict__", {}).get("_lacks", ""))


def a_power(value: F) -> F:
    if not callable(value):
        unwrapped(value, "the power")
        raise TypeError(f"a power is a function from a ship to a ship, not {value!r}")
    return value


def of_one(value: Callable[[T], New], method: str) -> Callable[[T], New]:
    """A function for `map` or `filter`, guarded for itertools. A strategy is the usual mistake."""
    if not callable(value):
        raise TypeError(f"{method} takes a function of one ship, not {_described(value)}")
    if isinstance(value, Named) and not lack_of(value) and not takes(value, 1):
        applied = f"({value})(VADER" if " " in value.name else f"{value}(VADER"
        advice = f"write {applied}), which is lambda ship: {applied}, ship)"
        raise TypeError(f"{method} takes a function of one ship, and {value} takes two; {advice}")
    return partial(_call_on_one, value)


def of_two(value: Callable[..., T], method: str) -> Callable[[Any, Any], T]:
    if not callable(value) or not takes(value, 2):
        raise TypeError(f"{method} takes a function of two values first, not {_described(value)}")
    return partial(_call_on_two, value)


def _call_on_one(function: Callable[[T], New], value: T) -> New:
    try:
        return function(value)
    except StopIteration as stop:
        raise stopped_by_mistake() from stop


def _call_on_two(function: Callable[..., T], one: object, other: object) -> T:
    try:
        return function(one, other)
    except StopIteration as stop:
        raise stopped_by_mistake() from stop


def a_maker(value: F) -> F:
    if not callable(value):
        raise TypeError("generate takes a function that makes the ships; or write Fleet(ships)")
    return value


def takes(function: Callable[..., object], arguments: int) -> bool:
    """Whether the function can be called with this many arguments."""
    function = first_step(function)
    if function is bool or isinstance(function, attrgetter | itemgetter | methodcaller):
        return arguments == 1  # these have no signature to ask
    try:
        signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # a built-in with no signature to check
        return True
    return True


def first_step(function: Callable[..., object]) -> Callable[..., object]:
    """A composition takes what its first step takes."""
    return first_step(function.first) if isinstance(function, Compose) else function


unchecked = tuple.__new__
"""`unchecked(Ship, fields)` is a ship made with no checks, for fields that are known to be good."""


def ship_record(record: type[R]) -> type[R]:
    """A class decorator, because a NamedTuple may not define `__new__` or `_make` in its body."""
    methods = {"__new__": staticmethod(_new), "_make": classmethod(_make)}
    for name, method in methods.items():
        setattr(record, name, method)
    return record


def _new(
    cls: type[R], name: str, durability: int, shield: int, attack: int, power: Callable[[R], R]
) -> R:
    if not isinstance(name, str):
        raise TypeError(f"a ship's name must be text, not {name!r}")
    power = a_power(power)
    durability = _not_negative("durability", durability)
    shield = _not_negative("shield", shield)
    attack = _not_negative("attack", attack)
    return unchecked(cls, (name, durability, shield, attack, power))


_new.__qualname__ = "Ship"  # the name in Python's own message for a missing argument


def _make(cls: Callable[..., R], iterable: Iterable[object]) -> R:
    """`_replace` builds its copy here, so the copy is checked too."""
    return cls(*iterable)
