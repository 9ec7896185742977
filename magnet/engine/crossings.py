"""Edges cut wherever they meet. Floats find the pairs that may meet, and whole numbers decide."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from returns.result import Failure, Result, Success

from magnet.engine.faults import PolygonError
from magnet.engine.frame import Frame
from magnet.engine.lines import Line, meeting, through
from magnet.engine.outline import Polygon, edges_of
from magnet.engine.points import Edge, Point
from magnet.engine.progress import Report, followed

MOST_CROSSINGS = 100_000

_NEAR = 1e-13  # in the frame, where rounding moves an edge far less than this
_PAIRS_AT_ONCE = 1_000_000


class Pass(NamedTuple):
    """A ring goes along an edge: rightwards if `way` is 1, and leftwards if it is -1."""

    part: int
    ring: int  # within its part, where 0 is the outer one
    way: int


class Segment(NamedTuple):
    """An edge, from its lesser end to its greater, however many times rings go along it."""

    start: Point
    end: Point
    line: Line
    passes: list[Pass]


class Piece(NamedTuple):
    """A stretch of an edge that nothing crosses. Its ends are numbers of points, start < end."""

    start: int
    end: int


class Network(NamedTuple):
    """Vertices and crossings from left to right, and the segments that each piece is part of."""

    points: list[Point]
    pieces: dict[Piece, list[Segment]]


def network_of(tangled: Polygon, report: Report) -> Result[Network, PolygonError]:
    """The edges in pieces that meet only at their ends. Too many crossings are refused first."""
    segments = _segments(tangled)
    most = len(segments) + MOST_CROSSINGS  # every edge meets the next, which is no crossing
    pairs = list(islice(_near_pairs(segments, tangled.frame), most + 1))
    if len(pairs) > most:
        return Failure(PolygonError("many_crossings", details={"most": MOST_CROSSINGS}))
    stops = [[segment.start, segment.end] for segment in segments]
    for one, other in followed(pairs, report):
        crossing = _crossing(segments[one], segments[other])
        stops[one] += [crossing] if crossing else _ends_within(segments[one], segments[other])
        stops[other] += [crossing] if crossing else _ends_within(segments[other], segments[one])
    return Success(_cut_at(stops, segments, tangled.frame))


def first_crossing(tangled: Polygon) -> Point | None:
    """A place where two edges pass through each other, if there is one."""
    segments = _segments(tangled)
    pairs = _near_pairs(segments, tangled.frame)
    crossings = (_crossing(segments[one], segments[other]) for one, other in pairs)
    return next(filter(None, crossings), None)


def _segments(tangled: Polygon) -> list[Segment]:
    passes: defaultdict[Edge, list[Pass]] = defaultdict(list)
    for part, rings in enumerate(tangled.parts):
        for ring, vertices in enumerate(rings):
            for a, b in edges_of(vertices):
                if a < b:
                    passes[a, b].append(Pass(part, ring, way=1))
                else:
                    passes[b, a].append(Pass(part, ring, way=-1))
    return [Segment(a, b, through(a, b), found) for (a, b), found in passes.items()]


def _near_pairs(segments: Sequence[Segment], frame: Frame) -> Iterator[tuple[int, int]]:
    """The numbers of every two segments that may meet, a few at a time: there may be billions."""
    ends = frame.local(chain.from_iterable((each.start, each.end) for each in segments))
    lines = np.asarray(shapely.linestrings(ends.reshape(-1, 2, 2)))
    tree = shapely.STRtree(lines)
    step = _PAIRS_AT_ONCE // len(lines) + 1
    for first in range(0, len(lines), step):
        asked, others = tree.query(lines[first : first + step], "dwithin", _NEAR)
        pairs = zip((first + asked).tolist(), others.tolist(), strict=True)
        yield from ((one, other) for one, other in pairs if one < other)


def _crossing(one: Segment, other: Segment) -> Point | None:
    if _straddles(one, other.line) and _straddles(other, one.line):
        return meeting(one.line, other.line)
    return None


def _straddles(segment: Segment, line: Line) -> bool:
    return line.side(segment.start) * line.side(segment.end) < 0


def _ends_within(segment: Segment, other: Segment) -> list[Point]:
    """The ends of the other that lie on the segment, short of its own ends."""
    in_line = (end for end in (other.start, other.end) if segment.line.side(end) == 0)
    return [end for end in in_line if segment.start < end < segment.end]


def _cut_at(stops: Sequence[Sequence[Point]], segments: Sequence[Segment], frame: Frame) -> Network:
    found = list(set(chain.from_iterable(stops)))
    rough_x, _ = frame.local(found).T  # it settles nearly every comparison, and quickly
    points = [point for _, point in sorted(zip(rough_x.tolist(), found, strict=True))]
    number_of = {point: number for number, point in enumerate(points)}
    pieces = defaultdict(list)
    for segment, on_it in zip(segments, stops, strict=True):
        for start, end in pairwise(sorted({number_of[point] for point in on_it})):
            pieces[Piece(start, end)].append(segment)
    return Network(points, dict(pieces))
