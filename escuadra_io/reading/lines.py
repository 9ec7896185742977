"""Cutting text into lines, and a line into fields."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from escuadra_io.pure.problems import Problem

LONGEST_LINE = 10_000
_CONTENT = re.compile(r"""[^\s;,"\ufeff]""")


class Line(NamedTuple):
    number: int  # as an editor counts it, from 1
    text: str


def lines_of(text: str) -> Iterator[Line]:
    r"""The lines that hold more than separators, in a text whose lines end in \n.

    >>> list(lines_of("a;b\n\n;;\nc"))
    [Line(number=1, text='a;b'), Line(number=4, text='c')]
    """
    number = 1
    end = 0
    # Searching for content passes over millions of blank rows without making a string of each.
    while content := _CONTENT.search(text, end):
        start = text.rfind("\n", 0, content.start()) + 1
        number += text.count("\n", end, start)
        end = text.find("\n", start)
        if end == -1:
            end = len(text)
        yield Line(number, text[start:end].lstrip("\ufeff"))  # joined files have a BOM each


def split(text: str, separator: str) -> list[str]:
    """The fields of a line, without padding, quotes or empty ones at the end.

    >>> split(' 1 ; "a;b" ;;', ";")
    ['1', 'a;b']
    """
    if separator == " ":
        text = " ".join(text.split())
    if '"' in text:
        padded = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        padded = text.split(separator)
    found = [field.strip() for field in padded]
    while found and not found[-1]:
        found.pop()
    return found


def too_long(line: Line) -> Problem | None:
    """The problem with a line that is past the limit, if it is."""
    if len(line.text) > LONGEST_LINE:
        return Problem("long_line", line.number, {"most": LONGEST_LINE})
    return None
