"""Why rings are not a polygon: too many vertices, or an outline that is tangled."""

import re
from collections.abc import Sequence

import shapely

from escuadra_io.problems import Problem
from magnet.engine.frame import Frame
from magnet.engine.points import Point

MOST_VERTICES = 200_000

_REASON = re.compile(r"(?P<cause>.*)\[(?P<x>\S+) (?P<y>\S+)\]")  # as GEOS words it
_CROSSINGS = ("Self-intersection", "Ring Self-intersection")


class PolygonError(Problem):
    """Why there is no polygon, and on which line of its file if that is known."""


def too_many(vertices: int) -> PolygonError | None:
    """The limit on vertices. A reader asks as soon as it can count them, to refuse quickly.

    >>> too_many(200_000), too_many(200_001).kind
    (None, 'many_vertices')
    """
    if vertices > MOST_VERTICES:
        return PolygonError("many_vertices", details={"most": MOST_VERTICES})
    return None


def tangle(shapes: Sequence[shapely.Polygon], frame: Frame) -> PolygonError | None:
    """The first place where a part crosses itself, has a stray hole or overlaps another.

    >>> tangle([shapely.box(0, 0, 2, 2), shapely.box(1, 1, 3, 3)], Frame(Point(0, 0), 1))
    PolygonError(kind='overlap', line=None, details={'place': (1.5, 1.5)})
    """
    return _within_a_part(shapes, frame) or _between_parts(shapes, frame)


def placed(fault: PolygonError, crossing: Point, frame: Frame) -> PolygonError:
    """The fault at a true crossing. GEOS may have stopped where the outline only touches itself."""
    if fault.kind != "crossing":
        return fault
    ((x, y),) = frame.local([crossing]).tolist()
    return PolygonError("crossing", details={"place": frame.rounded(x, y)})


def _within_a_part(shapes: Sequence[shapely.Polygon], frame: Frame) -> PolygonError | None:
    for shape in shapes:
        reason = _REASON.fullmatch(shapely.is_valid_reason(shape) or "")
        if reason:
            kind = "crossing" if reason["cause"] in _CROSSINGS else "stray_hole"
            place = frame.rounded(float(reason["x"]), float(reason["y"]))
            return PolygonError(kind, details={"place": place})
    return None


def _between_parts(shapes: Sequence[shapely.Polygon], frame: Frame) -> PolygonError | None:
    meetings = shapely.STRtree(shapes).query(shapes, "intersects").T
    for one, other in meetings:
        if one < other and not shapes[one].touches(shapes[other]):  # neighbours may share a border
            inside = shapes[one].intersection(shapes[other]).representative_point()
            return PolygonError("overlap", details={"place": frame.rounded(inside.x, inside.y)})
    return None
