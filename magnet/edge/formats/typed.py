"""Points as people type them: one at a prompt, a list in brackets, or a row of pairs."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from more_itertools import ilen
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.problems import Problem, collect, located, quoted
from escuadra_io.tables.forms import SEPARATORS, unknown_header, usual_form
from escuadra_io.tables.marks import with_marks
from escuadra_io.tables.reader import many_rows, parse_row, skipped_title
from escuadra_io.tables.rows import Line, Row, lines_of, read_row
from escuadra_io.words import N_
from magnet.edge.formats.tables import HEAD, XY, one_ring, second_ring
from magnet.engine.axes import named_axes
from magnet.engine.building import MOST_VERTICES, Listed, too_many
from magnet.engine.numbers import Point

_NUMBERS = r"""[\s'"]*+[-+\u2212.\d][^()\[\]{}]*+"""
_BRACKETS = re.compile(rf"\({_NUMBERS}\)|\[{_NUMBERS}\]|\{{{_NUMBERS}\}}")
_LABEL = re.compile(  # such as ring =, P1, 3. or np.array
    r"\b[^\W\d]\w*+\s*+[=:]|\b[^\W\d]\d*+\b|^\s*+\d++[.):]|\b(?:np\.)?array\b"
)
_PUNCTUATION = re.compile(r"""[-\s,;.*'"()\[\]{}]*+""")
_MISTYPED = re.compile(r"\d[,;]\s*+[-+]?\d++[^\w/:-]*+$|^\W*+[\d.]++\s++-?\d|^\s*+[(\[].*\d")
_NEW_LIST = re.compile(r"[)\]}][^(\[{)\]}]*+[(\[{]")

_COMMENT = re.compile(r"[#%].*+|\.\.\.")
_MATRIX = re.compile(r"\s*+(?:\w++\s*+=\s*+)?\[([^\[\]]*+)\]\s*+;?\s*+|\s*+([-+\d.][^\n]*+)\s*+")
_BETWEEN_POINTS = (r";\n", ",", r"\s")


def parse_point(line: str) -> Result[Point | Fraction, Problem]:
    """A whole point, or one coordinate of it. A single comma always separates x from y.

    >>> parse_point("(1, -2)"), parse_point("0,8;0,9"), parse_point("[1/3 1/2]"), parse_point("2.5")
    (<Success: (1, -2)>, <Success: (0.8, 0.9)>, <Success: (1/3, 0.5)>, <Success: 5/2>)
    """
    text = line.strip()
    return _point_or_number(text).alt(lambda bad: _unclear(bad, text))


def whole_point(text: str) -> Result[Point, Problem]:
    """As `parse_point`, where one coordinate will not do."""
    return parse_point(text).bind(
        lambda typed: Success(typed) if isinstance(typed, Point) else Failure(_not_point(text))
    )


def from_brackets(text: str) -> Result[Listed, Problem]:
    """One ring, of points that are each in brackets.

    >>> from_brackets("Triangle: A(0, 0), B(4, 0) y C(0, 3)").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    count = ilen(islice(_BRACKETS.finditer(text), MOST_VERTICES + 2))
    excess = too_many(count - 1)  # the last may close the ring
    if excess:
        return Failure(excess)
    lines = list(islice(_uncommented(text), MOST_VERTICES + HEAD + 1))
    if len(lines) > MOST_VERTICES + HEAD:
        return Failure(many_rows(MOST_VERTICES))
    start = next(k for k, line in enumerate(lines) if _holds_only_points(line))
    titles = lines[:start]
    data = lines[start:]
    stray = _stray_text(titles, data)
    if stray:
        return Failure(stray)
    if _NEW_LIST.search("".join(map(_between_points, data))):
        return Failure(second_ring())
    axes = named_axes(re.findall(r"\w+", titles[-1].text)) if titles else []
    y_first = bool(axes) and axes[0].y[0] < axes[0].x[0]
    typed = [Line(number, each) for number, line in data for each in _BRACKETS.findall(line)]
    listed = _ring(typed, y_first)
    if y_first or not titles:
        return listed
    *above, last = titles
    notes = [*map(skipped_title, above), _unknown_axes(last) or skipped_title(last)]
    return listed.map(lambda found: found.after(notes))


def is_bracketed(text: str) -> bool:
    """Whether the last of its first lines to have a digit holds only points in brackets.

    >>> is_bracketed("[(0, 0), (4, 0), (0, 3)]"), is_bracketed("A(0, 0)\\n0;0\\n4;0\\n0;3")
    (True, False)
    """
    head = islice(_uncommented(text), HEAD)
    numeric = [line for line in head if re.search(r"\d", line.text)]
    return bool(numeric) and _holds_only_points(numeric[-1])


def from_pairs(text: str) -> Result[Listed, Problem] | None:
    """One ring, of pairs on one line or in one matrix. None if the text is not written like this.

    >>> from_pairs("0,0 4,0 0,3").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    >>> from_pairs("0,0 4,0 0,3") == from_pairs("P = [0 0; 4 0; 0 3]")
    True
    """
    matrix = _MATRIX.fullmatch(_COMMENT.sub("", text))
    if not matrix:
        return None
    failures = []
    for between in _BETWEEN_POINTS:
        pieces = re.finditer(rf"[^\s{between}][^{between}]*+", matrix[1] or matrix[2] or "")
        typed = [piece.group().strip() for piece in islice(pieces, MOST_VERTICES + 2)]
        if len(typed) >= 2 and is_successful(parse_row(typed[0], XY)):
            excess = too_many(len(typed) - 1)  # the last may close the ring
            ring = Failure(excess) if excess else _ring([Line(0, pair) for pair in typed])
            if is_successful(ring):
                return ring
            if len(typed) >= 3:
                failures.append(ring)
    return failures[0] if failures else None


def _point_or_number(text: str) -> Result[Point | Fraction, Problem]:
    if re.fullmatch(r"\(.*\)|\[.*\]", text, re.S):
        return _point(text[1:-1].strip())
    if re.search(r"[\s,;]", text):
        return _point(text)
    return fields.exact(text)


def _point(text: str) -> Result[Point, Problem]:
    return parse_row(text, XY).map(lambda values: Point(*values))


def _unclear(problem: Problem, text: str) -> Problem:
    return _not_point(text) if problem.kind in ("field_count", "not_number") else problem


def _not_point(text: str, line: int | None = None) -> Problem:
    message = N_("{text} is not a point; type 1,2 or, with decimal commas, 0,8;0,9")
    return Problem.of("not_point", message, line=line, text=quoted(text, 24))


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
    return _not_point(stray[0].text, stray[0].number) if stray else None


def _unknown_axes(title: Line) -> Problem | None:
    """Two names just above the points might put y first."""
    names = re.findall(r"\w+", title.text)
    if named_axes(names):
        return None
    return unknown_header(Line(title.number, " ".join(names)), XY, " ")


def _ring(points: Sequence[Line], y_first: bool = False) -> Result[Listed, Problem]:
    """As in a table, the other numbers tell what one such as 4.000 means."""
    pairs = [Line(number, re.sub(r"\s", " ", text.strip("()[]{} ,;"))) for number, text in points]
    form, notes = with_marks(usual_form(XY, _separator(pairs[0])), pairs)

    def row(pair: Line, point: Line) -> Result[Row, Problem]:
        read = read_row(pair, form._replace(separator=_separator(pair)))
        return read.alt(lambda bad: located(_unclear(bad, point.text), point.number))

    ring = collect(map(row, pairs, points)).bind(one_ring)
    if y_first:
        ring = ring.map(lambda found: [Point(x, y) for y, x in found])
    return ring.map(lambda found: Listed([[found]], tuple(notes)))


def _separator(pair: Line) -> str:
    return next((mark for mark in SEPARATORS if mark in pair.text), " ")
