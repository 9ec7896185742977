"""What goes back to Moodle: its grading worksheet with the marks, and a zip of feedback files.

The worksheet is not read as a table and written again, as nothing but the marks may change in it.
Each mark is put in the place of one cell of its text.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.fields import folded
from escuadra_io.problems import Problem, collect, printable, quoted
from escuadra_io.tables.text import decode, encoding_of
from escuadra_io.words import N_
from naval.grader.grading import Grade
from naval.grader.labels import moodle_number
from naval.grader.submissions import Submission

_COLUMNS = (
    ("Identifier", "Identificador"),
    ("Grade", "Calificación"),
    ("Maximum Grade", "Calificación máxima"),
)
_FULL_NAME = ("Full name", "Nombre completo")
_SEPARATORS = ",;\t"  # Moodle writes commas, and a spreadsheet may save it with another
_HEAD = 20  # rows in which the header is looked for
_MAXIMUM = re.compile(r"\d{1,6}([.,]\d{1,5})?")
_OUR_ZIP = b"naval grade --feedback"  # as its comment


class _Field(NamedTuple):
    """A cell's value, and where it is written in the text."""

    value: str
    start: int
    end: int


class Participant(NamedTuple):
    """A row of the worksheet."""

    number: str
    name: str
    grade: _Field
    maximum: str


class Worksheet(NamedTuple):
    text: str
    encoding: str
    separator: str
    participants: Sequence[Participant]


def read_worksheet(data: bytes) -> Result[Worksheet, Problem]:
    """Any other file is refused, with the column that it lacks."""
    encoding = encoding_of(data) or "utf-8"
    return decode(data).bind(lambda _text: _worksheet(data.decode(encoding), encoding))


def filled_in(
    sheet: Worksheet, submissions: Sequence[Submission], grades: Sequence[Grade]
) -> tuple[bytes, list[Problem]]:
    """The worksheet with the marks, and a remark on everyone whom the teacher must look at."""
    numbers = [moodle_number(submission.moodle_folder) for submission in submissions]
    times = Counter(numbers)
    grade_of = dict(zip(numbers, grades, strict=True))
    pieces = []
    remarks = []
    copied = 0
    for row in sheet.participants:
        grade = grade_of.get(row.number)
        if not grade:
            remarks.append(_remark(N_("no mark for {name}, who has no submission"), row.name))
        elif times[row.number] > 1:
            remarks.append(_remark(N_("no mark for {name}, who has two submissions"), row.name))
        elif not grade.graded:
            remarks.append(_remark(N_("no mark for {name}, who was not graded"), row.name))
        else:
            mark = _mark(grade.share, row.maximum)
            cell = f'"{mark}"' if sheet.separator in mark else mark
            pieces += [sheet.text[copied : row.grade.start], cell]
            copied = row.grade.end
            if row.grade.value not in ("", mark):
                message = N_("{name} had the mark {old}, and now has {new}")
                remarks.append(_remark(message, row.name, old=quoted(row.grade.value), new=mark))
    rows = {row.number for row in sheet.participants}
    for number, submission in zip(numbers, submissions, strict=True):
        if number not in rows:
            message = N_("{name} has no row in the worksheet; enter that mark by hand")
            remarks.append(_remark(message, submission.name))
    return "".join([*pieces, sheet.text[copied:]]).encode(sheet.encoding), remarks


def feedback_zip(
    submissions: Sequence[Submission], pages: Iterable[tuple[str, str]]
) -> tuple[bytes, list[Problem]]:
    """Each page in its student's folder, and a remark on each that Moodle will not place."""
    data = io.BytesIO()
    remarks = []
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _OUR_ZIP
        for submission, (file, page) in zip(submissions, pages, strict=True):
            path = f"{submission.moodle_folder}/{file}".removeprefix("/")
            archive.writestr(path.encode(errors="replace").decode(), page)
            if not moodle_number(submission.moodle_folder):
                message = N_("{name} has no number from Moodle; return that page by hand")
                remarks.append(_remark(message, submission.name))
    return data.getvalue(), remarks


