"""Headers: which field holds each column, and when a line is too like one to be skipped."""

import re
from collections.abc import Sequence

from returns.result import Failure, Result, Success

from escuadra_io.pure.fields import folded
from escuadra_io.pure.problems import Problem, quoted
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
    least_width = 0
    for column in columns:
        found = _places(column, names)
        if len(found) > 1:
            return Failure(Problem("header_repeats", line.number, {"column": column.name}))
        places.append(found[0] if found else None)
        if not column.optional:
            least_width = max(least_width, found[0] + 1)
    return Success(Form(columns, separator, tuple(places), len(names), least_width))


def is_header(line: Line, columns: Sequence[Column], separator: str) -> bool:
    """Whether the line names every column that a table must have."""
    names = _names(line, separator)
    return all(column.optional or _places(column, names) for column in columns)


def written_names(line: Line, separator: str) -> list[str]:
    """A header's names as they are written, less their units.

    >>> written_names(Line(1, "# id;Y (m)"), ";")
    ['id', 'Y']
    """
    return [_UNITS.sub("", name) for name in split(line.text.lstrip(_COMMENT_MARKS), separator)]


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


def unknown_header(line: Line, columns: Sequence[Column], separator: str) -> Problem | None:
    """Where the columns read alike, as x and y do, only their names can tell which is which.

    >>> xy = [Column(("x",), Success), Column(("y",), Success)]
    >>> unknown_header(Line(1, "Hoch Rechts"), xy, " ").kind
    'header_unknown'
    >>> print(unknown_header(Line(1, "My triangle"), xy, " "))
    None
    """
    alike = len({column.read for column in columns}) == 1
    written = written_names(line, separator)
    could_name_them = len(written) == len(columns) > 1 and not _is_prose(line, written, separator)
    understood = any(_places(column, _names(line, separator)) for column in columns)
    if alike and could_name_them and not understood:
        details = {"text": quoted(line.text), "form": heading(columns)}
        return Problem("header_unknown", line.number, details)
    return None


def _is_prose(line: Line, written: Sequence[str], separator: str) -> bool:
    """A header's names are written alike. A sentence has spaces, and starts with the capital."""
    spaced = separator == " " or f"{separator} " in line.text
    first, *others = written
    return spaced and first[:1].isupper() and not all(name[:1].isupper() for name in others)


def _names(line: Line, separator: str) -> list[str]:
    return list(map(folded, written_names(line, separator)))


def _places(column: Column, names: Sequence[str]) -> list[int]:
    """Where the column stands among a header's names: nowhere, once or more than once."""
    known = set(map(folded, column.names))
    return [place for place, name in enumerate(names) if name in known]
