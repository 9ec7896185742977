"""Whether 1.500 is one and a half or fifteen hundred, by the other numbers of its table."""

import re
from collections.abc import Mapping, Sequence

from returns.pipeline import is_successful

from escuadra_io import fields
from escuadra_io.fields import DECIMAL, GROUPED, TWO_WAYS
from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.rows import Column, Form, Line, split, too_long
from escuadra_io.words import N_

Numbers = Mapping[tuple[str, Column], int]  # each as written in its column, with its first line

_MARKS = ".,'\u2019 \u00a0\u2009\u202f"
_OTHER = {".": ",", ",": "."}


def may_have_thousands(text: str, separator: str) -> bool:
    """A quick look for a mark before three digits, which spares most files a second reading.

    >>> may_have_thousands('1,"2,500"', ","), may_have_thousands("1,2,500", ",")
    (True, False)
    """
    marks = _MARKS.replace(separator, "")
    # The mark comes first in the pattern, and the digit is looked back at: that is much faster.
    if re.search(rf"[{marks}](?<=\d.)\d{{3}}(?!\d)", text):
        return True
    return '"' in text and bool(re.search(r'\d[, ]\d{3}(?:[.,]\d++)? *+"', text))


def with_marks(form: Form, lines: Sequence[Line]) -> tuple[Form, list[Problem]]:
    """The form with what these rows show of each mark, and a warning if they show nothing."""
    numbers = _numbers(form, lines)
    grouping: set[str] = set()  # the marks that are seen between thousands
    decimal: set[str] = set()  # before decimals
    unclear: set[str] = set()  # where they could be either
    for number, column in numbers:
        if two_ways := TWO_WAYS.fullmatch(number):
            takes_decimals = is_successful(column.read(f"{number}0"))
            (unclear if takes_decimals else grouping).add(two_ways["mark"])
        elif grouped := GROUPED.fullmatch(number):
            grouping.add(grouped["mark"])
            decimal.update(grouped["point"] or "")
        elif DECIMAL.fullmatch(number):
            decimal.update(mark for mark in _OTHER if mark in number)
    if form.separator == ",":
        grouping.discard(" ")  # 100 200,5 may be two numbers, one with a decimal comma
    thousands = grouping - decimal

    def is_doubtful(mark: str) -> bool:
        is_mixed = mark in grouping or _OTHER[mark] in (decimal | unclear) - thousands
        return is_mixed or (mark == form.separator and mark not in decimal)

    form = form._replace(thousands=thousands, doubtful=set(filter(is_doubtful, _OTHER)))
    return form, [_both_readings(numbers)] if unclear and not (grouping or decimal) else []


def _numbers(form: Form, lines: Sequence[Line]) -> Numbers:
    placed = zip(form.columns, form.places, strict=True)
    numeric = [(column, place) for column, place in placed if column.read is not fields.text]
    found: dict[tuple[str, Column], int] = {}
    for line in lines:
        cells = [] if too_long(line, form.longest) else split(line.text, form.separator)
        for column, place in numeric:
            if place is not None and place < len(cells):
                found.setdefault((fields.bare(cells[place]), column), line.number)
    return found


def _both_readings(numbers: Numbers) -> Problem:
    number, column = next(each for each in numbers if TWO_WAYS.fullmatch(each[0]))
    message = N_(
        "warning: {text} is read as {decimal}, not {thousands}, and so are any like it; "
        "write thousands with no mark"
    )
    details = {"field": column.name, "text": quoted(number), **fields.readings(number)}
    return Problem("maybe_thousands", numbers[number, column], details, message)
