"""Partial application: given too few arguments, a function waits for the rest.

What the decorators make prints by name, compares and pickles, and `help` and `inspect.getsource`
show the definition that it came from.
"""

from collections.abc import Callable, Iterator
from functools import update_wrapper, wraps
from inspect import Signature, signature
from numbers import Real
from operator import call
from typing import Any, Protocol, TypeVar, cast, overload

from toolz import identity

from fleet.engine.checks import stopped_by_mistake, takes, whole
from fleet.engine.lazy_list import Remembered
from fleet.engine.named import Named, call_text, name_of
from fleet.engine.operators import AnyChoice, AnyChoices, NamedPower, Rule

Function = Callable[..., Any]


def curried(**checks: Callable[[Any], object]) -> "Currier":
    """A decorator. Each argument passes its check as soon as it is given, by place or by name.

    The arguments are counted, not tried, so a TypeError from within is never taken for too few.

    >>> from fleet import VADER, mission, weak
    >>> mission(strategy=weak)(VADER) == mission(VADER)(weak)
    True
    """

    def decorate(function: Function) -> Function:
        parameters = signature(function)
        check_of = {name: checks.get(name, identity) for name in parameters.parameters}
        in_order = tuple(check_of.values())

        @wraps(function)
        def in_part(*args: object, **kwargs: object) -> object:
            try:
                if len(args) == len(in_order) and not kwargs:  # the usual call, kept quick
                    return function(*map(call, in_order, args))
                given = _by_name(function, args, kwargs)
                given = {name: check_of[name](value) for name, value in given.items()}
                if len(given) == len(in_order):
                    return function(**given)
                return _waiting(in_part, given)
            except StopIteration as stop:
                raise stopped_by_mistake() from stop

        return in_part

    return cast(Currier, decorate)


def _by_name(
    function: Function, args: tuple[object, ...], kwargs: dict[str, Any]
) -> dict[str, Any]:
    parameters = signature(function)
    bind = parameters.bind_partial if args or kwargs else parameters.bind
    try:
        return bind(*args, **kwargs).arguments
    except TypeError as error:
        expected = ", ".join(parameters.parameters)
        raise TypeError(f"{function.__name__}({expected}): {error}") from None


def _waiting(function: Function, given: dict[str, object]) -> Function:
    """The function of the arguments that are missing."""
    # It may be called many times, and an iterator would be used up by the first.
    given = {name: Remembered(v) if isinstance(v, Iterator) else v for name, v in given.items()}
    whole = signature(function)
    missing = [each for each in whole.parameters.values() if each.name not in given]
    names = tuple(each.name for each in missing)
    # A function of the target alone, such as attack(VADER), is a power.
    kind: type[Named[Any]] = NamedPower if names == ("target",) else Named
    arguments = whole.bind_partial(**given)
    text = call_text(function, arguments.args, arguments.kwargs)
    if arguments.kwargs:
        waiting = kind(text, _resumed, function, given, names)
    else:
        waiting = kind(text, function, *arguments.args)
    vars(waiting)["__signature__"] = whole.replace(parameters=missing)
    if "fleet" in names:  # for the message, if this is taken for the result
        vars(waiting)["_lacks"] = f"its {' and '.join(names)}"
    return waiting._defined_by(function, recipe=(_waiting, (function, given)))


def _resumed(
    function: Function,
    given: dict[str, object],
    missing: tuple[str, ...],
    /,
    *args: object,
    **kwargs: object,
) -> object:
    """Arguments by place fill the gaps that those by name have left."""
    if len(args) > len(missing):
        raise TypeError(f"too many arguments: {function.__name__} lacks only {', '.join(missing)}")
    return function(**given, **dict(zip(missing, args, strict=False)), **kwargs)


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


# What a type checker knows of `@curried` functions: one signature for each way to call them.
# Types cannot abstract over a parameter's name, so `strategy` and `strategies` each have their own.

A = TypeVar("A", contravariant=True)
S = TypeVar("S", contravariant=True)
F = TypeVar("F", contravariant=True)
R = TypeVar("R", covariant=True)


class _OfAttacker(Protocol[A, R]):
    def __call__(self, attacker: A) -> R: ...


class _OfFleet(Protocol[F, R]):
    def __call__(self, fleet: F) -> R: ...


class _OfTwo(Protocol[A, S, R]):
    """What is left when arguments were given by name, out of order."""

    @overload
    def __call__(self, first: A, second: S, /) -> R: ...
    @overload
    def __call__(self, first: A, /) -> Callable[[S], R]: ...


class _WholeAttack(Protocol[T]):
    def __call__(self, attacker: T, target: T) -> T: ...


class _CurriedAttack(Protocol[T]):
    @overload
    def __call__(self, attacker: T, target: T) -> T: ...
    @overload
    def __call__(self, attacker: T) -> NamedPower[T]: ...
    @overload
    def __call__(self, *, target: T) -> _OfAttacker[T, T]: ...


class _WholeMission(Protocol[A, F, R]):
    def __call__(self, attacker: A, strategy: Any, fleet: F) -> R: ...


class _MissionOfAttacker(Protocol[S, F, R]):
    @overload
    def __call__(self, strategy: S, fleet: F) -> R: ...
    @overload
    def __call__(self, strategy: S) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, *, fleet: F) -> Callable[[S], R]: ...


class _CurriedMission(Protocol[A, S, F, R]):
    @overload
    def __call__(self, attacker: A, strategy: S, fleet: F) -> R: ...
    @overload
    def __call__(self, attacker: A, strategy: S) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, attacker: A) -> _MissionOfAttacker[S, F, R]: ...
    @overload
    def __call__(self, attacker: A, *, fleet: F) -> Callable[[S], R]: ...
    @overload
    def __call__(self, *, strategy: S, fleet: F) -> _OfAttacker[A, R]: ...
    @overload
    def __call__(self, *, strategy: S) -> _OfTwo[A, F, R]: ...
    @overload
    def __call__(self, *, fleet: F) -> _OfTwo[A, S, R]: ...


class _WholeChoice(Protocol[A, F, R]):
    def __call__(self, attacker: A, strategies: Any, fleet: F) -> R: ...


class _ChoiceOfAttacker(Protocol[S, F, R]):
    @overload
    def __call__(self, strategies: S, fleet: F) -> R: ...
    @overload
    def __call__(self, strategies: S) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, *, fleet: F) -> Callable[[S], R]: ...


class _CurriedChoice(Protocol[A, S, F, R]):
    @overload
    def __call__(self, attacker: A, strategies: S, fleet: F) -> R: ...
    @overload
    def __call__(self, attacker: A, strategies: S) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, attacker: A) -> _ChoiceOfAttacker[S, F, R]: ...
    @overload
    def __call__(self, attacker: A, *, fleet: F) -> Callable[[S], R]: ...
    @overload
    def __call__(self, *, strategies: S, fleet: F) -> _OfAttacker[A, R]: ...
    @overload
    def __call__(self, *, strategies: S) -> _OfTwo[A, F, R]: ...
    @overload
    def __call__(self, *, fleet: F) -> _OfTwo[A, S, R]: ...


class Currier(Protocol):
    """A caller may give strategies in more forms than the definition sees after its checks."""

    @overload
    def __call__(self, function: _WholeAttack[T]) -> _CurriedAttack[T]: ...
    @overload
    def __call__(
        self, function: _WholeMission[T, F, R]
    ) -> _CurriedMission[T, AnyChoice[T], F, R]: ...
    @overload
    def __call__(
        self, function: _WholeChoice[T, F, R]
    ) -> _CurriedChoice[T, AnyChoices[T], F, R]: ...
