"""The decorators that define powers and strategies.

What they make prints by name, compares and pickles, and `help` and `inspect.getsource` show the
definition that it came from.
"""

from collections.abc import Callable
from functools import update_wrapper
from inspect import Signature, signature
from numbers import Real
from typing import Protocol, TypeVar

from fleet.engine.checks import takes, whole
from fleet.engine.joining import NamedPower
from fleet.engine.names import call_text, name_of
from fleet.engine.rules import Rule

T = TypeVar("T")
Change = Callable[[int], int]


class PowerByAmount(Protocol[T]):
    def __call__(self, amount: int) -> NamedPower[T]: ...


class PowerByFunction(Protocol[T]):
    def __call__(self, function: Change) -> NamedPower[T]: ...


class StrategyByThreshold(Protocol[T]):
    def __call__(self, threshold: float) -> Rule[T]: ...


def power(definition: Callable[[], Callable[[T], T]]) -> NamedPower[T]:
    """The power that the definition returns, built once, under the definition's name."""
    named: NamedPower[T] = NamedPower(definition.__name__, definition())
    return named._defined_by(definition)


def power_by_amount(definition: Callable[[int, T], T]) -> PowerByAmount[T]:
    """From a function of (amount, ship), one that takes the amount and gives a power."""
    name = definition.__name__

    def given(amount: int) -> NamedPower[T]:
        amount = whole("the amount", amount)
        named: NamedPower[T] = NamedPower(f"{name}({amount})", definition, amount)
        return named._defined_by(definition, recipe=(given, (amount,)))

    _stand_for(given, definition, example="25")
    return given


def power_by_function(definition: Callable[[Change, T], T]) -> PowerByFunction[T]:
    """From a function of (function, ship), one that takes the function and gives a power."""
    name = definition.__name__
    example = "lambda n: n // 2"

    def given(function: Change) -> NamedPower[T]:
        if not callable(function) or not takes(function, 1):
            found = name_of(function) if callable(function) else repr(function)
            raise TypeError(f"{name} takes a function of a number, such as {example}, not {found}")
        named: NamedPower[T] = NamedPower(call_text(given, [function], {}), definition, function)
        return named._defined_by(definition, recipe=(given, (function,)))

    _stand_for(given, definition, example)
    return given


def strategy(definition: Callable[[T, T], bool]) -> Rule[T]:
    """The function of (attacker, target), as a strategy that combines with & | ~."""
    return Rule(definition.__name__, definition)


def strategy_by_threshold(definition: Callable[[float, T, T], bool]) -> StrategyByThreshold[T]:
    """From a function of (threshold, attacker, target), one that takes the threshold first."""
    name = definition.__name__

    def given(threshold: float) -> Rule[T]:
        if not isinstance(threshold, Real):
            raise TypeError(f"{name} takes a number, as in {name}(100), not {threshold!r}")
        rule: Rule[T] = Rule(f"{name}({threshold})", definition, threshold)
        return rule._defined_by(definition, recipe=(given, (threshold,)))

    _stand_for(given, definition, example="100")
    return given


def _stand_for(
    function: Callable[..., object], definition: Callable[..., object], example: str
) -> None:
    """Gives the function the definition's name, help and source. It keeps its own parameters."""
    parameters = signature(function).replace(return_annotation=Signature.empty)
    update_wrapper(function, definition)
    vars(function)["__signature__"] = parameters
    (first,) = parameters.parameters
    vars(function)["_lacks"] = f"its {first} first, as in {definition.__name__}({example})"
