"""Checks of arguments. Each gives back the value, or raises an error that says what is wrong.

They run at the call, because a lazy fleet would only fail much later, far from the mistake.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from inspect import signature
from numbers import Integral
from typing import Any, ParamSpec, Protocol, TypeVar

from escuadra_io.problems import unwrapped
from fleet.engine.named import Named, name_of, value_text

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
R = TypeVar("R", bound=tuple[Any, ...])
F = TypeVar("F", bound=Callable[..., object])


class Checker(Protocol[T_co]):
    """`what` is the value's part in the error message, such as "the attacker"."""

    def __call__(self, value: object, what: str = ...) -> T_co: ...


def explained_by(check: Checker[object]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """A decorator for what runs once a ship: the arguments are checked only if the call fails."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def explained(*args: P.args, **kwargs: P.kwargs) -> T:
            try:
                return function(*args, **kwargs)
            except AttributeError:
                for name, value in signature(function).bind(*args, **kwargs).arguments.items():
                    check(value, f"the {name}")
                raise

        return explained

    return decorate


def wrong_kind(what: str, kind: str, value: object) -> TypeError:
    """The error for a value that is not of the kind that is due."""
    unwrapped(value, what)
    return TypeError(f"{what} must be a {kind}, not {_described(value)}")


def stopped_by_mistake() -> RuntimeError:
    """Takes the place of a user's StopIteration, which would pass for the end of the fleet."""
    return RuntimeError("a power, strategy or test raised StopIteration, as next() does at the end")


def whole(what: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{what} must be a whole number, not {value!r}")
    return int(value)


def not_negative(what: str, value: object) -> int:
    number = whole(what, value)
    if number < 0:
        raise ValueError(f"{what} cannot be negative, and is {number}")
    return number


def a_stat(value: object) -> int:
    return whole("a stat (divide with //, or use round)", value)


def a_count(value: object) -> int:
    return not_negative("the number of ships", value)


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
    if _lack_of(value):
        return f"{name_of(value)}, which needs {_lack_of(value)}"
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
    if _lack_of(function):
        raise TypeError(f"{rule}; {name_of(function)} needs {_lack_of(function)}")
    return function


def _lack_of(function: object) -> str:
    """What the package's decorators say that it is waiting for, if anything."""
    return str(getattr(function, "__dict__", {}).get("_lacks", ""))


def a_power(value: F) -> F:
    if not callable(value):
        unwrapped(value, "the power")
        raise TypeError(f"a power is a function from a ship to a ship, not {value!r}")
    return value


def checked_power(power: Callable[[T], T], check: Checker[T]) -> Callable[[T], T]:
    """The same power, with a check on whatever it returns."""
    return partial(_checked_call, a_power(power), check)


def _checked_call(power: Callable[[T], T], check: Checker[T], ship: T) -> T:
    try:
        return check(power(ship), "what a power returns")
    except StopIteration as stop:
        raise stopped_by_mistake() from stop


def of_one(value: F, method: str) -> F:
    """A function for `map` or `filter`. A strategy is the usual mistake."""
    rule = f"{method} takes a function of one ship"
    if not callable(value):
        raise TypeError(f"{rule}, not {_described(value)}")
    if isinstance(value, Named) and not takes(value, 1) and not _lack_of(value):
        example = f"({value})(VADER, ship)" if " " in value.name else f"{value}(VADER, ship)"
        raise TypeError(f"{rule}, and {value} takes two; write lambda ship: {example}")
    return value


def of_two(value: F, method: str) -> F:
    if not callable(value) or not takes(value, 2):
        raise TypeError(f"{method} takes a function of two values first, not {_described(value)}")
    return value


def a_maker(value: F) -> F:
    if not callable(value):
        raise TypeError("generate takes a function that makes the ships; or write Fleet(ships)")
    return value


def takes(function: Callable[..., object], arguments: int) -> bool:
    """Whether the function can be called with this many arguments."""
    try:
        signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # a built-in with no signature to check
        return True
    return True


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
    durability = not_negative("durability", durability)
    shield = not_negative("shield", shield)
    attack = not_negative("attack", attack)
    return unchecked(cls, (name, durability, shield, attack, power))


_new.__qualname__ = "Ship"  # the name in Python's own message for a missing argument


def _make(cls: Callable[..., R], iterable: Iterable[object]) -> R:
    """`_replace` builds its copy here, so the copy is checked too."""
    return cls(*iterable)
