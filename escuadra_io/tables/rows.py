"""Text is cut into lines, a line into fields, and its fields become the values of a row."""

import csv
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.problems import Problem, located, quoted
from escuadra_io.words import N_

LONGEST_LINE = 10_000
_CONTENT = re.compile(r"""[^\s;,"\ufeff]""")
_OPENING_QUOTE = re.compile(r'''(?<![^\n\ufeff;,|\t]) *+"''')  # at the start of a field
_REST_OF_CELL = re.compile(r"""(?:[^"]++|"")*+"(?= *+(?:[\n;,|\t]|\Z))""")


class Line(NamedTuple):
    number: int  # as an editor counts it, from 1
    text: str


def lines_of(text: str) -> Iterator[Line]:
    r"""The lines that hold more than separators, in a text whose lines end in \n.

    A quoted cell may run over several lines, which then count as one.

    >>> list(lines_of("a;b\n\n;;\nc"))
    [Line(number=1, text='a;b'), Line(number=4, text='c')]
    """
    number = 1
    end = 0
    # Searching for content passes over millions of blank rows without making a string of each.
    while content := _CONTENT.search(text, end):
        start = text.rfind("\n", 0, content.start()) + 1
        number += text.count("\n", end, start)
        end = _end_of_row(text, start)
        yield Line(number, text[start:end].lstrip("\ufeff"))  # joined files have a BOM each
        number += text.count("\n", start, end)


def split(text: str, separator: str) -> list[str]:
    """The fields of a line, without padding, quotes or empty ones at the end.

    >>> split(' 1 ; "a;b" ;;', ";")
    ['1', 'a;b']
    """
    if separator == " ":
        text = " ".join(text.split())
    padded = next(_reader(text, separator)) if '"' in text else text.split(separator)
    found = [field.strip() for field in padded]
    while found and not found[-1]:
        found.pop()
    return found


def too_long(line: Line, longest: int = LONGEST_LINE) -> Problem | None:
    """The problem with a line that is past the limit, if it is."""
    return long_line(line.number, longest) if len(line.text) > longest else None


def long_line(number: int | None, longest: int = LONGEST_LINE) -> Problem:
    message = N_("the line is over the limit of {most:,} characters")
    return Problem.of("long_line", message, number, most=longest)


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    """The csv module on the text and on a blank line after it."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    one_line = text.replace("\n", " ")
    return csv.reader([one_line, ""], delimiter=separator, skipinitialspace=True)


def _end_of_row(text: str, start: int) -> int:
    """The first line break from here that is not inside a quoted cell."""
    end = _end_of_line(text, start)
    if text.find('"', start, end) == -1:
        return end
    place = start
    while opening := _OPENING_QUOTE.search(text, place, end):
        cell = _REST_OF_CELL.match(text, opening.end())
        if not cell:
            break
        place = cell.end()
        if place > end:
            end = _end_of_line(text, place)
    return end


def _end_of_line(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end == -1 else end


class Column(NamedTuple):
    """`names` are what a header may call the column, and `read` turns a field into its value.

    Only a header brings an `optional` column. Its value is None where it is absent or blank.
    """

    names: tuple[str, ...]
    read: Callable[[str], Result[Any, Problem]]
    optional: bool = False

    @property
    def name(self) -> str:
        """What messages call it."""
        return self.names[0]


class Form(NamedTuple):
    """How a file's rows are cut, and which field holds each column."""

    columns: Sequence[Column]
    separator: str
    places: tuple[int | None, ...]  # for each column, the index of its field
    width: int  # the fields in a row, counting those that no column reads
    least_width: int  # up to the last field that may not be left out
    thousands: Collection[str] = ()  # the marks that this file puts between thousands
    doubtful: Collection[str] = ()  # those with which 1.500 or 1,500 could be either reading
    longest: int = LONGEST_LINE


class Row(NamedTuple):
    line: int
    values: tuple[Any, ...]  # in the order of the columns asked for, whatever the file's order


def read_row(line: Line, form: Form) -> Result[Row, Problem]:
    """The values of a line, or the first thing wrong with it.

    >>> xy = [Column(("x",), fields.whole), Column(("y",), fields.whole)]
    >>> read_row(Line(7, "3;4"), Form(xy, ";", places=(1, 0), width=2, least_width=2)).unwrap()
    Row(line=7, values=(4, 3))
    """
    # Early returns, as a chain of `bind` would cost a call for each field of a million rows.
    problem = too_long(line, form.longest) or _open_quote(line, form)
    if problem:
        return Failure(problem)
    found = _fields(line, form)
    if not form.least_width <= len(found) <= form.width:
        return Failure(_wrong_count(line, form, len(found)))
    values: list[Any] = []
    for column, place in zip(form.columns, form.places, strict=True):
        field = found[place] if place is not None and place < len(found) else ""
        if column.optional and not field:
            values.append(None)
            continue
        value = _value(field, column, form)
        if isinstance(value, Failure):
            return Failure(located(value.failure(), line.number, field=column.name))
        values.append(value.unwrap())
    return Success(Row(line.number, tuple(values)))


def heading(columns: Sequence[Column]) -> str:
    """The columns as a message lists them, such as `x;y`."""
    return ";".join(column.name for column in columns if not column.optional)


def _open_quote(line: Line, form: Form) -> Problem | None:
    """A field may not start with a quote that never closes. One further in is an inch mark."""
    if line.text.count('"') % 2 == 0:
        return None
    rows = list(_reader(line.text, form.separator))
    if len(rows) > 1:  # an open cell would have swallowed the line that `_reader` adds
        return None
    return Problem.of("open_quote", N_("a field opens a quote that is never closed"), line.number)


def _fields(line: Line, form: Form) -> list[str]:
    """In `1;` the second field is blank, rather than absent. Spaces cannot show a blank."""
    found = split(line.text, form.separator)
    if form.separator == " ":
        return found
    written = min(line.text.count(form.separator) + 1, form.width)
    return found + [""] * (written - len(found))


def _value(field: str, column: Column, form: Form) -> Result[Any, Problem]:
    """What a number means depends on the file that it stands in."""
    if column.read is fields.text or field.isdecimal():
        return column.read(field)
    grouped = form.thousands and fields.GROUPED.fullmatch(fields.bare(field))
    if grouped and grouped["mark"] in form.thousands:
        return column.read(field.replace(grouped["mark"], ""))
    two_ways = form.doubtful and fields.TWO_WAYS.fullmatch(fields.bare(field))
    if two_ways and two_ways["mark"] in form.doubtful:
        is_quoted = form.separator in field and not field.endswith("000")  # 2.000 is no clearer
        return _quoted_comma(field) if is_quoted else fields.ambiguous(field)
    if form.separator == " " and "," in field:
        message = N_("{text} is ambiguous; with decimal commas, separate the fields with ';'")
        return fields.refuse("decimal_comma", message, field)
    return column.read(field)


def _quoted_comma(field: str) -> Failure[Problem]:
    message = N_(
        "{text} is ambiguous; for {decimal}, use decimal points or separate the fields with ';', "
        "and for {thousands}, write it with no comma"
    )
    return fields.refuse("ambiguous_number", message, field, **fields.readings(field))


def _wrong_count(line: Line, form: Form, found: int) -> Problem:
    return Problem.of(
        "field_count",
        N_("expected {expected} fields ({form}) but found {found}: {text}"),
        line=line.number,
        expected=form.width,
        found=found,
        form=heading(form.columns),
        text=quoted(line.text),
    )
