"""Functions that print by name, never as an address."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from inspect import Signature, signature
from operator import attrgetter, itemgetter, methodcaller
from typing import Any, Self, TypeVar

from toolz.functoolz import Compose, curry

R = TypeVar("R")
Recipe = tuple[Callable[..., object], tuple[object, ...]]
"""How pickle makes a value again: a function and its arguments."""


class Named(partial[R]):
    """A function, with its first arguments given, that prints as its name and compares by value.

    It is a `partial` because calling one costs no Python frame.

    >>> at_least_3 = Named("at_least_3", max, 3)
    >>> at_least_3, at_least_3(1)
    (at_least_3, 3)
    """

    name: str
    function: Callable[..., R]
    given: tuple[Any, ...]
    _recipe: Recipe

    def __new__(cls, name: str, function: Callable[..., R], *given: object) -> Self:
        named = super().__new__(cls, function, *given)
        named.name = name
        named.function = function
        named.given = given
        return named._defined_by(function, (cls, (name, function, *given)))

    def _runs_as(self, function: Callable[..., R]) -> None:
        """From now on a call goes to this function, which takes the arguments that are left."""
        self.__setstate__((function, (), {}, vars(self)))  # type: ignore[attr-defined]

    def _defined_by(self, definition: Callable[..., object], recipe: Recipe | None = None) -> Self:
        """Points `help` and `inspect.getsource` to the definition, and pickle to the recipe."""
        self.__name__ = self.name
        self.__doc__ = definition.__doc__
        self.__module__ = getattr(definition, "__module__", __name__)
        self.__wrapped__ = definition
        self._recipe = recipe or self._recipe
        return self

    @cached_property
    def __signature__(self) -> Signature:
        return signature(partial(self.function, *self.given))

    def __get__(self, instance: object, owner: object = None) -> Self:
        """Makes `help` take this for a function, and show its parameters."""
        return self

    def __reduce__(self) -> Any:
        """One that a decorator made has taken its definition's place, and goes by that name."""
        in_its_module = getattr(sys.modules.get(self.__module__), self.name, None)
        return self.name if in_its_module is self else self._recipe

    def __repr__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Named):
            return NotImplemented
        return self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.name, self.function, self.given


def name_of(function: object) -> str:
    """The parts of a composition are joined with + in the order they apply, as in a fleet file.

    >>> from toolz import compose
    >>> name_of(compose(str, abs)), name_of(partial(max, 3))
    ('abs + str', 'max(3)')
    """
    match function:
        case Named(name=name):
            return name
        case Compose(first=first, funcs=others):
            return " + ".join(map(name_of, (first, *others)))
        case attrgetter() | itemgetter() | methodcaller():
            return repr(function).removeprefix("operator.")
        case partial() | curry() if function.args or function.keywords:
            return call_text(function.func, function.args, function.keywords)
    return getattr(function, "__name__", type(function).__name__)


def names_of(functions: Sequence[object]) -> tuple[str, ...]:
    """Different functions of one name, as lambdas are, are told apart by their place, from 1.

    >>> names_of([abs, lambda: 1, lambda: 2, abs])
    ('abs', '<lambda> #2', '<lambda> #3', 'abs')
    """
    names = [name_of(function) for function in functions]
    one_of = dict(zip(names, functions, strict=True))
    shared = {name for name, each in zip(names, functions, strict=True) if each != one_of[name]}
    return tuple(f"{name} #{n}" if name in shared else name for n, name in enumerate(names, 1))


def call_text(function: object, args: Iterable[object], keywords: dict[str, object]) -> str:
    """A call as one would write it.

    >>> call_text(sorted, [[3, 1]], {"key": abs})
    'sorted([3, 1], key=abs)'
    """
    by_name = (f"{key}={value_text(value)}" for key, value in keywords.items())
    arguments = ", ".join([*map(value_text, args), *by_name])
    return f"{name_of(function)}({arguments})"


def value_text(value: object) -> str:
    """Its repr, but on one line and with no address."""
    if type(value) is list:
        return f"[{', '.join(map(value_text, value))}]"
    if hasattr(value, "_in_brief") and not isinstance(value, type):
        return f"<{value._in_brief()}>"
    if hasattr(value, "_repr_html_"):  # it prints as a table
        return f"<{type(value).__name__}>"
    prints_an_address = callable(value) or type(value).__repr__ is object.__repr__
    return name_of(value) if prints_an_address else repr(value)