def may_replace(path: Path) -> bool:
    """Whether a feedback zip may go here. Any zip but an earlier one of ours may be a student's."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _OUR_ZIP
    except (OSError, zipfile.BadZipFile):
        return not path.exists()


def _worksheet(text: str, encoding: str) -> Result[Worksheet, Problem]:
    """The header is the first row, with any separator, that has the most of the three columns."""
    tables = {separator: list(_rows(text, separator)) for separator in _SEPARATORS}
    starts = [
        (separator, top) for separator in tables for top in range(len(tables[separator][:_HEAD]))
    ]

    def columns_found(start: tuple[str, int]) -> int:
        separator, top = start
        return sum(_place(names, tables[separator][top]) is not None for names in _COLUMNS)

    separator, top = max(starts, key=columns_found)
    header, *rows = tables[separator][top:]
    places = []
    for english, spanish in _COLUMNS:
        place = _place((english, spanish), header)
        if place is None:
            message = N_(
                "has no column {english} or {spanish}; give the grading worksheet that Moodle "
                "downloads, in English or Spanish, for an assignment marked in points"
            )
            return Failure(Problem.of("no_column", message, english=english, spanish=spanish))
        places.append(place)
    name = _place(_FULL_NAME, header)
    filled = [row for row in rows if any(field.value for field in row)]
    participants = collect(_participant(text, row, len(header), places, name) for row in filled)
    return participants.map(lambda found: Worksheet(text, encoding, separator, found))


def _participant(
    text: str, row: Sequence[_Field], width: int, places: Sequence[int], name: int | None
) -> Result[Participant, Problem]:
    if len(row) <= max(*places, name or 0):
        message = N_("this row has fewer cells than the header; download the worksheet again")
        return Failure(Problem.of("short_row", message, _line_of(text, row)))
    if any(field.value for field in row[width:]):
        message = N_("this row has more cells than the header; download the worksheet again")
        return Failure(Problem.of("long_row", message, _line_of(text, row)))
    identifier, grade, maximum = (row[place] for place in places)
    number = re.search(r"\d+$", identifier.value)
    if not number:
        message = N_("the identifier {text} does not end in a number")
        said = quoted(identifier.value)
        return Failure(Problem.of("identifier", message, _line_of(text, row), text=said))
    if not _MAXIMUM.fullmatch(maximum.value):
        message = N_("the maximum grade {text} is not a number")
        said = quoted(maximum.value)
        return Failure(Problem.of("maximum", message, _line_of(text, row), text=said))
    shown = identifier.value if name is None else f"{row[name].value} ({number[0]})"
    return Success(Participant(number[0], shown, grade, maximum.value))


def _rows(text: str, separator: str) -> Iterator[list[_Field]]:
    """As the csv module would cut them, which does not tell where each cell was."""
    cell = rf'( *"(?:[^"]|"")*+" *|[^{separator}\r\n]*)({separator}|\r\n?|\n|\Z)'
    row = []
    for found in re.finditer(cell, text):
        value = found[1].strip().strip('"').strip()
        row.append(_Field(value, *found.span(1)))
        if found[2] != separator:
            yield row
            row = []


def _place(names: Sequence[str], header: Sequence[_Field]) -> int | None:
    wanted = set(map(folded, names))
    return next(
        (place for place, field in enumerate(header) if folded(field.value) in wanted), None
    )


def _mark(share: Fraction, maximum: str) -> str:
    """With the maximum's decimal mark and decimals, and at least two.

    >>> _mark(Fraction(30, 32), "10,00"), _mark(Fraction(1, 32), "100")
    ('9,38', '3.13')
    """
    decimals = re.sub(r"^\d+[.,]?", "", maximum)
    step = Decimal(10) ** -max(len(decimals), 2)
    exact = Decimal(maximum.replace(",", ".")) * share.numerator / share.denominator
    mark = str(exact.quantize(step, ROUND_HALF_UP))
    return mark.replace(".", ",") if "," in maximum else mark


def _line_of(text: str, row: Sequence[_Field]) -> int:
    return text.count("\n", 0, row[0].start) + 1


def _remark(message: str, name: str, **details: str) -> Problem:
    return Problem.of("by_hand", message, None, name=printable(name), **details)
