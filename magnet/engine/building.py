"""From listed rings to a Polygon: what is refused, what is dropped and what is repaired."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
from returns.result import Failure, Result, Success
from toolz import unique

from escuadra_io.problems import unwrapped
from magnet.engine.crossings import Network, first_crossing, network_of
from magnet.engine.faults import PolygonError, placed, tangle, too_many
from magnet.engine.frame import Frame, frame_of
from magnet.engine.lines import through
from magnet.engine.outline import Outline, Part, Polygon, Ring, edges_of, shape_of
from magnet.engine.points import Pair, Point, as_point, in_line
from magnet.engine.progress import Report, share_of, silent
from magnet.engine.repair import untangled
from magnet.engine.sweep import only_touches, sweep

ListedParts = Iterable[Iterable[Iterable[Point]]]  # each part is an outer ring and its holes

_CLEAR_AREA = 1e-9  # in the frame; more than rounding could give to a ring that has none


class Built(NamedTuple):
    """A polygon, and what its user should be told about how it was made."""

    polygon: Polygon
    notes: tuple[PolygonError, ...]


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
    built = exact_ring(value).bind(lambda ring: build([[ring]], repair=False))
    if isinstance(built, Failure):
        raise ValueError(f"these vertices are no polygon: {built.failure()}")
    return built.unwrap().polygon


def exact_ring(vertices: Iterable[Pair]) -> Result[list[Point], PolygonError]:
    """The points of any pairs of numbers."""
    try:
        return Success([as_point(pair) for pair in vertices])
    except ValueError as error:
        return Failure(PolygonError("bad_vertex", details={"reason": str(error)}))


def build(
    listed: ListedParts, repair: bool, report: Report = silent
) -> Result[Built, PolygonError]:
    """The polygon of these parts, with a note if rings were dropped or repaired.

    >>> triangle = [Point(0, 0), Point(4, 0), Point(0, 3)]
    >>> flat_hole = [Point(1, 1), Point(2, 1)]
    >>> build([[triangle, flat_hole]], repair=False).unwrap().notes
    (PolygonError(kind='dropped', line=None, details={'count': 1}),)
    """
    with_area = _without_flat_rings(_tidied(listed))
    return with_area.bind(lambda built: _without_tangles(built, repair, report))


def _without_flat_rings(given: Sequence[Part]) -> Result[Built, PolygonError]:
    points = _points(given)
    excess = too_many(len(points))
    if excess:
        return Failure(excess)
    if not points:
        return Failure(_flat(points))
    frame = frame_of(points)
    parts = _with_area(given, frame)
    if not parts:
        return Failure(_flat(points))
    dropped = sum(map(len, given)) - sum(map(len, parts))
    notes = (PolygonError("dropped", details={"count": dropped}),) if dropped else ()
    return Success(Built(Polygon(tuple(parts), _magnets(parts), frame), notes))


def _without_tangles(built: Built, repair: bool, report: Report) -> Result[Built, PolygonError]:
    """Floats raise the suspicion. An outline that in exact numbers only touches itself is sound."""
    whole = built.polygon
    fault = tangle([shape_of(part, whole.frame) for part in whole.parts], whole.frame)
    if not fault:
        return Success(built)
    crossing = None if repair else first_crossing(whole)
    if crossing:
        return Failure(placed(fault, crossing, whole.frame))
    network = network_of(whole, share_of(report, 0, 40))
    return network.bind(lambda found: _redrawn(built, fault, found, repair, report))


def _redrawn(
    built: Built, fault: PolygonError, network: Network, repair: bool, report: Report
) -> Result[Built, PolygonError]:
    whole = built.polygon
    sides = sweep(network, share_of(report, 40, 100))
    is_sound = only_touches(sides.values())
    if not is_sound and not repair:
        return Failure(fault)
    parts = tuple(untangled(network, sides))
    if not parts:
        return Failure(PolygonError("no_area"))
    redrawn = replace(whole, parts=parts, tangled=whole.parts)
    if is_sound:
        return Success(Built(redrawn, built.notes))
    repaired = replace(redrawn, vertices=_magnets(parts, first=whole.vertices))
    note = PolygonError("repaired", details=fault.details)
    return Success(Built(repaired, (*built.notes, note)))


def _tidied(listed: ListedParts) -> list[Part]:
    parts = [tuple(map(_ring, part)) for part in listed]
    return [part for part in parts if part]


def _ring(points: Iterable[Point]) -> Ring:
    """A repeated or closing vertex counts once."""
    ring = tuple(point for point, _ in groupby(points))
    closed = len(ring) > 1 and ring[0] == ring[-1]
    return ring[:-1] if closed else ring


def _points(parts: Iterable[Part]) -> list[Point]:
    return [point for part in parts for ring in part for point in ring]


def _flat(points: Iterable[Point]) -> PolygonError:
    count = len(set(points))
    kind = "few_vertices" if count < 3 else "no_area"
    return PolygonError(kind, details={"count": count})


def _with_area(parts: Iterable[Part], frame: Frame) -> list[Part]:
    return [
        (shell, *(hole for hole in holes if _has_area(hole, frame)))
        for shell, *holes in parts
        if _has_area(shell, frame)
    ]


def _has_area(ring: Ring, frame: Frame) -> bool:
    if len(ring) < 3 or all(in_line(ring[0], ring[1], point) for point in ring):
        return False
    shape = shape_of([ring], frame)
    return shape.area > _CLEAR_AREA or shape.is_valid or not _retraces_itself(ring)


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
    return tuple(unique([*leading, *vertices]))
