"""What Haskell's types would have said. A check gives back the value, or says how to mend it."""

from collections.abc import Iterable
from inspect import isfunction
from numbers import Integral, Real
from typing import Annotated, TypeVar, get_origin

from escuadra_io.problems import unwrapped
from fleet.engine.named import Function, Named, is_ship, name_of, needs, signature_of, value_text

T = TypeVar("T")


def whole(what: str, value: object) -> int:
    """An int, or one of numpy's as an int."""
    if isinstance(value, float):
        raise TypeError(f"{what} must be a whole number, not {value}; divide with //, or use round")
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise wrong_kind(what, "a whole number", value)
    return int(value)


def natural(what: str, value: object) -> int:
    number = whole(what, value)
    if number < 0:
        raise ValueError(f"{what} cannot be negative, and is {number}")
    return number


def a_collection(values: Iterable[T]) -> Iterable[T]:
    """Anything that could hold ships. Nothing is read."""
    if is_ship(values):
        raise TypeError("a fleet is any iterable of ships, not one ship; write [ship]")
    if not isinstance(unwrapped(values, "the fleet"), Iterable):
        raise wrong_kind("the fleet", "an iterable of ships", values)
    return values


def a_function(function: Function, count: int, what: str) -> Function:
    """One that so many arguments are enough for. A curried one would only wait for more."""
    if not callable(function):
        raise wrong_kind(what, "a function", function)
    missing = needs(function)
    if len(missing) <= count:
        return function
    name = name_of(function)
    first = missing[0]
    advice = f"{name} needs its {first} first"
    if isinstance(function, Named):
        example = {"attacker": "VADER", "amount": "25", "threshold": "100"}.get(first, "...")
        advice += f", as in {function.as_operand()}({example})"
    given = "one argument" if count == 1 else "two arguments"
    raise TypeError(f"{what} is given only {given}; {advice}")


def yes_or_no(answer: object, asked: Function) -> bool:
    """The answer of a strategy or a test. Python would take anything for one, even "no"."""
    if isinstance(answer, bool):
        return answer
    if type(answer).__module__ == "numpy" and type(answer).__name__ == "bool":
        return bool(answer)
    name = name_of(asked)
    if answer is None:
        advice = "does it lack a `return`?"
    elif isinstance(answer, Named):
        advice = "call that with everything it needs, as in weak(attacker, target)"
    elif callable(answer):
        advice = f"if it has a setting, give that first, as in {name}(200)"
    elif is_ship(answer):
        advice = "a function that gives a ship is a power; compare instead, as in ship.shield < 200"
    else:
        advice = "write a comparison, such as ship.shield < 200"
    raise TypeError(f"{name} must answer True or False, not {described(answer)}; {advice}")


def check_argument(function: Function, name: str, value: object) -> None:
    """Holds an argument to its parameter's type. `Annotated[T, check]` brings its own check."""
    kind = signature_of(function).parameters[name].annotation
    what = f"in {name_of(function)}, the {name}"
    if get_origin(kind) is Annotated:
        for check in filter(callable, kind.__metadata__):
            check(value)
    elif kind is int:
        whole(what, value)
    elif kind is float and not isinstance(value, Real):
        raise wrong_kind(what, "a number", value)
    elif hasattr(kind, "_fields") and not isinstance(value, kind):
        raise wrong_kind(what, f"a {kind.__name__}", value)


def check_not_from_one_loop(functions: Iterable[Function]) -> None:
    """The lambdas of `[lambda ship: ship.attack > n for n in ...]` all see the last n."""
    seen: dict[object, Function] = {}
    for function in filter(isfunction, functions):
        has_its_own_values = function.__defaults__ or function.__kwdefaults__
        code_and_variables = (id(function.__code__), *map(id, function.__closure__ or ()))
        first = seen.setdefault(code_and_variables, function)
        if first is not function and not has_its_own_values:
            raise TypeError(
                "these strategies were made in a loop, and all see its last value; "
                "give each its own with a default, as in lambda ship, n=n: ship.attack > n"
            )


def wrong_kind(what: str, kind: str, value: object) -> TypeError:
    unwrapped(value, what)  # a Result has its own advice
    advice = ""
    if value is None:
        advice = "; does a function lack a `return`?"
    elif isinstance(value, str) and "number" in kind:
        advice = "; write a number with no quotes, or use int(...)"
    return TypeError(f"{what} must be {kind}, not {described(value)}{advice}")


def described(value: object) -> str:
    if callable(value):
        missing = " and ".join(needs(value))
        return f"{name_of(value)}, which needs its {missing}" if missing else name_of(value)
    if value is None or isinstance(value, str | Real):
        return value_text(value)
    kind = type(value).__name__
    return f"an {kind}" if kind[0] in "aeiou" else f"a {kind}"
