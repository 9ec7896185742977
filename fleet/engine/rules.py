"""Named strategies, how they combine, and what counts as a strategy."""

from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, signature
from operator import attrgetter, itemgetter, methodcaller
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from warnings import warn

from escuadra_io.problems import unwrapped
from fleet.engine.checks import a_name, complete, takes
from fleet.engine.joining import NamedPower
from fleet.engine.names import Named, name_of

T = TypeVar("T")
Choice = Callable[[T, T], bool]
AnyChoice = Callable[[T, T], bool] | Callable[[T], bool]
AnyChoices = Iterable[AnyChoice[T]] | Mapping[str, AnyChoice[T]]


class Rule(Named[bool], Generic[T]):
    """A named strategy. These combine with & (and), | (or) and ~ (not), and print as written.

    >>> from fleet import dangerous, knockout, weak
    >>> ~(weak | dangerous(100)) & knockout
    ~(weak | dangerous(100)) & knockout
    """

    if TYPE_CHECKING:

        def __call__(self, attacker: T, target: T) -> bool: ...

    def __and__(self, other: AnyChoice[T]) -> "Rule[T]":
        return _joined(self, "&", other)

    def __rand__(self, other: AnyChoice[T]) -> "Rule[T]":
        return _joined(other, "&", self)

    def __or__(self, other: AnyChoice[T]) -> "Rule[T]":
        return _joined(self, "|", other)

    def __ror__(self, other: AnyChoice[T]) -> "Rule[T]":
        return _joined(other, "|", self)

    def __invert__(self) -> "Rule[T]":
        return Rule(f"~{_operand(self)}", _opposite, self)

    def __bool__(self) -> bool:
        """Only a warning, because `given or weak` is a fair way to choose a default."""
        advice = "to combine strategies write | for `or`, & for `and`, and ~ for `not`"
        warn(f"{self} counts as True here, so `{self} or x` is just {self}; {advice}", stacklevel=2)
        return True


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


def named_strategy(strategy: AnyChoice[T], name: str | None = None) -> Rule[T]:
    """The strategy, printing as the name or else as its own, with & | ~. Also a decorator.

    >>> from fleet import weak
    >>> @named_strategy
    ... def outgunned(attacker, target):
    ...     return target.attack < attacker.attack
    >>> ~outgunned & weak, named_strategy(~weak, "shielded")
    (~outgunned & weak, shielded)
    """
    choice = a_strategy(strategy)
    if name is None and isinstance(choice, Rule):
        return choice
    return Rule(name_of(strategy) if name is None else a_name(name), choice)


def a_strategy(value: Any) -> Choice[Any]:
    """A function of (attacker, target). One of the target alone is made into that."""
    rule = "a strategy is a function of the target, or of (attacker, target)"
    if isinstance(value, Rule):
        return value
    if not callable(unwrapped(value, "the strategy")):
        raise TypeError(f"{rule}, such as weak, not a {name_of(value)}")
    if isinstance(value, NamedPower):
        raise TypeError(f"{rule}, that says yes or no; {name_of(value)} is a power")
    choice: Choice[Any] = complete(value, rule)
    if _is_of_target_alone(value):
        return Rule(name_of(value), _of_target, value)._defined_by(value)
    if not takes(value, 2):
        raise TypeError(f"{rule}, and {name_of(value)} takes neither")
    return choice


def some_strategies(values: Any) -> list[Choice[Any]]:
    """Functions of (attacker, target), from a list or from a dict of names."""
    return [a_strategy(value) for value in candidates(values)]


def candidates(values: Any) -> list[Any]:
    """The strategies of a list as they are, or those of a dict under their names."""
    if not isinstance(unwrapped(values, "the list of strategies"), Iterable):
        raise TypeError(f"the strategies come in a list, such as [{name_of(values)}, knockout]")
    if isinstance(values, Mapping) and not any(map(callable, values)):
        values = [named_strategy(strategy, str(name)) for name, strategy in values.items()]
    strategies = []
    for value in values:
        a_strategy(value)
        strategies.append(value)
    if not strategies:
        raise ValueError("there must be at least one strategy to choose from")
    return strategies


def _is_of_target_alone(function: Callable[..., object]) -> bool:
    if function is bool or isinstance(function, attrgetter | itemgetter | methodcaller):
        return True  # these have no signature to ask
    if not takes(function, 1):
        return False
    try:
        parameters = list(signature(function).parameters.values())
    except ValueError:
        return False
    match parameters:
        # In `lambda ship, limit=200: ...` the second is a setting, and no place for the target.
        case [Parameter(default=Parameter.empty), Parameter(default=int() | float() | str()), *_]:
            return True
    return not takes(function, 2)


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


def _joined(one: AnyChoice[T], sign: str, other: AnyChoice[T]) -> Rule[T]:
    join = _both if sign == "&" else _either
    left = a_strategy(one)
    right = a_strategy(other)
    return Rule(f"{_operand(left, join)} {sign} {_operand(right, join)}", join, left, right)


def _operand(strategy: Choice[T], within: object = None) -> str:
    """Its name, in brackets if it is joined by another sign than the one around it."""
    join = strategy.func if isinstance(strategy, Rule) else None
    needs_brackets = join in (_both, _either) and join is not within
    return f"({strategy})" if needs_brackets else name_of(strategy)
