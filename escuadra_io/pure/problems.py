"""Expected failures as records, and the words for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TypeVar

from returns.result import Failure, Success

from escuadra_io.pure.words import WORDS, Words

T = TypeVar("T")
_PACKAGES = ("fleet", "magnet", "naval")
_PLACES: Words = {
    "line": {"es": "línea", "en": "line"},
    "field": {"es": "campo", "en": "field"},
    "ring": {"es": "anillo", "en": "ring"},
    "vertex": {"es": "vértice", "en": "vertex"},
}


@dataclass(frozen=True)
class Problem(Exception):
    """What went wrong, and on which line. Each package's error record is a kind of this one.

    It prints in words. It is an Exception so that `.unwrap()` on its Failure shows them too.

    >>> Failure(Problem("not_number", 3, {"text": "'x'"}))
    <Failure: line 3: 'x' is not a number>
    """

    kind: str
    line: int | None = None
    details: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        try:
            return describe(self, _words_of(type(self)))
        except KeyError:  # a record that a user made, of a kind or with details of their own
            return repr(self)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.kind, self.line, self.details)


def describe(error: Problem, words: Words, lang: str = "en", source: object = None) -> str:
    """One line with the place, the cause and the remedy. `words` adds a package's own kinds.

    >>> describe(Problem("empty"), {}, "es", "barcos.csv")
    'barcos.csv: el archivo está vacío'
    """
    place = _place(error, lang, source)
    cause = {**WORDS, **words}[error.kind][lang].format_map(error.details)
    return printable(f"{place}: {cause}" if place else cause)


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


def _words_of(record: type) -> Words:
    """A record hands over to the `views.words` of the package that declares it."""
    package = record.__module__.partition(".")[0]
    if package not in _PACKAGES:
        return {}
    words: Words = import_module(f"{package}.views.words").WORDS
    return words


def _place(error: Problem, lang: str, source: object) -> str:
    """Such as `barcos.csv, line 3, field largo`; empty when nothing is known."""
    known = {**error.details, "line": error.line}
    steps = [f"{names[lang]} {known[key]}" for key, names in _PLACES.items() if known.get(key)]
    return ", ".join([str(source), *steps] if source else steps)
