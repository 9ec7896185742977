"""The one reader for tables as people save them. docs/formats.md states its rules."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple, TypeVar

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from escuadra_io.edge.sources import LONGEST_LINE
from escuadra_io.pure import fields
from escuadra_io.pure.problems import Problem, quoted

T = TypeVar("T")
_SEPARATORS = (";", "\t", ",", " ")
_HEAD = 100  # lines in which a header or the first row of data is looked for
_CONTENT = re.compile(r"""[^\s;,"\ufeff]""")
_NUMBER = re.compile(rf"{fields.DECIMAL.pattern}|[+-]?(?:nan|inf|infinity|\d+/\d+)", re.I)


class Column(NamedTuple):
    """`names` are what a header may call the column, the first being used in messages."""

    names: tuple[str, ...]
    read: Callable[[str], Result[Any, Problem]]


class Row(NamedTuple):
    line: int
    values: tuple[Any, ...]  # in the order of the columns asked for, whatever the file's order


class Table(NamedTuple):
    rows: Iterator[Result[Row, Problem]]  # lazy, so a reader stops at the first bad line
    notes: tuple[Problem, ...]  # the titles that were skipped
    separator: str


class _Line(NamedTuple):
    number: int
    text: str


class _Form(NamedTuple):
    """How a file's rows are cut, and which field holds each column."""

    separator: str
    places: tuple[int, ...]
    width: int
    mixed_marks: bool = False  # both 1.5 and 1,5 occur, so 1.500 could be either reading


def _lines(text: str) -> Iterator[_Line]:
    """The lines that hold more than separators."""
    number, end = 1, 0
    while content := _CONTENT.search(text, end):
        start = text.rfind("\n", 0, content.start()) + 1
        number += text.count("\n", end, start)
        end = text.find("\n", content.start()) % (len(text) + 1)
        yield _Line(number, text[start:end].lstrip("\ufeff"))


def split(line: str, separator: str) -> list[str]:
    """The fields of a line, without padding, quotes or empty ones at the end.

    >>> split(' 1 ; "a;b" ;;', ";")
    ['1', 'a;b']
    """
    if separator == " ":
        line = " ".join(line.split())
    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
    found = [field.strip() for field in (next(reader) if '"' in line else line.split(separator))]
    while found and not found[-1]:
        found.pop()
    return found


def _form_text(columns: Sequence[Column]) -> str:
    return ";".join(column.names[0] for column in columns)


def _value(field: str, column: Column, form: _Form) -> Result[Any, Problem]:
    if column.read is not fields.text:
        unsure = form.mixed_marks or (form.separator == "," and "," in field)
        if unsure and fields.GROUPED.fullmatch(fields.bare(field)):
            return Failure(Problem("ambiguous_number", details={"text": quoted(field)}))
        if form.separator == " " and "," in field:
            return Failure(Problem("decimal_comma", details={"text": quoted(field)}))
    return column.read(field)


def _row(line: _Line, columns: Sequence[Column], form: _Form) -> Result[Row, Problem]:
    if len(line.text) > LONGEST_LINE:
        return Failure(Problem("long_line", line.number, {"most": LONGEST_LINE}))
    if line.text.count('"') % 2:
        return Failure(Problem("open_quote", line.number))
    found = split(line.text, form.separator)
    written = min(line.text.count(form.separator) + 1, form.width)
    found += [""] * (written - len(found)) * (form.separator != " ")  # blank, rather than absent
    if not max(form.places) < len(found) <= form.width:
        counts = {"expected": form.width, "found": len(found)}
        texts = {"form": _form_text(columns), "text": quoted(line.text)}
        return Failure(Problem("field_count", line.number, counts | texts))
    values = []
    for place, column in zip(form.places, columns, strict=True):
        value = _value(found[place], column, form)
        if isinstance(value, Failure):
            bad = value.failure()
            return Failure(
                Problem(bad.kind, line.number, {**bad.details, "field": column.names[0]})
            )
        values.append(value.unwrap())
    return Success(Row(line.number, tuple(values)))


def _named(line: _Line, columns: Sequence[Column], separator: str) -> list[list[int]]:
    """For each column, the fields of the line that name it. Units in brackets are ignored."""
    header = split(line.text.lstrip("#% "), separator)
    names = [fields.folded(re.sub(r"(?<=\w) ?[(\[\uff08].*", "", name)) for name in header]
    known = [set(map(fields.folded, column.names)) for column in columns]
    return [[place for place, name in enumerate(names) if name in own] for own in known]


def _header(
    line: _Line, columns: Sequence[Column], separator: str
) -> Result[_Form, Problem] | None:
    """The form that a header sets; None if the line is no header."""
    named = _named(line, columns, separator)
    if not all(named):
        return None
    for column, places in zip(columns, named, strict=True):
        if len(places) > 1:
            return Failure(Problem("header_repeats", line.number, {"column": column.names[0]}))
    width = len(split(line.text.lstrip("#% "), separator))
    return Success(_Form(separator, tuple(places[0] for places in named), width))


