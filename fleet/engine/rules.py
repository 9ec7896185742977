"""Named strategies, and how they combine."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from fleet.engine.checks import a_strategy, takes
from fleet.engine.names import Named, name_of

T = TypeVar("T")
Choice = Callable[[T, T], bool]


class Rule(Named[bool], Generic[T]):
    """A named strategy. These combine with & (and), | (or) and ~ (not), and print as written.

    >>> from fleet import dangerous, knockout, weak
    >>> ~(weak | dangerous(100)) & knockout
    ~(weak | dangerous(100)) & knockout
    """

    if TYPE_CHECKING:

        def __call__(self, attacker: T, target: T) -> bool: ...

    def __and__(self, other: Choice[T]) -> "Rule[T]":
        return _joined(self, "&", other)

    def __rand__(self, other: Choice[T]) -> "Rule[T]":
        return _joined(other, "&", self)

    def __or__(self, other: Choice[T]) -> "Rule[T]":
        return _joined(self, "|", other)

    def __ror__(self, other: Choice[T]) -> "Rule[T]":
        return _joined(other, "|", self)

    def __invert__(self) -> "Rule[T]":
        return Rule(f"~{_operand(self)}", _opposite, self)


def when(test: Callable[[T], bool], name: str | None = None) -> Rule[T]:
    """The strategy that attacks the targets that pass the test.

    >>> from fleet import VADER, X_WING
    >>> sturdy = when(lambda ship: ship.durability > 400, "sturdy")
    >>> sturdy, sturdy(X_WING, VADER)
    (sturdy, True)
    """
    if not callable(test) or not takes(test, 1):
        raise TypeError(f"when takes a function of the target alone, and {name_of(test)} is not")
    return Rule(name or f"when({name_of(test)})", _of_target, test)


def _of_target(test: Callable[[T], bool], attacker: T, target: T) -> bool:
    """Ships that pass a test."""
    return test(target)


def _both(one: Choice[T], other: Choice[T], attacker: T, target: T) -> bool:
    """Ships that both strategies pick."""
    return one(attacker, target) and other(attacker, target)


def _either(one: Choice[T], other: Choice[T], attacker: T, target: T) -> bool:
    """Ships that either strategy picks."""
    return one(attacker, target) or other(attacker, target)


def _opposite(strategy: Choice[T], attacker: T, target: T) -> bool:
    """Ships that a strategy does not pick."""
    return not strategy(attacker, target)


def _joined(one: Choice[T], sign: str, other: Choice[T]) -> Rule[T]:
    join = _both if sign == "&" else _either
    left = _operand(a_strategy(one), within=join)
    right = _operand(a_strategy(other), within=join)
    return Rule(f"{left} {sign} {right}", join, one, other)


def _operand(strategy: Choice[T], within: object = None) -> str:
    """Its name, in brackets if it is joined by another sign than the one around it."""
    join = strategy.func if isinstance(strategy, Rule) else None
    needs_brackets = join in (_both, _either) and join is not within
    return f"({strategy})" if needs_brackets else name_of(strategy)
