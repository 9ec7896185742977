"""The form of a table, found from its first lines: the separator, the titles and the header."""

import re
from collections.abc import Sequence
from itertools import count, takewhile
from typing import NamedTuple

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.fields import folded
from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.rows import (
    LONGEST_LINE,
    Column,
    Form,
    Line,
    heading,
    read_row,
    split,
    too_long,
)
from escuadra_io.words import N_

SEPARATORS = (";", "\t", ",", " ")  # the first that fits is taken
_DECLARATION = re.compile(r'"?sep=(?P<separator>[^\w"])[\s";,]*', re.I)


class Opening(NamedTuple):
    """The first lines of a table, sorted out, and the form that they show."""

    form: Form
    titles: Sequence[Line]
    header: Line | None
    data: Sequence[Line]


def find_form(head: Sequence[Line], columns: Sequence[Column]) -> Result[Opening, Problem]:
    """What the first lines say about the whole table.

    >>> xy = [Column(("x",), fields.whole), Column(("y",), fields.whole)]
    >>> opening = find_form([Line(1, "A triangle"), Line(2, "4,0")], xy).unwrap()
    >>> opening.form.separator, opening.titles
    (',', [Line(number=1, text='A triangle')])
    """
    separators, lines = _declared(head)
    if not lines:
        return Failure(Problem.of("empty", N_("the file is empty")))
    usual = [usual_form(columns, separator) for separator in separators]
    fitting: list[Form] = []  # for each line that reads as data, the form that it fits
    for index, line in enumerate(lines):
        problem = too_long(line)
        if problem:
            return Failure(problem)
        for separator in separators:
            if _is_header(line, columns, separator):
                return Result.do(
                    Opening(form, titles=lines[:index], header=line, data=lines[index + 1 :])
                    for form in _read_header(line, columns, separator)
                )
        fits = [form for form in usual if is_successful(read_row(line, form))]
        if fits:
            fitting.append(fits[0])
        if len(fitting) == 2:  # a header further down would turn good rows into a title
            break
    # When no line reads, a separator that at least occurs gives the most useful message.
    occurring = (form for form in usual if any(form.separator in line.text for line in lines))
    form = fitting[0] if fitting else next(occurring, usual[0])
    return _titles_of(lines, form).map(
        lambda titles: Opening(form, titles, header=None, data=lines[len(titles) :])
    )


def usual_form(columns: Sequence[Column], separator: str) -> Form:
    """With no header, the fields are the columns that a table must have, in order."""
    numbers = count()
    places = tuple(None if column.optional else next(numbers) for column in columns)
    width = next(numbers)
    return Form(columns, separator, places, width, least_width=width)


def _declared(head: Sequence[Line]) -> tuple[Sequence[str], Sequence[Line]]:
    """The separators to try, and the lines to try them on. Excel's first line `sep=|` names one."""
    declaration = _DECLARATION.fullmatch(head[0].text.lstrip()) if head else None
    if declaration:
        return [declaration["separator"]], head[1:]
    return SEPARATORS, head


_UNITS = re.compile(r"(?<=\w) ?[(\[\uff08].*")  # the end of "x (m)"
_COMMENT_MARKS = "#% "


def _read_header(line: Line, columns: Sequence[Column], separator: str) -> Result[Form, Problem]:
    """The form that a header sets.

    >>> xy = [Column(("x",), Success), Column(("y",), Success)]
    >>> form = _read_header(Line(1, "id;Y (m);X (m)"), xy, ";").unwrap()
    >>> form.places, form.width
    ((2, 1), 3)
    """
    names = _names(line, separator)
    places = []
    least_width = 0
    for column in columns:
        found = _places(column, names)
        if len(found) > 1:
            message = N_("the header names the column {column} twice; keep one")
            return Failure(Problem.of("header_repeats", message, line.number, column=column.name))
        places.append(found[0] if found else None)
        if not column.optional:
            least_width = max(least_width, found[0] + 1)
    return Success(Form(columns, separator, tuple(places), len(names), least_width))


def _is_header(line: Line, columns: Sequence[Column], separator: str) -> bool:
    """Whether the line names every column that a table must have."""
    names = _names(line, separator)
    return all(column.optional or _places(column, names) for column in columns)


def written_names(line: Line, separator: str) -> list[str]:
    """A header's names as they are written, less their units.

    >>> written_names(Line(1, "# id;Y (m)"), ";")
    ['id', 'Y']
    """
    return [_UNITS.sub("", name) for name in split(line.text.lstrip(_COMMENT_MARKS), separator)]


def _misleading(line: Line, separator: str, form: Form) -> Problem | None:
    """A header that lacks a column cannot pass for a title: another would be read in its place.

    A title may have one column's name, as `Name;Ana` has, if it is shorter than a row.
    """
    names = _names(line, separator)
    is_sentence = separator == " " and (separator != form.separator or len(names) != form.width)
    is_like_a_row = separator == form.separator and len(names) >= form.width
    named = [column for column in form.columns if _places(column, names)]
    lacking = [column for column in form.columns if not column.optional and column not in named]
    is_header = len(named) > 1 or (named and is_like_a_row)
    if is_sentence or not (is_header and lacking):
        return None
    message = N_("the header has no column {column}; the names are {form}")
    needed = heading(form.columns)
    return Problem.of("header_lacks", message, line.number, column=lacking[0].name, form=needed)


