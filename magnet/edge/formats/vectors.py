"""Vertices as MATLAB's vectors or matrix, or all on one line with no brackets round each."""

import re
from collections.abc import Sequence
from itertools import islice

from returns.pipeline import is_successful
from returns.result import Failure, Result

from escuadra_io import fields
from escuadra_io.problems import Problem
from escuadra_io.tables.reader import collect, parse_row
from escuadra_io.tables.rows import Row
from magnet.edge.formats.groups import one_ring
from magnet.edge.formats.listed import Listed
from magnet.edge.formats.tables import XY
from magnet.engine.axes import named_axes
from magnet.engine.faults import MOST_VERTICES, too_many

_COMMENT = re.compile(r"[#%].*+|\.\.\.")
_VECTOR = r"\s*+(\w++)\s*+=\s*+\[([^\[\]]*+)\]'?[\s;,]*+"
_TWO_VECTORS = re.compile(_VECTOR * 2)
_MATRIX = re.compile(r"\s*+(?:\w++\s*+=\s*+)?\[([^\[\]]*+)\]\s*+;?\s*+|\s*+([-+\d.][^\n]*+)\s*+")
_BETWEEN_POINTS = (r";\n", ",", r"\s")


def from_vectors(text: str) -> Result[Listed, Problem] | None:
    """One ring, or None if the text is not written like this.

    >>> from_vectors("x = [0 4 0];  y = [0 0 3];").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    >>> from_vectors("0,0 4,0 0,3") == from_vectors("P = [0 0; 4 0; 0 3]")
    True
    """
    code = _COMMENT.sub("", text)
    vectors = _TWO_VECTORS.fullmatch(code)
    if vectors:
        return _from_axes(names=vectors.group(1, 3), lists=vectors.group(2, 4))
    matrix = _MATRIX.fullmatch(code)
    return _from_pairs(matrix[1] or matrix[2] or "") if matrix else None


def _from_axes(names: Sequence[str], lists: Sequence[str]) -> Result[Listed, Problem] | None:
    axes = named_axes(names)
    if not axes:
        return None
    xs, ys = (_pieces(lists[place], r"\s,;") for (place,) in axes[0])
    excess = too_many(max(len(xs), len(ys)) - 1)  # the last may close the ring
    if excess:
        return Failure(excess)
    if len(xs) != len(ys):
        return Failure(Problem("unequal_axes", details={"x": len(xs), "y": len(ys)}))
    return _ring(collect(collect(map(fields.exact, pair)) for pair in zip(xs, ys, strict=True)))


def _from_pairs(text: str) -> Result[Listed, Problem] | None:
    for between in _BETWEEN_POINTS:
        typed = _pieces(text, between)
        if len(typed) >= 3 and is_successful(parse_row(typed[0], XY)):
            excess = too_many(len(typed) - 1)
            if excess:
                return Failure(excess)
            pairs = collect(parse_row(pair, XY) for pair in typed)
            if is_successful(pairs):
                return _ring(pairs)
    return None


def _pieces(text: str, between: str) -> list[str]:
    """The text, cut at any of these marks. It stops once there are too many for a ring."""
    pieces = re.finditer(rf"[^\s{between}][^{between}]*+", text)
    return [piece.group().strip() for piece in islice(pieces, MOST_VERTICES + 2)]


def _ring(pairs: Result[Sequence[Sequence[object]], Problem]) -> Result[Listed, Problem]:
    rows = pairs.map(lambda found: [Row(0, tuple(pair)) for pair in found])
    return rows.bind(one_ring).map(lambda ring: Listed([[ring]]))
