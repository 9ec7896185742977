"""From the maps to the features that the network reads. Their arrays arrive as zeros."""

from math import frexp, sqrt

from naval.board import SIZE
from naval.players.master import features as named
from naval.players.master.features import CHANCE, MAPS, RING_MAPS, RINGS, WOUNDED
from naval.solver.kernel.compiling import Floats, Ints, compiled, inlined, variable
from naval.solver.kernel.lanes import ROW
from naval.solver.kernel.numbering import LONGEST, SHORTEST, alone, cells_in, meet

_LARGEST_LEAD = 2.0
_BEST, _SECOND = range(2)


@compiled
def describe_board(
    board: Floats,
    maps: Floats,
    ranked: Ints,
    layouts: int,
    unhit: Floats,
    wounded: Floats,
    room: Floats,
    cost: float,
    lead: float,
    cover: int,
) -> None:
    """Fills `board`. `ranked` is every lane, the likeliest first."""
    for source in range(MAPS):
        _summarise(board, maps, source)
    board[named.PLAN_COST] = cost
    board[named.PLAN_LEAD] = min(lead, _LARGEST_LEAD)
    board[named.COVER_COST] = cover * unhit[SHORTEST]
    fraction, power = frexp(float(layouts))
    board[named.LOG_LAYOUTS] = power + 2 * fraction  # nearly, and without a library's rounding
    for length in range(SHORTEST, LONGEST + 1):
        k = length - SHORTEST
        board[named.UNHIT_SHIPS + k] = unhit[length]
        board[named.WOUNDED_SHIPS + k] = wounded[length]
        board[named.UNHIT_BY_ROOM + k] = unhit[length] * room[length]
        board[named.UNHIT_BY_ROOT_OF_ROOM + k] = unhit[length] * sqrt(room[length])
    for k in range(named.RUNNERS_UP):
        board[named.NEXT_CHANCES + k] = maps[CHANCE, ranked[k + 1]]


@compiled
def describe_shots(
    features: Floats, maps: Floats, lanes: Ints, detours: Floats, lattices: Ints
) -> None:
    """Fills a row of `features` for each of the lanes, of which the first is the likeliest."""
    for k in range(len(lanes)):
        lane = lanes[k]
        row = features[k]
        for source in range(MAPS):
            row[source] = maps[source, lane]
        row[named.DETOUR] = detours[_BEST, k]
        row[named.LEAST_DETOUR] = min(detours[_BEST, k], detours[_SECOND, k])
        row[named.SHARE_OF_TOP] = maps[CHANCE, lane] / maps[CHANCE, lanes[0]]
        row[named.ON_LATTICE] = meet(alone(lane), cells_in(lattices, variable(_BEST)))
        _sum_rings(row, maps, lane)


@inlined
def _summarise(board: Floats, maps: Floats, source: int) -> None:
    total = squares = top = on_wounded = 0.0
    for lane in range(SIZE * ROW):
        value = maps[source, lane]
        total += value
        squares += value * value
        top = max(top, value)
        on_wounded += value * maps[WOUNDED, lane]
    first = source * named.SUMMARIES
    board[first + named.TOTAL] = total
    board[first + named.NORM] = sqrt(squares)
    board[first + named.TOP] = top
    board[first + named.ON_WOUNDED] = on_wounded


@inlined
def _sum_rings(features: Floats, maps: Floats, lane: int) -> None:
    for ring, down, right in _RING_STEPS:
        row = lane // ROW + down
        column = lane % ROW + right
        if 0 <= row < SIZE and 0 <= column < SIZE:
            first = named.AROUND + ring * len(RING_MAPS)
            for k in range(len(RING_MAPS)):
                features[first + k] += maps[RING_MAPS[k], row * ROW + column]


def _ring(far: int, near: int) -> list[tuple[int, int]]:
    """The steps down and right to each cell of a ring: quarter turns, then their mirror images."""
    turns = [(far, near), (near, -far), (-far, -near), (-near, far)]
    mirrored = [(near, far), (far, -near), (-near, -far), (-far, near)]
    return turns + mirrored if 0 < near < far else turns


_RING_STEPS = tuple((ring, *step) for ring, reach in enumerate(RINGS) for step in _ring(*reach))
