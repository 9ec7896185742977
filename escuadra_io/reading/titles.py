"""Titles and comments: which lines of a table with no header may be passed over."""

import re
from collections.abc import Sequence
from itertools import takewhile

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from escuadra_io.pure import fields
from escuadra_io.pure.problems import Problem
from escuadra_io.reading.headers import misleading, unknown_header
from escuadra_io.reading.lines import LONGEST_LINE, Line, split
from escuadra_io.reading.rows import Form, read_row

_COMMENT = re.compile(r"\s*(?:#+|//|%)(?: |$)")  # "#1" may be a name, and "####" a lost value
_NUMBER = re.compile(rf"{fields.DECIMAL.pattern}|[+-]?(?:nan|inf|infinity|\d+/\d+)", re.I)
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


def titles_of(lines: Sequence[Line], form: Form) -> Result[list[Line], Problem]:
    """The leading lines that cannot be data, unless one of them might be a header.

    >>> from escuadra_io.reading.forms import Column, usual_form
    >>> form = usual_form([Column(("x",), fields.whole), Column(("y",), fields.whole)], ";")
    >>> titles_of([Line(1, "Saved 2026-03-04"), Line(2, "O;0")], form).unwrap()
    [Line(number=1, text='Saved 2026-03-04')]
    """
    titles = list(takewhile(lambda line: not _might_be_data(line, form), lines))
    needed = [column for column in form.columns if not column.optional]
    problems = [misleading(title, needed, form.separator) for title in titles]
    if 0 < len(titles) < len(lines):
        problems.append(unknown_header(titles[-1], needed, form.separator))
    problem = next(filter(None, problems), None)
    return Failure(problem) if problem else Success(titles)


def is_comment(line: Line) -> bool:
    """Whether the line starts with #, // or %, and then a space."""
    return bool(_COMMENT.match(line.text))


def _might_be_data(line: Line, form: Form) -> bool:
    """Dates apart, it has a field that is a number, or as many numbers as a row."""
    if len(line.text) > LONGEST_LINE or is_successful(read_row(line, form)):
        return True
    if is_comment(line):
        return False
    text = _DATE_OR_TIME.sub("date", line.text)
    numeric = [each for each in form.columns if not each.optional and each.read is not fields.text]
    if len(re.findall(r"\d+(?:\.\d+)?", text)) >= max(2, len(numeric)):
        return True
    cuts = (field for mark in {";", "\t", ",", form.separator} for field in split(text, mark))
    return any(_NUMBER.fullmatch(fields.bare(field)) for field in cuts)
