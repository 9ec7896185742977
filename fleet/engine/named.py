"""Functions that print by name, never as an address."""

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from inspect import Signature, isfunction, signature
from numbers import Real
from operator import attrgetter, itemgetter, methodcaller
from typing import Any, NoReturn, Self

from toolz import curry, identity
from toolz.functoolz import Compose

Function = Callable[..., Any]


class Named:
    """Gives a name to a `partial` or a `curry`. It has no part in a call."""

    func: Any
    args: Any
    keywords: Any
    __signature__: Any = None  # hides toolz's, in which every parameter has a default
    sign = ""  # the operator that made it, if one did
    advice = "give it the rest of its arguments"

    def called(self, name: str, made_by: Callable[[], object], doc: str | None = None) -> Self:
        """`made_by` makes the same function again, which is how it is pickled."""
        self.__name__ = name
        self.__doc__ = doc or self.func.__doc__
        self.__signature__ = signature_of(partial(self.func, *self.args, **self.keywords))
        self.made_by = made_by
        if isfunction(self.func):  # `help`, `inspect.getsource` and pdb's `break` find its body
            self.__code__ = self.func.__code__
            self.__module__ = self.func.__module__
            self.__wrapped__ = self.func
        return self

    def as_operand(self, beside: str = "") -> str:
        """Its name, in brackets where the sign beside it would otherwise split it."""
        holds_together = self.sign in ("", beside) or (self.sign == "~" and beside != "")
        return self.__name__ if holds_together else f"({self.__name__})"

    def __repr__(self) -> str:
        return self.__name__

    def __str__(self) -> str:
        return repr(self)

    def __bool__(self) -> NoReturn:
        """Python would take any function for True, so `weak or knockout` would be just `weak`."""
        raise TypeError(f"{self} is a function, and so is neither true nor false; {self.advice}")

    def __eq__(self, other: object) -> bool:
        """A plain False would hide the mistake in `damage(ship) == 0` or `power == "turbo"`."""
        if isinstance(other, bool):
            return bool(self)
        if any(map(is_ship, self.args)) and (isinstance(other, Real) or is_ship(other)):
            raise TypeError(f"{self} is a function, not its answer; give it all its ships")
        if isinstance(other, str) and other == self.__name__:
            raise TypeError(f"{self} is a function, not a text; compare with no quotes around it")
        essence = attrgetter("__name__", "func", "args", "keywords")
        return isinstance(other, Named) and essence(self) == essence(other)

    def __hash__(self) -> int:
        return hash((Named, self.__name__))

    def __reduce__(self) -> Any:
        """One that a decorator made has taken its definition's place, and goes by that name."""
        in_its_module = getattr(sys.modules.get(self.__module__), self.__name__, None)
        return self.__name__ if in_its_module is self else (self.made_by, ())

    def __get__(self, instance: object, owner: object = None) -> Self:
        """Makes `help` take this for a function."""
        return self


def is_ship(value: object) -> bool:
    """ship.py imports the engine, so the engine knows a ship by its shape."""
    return isinstance(value, tuple) and hasattr(value, "power")


def signature_of(function: Function) -> Signature:
    """A composition takes what its first step takes. A built-in that does not say takes one."""
    match function:
        case Named():
            return signature(function)
        case Compose():
            return signature_of(function.first)
        case curry():
            return signature_of(partial(function.func, *function.args, **function.keywords))
        case partial() if not function.args and not function.keywords:
            return signature_of(function.func)
        case attrgetter() | itemgetter() | methodcaller():
            return signature(identity)
    try:
        return signature(function)
    except ValueError:
        return signature(identity)


def needs(function: Function) -> list[str]:
    """The parameters that it must still be given: those with no default.

    >>> needs(partial(lambda margin, attacker, target, loud=False: True, 50))
    ['attacker', 'target']
    """
    missing = []
    for name, each in signature_of(function).parameters.items():
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            missing.append(name)
    return missing


def name_of(function: object) -> str:
    """The parts of a composition are joined with + in the order they apply, as in a fleet file.

    >>> from toolz import compose
    >>> name_of(compose(str, abs)), name_of(partial(max, 3))
    ('abs + str', 'max(3)')
    """
    match function:
        case Named():
            return function.__name__
        case Compose():
            return " + ".join(map(name_of, (function.first, *function.funcs)))
        case attrgetter() | itemgetter() | methodcaller():
            return repr(function).removeprefix("operator.")
        case partial() | curry():
            return call_text(name_of(function.func), function.args, function.keywords)
    return getattr(function, "__name__", type(function).__name__)


def call_text(name: str, args: Iterable[object], keywords: Mapping[str, object]) -> str:
    """A call as one would write it, or the bare name if there are no arguments."""
    by_name = [f"{key}={value_text(value)}" for key, value in keywords.items()]
    arguments = ", ".join([*map(value_text, args), *by_name])
    return f"{name}({arguments})" if arguments else name


def value_text(value: object) -> str:
    """Its repr, but on one line and with no address."""
    if type(value) is list:
        return f"[{', '.join(map(value_text, value))}]"
    if hasattr(value, "_repr_html_"):  # it prints as a table
        return f"<{type(value).__name__}>"
    prints_an_address = callable(value) or type(value).__repr__ is object.__repr__
    return name_of(value) if prints_an_address else repr(value)
