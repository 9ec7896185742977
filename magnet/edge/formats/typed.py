"""Points as people type them: one at a prompt, or a list of them in brackets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from more_itertools import ilen
from returns.result import Failure, Result

from escuadra_io import fields
from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.forms import unknown_header
from escuadra_io.tables.reader import collect, parse_row
from escuadra_io.tables.rows import Line, Row, lines_of
from magnet.edge.formats.groups import one_ring
from magnet.edge.formats.listed import Listed
from magnet.edge.formats.tables import HEAD, XY
from magnet.engine.axes import named_axes
from magnet.engine.faults import MOST_VERTICES, too_many
from magnet.engine.points import Point

_NUMBERS = r"""[\s'"]*+[-+\u2212.\d][^()\[\]{}]*+"""
_BRACKETS = re.compile(rf"\({_NUMBERS}\)|\[{_NUMBERS}\]|\{{{_NUMBERS}\}}")
_LABEL = re.compile(  # such as ring =, P1, 3. or np.array
    r"\b[^\W\d]\w*+\s*+[=:]|\b[^\W\d]\d*+\b|^\s*+\d++[.):]|\b(?:np\.)?array\b"
)
_PUNCTUATION = re.compile(r"""[-\s,;.*'"()\[\]{}]*+""")
_MISTYPED = re.compile(r"\d[,;]\s*+[-+]?\d++[^\w/:-]*+$|^\W*+[\d.]++\s++-?\d|^\s*+[(\[].*\d")
_NEW_LIST = re.compile(r"[)\]}][^(\[{)\]}]*+[(\[{]")


def parse_point(line: str) -> Result[Point | Fraction, Problem]:
    """A whole point, or one coordinate of it. A single comma always separates x from y.

    >>> parse_point("(1, -2)"), parse_point("0,8;0,9"), parse_point("[1/3 1/2]"), parse_point("2.5")
    (<Success: (1, -2)>, <Success: (0.8, 0.9)>, <Success: (1/3, 0.5)>, <Success: 5/2>)
    """
    text = line.strip()
    return _point_or_number(text).alt(lambda bad: _unclear(bad, text))


def from_brackets(text: str) -> Result[Listed, Problem]:
    """One ring, of points that are each in brackets.

    >>> from_brackets("Triangle: A(0, 0), B(4, 0) y C(0, 3)").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    count = ilen(islice(_BRACKETS.finditer(text), MOST_VERTICES + 2))
    excess = too_many(count - 1)  # the last may close the ring
    if excess:
        return Failure(excess)
    lines = list(_uncommented(text))
    start = next(k for k, line in enumerate(lines) if _holds_only_points(line))
    titles = lines[:start]
    data = lines[start:]
    problem = _stray_text(titles, data) or _second_list(data) or _unknown_axes(titles)
    if problem:
        return Failure(problem)
    y_first = bool(titles) and _names_y_first(titles[-1])
    rows = collect(row for line in data for row in _rows(line, y_first))
    notes = tuple(Problem("title", line.number, {"text": quoted(line.text)}) for line in titles)
    return rows.bind(one_ring).map(lambda ring: Listed([[ring]], () if y_first else notes))


def is_bracketed(text: str) -> bool:
    """Whether the last of its first lines to have a digit holds only points in brackets.

    >>> is_bracketed("[(0, 0), (4, 0), (0, 3)]"), is_bracketed("A(0, 0)\\n0;0\\n4;0\\n0;3")
    (True, False)
    """
    head = islice(_uncommented(text), HEAD)
    numeric = [line for line in head if re.search(r"\d", line.text)]
    return bool(numeric) and _holds_only_points(numeric[-1])


def _uncommented(text: str) -> Iterator[Line]:
    bare = (Line(line.number, re.sub("[#%].*", "", line.text)) for line in lines_of(text))
    return (line for line in bare if line.text.strip())


def _holds_only_points(line: Line) -> bool:
    return bool(_BRACKETS.search(line.text) and _PUNCTUATION.fullmatch(_between_points(line)))


def _between_points(line: Line) -> str:
    return _LABEL.sub(" ", _BRACKETS.sub(" ", line.text))


def _stray_text(titles: Sequence[Line], data: Sequence[Line]) -> Problem | None:
    """A title that looks like a point might be one, and so might any text among the points."""
    stray = [line for line in titles if _MISTYPED.search(line.text)]
    stray += [line for line in data if not _PUNCTUATION.fullmatch(_between_points(line))]
    if stray:
        return Problem("not_point", stray[0].number, {"text": quoted(stray[0].text, 24)})
    return None


def _second_list(data: Sequence[Line]) -> Problem | None:
    if _NEW_LIST.search("".join(map(_between_points, data))):
        return Problem("second_ring")
    return None


def _unknown_axes(titles: Sequence[Line]) -> Problem | None:
    """Two names just above the points might put y first."""
    if not titles:
        return None
    names = re.findall(r"\w+", titles[-1].text)
    if named_axes(names):
        return None
    return unknown_header(Line(titles[-1].number, " ".join(names)), XY, " ")


def _names_y_first(title: Line) -> bool:
    axes = named_axes(re.findall(r"\w+", title.text))
    return bool(axes) and axes[0].y[0] < axes[0].x[0]


def _rows(line: Line, y_first: bool) -> Iterator[Result[Row, Problem]]:
    for typed in _BRACKETS.findall(line.text):
        yield _row(typed, line.number, y_first)


def _row(typed: str, line: int, y_first: bool) -> Result[Row, Problem]:
    values = parse_row(typed[1:-1].strip(), XY)
    located = values.alt(lambda bad: replace(_unclear(bad, typed), line=line))
    return located.map(lambda pair: Row(line, pair[::-1] if y_first else pair))


def _unclear(problem: Problem, text: str) -> Problem:
    if problem.kind in ("field_count", "not_number"):
        return Problem("not_point", details={"text": quoted(text, 24)})
    return problem


def _point_or_number(text: str) -> Result[Point | Fraction, Problem]:
    if re.fullmatch(r"\(.*\)|\[.*\]", text, re.S):
        return _point(text[1:-1].strip())
    if re.search(r"[\s,;]", text):
        return _point(text)
    return fields.exact(text)


def _point(text: str) -> Result[Point, Problem]:
    return parse_row(text, XY).map(lambda values: Point(*values))
