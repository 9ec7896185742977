"""A tangled outline as sound rings: the pieces with the inside on just one hand, joined up.

crossings.py cuts the edges into pieces, and sweep.py tells what is on each side of them. Nothing
is rounded. Even so, verdicts are taken from the edges as they were listed, not from these rings.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from magnet.engine.crossings import Network, Piece
from magnet.engine.outline import Part
from magnet.engine.sweep import Sides, is_inside

Step = tuple[int, int]  # from one point to the next, by their numbers, with the inside on the left
Loop = list[int]


def untangled(network: Network, sides: Mapping[Piece, Sides]) -> list[Part]:
    """Parts that neither cross nor overlap, with a vertex at each crossing on their border.

    >>> from magnet import polygon
    >>> polygon([(0, 0), (2, 2), (2, 0), (0, 2)], repair=True).unwrap().parts
    ((((0, 0), (1, 1), (0, 2)),), (((1, 1), (2, 0), (2, 2)),))
    """
    border = _border(sides)
    walks = _walks(_next_steps(border, network))
    loops = [loop for walk in walks for loop in _loops(walk)]
    return [
        tuple(tuple(network.points[number] for number in loop) for loop in part)
        for part in _into_parts(loops, border, sides)
    ]


def _border(sides: Mapping[Piece, Sides]) -> dict[Piece, Step]:
    border = {}
    for piece, (below, above, _) in sides.items():
        inside_is_above = is_inside(above)
        if inside_is_above != is_inside(below):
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
