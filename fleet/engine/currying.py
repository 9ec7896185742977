"""Partial application: given too few arguments, a function waits for the rest."""

from collections.abc import Callable, Iterator
from functools import wraps
from inspect import signature
from operator import call
from typing import Any, cast

from toolz import identity

from fleet.engine.checks import stopped_by_mistake
from fleet.engine.joining import NamedPower
from fleet.engine.memories import Remembered
from fleet.engine.names import Named, call_text
from fleet.engine.overloads import Currier

Function = Callable[..., Any]


def curried(**checks: Callable[[Any], object]) -> Currier:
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
