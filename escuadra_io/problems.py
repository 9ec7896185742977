"""Expected failures as records, each with its own message, and the Results that carry them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from returns.result import Failure, Result, Success

from escuadra_io.words import N_, _

T = TypeVar("T")
P = TypeVar("P", bound="Problem")
_PLACES = {
    "line": N_("line {}"),
    "field": N_("field {}"),
    "ring": N_("ring {}"),
    "vertex": N_("vertex {}"),
}


@dataclass(frozen=True)
class _Fields:
    """Only these are frozen, as Python itself writes to an exception that is being raised."""

    kind: str
    line: int | None = None
    details: Mapping[str, object] = field(default_factory=dict)
    message: str = field(default="", compare=False, repr=False)


class Problem(_Fields, Exception):
    """What went wrong, and on which line. Each package's error record is a kind of this one.

    Code looks at `kind` and `details`. People read `message`, which is translated when it is shown.
    It is an Exception so that `.unwrap()` on its Failure shows the message too.

    >>> Failure(Problem.of("not_number", N_("{text} is not a number"), line=3, text="'x'"))
    <Failure: line 3: 'x' is not a number>
    """

    @classmethod
    def of(cls, kind: str, message: str, /, line: int | None = None, **details: object) -> Self:
        """The problem whose details fill the blanks of its message."""
        return cls(kind, line, details, message)

    @classmethod
    def like(cls, problem: "Problem") -> Self:
        """The same problem, as a record of this class."""
        return cls(problem.kind, problem.line, problem.details, problem.message)

    def describe(self, source: object = None) -> str:
        """One line with the place, the cause and the remedy.

        >>> Problem.of("empty", N_("the file is empty")).describe("barcos.csv")
        'barcos.csv: the file is empty'
        """
        if not self.message:  # a record that a user made
            return repr(self)
        place = self._place(source)
        cause = _(self.message).format(**self.details)
        return printable(f"{place}: {cause}" if place else cause)

    def __str__(self) -> str:
        return self.describe()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.kind, self.line, self.details, self.message)

    def _place(self, source: object) -> str:
        """Such as `barcos.csv, line 3, field largo`; empty when nothing is known."""
        known = {**self.details, "line": self.line}
        steps = [_(step).format(known[key]) for key, step in _PLACES.items() if known.get(key)]
        return ", ".join([str(source), *steps] if source else steps)


Notify = Callable[[Iterable[Problem]], None]  # the library prints nothing; a command does


def located(problem: P, line: int | None = None, **places: object) -> P:
    """The problem, now that more is known of where it is.

    >>> print(located(Problem.of("no_value", N_("a value is missing")), 3, field="x"))
    line 3, field x: a value is missing
    """
    return replace(problem, line=line, details={**problem.details, **places})


def sentence(problem: Problem | None) -> str:
    """Its words to stand alone on a screen, with a capital and a full stop."""
    words = str(problem or "")
    return f"{words[0].upper()}{words[1:]}." if words else ""


def collect(results: Iterable[Result[T, Problem]]) -> Result[list[T], Problem]:
    """All the values, or the first Failure; unlike returns' `Fold`, it reads nothing after it.

    >>> collect([Success(1), Success(2)])
    <Success: [1, 2]>
    """
    values = []
    for result in results:
        if isinstance(result, Failure):
            return result
        values.append(result.unwrap())
    return Success(values)


def or_raise(result: Result[T, Problem], error: Callable[[str], Exception], lead: str = "") -> T:
    """The value, for a function that gives no Result. A Failure is raised as this error.

    >>> or_raise(Failure(Problem.of("empty", N_("the file is empty"))), ValueError)
    Traceback (most recent call last):
    ValueError: the file is empty
    """
    if isinstance(result, Failure):
        raise error(f"{lead}{result.failure()}")
    return result.unwrap()


def unwrapped(value: T, what: str) -> T:
    """The argument, unless it is a Result that stands where its value is due.

    >>> unwrapped(Success(1), "the layout")
    Traceback (most recent call last):
    TypeError: the layout is still inside a Result; call .unwrap() on it, or use .map or .bind
    """
    if type(value) not in (Success, Failure):
        return value
    advice = f"{what} is still inside a Result; call .unwrap() on it, or use .map or .bind"
    if isinstance(value, Failure):
        raise TypeError(f"{advice}. This one is a Failure: {value.failure()}")
    raise TypeError(advice)


def printable(text: str) -> str:
    r"""A user's text with control characters spelled out, so that it cannot drive a terminal.

    >>> print(printable("año\x1b[2J"))
    año\x1b[2J
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str, most: int = 40) -> str:
    """A user's text in quotes, cut to fit in a message.

    >>> print(quoted("submarino", most=3))
    'sub...'
    """
    ellipsis = "..." if len(text) > most else ""
    return f"'{printable(text[:most])}{ellipsis}'"


def a_few(texts: Sequence[str], most: int = 3) -> str:
    """The first of a list, for a message.

    >>> a_few(["Hoth", "Endor", "Yavin"], most=2)
    'Hoth, Endor, ...'
    """
    return ", ".join(texts if len(texts) <= most else [*texts[:most], "..."])
