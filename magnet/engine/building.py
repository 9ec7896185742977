"""From listed rings to a Polygon: what is refused, what is dropped and what is repaired."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
import shapely
from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, or_raise, unwrapped
from escuadra_io.progress import Report, silent
from escuadra_io.words import N_
from magnet.engine.frame import Frame, frame_of
from magnet.engine.numbers import Pair, Point, as_point, in_line, through
from magnet.engine.polygon import (
    Outline,
    Part,
    Polygon,
    PolygonError,
    Ring,
    edges_of,
    shape_of,
    straight_steps,
)
from magnet.engine.repair import Tangle, Untangled, first_crossing, untangled

Parts = list[list[list[Point]]]

MOST_VERTICES = 200_000

_REASON = re.compile(r"(?P<cause>.*)\[(?P<x>\S+) (?P<y>\S+)\]")  # as GEOS words it
_CROSSINGS = ("Self-intersection", "Ring Self-intersection")
_NO_AREA = N_("the polygon has no area; check that its vertices are not in a line")


class Listed(NamedTuple):
    """What a format gives: parts, each an outer ring and its holes, and notes on the reading."""

    parts: Parts
    notes: tuple[Problem, ...] = ()

    def after(self, notes: Iterable[Problem]) -> "Listed":
        """The same, with these notes before its own."""
        return Listed(self.parts, (*notes, *self.notes))


class Built(NamedTuple):
    """A polygon, and what its user should be told about how it was made."""

    polygon: Polygon
    notes: tuple[Problem, ...]


def a_polygon(value: Outline) -> Polygon:
    """What every public function does with its polygon, which may be a plain list of vertices.

    >>> a_polygon([(0, 0), (4, 0), (0, 3)])
    Polygon((0, 0), (4, 0), (0, 3))
    >>> a_polygon("triangle.csv")
    Traceback (most recent call last):
    TypeError: expected a magnet Polygon or a list of vertices, not builtins.str; ...
    """
    if isinstance(value, Polygon):
        return value
    unwrapped(value, "the polygon")
    if isinstance(value, str) or not isinstance(value, Sequence | np.ndarray):
        given = f"{type(value).__module__.partition('.')[0]}.{type(value).__name__}"
        hint = "polygon(...).unwrap() or read_polygon(path).unwrap() makes one"
        raise TypeError(f"expected a magnet Polygon or a list of vertices, not {given}; {hint}")
    built = exact_ring(value).bind(lambda ring: build(Listed([[ring]]), repair=False))
    return or_raise(built, ValueError, "these vertices are no polygon: ").polygon


def build(listed: Listed, repair: bool, report: Report = silent) -> Result[Built, PolygonError]:
    """The polygon of these parts, with a further note if rings were dropped or repaired.

    >>> triangle = [Point(0, 0), Point(4, 0), Point(0, 3)]
    >>> flat_hole = [Point(1, 1), Point(2, 1)]
    >>> print(*build(Listed([[triangle, flat_hole]]), repair=False).unwrap().notes)
    warning: rings with no area dropped: 1
    """
    given = [tuple(map(_ring, part)) for part in listed.parts if part]
    points = _points(given)
    excess = too_many(len(points))
    if excess:
        return Failure(excess)
    parts = tuple((shell, *filter(_has_area, holes)) for shell, *holes in given if _has_area(shell))
    if not parts:
        return Failure(_flat(points))
    notes = listed.notes
    dropped = sum(map(len, given)) - sum(map(len, parts))
    if dropped:
        message = N_("warning: rings with no area dropped: {count}")
        notes += (Problem.of("dropped", message, count=dropped),)
    sound = _without_tangles(parts, frame_of(points), repair, report)
    noted = sound.map(lambda built: Built(built.polygon, notes + built.notes))
    return noted.alt(lambda fault: _likely_cause(fault, notes))


def exact_ring(vertices: Iterable[Pair]) -> Result[list[Point], PolygonError]:
    """The points of any pairs of numbers."""
    try:
        return Success([as_point(pair) for pair in vertices])
    except ValueError as error:
        message = N_("each vertex must be a pair of finite numbers")
        return Failure(PolygonError.of("bad_vertex", message, reason=str(error)))


def too_many(vertices: int) -> PolygonError | None:
    """The limit on vertices. A reader asks as soon as it can count them, to refuse quickly.

    >>> too_many(200_000), too_many(200_001).kind
    (None, 'many_vertices')
    """
    if vertices > MOST_VERTICES:
        message = N_("is over the limit of {most:,} vertices")
        return PolygonError.of("many_vertices", message, most=MOST_VERTICES)
    return None


def nested(rings: Sequence[list[Point]], one_shape: bool) -> Parts:
    """The parts of rings that come with no word of which are holes. Within a hole is an island.

    If a hole crosses its outline, the rings are all one part, for the even-odd rule to settle.
    Unless they are said to be of `one_shape`, a ring whose middle is outside is no such hole.

    >>> small = [Point(1, 1), Point(2, 1), Point(1, 2)]
    >>> large = [Point(0, 0), Point(9, 0), Point(0, 9)]
    >>> nested([small, large], one_shape=True) == [[large, small]]
    True
    """
    if len(rings) < 2 or not any(rings):
        return [[ring] for ring in rings]
    frame = frame_of([point for ring in rings for point in ring])
    outlines = (frame.local(ring) if len(ring) >= 3 else () for ring in rings)
    shapes = [shapely.Polygon(outline) for outline in outlines]
    parts = {k: [ring] for k, ring in enumerate(rings)}
    for inner, outer, is_within in _near_rings(shapes):
        if not is_within:
            could_be_hole = one_shape or shapes[outer].contains(shapes[inner].centroid)
            if could_be_hole and shapes[outer].overlaps(shapes[inner]):
                largest = int(shapely.area(shapes).argmax())
                return [[rings[largest], *rings[:largest], *rings[largest + 1 :]]]
        elif outer in parts:
            parts[outer] += parts.pop(inner)
    return list(parts.values())


def _near_rings(filled: Sequence[shapely.Polygon]) -> Iterator[tuple[int, int, bool]]:
    """Each ring with the larger ones whose boxes meet its own, and whether it is within them.

    They come from the smallest up, and stop at the first that it is within: what is further out
    was settled for that one. So rings within rings cost a test each, not one for every pair.
    """
    order = np.argsort(-shapely.area(filled), kind="stable").tolist()
    ranked = [filled[k] for k in order]
    shapely.prepare(ranked)
    tree = shapely.STRtree(ranked)
    for rank, ring in enumerate(ranked):
        near = tree.query(ring)
        for larger in np.sort(near[near < rank])[::-1]:
            is_within = ranked[larger].covers(ring)
            yield order[rank], order[larger], is_within
            if is_within:
                break


def _ring(points: Iterable[Point]) -> Ring:
    """A repeated or closing vertex counts once."""
    ring = tuple(point for point, _ in groupby(points))
    closed = len(ring) > 1 and ring[0] == ring[-1]
    return ring[:-1] if closed else ring


def _points(parts: Iterable[Part]) -> list[Point]:
    return [point for part in parts for ring in part for point in ring]


def _flat(points: Iterable[Point]) -> PolygonError:
    count = len(set(points))
    if count < 3:
        message = N_("a polygon needs at least 3 different vertices, and this has {count}")
        return PolygonError.of("few_vertices", message, count=count)
    return PolygonError.of("no_area", _NO_AREA, count=count)


def _has_area(ring: Ring) -> bool:
    """A corner that the ring turns only once settles it."""
    before = ring[-1:] + ring[:-1]
    after = ring[1:] + ring[:1]
    turns = (b for a, b, c in zip(before, ring, after, strict=True) if not in_line(a, b, c))
    corner = next(turns, None)
    return corner is not None and (ring.count(corner) == 1 or not _retraces_itself(ring))


def _retraces_itself(ring: Ring) -> bool:
    """It leaves each point along each line as often as it arrives, so its edges cancel out."""
    slopes = [through(start, end).slope for start, end in edges_of(ring)]
    leaving = zip(ring, slopes, strict=True)
    arriving = zip((*ring[1:], ring[0]), slopes, strict=True)
    return Counter(leaving) == Counter(arriving)


def _magnets(parts: Iterable[Part], first: Iterable[Point] = ()) -> tuple[Point, ...]:
    """The vertices that are in `first` lead, in that order, so that a repair changes no tie."""
    vertices = dict.fromkeys(_points(parts))
    leading = [point for point in first if point in vertices]
    return tuple(dict.fromkeys(leading) | vertices)


def _without_tangles(
    parts: tuple[Part, ...], frame: Frame, repair: bool, report: Report
) -> Result[Built, PolygonError]:
    """Floats raise the suspicion. An outline that in exact numbers only touches itself is sound."""
    shapes = [shape_of(part, frame) for part in parts]
    fault = _within_a_part(shapes, frame) or _between_parts(shapes, frame)
    if not fault:
        return Success(Built(Polygon(parts, _magnets(parts), frame), ()))
    tangle = Tangle(parts, straight_steps(shapely.MultiPolygon(shapes)), frame)
    crossing = None if repair else first_crossing(tangle)
    if crossing:
        return Failure(_placed(fault, crossing, frame))
    return untangled(tangle, report).bind(lambda found: _accepted(tangle, fault, found, repair))


def _accepted(
    tangle: Tangle, fault: PolygonError, redrawn: Untangled, repair: bool
) -> Result[Built, PolygonError]:
    if not redrawn.only_touched and not repair:
        return Failure(fault)
    if not redrawn.parts:
        return Failure(PolygonError.of("no_area", _NO_AREA))
    whole = Polygon(redrawn.parts, _magnets(tangle.parts), tangle.frame, tuple(tangle.parts))
    if redrawn.only_touched:
        return Success(Built(whole, ()))
    repaired = replace(whole, vertices=_magnets(redrawn.parts, first=whole.vertices))
    message = N_("warning: the outline was repaired; it was faulty at {place}")
    return Success(Built(repaired, (Problem("repaired", None, fault.details, message),)))


def _within_a_part(shapes: Sequence[shapely.Polygon], frame: Frame) -> PolygonError | None:
    for shape in shapes:
        reason = _REASON.fullmatch(shapely.is_valid_reason(shape) or "")
        if not reason:
            continue
        place = frame.rounded(float(reason["x"]), float(reason["y"]))
        if reason["cause"] in _CROSSINGS:
            message = N_("the outline crosses itself at {place}; correct it or use --repair")
            return PolygonError.of("crossing", message, place=place)
        message = N_("a hole is out of place at {place}; correct it or use --repair")
        return PolygonError.of("stray_hole", message, place=place)
    return None


def _between_parts(shapes: Sequence[shapely.Polygon], frame: Frame) -> PolygonError | None:
    shapely.prepare(shapes)
    filled = [shapely.Polygon(shape.exterior) for shape in shapes]
    for inner, outer, _is_within in _near_rings(filled):
        one = shapes[outer]
        other = shapes[inner]
        if one.intersects(other) and not one.touches(other):  # neighbours may share a border
            inside = one.intersection(other).representative_point()
            message = N_("two parts overlap at {place}; correct it or use --repair")
            return PolygonError.of("overlap", message, place=frame.rounded(inside.x, inside.y))
    return None


def _placed(fault: PolygonError, crossing: Point, frame: Frame) -> PolygonError:
    """The fault at a true crossing. GEOS may have stopped where the outline only touches itself."""
    if fault.kind != "crossing":
        return fault
    ((x, y),) = frame.local([crossing]).tolist()
    return replace(fault, details={"place": frame.rounded(x, y)})


def _likely_cause(fault: PolygonError, notes: Iterable[Problem]) -> PolygonError:
    """Two shapes that were read as one ring will often cross."""
    for note in notes:
        if fault.kind == "crossing" and note.kind == "maybe_group":
            message = N_(
                "the outline crosses itself at {place}; if the column {column} tells shapes apart, "
                "name it 'shape'; if not, correct it or use --repair"
            )
            details = {**fault.details, **note.details}
            return PolygonError("crossing_groups", details=details, message=message)
    return fault
