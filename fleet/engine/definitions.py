"""The decorators that define powers and strategies.

What they make prints by name, compares and pickles, and `help` and `inspect.getsource` show the
definition that it came from.
"""

from collections.abc import Callable
from functools import update_wrapper
from inspect import Signature, signature
from numbers import Real
from typing import Protocol, TypeVar

from fleet.engine.checks import whole
from fleet.engine.names import Named
from fleet.engine.rules import Rule

T = TypeVar("T")


class PowerByAmount(Protocol[T]):
    def __call__(self, amount: int) -> Callable[[T], T]: ...


class StrategyByThreshold(Protocol[T]):
    def __call__(self, threshold: float) -> Rule[T]: ...


def power(definition: Callable[[], Callable[[T], T]]) -> Callable[[T], T]:
    """The power that the definition returns, built once, under the definition's name."""
    name = definition.__name__
    return Named(name, definition())._defined_by(definition, recipe=name)


def power_by_amount(definition: Callable[[int, T], T]) -> PowerByAmount[T]:
    """From a function of (amount, ship), one that takes the amount and gives a power."""

    def given(amount: int) -> Callable[[T], T]:
        named = Named(f"{definition.__name__}({amount})", definition, whole("the amount", amount))
        return named._defined_by(definition, recipe=(given, (amount,)))

    _stand_for(given, definition)
    return given


def strategy(definition: Callable[[T, T], bool]) -> Rule[T]:
    """The function of (attacker, target), as a strategy that combines with & | ~."""
    name = definition.__name__
    rule: Rule[T] = Rule(name, definition)
    return rule._defined_by(definition, recipe=name)


def strategy_by_threshold(definition: Callable[[float, T, T], bool]) -> StrategyByThreshold[T]:
    """From a function of (threshold, attacker, target), one that takes the threshold first."""
    name = definition.__name__

    def given(threshold: float) -> Rule[T]:
        if not isinstance(threshold, Real):
            raise TypeError(f"{name} takes a number, as in {name}(100), not {threshold!r}")
        rule: Rule[T] = Rule(f"{name}({threshold})", definition, threshold)
        return rule._defined_by(definition, recipe=(given, (threshold,)))

    _stand_for(given, definition)
    return given


def _stand_for(function: Callable[..., object], definition: Callable[..., object]) -> None:
    """Gives the function the definition's name, help and source. It keeps its own parameters."""
    parameters = signature(function).replace(return_annotation=Signature.empty)
    update_wrapper(function, definition)
    vars(function)["__signature__"] = parameters
