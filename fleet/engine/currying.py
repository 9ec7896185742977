"""The decorators: given too few arguments, a function waits for the rest, as in Haskell.

What they make prints by name, compares and pickles, and `help` and `inspect.getsource` show the
definition that it came from.
"""

from collections.abc import Callable, Iterable
from functools import partial, update_wrapper, wraps
from inspect import isfunction, signature
from operator import call
from typing import Any, Protocol, TypeVar, cast, overload

from fleet.engine.checks import a_name, check_for, lack_of, stopped_by_mistake, takes
from fleet.engine.lazy_list import rereadable
from fleet.engine.named import Named, call_text, name_of
from fleet.engine.operators import (
    MISSING,
    AnyChoice,
    AnyChoices,
    Choice,
    NamedPower,
    NamedStrategy,
    RenamedPower,
    Trace,
    Unanswered,
    a_rule,
    of_one_ship,
    of_target,
)

T = TypeVar("T")
Setting = TypeVar("Setting", contravariant=True)
Function = Callable[..., Any]
Kinds = dict[tuple[str, ...], type[Named[Any]]]
"""What a function is while just these parameters are missing: a power, or a strategy."""


@overload
def named_power(power: Callable[[T], T], name: str | None = None) -> NamedPower[T]: ...
@overload
def named_power(
    power: Callable[[Setting, T], T], name: str | None = None
) -> "_Powers[Setting, T]": ...
def named_power(power: Function, name: str | None = None) -> Function:
    """A power that prints as the name, or else as its own, and joins with +. Also a decorator.

    Parameters before the ship are settings, which may be given first.

    >>> from fleet import X_WING, changed, turbo
    >>> @named_power
    ... def divert(amount, ship):
    ...     return changed(ship, shield=-amount, attack=amount)
    >>> divert(20, X_WING).attack, divert(20) + turbo, named_power(turbo + turbo, "afterburner")
    (120, divert(20) + turbo, afterburner)
    """
    if _has_settings(power, ships=1):
        return _with_settings(power, name, NamedPower, ships=1)
    of_one_ship(power)
    if name is None and isinstance(power, NamedPower):
        return power
    return RenamedPower(name_of(power) if name is None else a_name(name), power)


@overload
def named_strategy(strategy: AnyChoice[T], name: str | None = None) -> NamedStrategy[T]: ...
@overload
def named_strategy(
    strategy: Callable[[Setting, T, T], bool], name: str | None = None
) -> "_Strategies[Setting, T]": ...
def named_strategy(strategy: Function, name: str | None = None) -> Function:
    """A strategy that prints as the name, or else as its own, and has & | ~. Also a decorator.

    Parameters before the attacker and the target are settings, which may be given first.

    >>> from fleet import weak
    >>> @named_strategy
    ... def outgunned(margin, attacker, target):
    ...     return target.attack + margin < attacker.attack
    >>> ~outgunned(50) & weak, named_strategy(~weak, "shielded")
    (~outgunned(50) & weak, shielded)
    """
    if _has_settings(strategy, ships=2):
        return _with_settings(strategy, name, NamedStrategy, ships=2)
    rule = a_rule(strategy)
    return rule if name is None else NamedStrategy(a_name(name), rule)


def when(test: Callable[[T], bool], name: str | None = None) -> NamedStrategy[T]:
    """The strategy that attacks the targets that pass the test.

    >>> from fleet import VADER, X_WING
    >>> sturdy = when(lambda ship: ship.durability > 400, "sturdy")
    >>> sturdy, sturdy(X_WING, VADER)
    (sturdy, True)
    """
    if not callable(test) or not takes(test, 1):
        raise TypeError(f"when takes a function of the target alone, and {name_of(test)} is not")
    return NamedStrategy(name or f"when({name_of(test)})", of_target, test)


def _curried(definition: Function | None = None, /, **checks: Function) -> Function:
    """A decorator. Each argument is checked as soon as it is given, by place or by name.

    Its check is the one named here, or else the one that its type asks for.

    >>> from fleet import VADER, mission, weak
    >>> mission(strategy=weak)(VADER) == mission(VADER)(weak)
    True
    """
    if definition is None:
        return partial(_curried, **checks)
    types = definition.__annotations__
    if "target" not in types:
        return _in_parts(definition, checks, {})
    # A function of the target alone that gives a ship, such as attack(VADER), is a power.
    kind = NamedPower if types["return"] is types["target"] else Unanswered
    return _quick_for_ships(_in_parts(definition, checks, {("target",): kind}), types["target"])


curried = cast("_Currier", _curried)


def _in_parts(definition: Function, checks: dict[str, Function], kinds: Kinds) -> Function:
    """Arguments are counted, not tried, so a TypeError from within is never taken for too few."""
    check_of = {
        name: checks.get(name) or check_for(parameter.annotation, f"the {name}")
        for name, parameter in signature(definition).parameters.items()
    }
    names = tuple(check_of)
    in_order = tuple(check_of.values())

    @wraps(definition)
    def in_parts(*args: object, **kwargs: object) -> object:
        try:
            if not kwargs and 0 < len(args) <= len(names):  # the usual call, kept quick
                if isinstance(args[-1], Trace) and len(args) > 1:
                    return cast(Function, in_parts(*args[:-1]))(args[-1])
                if len(args) == len(names):
                    return definition(*map(call, in_order, args))
                arguments = dict(zip(names, args, strict=False))
            else:
                arguments = _by_name(definition, args, kwargs)
            given = {name: check_of[name](value) for name, value in arguments.items()}
            if len(given) == len(names):
                return definition(**given)
            return _waiting(vars(in_parts)["_public"], given)
        except StopIteration as stop:
            raise stopped_by_mistake() from stop

    vars(in_parts).update(_public=in_parts, _names=names, _kinds=kinds)
    return in_parts


