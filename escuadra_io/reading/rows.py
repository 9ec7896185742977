"""Reading one line of data, once the form of the table is known."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.pure import fields
from escuadra_io.pure.problems import Problem, quoted
from escuadra_io.reading.lines import LONGEST_LINE, Line, leaves_quote_open, split, too_long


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
    mixed_marks: bool = False  # both 1.5 and 1,5 occur, so 1.500 could be either reading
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
            return Failure(_located(value.failure(), line, column))
        values.append(value.unwrap())
    return Success(Row(line.number, tuple(values)))


def heading(columns: Sequence[Column]) -> str:
    """The columns as a message lists them, such as `x;y`."""
    return ";".join(column.name for column in columns if not column.optional)


def _open_quote(line: Line, form: Form) -> Problem | None:
    if leaves_quote_open(line.text, form.separator):
        return Problem("open_quote", line.number)
    return None


def _fields(line: Line, form: Form) -> list[str]:
    """In `1;` the second field is blank, rather than absent. Spaces cannot show a blank."""
    found = split(line.text, form.separator)
    if form.separator == " ":
        return found
    written = min(line.text.count(form.separator) + 1, form.width)
    return found + [""] * (written - len(found))


def _value(field: str, column: Column, form: Form) -> Result[Any, Problem]:
    """A number may read well alone, and still be ambiguous in the file that it stands in."""
    if column.read is not fields.text:
        either_mark = form.mixed_marks or (form.separator == "," and "," in field)
        if either_mark and fields.GROUPED.fullmatch(fields.bare(field)):
            return fields.refuse("ambiguous_number", field)
        if form.separator == " " and "," in field:
            return fields.refuse("decimal_comma", field)
    return column.read(field)


def _wrong_count(line: Line, form: Form, found: int) -> Problem:
    details = {
        "expected": form.width,
        "found": found,
        "form": heading(form.columns),
        "text": quoted(line.text),
    }
    return Problem("field_count", line.number, details)


def _located(problem: Problem, line: Line, column: Column) -> Problem:
    return Problem(problem.kind, line.number, {**problem.details, "field": column.name})
