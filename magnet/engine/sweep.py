"""What lies on each side of every piece of a network, found by sweeping it from left to right."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from toolz import groupby

from magnet.engine.crossings import Network, Piece, Segment
from magnet.engine.lines import Line
from magnet.engine.points import Point
from magnet.engine.progress import Report, followed

# How many times each (part, ring) goes round a place, anticlockwise. Zeros are left out.
Windings = Mapping[tuple[int, int], int]


class Sides(NamedTuple):
    """The windings on each side of a piece, and the next piece down from where it starts."""

    below: Windings
    above: Windings
    under: Piece | None


def sweep(network: Network, report: Report) -> dict[Piece, Sides]:
    """The sides of each piece. They come from left to right, and from one point, upwards."""
    lines = {piece: segments[0].line for piece, segments in network.pieces.items()}
    starting = groupby(lambda piece: piece.start, network.pieces)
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


def is_inside(windings: Windings) -> bool:
    """The even-odd rule: the rings of some part go round the place an odd number of times.

    >>> is_inside({(0, 0): -1}), is_inside({(0, 0): 2}), is_inside({(0, 0): 1, (1, 0): 1})
    (True, False, True)
    """
    odd_parts: set[int] = set()
    for (part, _), turns in windings.items():
        if turns % 2 == 1:
            odd_parts ^= {part}
    return bool(odd_parts)


def only_touches(sides: Iterable[Sides]) -> bool:
    """Whether nothing crosses or overlaps, and every edge has some area beside it."""
    turns_of: dict[tuple[int, int], int] = {}
    for below, above, _ in sides:
        if not (is_inside(below) or is_inside(above)) or not _is_covered_once_at_most(above):
            return False
        for ring, turns in above.items():
            if abs(turns) > 1 or turns != turns_of.setdefault(ring, turns):
                return False
    return True


def _count_below(point: Point, crossed: Sequence[Piece], lines: Mapping[Piece, Line]) -> int:
    return bisect_left(crossed, True, key=lambda piece: lines[piece].side(point) <= 0)


def _across(segments: Iterable[Segment], below: Windings) -> Windings:
    above = dict(below)
    for segment in segments:
        for part, ring, way in segment.passes:
            above[part, ring] = above.get((part, ring), 0) + way
    return {ring: turns for ring, turns in above.items() if turns}


def _is_covered_once_at_most(windings: Windings) -> bool:
    """An outer ring covers a place, and a hole of the same part takes that cover away."""
    covers: Counter[int] = Counter()
    for part, ring in windings:
        covers[part] += 1 if ring == 0 else -1
    return covers.total() <= 1 and min(covers.values(), default=0) >= 0
