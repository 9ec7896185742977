"""Cutting text into lines, and a line into fields."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from escuadra_io.pure.problems import Problem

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


def leaves_quote_open(text: str, separator: str) -> bool:
    """Whether a field starts with a quote that never closes. One further in is an inch mark.

    >>> leaves_quote_open('"gun;1', ";"), leaves_quote_open('6" gun;1', ";")
    (True, False)
    """
    if text.count('"') % 2 == 0:
        return False
    rows = list(_reader(text, separator))
    return len(rows) == 1  # the open cell swallowed the line that `_reader` adds


def too_long(line: Line, longest: int = LONGEST_LINE) -> Problem | None:
    """The problem with a line that is past the limit, if it is."""
    if len(line.text) > longest:
        return Problem("long_line", line.number, {"most": longest})
    return None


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
