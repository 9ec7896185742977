"""Expected failures as records, and the words for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from escuadra_io.pure.words import WORDS, Words

_PLACES: Words = {
    "line": {"es": "línea", "en": "line"},
    "field": {"es": "campo", "en": "field"},
    "ring": {"es": "anillo", "en": "ring"},
    "vertex": {"es": "vértice", "en": "vertex"},
}


@dataclass(frozen=True)
class Problem:
    """What went wrong, and on which line. Each package's error record is a kind of this one."""

    kind: str
    line: int | None = None
    details: Mapping[str, object] = field(default_factory=dict)


def describe(error: Problem, words: Words, lang: str = "en", source: object = None) -> str:
    """One line with the place, the cause and the remedy. `words` adds a package's own kinds.

    >>> describe(Problem("empty"), {}, "es", "barcos.csv")
    'barcos.csv: el archivo está vacío'
    """
    place = _place(error, lang, source)
    cause = {**WORDS, **words}[error.kind][lang].format_map(error.details)
    return printable(f"{place}: {cause}" if place else cause)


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


def _place(error: Problem, lang: str, source: object) -> str:
    """Such as `barcos.csv, line 3, field largo`; empty when nothing is known."""
    known = {**error.details, "line": error.line}
    steps = [f"{names[lang]} {known[key]}" for key, names in _PLACES.items() if known.get(key)]
    return ", ".join([str(source), *steps] if source else steps)
