"""The one reader for tables as people save them. docs/formats.md states its rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.forms import (
    SEPARATORS,
    Opening,
    find_form,
    is_comment,
    unknown_header,
    usual_form,
    written_names,
)
from escuadra_io.tables.marks import may_have_thousands, with_marks
from escuadra_io.tables.rows import (
    LONGEST_LINE,
    Column,
    Form,
    Line,
    Row,
    heading,
    lines_of,
    read_row,
)
from escuadra_io.words import N_

_HEAD = 100  # lines in which a header or the first row of data is looked for
_TOTALS = re.compile(r"\W*+(?:total(?:e?s)?|suma?)\b", re.I)


class Sheet(NamedTuple):
    """A table as it was read from a file."""

    rows: Iterator[Result[Row, Problem]]  # lazy, so a reader stops at the first bad line
    notes: tuple[Problem, ...]  # the titles that were skipped, and what was in doubt
    separator: str
    header: tuple[str, ...]  # its names as written, less units; none if there is no header
    present: tuple[Column, ...]  # the columns asked for, less the optional ones that it lacks


def parse_table(
    text: str, columns: Sequence[Column], most_rows: int | None = None, longest: int = LONGEST_LINE
) -> Result[Sheet, Problem]:
    r"""The rows of a table with these columns. One with no rows is a Failure.

    Under a header, a row may have up to `longest` characters.

    >>> from escuadra_io.fields import exact
    >>> xy = [Column(("x",), exact), Column(("y",), exact)]
    >>> table = parse_table("Triángulo\nY;X\n0,5;4\n", xy).unwrap()
    >>> next(table.rows).unwrap()
    Row(line=3, values=(Fraction(4, 1), Fraction(1, 2)))
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = lines_of(text)
    head = list(islice(lines, _HEAD))
    opening = find_form(head, columns)
    return opening.bind(lambda found: _table(text, found, lines, most_rows, longest))


def parse_row(typed: str, columns: Sequence[Column]) -> Result[tuple[Any, ...], Problem]:
    """The values of one typed line, cut at whichever separator makes it fit.

    >>> from escuadra_io.fields import whole
    >>> parse_row("3, 2", [Column(("row",), whole), Column(("column",), whole)])
    <Success: (3, 2)>
    """
    line = Line(1, re.sub(r"[\r\n]", " ", typed))
    separators = [separator for separator in SEPARATORS if separator in typed] or [";"]
    forms = (usual_form(columns, separator) for separator in separators)
    tries = [read_row(line, form._replace(doubtful=form.separator)) for form in forms]
    best = next(filter(is_successful, tries), tries[0])
    return best.map(lambda row: row.values).alt(lambda problem: replace(problem, line=None))


def _table(
    text: str, opening: Opening, later: Iterator[Line], most_rows: int | None, longest: int
) -> Result[Sheet, Problem]:
    form = opening.form._replace(longest=longest) if opening.header else opening.form
    rest = chain(opening.data, later)
    first = next(rest, None)
    if first is None:
        return Failure(_no_rows(opening))
    notes = list(map(skipped_title, opening.titles))
    if notes and not opening.header:
        notes[-1] = unknown_header(opening.titles[-1], form.columns, form.separator) or notes[-1]
    header = tuple(written_names(opening.header, form.separator)) if opening.header else ()
    placed = zip(form.columns, form.places, strict=True)
    present = tuple(column for column, place in placed if place is not None)

    def table(data: Iterable[Line]) -> Sheet:
        settled = form
        doubts: list[Problem] = []
        if may_have_thousands(text, form.separator):
            data = list(data)
            settled, doubts = with_marks(form, data)
        return Sheet(_rows(data, settled), (*notes, *doubts), form.separator, header, present)

    return _within(most_rows, chain([first], rest)).map(table)


def _no_rows(opening: Opening) -> Problem:
    form = heading(opening.form.columns)
    if opening.header:
        return Problem.of(
            "only_header", N_("there is a header but no data; add rows of {form}"), form=form
        )
    return Problem.of(
        "no_data", N_("there is text but no data; each row should be {form}"), form=form
    )


def _rows(data: Iterable[Line], form: Form) -> Iterator[Result[Row, Problem]]:
    for line in data:
        row = read_row(line, form)
        if isinstance(row, Success):
            yield row
        elif not is_comment(line):
            yield Failure(_with_likely_cause(row.failure(), line))


def _with_likely_cause(problem: Problem, line: Line) -> Problem:
    """Spreadsheets often have a row of units under the header, or of totals at the foot."""
    if problem.kind not in ("no_value", "not_number"):
        return problem
    if _TOTALS.match(line.text):
        return replace(problem, message=N_("this looks like a row of totals; delete it"))
    if not re.search(r"\d", line.text):
        message = N_("this row has no numbers; if it holds units or remarks, delete it")
        return replace(problem, message=message)
    return problem


def _within(most_rows: int | None, data: Iterator[Line]) -> Result[Iterable[Line], Problem]:
    """The lines, counted before any is read. A last one that closes a ring is free."""
    if not most_rows:
        return Success(data)
    lines = list(islice(data, most_rows + 2))
    closes_ring = lines[-1].text == lines[0].text
    count = len(lines) - 1 if closes_ring else len(lines)
    if count > most_rows:
        return Failure(many_rows(most_rows))
    return Success(lines)


def many_rows(most: int) -> Problem:
    return Problem.of("many_rows", N_("is over the limit of {most:,} rows"), most=most)


def skipped_title(title: Line) -> Problem:
    return Problem.of(
        "title", N_("skipped as a title: {text}"), line=title.number, text=quoted(title.text)
    )