def _quick_for_ships(in_parts: Function, ship: type) -> Function:
    """For speed, a call with two ships goes straight to the definition."""
    definition = vars(in_parts)["__wrapped__"]

    def quick(attacker: object = MISSING, target: object = MISSING) -> object:
        if type(attacker) is ship and type(target) is ship:
            try:
                return definition(attacker, target)
            except StopIteration as stop:
                raise stopped_by_mistake() from stop
        ships = {"attacker": attacker, "target": target}
        return in_parts(**{name: each for name, each in ships.items() if each is not MISSING})

    vars(in_parts)["_public"] = quick
    update_wrapper(quick, in_parts)
    vars(quick)["__wrapped__"] = definition
    return quick


def _has_settings(definition: object, ships: int) -> bool:
    if not isfunction(definition) or lack_of(definition):
        return False
    parameters = signature(definition).parameters.values()
    required = [
        each.default is each.empty and each.kind is each.POSITIONAL_OR_KEYWORD
        for each in parameters
    ]
    return all(required) and len(required) > ships


def _with_settings(
    definition: Function, name: str | None, kind: type[Named[Any]], ships: int
) -> Function:
    """Given its settings, it is a power or a strategy."""
    names = tuple(signature(definition).parameters)
    first = names[0]
    family = _in_parts(definition, {}, {names[-1:]: Unanswered} | {names[-ships:]: kind})
    family.__name__ = family.__name__ if name is None else a_name(name)
    example = {int: "25", float: "100"}.get(definition.__annotations__.get(first, object), "...")
    vars(family)["_lacks"] = f"its {first} first, as in {family.__name__}({example})"
    return family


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


def _waiting(function: Any, given: dict[str, object]) -> Function:
    """The function of the arguments that are missing."""
    given = {name: rereadable(value) for name, value in given.items()}
    missing = tuple(name for name in function._names if name not in given)
    in_order = tuple(given) == function._names[: len(given)]
    kind: type[Named[Any]] = function._kinds.get(missing, Named)
    if in_order:
        # With its settings checked, a power or a strategy needs only its definition.
        inner = function.__wrapped__ if kind is not Named and lack_of(function) else function
        waiting = kind(call_text(function, given.values(), {}), inner, *given.values())
    else:
        whole = signature(function)
        arguments = whole.bind_partial(**given)
        text = call_text(function, arguments.args, arguments.kwargs)
        waiting = kind(text, _resumed, function, given, missing)
        left = [whole.parameters[name] for name in missing]
        vars(waiting)["__signature__"] = whole.replace(parameters=left)
    if kind is Named and (missing[-1] == "fleet" or lack_of(function)):
        vars(waiting)["_lacks"] = f"its {' and '.join(missing)}"  # if this is taken for the result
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


# What a type checker knows of these functions: one signature for each way to call them.

A = TypeVar("A", contravariant=True)
S = TypeVar("S", contravariant=True)
F = TypeVar("F", contravariant=True)
R = TypeVar("R", covariant=True)
Waiting = TypeVar("Waiting", covariant=True)


class _Powers(Protocol[S, T]):
    @overload
    def __call__(self, setting: S, ship: T, /) -> T: ...
    @overload
    def __call__(self, *setting: S, **by_name: S) -> NamedPower[T]: ...


class _Strategies(Protocol[S, T]):
    @overload
    def __call__(self, setting: S, attacker: T, target: T, /) -> bool: ...
    @overload
    def __call__(self, setting: S, attacker: T, /) -> Callable[[T], bool]: ...
    @overload
    def __call__(self, *setting: S, **by_name: S) -> NamedStrategy[T]: ...


class _OfShips(Protocol[A, R, Waiting]):
    @overload
    def __call__(self, attacker: A, target: A) -> R: ...
    @overload
    def __call__(self, attacker: A) -> Waiting: ...
    @overload
    def __call__(self, *, target: A) -> Callable[[A], R]: ...


class _OfFleet(Protocol[F, R]):
    def __call__(self, fleet: F) -> R: ...


class _OfTwo(Protocol[S, F, R]):
    @overload
    def __call__(self, first: S, /, fleet: F) -> R: ...
    @overload
    def __call__(self, first: S, /) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, **by_name: Any) -> Any: ...


class _OfThree(Protocol[A, S, F, R]):
    @overload
    def __call__(self, attacker: A, strategy: S, fleet: F) -> R: ...
    @overload
    def __call__(self, attacker: A, strategy: S) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, attacker: A) -> _OfTwo[S, F, R]: ...
    @overload
    def __call__(self, *, strategy: S) -> _OfTwo[A, F, R]: ...
    @overload
    def __call__(self, attacker: A = ..., **by_name: Any) -> Any: ...


class _Currier(Protocol):
    """A caller may give strategies in more forms than the definition sees after its checks."""

    @overload
    def __call__(  # type: ignore[overload-overlap]  # no ship is an int
        self, function: Callable[[T, T], int], /
    ) -> _OfShips[T, int, Callable[[T], int]]: ...
    @overload
    def __call__(self, function: Callable[[T, T], T], /) -> _OfShips[T, T, NamedPower[T]]: ...
    @overload
    def __call__(
        self, function: Callable[[T, Choice[T], F], R], /
    ) -> _OfThree[T, AnyChoice[T], F, R]: ...
    @overload
    def __call__(
        self, function: Callable[[T, Iterable[Choice[T]], F], R], /
    ) -> _OfThree[T, AnyChoices[T], F, R]: ...
    @overload
    def __call__(self, **checks: Function) -> "_Currier": ...