def _misleading(line: _Line, columns: Sequence[Column], separator: str) -> Problem | None:
    """A half-known header that puts a column out of its usual place cannot pass for a title."""
    named = _named(line, columns, separator)
    moved = any(places and places != [usual] for usual, places in enumerate(named))
    sentence = separator == " " and len(split(line.text, " ")) != len(columns)
    if not moved or sentence or all(named):
        return None
    lacking = columns[named.index([])].names[0]
    return Problem("header_lacks", line.number, {"column": lacking, "form": _form_text(columns)})


def _might_be_data(line: _Line, separator: str) -> bool:
    cuts = chain.from_iterable(split(line.text, mark) for mark in {";", "\t", ",", separator})
    numbers = re.findall(r"\d+(?:\.\d+)?", line.text)
    return len(numbers) > 1 or any(_NUMBER.fullmatch(fields.bare(cut)) for cut in cuts)


def _survey(
    head: Sequence[_Line], columns: Sequence[Column], separators: Sequence[str]
) -> Result[tuple[_Form, Sequence[_Line], int], Problem]:
    """The form of the rows, the titles, and how many lines stand before the data."""
    plain = [_Form(mark, tuple(range(len(columns))), len(columns)) for mark in separators]
    fitting: list[_Form] = []
    for index, line in enumerate(head):
        for separator in separators:
            if (header := _header(line, columns, separator)) is not None:
                if isinstance(header, Failure):
                    return header
                return Success((header.unwrap(), head[:index], index + 1))
        fitting += [form for form in plain if is_successful(_row(line, columns, form))][:1]
        if len(fitting) > 1:  # a header further down would turn good rows into a title
            break
    seen = [form for form in plain if any(form.separator in line.text for line in head)]
    form = (fitting or seen or plain)[0]
    titles = list(takewhile(lambda line: not _might_be_data(line, form.separator), head))
    for title in titles:
        if problem := _misleading(title, columns, form.separator):
            return Failure(problem)
    return Success((form, titles, len(titles)))


def _mixed_marks(text: str, start: int) -> bool:
    """Whether the data uses both a point and a comma between digits."""
    return all(
        mark in text and re.compile(rf"\{mark}(?<=\d.)\d").search(text, start) for mark in ",."
    )


def parse_table(
    text: str, columns: Sequence[Column], most_rows: int | None = None
) -> Result[Table, Problem]:
    r"""The rows of a table with these columns. One with no rows is a Failure.

    >>> xy = [Column(("x",), fields.exact), Column(("y",), fields.exact)]
    >>> table = parse_table("Triángulo\nY;X\n0,5;4\n", xy).unwrap()
    >>> next(table.rows).unwrap()
    Row(line=3, values=(Fraction(4, 1), Fraction(1, 2)))
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = _lines(text)
    head = list(islice(lines, _HEAD))
    if long := next((line for line in head if len(line.text) > LONGEST_LINE), None):
        return Failure(Problem("long_line", long.number, {"most": LONGEST_LINE}))
    declared = head and re.fullmatch(r'"?sep=([^\w"])[\s";,]*', head[0].text.lstrip(), re.I)
    head = head[1:] if declared else head
    if not head:
        return Failure(Problem("empty"))

    def table(survey: tuple[_Form, Sequence[_Line], int]) -> Result[Table, Problem]:
        form, titles, skipped = survey
        data = chain(head[skipped:], lines)
        if not (first := next(data, None)):
            kind = "only_header" if skipped > len(titles) else "no_data"
            return Failure(Problem(kind, details={"form": _form_text(columns)}))
        if most_rows:  # counted before any is read; a last row that closes a ring is free
            rest = list(islice(data, most_rows + 1))
            if len(rest) - any(last.text == first.text for last in rest[-1:]) >= most_rows:
                return Failure(Problem("many_rows", details={"most": most_rows}))
            data = chain(rest)
        if form.separator != ",":
            form = form._replace(mixed_marks=_mixed_marks(text, text.find(first.text)))
        rows = (_row(line, columns, form) for line in chain([first], data))
        notes = (Problem("title", line.number, {"text": quoted(line.text)}) for line in titles)
        return Success(Table(rows, tuple(notes), form.separator))

    return _survey(head, columns, (declared[1],) if declared else _SEPARATORS).bind(table)


def collect(results: Iterable[Result[T, Problem]]) -> Result[list[T], Problem]:
    """All the values, or the first Failure; unlike returns' `Fold`, it reads nothing after it."""
    values = []
    for result in results:
        if isinstance(result, Failure):
            return result
        values.append(result.unwrap())
    return Success(values)


def parse_row(line: str, columns: Sequence[Column]) -> Result[tuple[Any, ...], Problem]:
    """The values of one typed line, cut at whichever separator makes it fit.

    >>> parse_row("3, 2", [Column(("row",), fields.whole), Column(("column",), fields.whole)])
    <Success: (3, 2)>
    """
    marks = [mark for mark in _SEPARATORS if mark in line] or [";"]
    forms = (_Form(mark, tuple(range(len(columns))), len(columns)) for mark in marks)
    tries = [_row(_Line(0, re.sub(r"[\r\n]", " ", line)), columns, form) for form in forms]
    best = next(filter(is_successful, tries), tries[0])
    return best.map(lambda row: row.values).alt(lambda problem: replace(problem, line=None))
