"""Headers: which field holds each column, and when a line is too like one to be skipped."""

import re
from collections.abc import Sequence

from returns.result import Failure, Result, Success

from escuadra_io.pure.fields import folded
from escuadra_io.pure.problems import Problem
from escuadra_io.reading.lines import Line, split
from escuadra_io.reading.rows import Column, Form, heading

_UNITS = re.compile(r"(?<=\w) ?[(\[\uff08].*")  # the end of "x (m)"
_COMMENT_MARKS = "#% "


def read_header(line: Line, columns: Sequence[Column], separator: str) -> Result[Form, Problem]:
    """The form that a header sets.

    >>> xy = [Column(("x",), Success), Column(("y",), Success)]
    >>> form = read_header(Line(1, "id;Y (m);X (m)"), xy, ";").unwrap()
    >>> form.places, form.width
    ((2, 1), 3)
    """
    names = _names(line, separator)
    places = []
    for column in columns:
        found = _places(column, names)
        if len(found) > 1:
            return Failure(Problem("header_repeats", line.number, {"column": column.name}))
        places += found
    return Success(Form(columns, separator, tuple(places), width=len(names)))


def is_header(line: Line, columns: Sequence[Column], separator: str) -> bool:
    """Whether the line names every column."""
    names = _names(line, separator)
    return all(_places(column, names) for column in columns)


def misleading(line: Line, columns: Sequence[Column], separator: str) -> Problem | None:
    """A half-known header that puts a column out of its usual place cannot pass for a title."""
    is_sentence = separator == " " and len(split(line.text, " ")) != len(columns)
    if is_sentence:
        return None
    names = _names(line, separator)
    lacking = [column for column in columns if not _places(column, names)]
    moved = any(_places(column, names) not in ([], [usual]) for usual, column in enumerate(columns))
    if lacking and moved:
        details = {"column": lacking[0].name, "form": heading(columns)}
        return Problem("header_lacks", line.number, details)
    return None


def _names(line: Line, separator: str) -> list[str]:
    written = split(line.text.lstrip(_COMMENT_MARKS), separator)
    return [folded(_UNITS.sub("", name)) for name in written]


def _places(column: Column, names: Sequence[str]) -> list[int]:
    """Where the column stands among a header's names: nowhere, once or more than once."""
    known = set(map(folded, column.names))
    return [place for place, name in enumerate(names) if name in known]
