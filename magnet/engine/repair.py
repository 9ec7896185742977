"""A tangled outline as sound rings, in three steps.

1. The edges are cut into pieces wherever they meet. Floats find the pairs that may meet, and
   whole numbers decide.
2. A sweep from left to right tells what lies on each side of every piece.
3. The pieces with the inside on just one hand are joined up.

Nothing is rounded. Even so, verdicts are taken from the edges as listed, not from these rings.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np
import shapely
import toolz
from returns.result import Failure, Result, Success

from escuadra_io.progress import Report, followed, share_of
from escuadra_io.words import N_
from magnet.engine.frame import Floats, Frame
from magnet.engine.numbers import Edge, Point, StraightLine, meeting, through
from magnet.engine.polygon import Part, PolygonError, edges_of

# How many times each (part, ring) goes round a place, anticlockwise. Zeros are left out.
Windings = Mapping[tuple[int, int], int]
Step = tuple[int, int]  # from one point to the next, by their numbers, with the inside on the left
Loop = list[int]
Pairs = list[tuple[int, int]]  # of segments, by their numbers

_MOST_VERTICES = 100_000
_MOST_CROSSINGS = 50_000
_NEAR = 1e-13  # in the frame, where rounding moves an edge far less than this
_PAIRS_AT_ONCE = 1_000_000


class Tangle(NamedTuple):
    """Parts as they were listed, and the two ends of each of their edges in the frame."""

    parts: Sequence[Part]
    steps: Floats
    frame: Frame


class Untangled(NamedTuple):
    """Parts that neither cross nor overlap, with a vertex at each crossing on their border."""

    parts: tuple[Part, ...]
    only_touched: bool  # the outline was sound as it stood


def untangled(tangle: Tangle, report: Report) -> Result[Untangled, PolygonError]:
    """The same area in sound rings. What is past a limit is refused before the work starts.

    >>> from magnet import polygon
    >>> polygon([(0, 0), (2, 2), (2, 0), (0, 2)], repair=True).unwrap().parts
    ((((0, 0), (1, 1), (0, 2)),), (((1, 1), (2, 0), (2, 2)),))
    """
    if len(tangle.steps) > _MOST_VERTICES:
        message = N_(
            "is over the limit of {most:,} vertices for an outline that crosses or touches itself; "
            "simplify it"
        )
        return Failure(PolygonError.of("many_vertices", message, most=_MOST_VERTICES))
    # Floats alone refuse a scribble, in a small part of the time that its segments would take.
    rough = _limited_pairs(tangle.steps[_without_repeats(tangle.steps)])
    if isinstance(rough, Failure):
        return rough
    segments = _segments(tangle.parts)
    ends = tangle.frame.local(chain.from_iterable((each.start, each.end) for each in segments))

    def redrawn(pairs: Pairs) -> Untangled:
        stops = _stops(segments, followed(pairs, share_of(report, 0, 40)))
        network = _cut_at(stops, segments, tangle.frame)
        sides = _sweep(network, share_of(report, 40, 100))
        return Untangled(_joined(network, sides), _only_touches(sides.values()))

    return _limited_pairs(ends.reshape(-1, 2, 2)).map(redrawn)


def first_crossing(tangle: Tangle) -> Point | None:
    """A place where two edges pass through each other, if there is one."""
    edges = [edge for part in tangle.parts for ring in part for edge in edges_of(ring)]
    kept = _without_repeats(tangle.steps)

    @lru_cache(maxsize=8)  # an edge is paired with its neighbours in turn
    def segment(number: int) -> Segment:
        start, end = sorted(edges[kept[number]])
        return Segment(start, end, through(start, end), passes=[])

    pairs = _near_pairs(tangle.steps[kept])
    return next(
        filter(None, (_crossing(segment(one), segment(other)) for one, other in pairs)), None
    )


# 1. Cutting


class Pass(NamedTuple):
    """A ring goes along an edge: rightwards if `way` is 1, and leftwards if it is -1."""

    part: int
    ring: int  # within its part, where 0 is the outer one
    way: int


class Segment(NamedTuple):
    """An edge, from its lesser end to its greater, however many times rings go along it."""

    start: Point
    end: Point
    line: StraightLine
    passes: list[Pass]


class Piece(NamedTuple):
    """A stretch of an edge that nothing crosses. Its ends are numbers of points, start < end."""

    start: int
    end: int


class Network(NamedTuple):
    """Vertices and crossings from left to right, and the segments that each piece is part of."""

    points: list[Point]
    pieces: dict[Piece, list[Segment]]


def _stops(segments: Sequence[Segment], pairs: Iterable[tuple[int, int]]) -> list[list[Point]]:
    """The ends of each segment, and the points at which others meet it."""
    stops = [[segment.start, segment.end] for segment in segments]
    for one, other in pairs:
        crossing = _crossing(segments[one], segments[other])
        stops[one] += [crossing] if crossing else _ends_within(segments[one], segments[other])
        stops[other] += [crossing] if crossing else _ends_within(segments[other], segments[one])
    return stops


def _segments(parts: Sequence[Part]) -> list[Segment]:
    passes: defaultdict[Edge, list[Pass]] = defaultdict(list)
    for part, rings in enumerate(parts):
        for ring, vertices in enumerate(rings):
            for a, b in edges_of(vertices):
                if a < b:
                    passes[a, b].append(Pass(part, ring, way=1))
                else:
                    passes[b, a].append(Pass(part, ring, way=-1))
    return [Segment(a, b, through(a, b), found) for (a, b), found in passes.items()]


def _without_repeats(steps: Floats) -> list[int]:
    """The place of each step that no earlier one repeats, in either direction."""
    ends = np.sort(steps @ np.array([1, 1j]))
    _, firsts = np.unique(ends, axis=0, return_index=True)
    return sorted(firsts.tolist())


def _limited_pairs(steps: Floats) -> Result[Pairs, PolygonError]:
    most = len(steps) + _MOST_CROSSINGS  # every edge meets the next, which is no crossing
    pairs = list(islice(_near_pairs(steps), most + 1))
    if len(pairs) <= most:
        return Success(pairs)
    message = N_(
        "is over the limit of {most:,} crossings of edges; check the order of the vertices"
    )
    return Failure(PolygonError.of("many_crossings", message, most=_MOST_CROSSINGS))


def _near_pairs(steps: Floats) -> Iterator[tuple[int, int]]:
    """The numbers of every two steps that may meet, a few at a time: there may be billions."""
    lines = np.asarray(shapely.linestrings(steps))
    tree = shapely.STRtree(lines)
    most = _PAIRS_AT_ONCE // len(lines) + 1
    first = 0
    while first < len(lines):
        stop = first + min(first + 1, most)  # in a scribble, the first step or two are enough
        asked, others = tree.query(lines[first:stop], "dwithin", _NEAR)
        pairs = zip((first + asked).tolist(), others.tolist(), strict=True)
        yield from ((one, other) for one, other in pairs if one < other)
        first = stop


def _crossing(one: Segment, other: Segment) -> Point | None:
    if _straddles(one, other.line) and _straddles(other, one.line):
        return meeting(one.line, other.line)
    return None


def _straddles(segment: Segment, line: StraightLine) -> bool:
    return line.side(segment.start) * line.side(segment.end) < 0


def _ends_within(segment: Segment, other: Segment) -> list[Point]:
    """The ends of the other that lie on the segment, short of its own ends."""
    on_its_line = (end for end in (other.start, other.end) if segment.line.side(end) == 0)
    return [end for end in on_its_line if segment.start < end < segment.end]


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


# 2. Sweeping


class Sides(NamedTuple):
    """The windings on each side of a piece, and the next piece down from where it starts."""

    below: Windings
    above: Windings
    under: Piece | None


def _sweep(network: Network, report: Report) -> dict[Piece, Sides]:
    """The sides of each piece. They come from left to right, and from one point, upwards."""
    lines = {piece: segments[0].line for piece, segments in network.pieces.items()}
    starting = toolz.groupby(lambda piece: piece.start, network.pieces)
    ending = Counter(piece.end for piece in network.pieces)
    sides: dict[Piece, Sides] = {}
    crossed: list[Piece] = []  # by an upright line through the point, from the lowest up
    for number, point in enumerate(followed(network.points, report)):
        level = _count_below(point, crossed, lines)
        fan = sorted(starting.get(number, ()), key=lambda piece: lines[piece].slope)
        crossed[level : level + ending[number]] = fan
        under = crossed[level - 1] if level else None
        for piece in fan:
            below = sides[under].above if under else {}
            sides[piece] = Sides(below, _across(network.pieces[piece], below), under)
            under = piece
    return sides


def _count_below(
    point: Point, crossed: Sequence[Piece], lines: Mapping[Piece, StraightLine]
) -> int:
    return bisect_left(crossed, True, key=lambda piece: lines[piece].side(point) <= 0)


def _across(segments: Iterable[Segment], below: Windings) -> Windings:
    above = dict(below)
    for segment in segments:
        for part, ring, way in segment.passes:
            above[part, ring] = above.get((part, ring), 0) + way
    return {ring: turns for ring, turns in above.items() if turns}


def _is_inside(windings: Windings) -> bool:
    """The even-odd rule: the rings of some part go round the place an odd number of times.

    >>> _is_inside({(0, 0): -1}), _is_inside({(0, 0): 2}), _is_inside({(0, 0): 1, (1, 0): 1})
    (True, False, True)
    """
    odd_parts: set[int] = set()
    for (part, _), turns in windings.items():
        if turns % 2 == 1:
            odd_parts ^= {part}
    return bool(odd_parts)


def _only_touches(sides: Iterable[Sides]) -> bool:
    """Whether nothing crosses or overlaps, and every edge has some area beside it."""
    turns_of: dict[tuple[int, int], int] = {}
    for below, above, _ in sides:
        if not (_is_inside(below) or _is_inside(above)) or not _is_covered_once_at_most(above):
            return False
        for ring, turns in above.items():
            if abs(turns) > 1 or turns != turns_of.setdefault(ring, turns):
                return False
    return True


def _is_covered_once_at_most(windings: Windings) -> bool:
    """An outer ring covers a place, and a hole of the same part takes that cover away."""
    covers: Counter[int] = Counter()
    for part, ring in windings:
        covers[part] += 1 if ring == 0 else -1
    return covers.total() <= 1 and min(covers.values(), default=0) >= 0


# 3. Joining


def _joined(network: Network, sides: Mapping[Piece, Sides]) -> tuple[Part, ...]:
    border = _border(sides)
    walks = _walks(_next_steps(border, network))
    loops = [loop for walk in walks for loop in _loops(walk)]
    return tuple(
        tuple(tuple(network.points[number] for number in loop) for loop in part)
        for part in _into_parts(loops, border, sides)
    )


def _border(sides: Mapping[Piece, Sides]) -> dict[Piece, Step]:
    border = {}
    for piece, (below, above, _) in sides.items():
        inside_is_above = _is_inside(above)
        if inside_is_above != _is_inside(below):
            start, end = piece
            border[piece] = (start, end) if inside_is_above else (end, start)
    return border


def _next_steps(border: Mapping[Piece, Step], network: Network) -> dict[Step, Step]:
    """Where there is a choice, the sharpest turn to the left stays beside the same area."""
    spokes = defaultdict(list)
    for piece in border:
        slope = network.pieces[piece][0].line.slope
        spokes[piece.start].append((False, slope, piece.end))
        spokes[piece.end].append((True, slope, piece.start))  # those that point left come later
    turns = {}
    for hub, found in spokes.items():
        anticlockwise = [neighbour for *_, neighbour in sorted(found)]
        for going_to, coming_from in pairwise([*anticlockwise, anticlockwise[0]]):
            turns[coming_from, hub] = (hub, going_to)
    return {step: turns[step] for step in border.values()}


def _walks(next_steps: Mapping[Step, Step]) -> Iterator[list[int]]:
    """Each walk ends at the point where it began."""
    ahead = dict(next_steps)
    for first in next_steps:
        if first not in ahead:
            continue
        walk = list(first)
        step = ahead.pop(first)
        while step != first:
            _, reached = step
            walk.append(reached)
            step = ahead.pop(step)
        yield walk


def _loops(walk: Iterable[int]) -> Iterator[Loop]:
    """A walk that touches itself, as round a hole that reaches the shore, in simple loops.

    >>> list(_loops([0, 1, 2, 3, 1, 4, 0]))
    [[1, 2, 3], [0, 1, 4]]
    """
    path: list[int] = []
    place_of: dict[int, int] = {}
    for number in walk:
        if number in place_of:
            loop = path[place_of[number] :]
            del path[place_of[number] :]
            for closed in loop:
                del place_of[closed]
            yield loop
        place_of[number] = len(path)
        path.append(number)


def _into_parts(
    loops: Sequence[Loop], border: Mapping[Piece, Step], sides: Mapping[Piece, Sides]
) -> list[list[Loop]]:
    """The sweep meets a loop from below. With area below it, it is a hole in that area's part."""
    loop_of = {step: k for k, loop in enumerate(loops) for step in pairwise([*loop, loop[0]])}
    parts: list[list[Loop]] = []
    part_of: dict[int, list[Loop]] = {}  # by the number of the loop
    part_above: dict[Piece | None, list[Loop] | None] = {None: None}
    for piece, (_, _, under) in sides.items():
        part_below = part_above[under]
        if piece not in border:
            part_above[piece] = part_below
            continue
        k = loop_of[border[piece]]
        if k not in part_of:
            part_of[k] = part_below or []
            part_of[k].append(loops[k])
            if not part_below:
                parts.append(part_of[k])
        part_above[piece] = None if part_below else part_of[k]
    return parts
