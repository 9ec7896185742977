"""From listed rings to a Polygon: what is refused, what is dropped and what is repaired."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, groupby
from typing import NamedTuple

import numpy as np
import shapely
from returns.result import Failure, Result, Success
from shapely.geometry.base import BaseGeometry
from toolz import unique

from escuadra_io.pure.problems import Problem
from magnet.engine.frame import EPSILON, Frame, frame_of
from magnet.engine.outline import Part, Polygon, Ring, shape_of
from magnet.geometry import Pair, Point, as_point, turn

MOST_VERTICES = 200_000
_FAULTS = {"Self-intersection": "crossing", "Ring Self-intersection": "crossing"}


class PolygonError(Problem):
    """Why there is no polygon, and on which line of its file if that is known."""


class Built(NamedTuple):
    polygon: Polygon
    notes: tuple[PolygonError, ...]


def _ring(points: Iterable[Point]) -> Ring:
    """A repeated or closing vertex counts once."""
    ring = tuple(point for point, _ in groupby(points))
    return ring[:-1] if len(ring) > 1 and ring[0] == ring[-1] else ring


def _has_area(ring: Ring, frame: Frame) -> bool:
    if len(ring) < 3 or not any(turn(ring[0], ring[1], point) for point in ring):
        return False
    shape = shape_of([ring], frame)
    return shape.is_valid or shapely.make_valid(shape).area > 0


def _polygon(parts: Sequence[Part], frame: Frame, listed: Iterable[Point] = ()) -> Polygon:
    vertices = dict.fromkeys(point for part in parts for ring in part for point in ring)
    first = (point for point in listed if point in vertices)
    return Polygon(tuple(parts), tuple(unique(chain(first, vertices))), frame)


def _fault(shapes: Sequence[shapely.Polygon], frame: Frame) -> PolygonError | None:
    for shape in shapes:
        if found := re.fullmatch(r"(.*)\[(\S+) (\S+)\]", shapely.is_valid_reason(shape) or ""):
            place = frame.rounded(float(found[2]), float(found[3]))
            return PolygonError(_FAULTS.get(found[1], "stray_hole"), details={"place": place})
    for one, other in shapely.STRtree(shapes).query(shapes, "intersects").T:
        if one < other and not shapes[one].touches(shapes[other]):  # neighbours may share a border
            inside = shapes[one].intersection(shapes[other]).representative_point()
            return PolygonError("overlap", details={"place": frame.rounded(inside.x, inside.y)})
    return None


def areas(geometry: BaseGeometry) -> Iterator[shapely.Polygon]:
    """The polygons in the result of an overlay, without its stray lines and points."""
    for piece in shapely.get_parts(shapely.get_parts(geometry)):
        if isinstance(piece, shapely.Polygon) and not piece.is_empty:
            yield piece


def _repaired(broken: Polygon, shapes: Sequence[shapely.Polygon]) -> Polygon:
    """GEOS untangles the rings; its floats are then traded back for exact points."""
    frame, edges = broken.frame, broken.edges.ends
    known = dict(zip(map(tuple, broken.sites.tolist()), broken.vertices, strict=True))
    segments = frame.local(chain(*edges)).reshape(-1, 2, 2)
    tree = shapely.STRtree([shapely.LineString(segment) for segment in segments])

    def exactly(x: float, y: float) -> Point:
        if (x, y) in known:
            return known[x, y]
        near = np.sort(tree.query(shapely.Point(x, y), "dwithin", 64 * EPSILON))
        for (a, b), (c, d) in combinations((edges[k] for k in near), 2):
            if slant := turn(c, d, a) - turn(c, d, b):
                along = turn(c, d, a) / slant
                return Point(a.x + along * (b.x - a.x), a.y + along * (b.y - a.y))
        return frame.world(x, y)

    pieces = [piece for shape in shapes for piece in areas(shapely.make_valid(shape))]
    outlines = ((piece.exterior, *piece.interiors) for piece in areas(shapely.union_all(pieces)))
    parts = [[_ring(exactly(*xy) for xy in ring.coords) for ring in part] for part in outlines]
    return _polygon(_with_area(parts, frame), frame, broken.vertices)


def _with_area(parts: Iterable[Sequence[Ring]], frame: Frame) -> list[Part]:
    return [
        (shell, *(hole for hole in holes if _has_area(hole, frame)))
        for shell, *holes in parts
        if _has_area(shell, frame)
    ]


def build(listed: Iterable[Iterable[Iterable[Point]]], repair: bool) -> Result[Built, PolygonError]:
    """The polygon of these parts, each an outer ring and its holes."""
    given = [rings for part in listed if (rings := [_ring(ring) for ring in part])]
    points = [point for part in given for ring in part for point in ring]
    if len(points) > MOST_VERTICES:
        return Failure(PolygonError("many_vertices", details={"most": MOST_VERTICES}))
    frame = frame_of(points) if points else None
    if not frame or not (parts := _with_area(given, frame)):
        count = len(set(points))
        return Failure(
            PolygonError("few_vertices" if count < 3 else "no_area", None, {"count": count})
        )
    notes = []
    if dropped := sum(map(len, given)) - sum(map(len, parts)):
        notes.append(PolygonError("dropped", details={"count": dropped}))
    whole, shapes = _polygon(parts, frame), [shape_of(part, frame) for part in parts]
    if fault := _fault(shapes, frame):
        if not repair:
            return Failure(fault)
        if not (whole := _repaired(whole, shapes)).parts:
            return Failure(PolygonError("no_area"))
        notes.append(PolygonError("repaired", details=fault.details))
    return Success(Built(whole, tuple(notes)))


def polygon(
    vertices: Iterable[Pair], holes: Iterable[Iterable[Pair]] = (), *, repair: bool = False
) -> Result[Polygon, PolygonError]:
    """Convex or concave, in either direction, closed or not. A hole with no area is dropped.

    >>> polygon([(0, 0), (2, 2), (2, 0), (0, 2)]).failure()
    PolygonError(kind='crossing', line=None, details={'place': (1, 1)})
    """
    try:
        rings = [[as_point(pair) for pair in ring] for ring in (vertices, *holes)]
    except ValueError as error:
        return Failure(PolygonError("bad_vertex", details={"reason": str(error)}))
    return build([rings], repair).map(lambda built: built.polygon)
