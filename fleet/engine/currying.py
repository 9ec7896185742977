"""Given too few arguments, a function waits for the rest, as in Haskell. toolz's curry does that.

What is added here happens only when a function has to wait: the arguments so far are checked, so
that a mistake is told where it was made, and the function that waits is given a name.
"""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar, overload

from toolz import curry

from fleet.engine.checks import check_argument
from fleet.engine.named import Named, call_text, name_of, needs
from fleet.engine.sources import rereadable

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def curried(definition: Callable[Arguments, Answer]) -> "Curried[Arguments, Answer]":
    """A decorator. The arguments may come a few at a time, by place or by name.

    >>> from fleet import VADER, X_WING, damage
    >>> damage(VADER)(X_WING), damage(target=X_WING)(VADER)
    (50, 50)
    """
    function: Curried[Arguments, Answer] = Curried(definition)
    return function.called(name_of(definition), partial(curried, definition))


class Curried(Named, curry, Generic[Arguments, Answer]):
    if TYPE_CHECKING:

        @overload
        def __call__(self, *args: Arguments.args, **keywords: Arguments.kwargs) -> Answer: ...
        @overload
        def __call__(self, *args: Any, **keywords: Any) -> Any: ...
        def __call__(self, *args: Any, **keywords: Any) -> Any: ...

    def bind(self, *args: Any, **keywords: Any) -> Any:
        """toolz calls this when the arguments are too few."""
        if set(needs(self)[len(args) :]) <= set(keywords):
            return self.call(*args, **keywords)  # none is missing: the TypeError came from within
        given = signature(self.func).bind_partial(*self.args, *args, **self.keywords | keywords)
        try:
            for name, value in given.arguments.items():
                given.arguments[name] = rereadable(value)
                check_argument(self.func, name, given.arguments[name])
        except (TypeError, ValueError) as mistake:
            raise mistake from None  # toolz's own TypeError, for the missing ones, is no news
        waiting = self.waiting(partial(self.func, *given.args, **given.kwargs))
        by_name = {name: value for name, value in keywords.items() if name in given.kwargs}
        name = call_text(self.as_operand(), given.args[len(self.args) :], by_name)
        return waiting.called(name, partial(self, *args, **keywords), self.__doc__)

    def waiting(self, function: partial[Any]) -> Named:
        """What it becomes, with some of its arguments given."""
        return WithGaps(function) if function.keywords else Curried(function)


class WithGaps(Curried[..., Any]):
    """Arguments by place fill the gaps that those by name have left, which toolz does not do."""

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        gaps = needs(self)
        if len(args) > len(gaps):
            raise TypeError(f"too many arguments: {self} lacks only its {' and '.join(gaps)}")
        return super().__call__(**dict(zip(gaps, args, strict=False)), **keywords)