def unknown_header(line: Line, columns: Sequence[Column], separator: str) -> Problem | None:
    """Where the columns read alike, as x and y do, names that are not understood might swap them.

    >>> xy = [Column(("x",), Success), Column(("y",), Success)]
    >>> unknown_header(Line(1, "Hoch Rechts"), xy, " ").kind
    'header_unknown'
    >>> print(unknown_header(Line(1, "My triangle"), xy, " "))
    None
    """
    written = written_names(line, separator)
    if not _could_name(written, columns) or _is_prose(line, written, separator):
        return None
    message = N_(
        "warning: the header {text} is not understood; its first column, {first}, is taken for "
        "{column}. To be sure, name them {form}"
    )
    details = {
        "text": quoted(line.text),
        "first": quoted(written[0]),
        "column": columns[0].name,
        "form": heading(columns).replace(";", separator.strip() or " "),
    }
    return Problem("header_unknown", line.number, details, message)


def _could_name(written: Sequence[str], columns: Sequence[Column]) -> bool:
    read_alike = len({column.read for column in columns}) == 1
    return read_alike and len(written) == len(columns) > 1


def _is_prose(line: Line, written: Sequence[str], separator: str) -> bool:
    """A header's names are written alike. A sentence has spaces, and starts with the capital."""
    spaced = separator == " " or f"{separator} " in line.text
    first, *others = written
    return spaced and first[:1].isupper() and not all(name[:1].isupper() for name in others)


def _names(line: Line, separator: str) -> list[str]:
    return list(map(folded, written_names(line, separator)))


def _places(column: Column, names: Sequence[str]) -> list[int]:
    """Where the column stands among a header's names: nowhere, once or more than once."""
    garbled = [name.encode("ascii", "ignore").decode() for name in column.names]
    known = set(map(folded, [*column.names, *garbled]))  # a Mac's dirección is read as direcci—n
    return [place for place, name in enumerate(names) if name in known]


_COMMENT = re.compile(r"\s*(?:#+|//|%)(?: |$)")  # "#1" may be a name, and "####" a lost value
_NUMBER = re.compile(rf"{fields.DECIMAL.pattern}|[+-]?(?:nan|inf|infinity|\d+/\d+)", re.I)
_NUMBERED_NAME = re.compile(r"[^\W\d]+ ?\d+")  # V1 or Column 2, as programs name columns
_MONTH = r"\b(?:jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|set|oct|nov|dec|dic)[a-z]*\.?"
_DATE_OR_TIME = re.compile(
    rf"""
      \d{{4}} ([-/.]) \d\d? \1 \d\d?                                 # 2026-03-04
    | \d\d? ([-/.]) \d\d? \2 (?:\d\d){{1,2}}                         # 4/3/2026
    | \d\d? : \d\d (?: :\d\d (?:\.\d+)? )? (?: \ ?[+-]\d\d:?\d\d )?  # 10:30:15+01:00
    | (?: \d\d? [ -] (?:de\ )? )? {_MONTH} [ -] (?:del?\ )?          # 4 de marzo de 2026
      (?: \d\d? [a-z]* ,? \ )? \d{{4}}                               # March 4, 2026
    """,
    re.I | re.X,
)


def _titles_of(lines: Sequence[Line], form: Form) -> Result[list[Line], Problem]:
    """The leading lines that cannot be data, unless one is a header that misleads.

    >>> form = usual_form([Column(("x",), fields.whole), Column(("y",), fields.whole)], ";")
    >>> _titles_of([Line(1, "Saved 2026-03-04"), Line(2, "O;0")], form).unwrap()
    [Line(number=1, text='Saved 2026-03-04')]
    """
    titles = list(takewhile(lambda line: not _might_be_data(line, form), lines))
    separators = (form.separator, *SEPARATORS)  # a header may have been typed over pasted rows
    problems = (_misleading(title, separator, form) for title in titles for separator in separators)
    problem = next(filter(None, problems), None)
    return Failure(problem) if problem else Success(titles)


def is_comment(line: Line) -> bool:
    """Whether the line starts with #, // or %, and then a space."""
    return bool(_COMMENT.match(line.text))


def _might_be_data(line: Line, form: Form) -> bool:
    """Dates apart, it has a field that is a number, or as many numbers as a row."""
    if len(line.text) > LONGEST_LINE or is_successful(read_row(line, form)):
        return True
    written = written_names(line, form.separator)
    are_names = _could_name(written, form.columns) and all(map(_NUMBERED_NAME.fullmatch, written))
    if are_names or is_comment(line):
        return False
    text = _DATE_OR_TIME.sub("date", line.text)
    numeric = [each for each in form.columns if not each.optional and each.read is not fields.text]
    if len(re.findall(r"\d+(?:\.\d+)?", text)) >= max(2, len(numeric)):
        return True
    cuts = (field for mark in {";", "\t", ",", form.separator} for field in split(text, mark))
    return any(_NUMBER.fullmatch(fields.bare(field)) for field in cuts)
