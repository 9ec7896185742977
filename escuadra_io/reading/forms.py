"""Finding the form of a table from its first lines: separator, titles and header."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from returns.pipeline import is_successful
from returns.result import Failure, Result

from escuadra_io.pure.problems import Problem
from escuadra_io.reading.headers import is_header, read_header
from escuadra_io.reading.lines import Line, too_long
from escuadra_io.reading.rows import Column, Form, read_row
from escuadra_io.reading.titles import titles_of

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

    >>> from escuadra_io.pure import fields
    >>> xy = [Column(("x",), fields.whole), Column(("y",), fields.whole)]
    >>> opening = find_form([Line(1, "A triangle"), Line(2, "4,0")], xy).unwrap()
    >>> opening.form.separator, opening.titles
    (',', [Line(number=1, text='A triangle')])
    """
    separators, lines = _declared(head)
    if not lines:
        return Failure(Problem("empty"))
    usual = [usual_form(columns, separator) for separator in separators]
    fitting: list[Form] = []  # for each line that reads as data, the form that it fits
    for index, line in enumerate(lines):
        problem = too_long(line)
        if problem:
            return Failure(problem)
        for separator in separators:
            if is_header(line, columns, separator):
                return read_header(line, columns, separator).map(partial(_headed, lines, index))
        fits = [form for form in usual if is_successful(read_row(line, form))]
        if fits:
            fitting.append(fits[0])
        if len(fitting) == 2:  # a header further down would turn good rows into a title
            break
    return _headless(lines, fitting[0] if fitting else _likeliest(usual, lines))


def usual_form(columns: Sequence[Column], separator: str) -> Form:
    """With no header, the fields are the columns that a table must have, in order."""
    numbers = count()
    places = tuple(None if column.optional else next(numbers) for column in columns)
    width = next(numbers)
    return Form(columns, separator, places, width, least_width=width)


def mixes_marks(text: str, start: int) -> bool:
    """Whether the text, from this index on, has both a point and a comma between digits.

    >>> mixes_marks("0,5;1.500", 0), mixes_marks("0,5;1,500", 0)
    (True, False)
    """
    # The mark comes first in the pattern, and the digit is looked back at: that is much faster.
    return all(
        mark in text and re.compile(rf"\{mark}(?<=\d.)\d").search(text, start) for mark in ",."
    )


def _declared(head: Sequence[Line]) -> tuple[Sequence[str], Sequence[Line]]:
    """The separators to try, and the lines to try them on. Excel's first line `sep=|` names one."""
    declaration = _DECLARATION.fullmatch(head[0].text.lstrip()) if head else None
    if declaration:
        return [declaration["separator"]], head[1:]
    return SEPARATORS, head


def _headed(lines: Sequence[Line], index: int, form: Form) -> Opening:
    return Opening(form, titles=lines[:index], header=lines[index], data=lines[index + 1 :])


def _headless(lines: Sequence[Line], form: Form) -> Result[Opening, Problem]:
    return titles_of(lines, form).map(
        lambda titles: Opening(form, titles, header=None, data=lines[len(titles) :])
    )


def _likeliest(forms: Sequence[Form], lines: Sequence[Line]) -> Form:
    """When no line reads, a separator that at least occurs gives the most useful message."""
    seen = (form for form in forms if any(form.separator in line.text for line in lines))
    return next(seen, forms[0])
