"""The numbers that `master`'s network reads: their names, and how they are taken from the maps.

Their order is the one that the weights were learnt in. The names are plain constants, which numba
folds into the compiled code. The arrays to be filled arrive as zeros.
"""

from itertools import product
from math import log2, sqrt

from naval.board import SIZE
from naval.solver.kernel.compiling import Floats, Ints, compiled, inlined, variable
from naval.solver.kernel.lanes import ROW
from naval.solver.kernel.numbering import LONGEST, SHORTEST, alone, cells_in, meet

# A map has a number for each cell not yet fired at.
CHANCE = 0  # of any ship
WOUNDED = 1  # the chance of a ship that was already hit
UNHIT_2 = 2  # the chance of an unhit ship of length 2; such a map's number is its length
UNHIT_3 = 3
UNHIT_4 = 4
UNHIT_5 = 5
OPEN = 6  # 1 where an unhit ship may be
PLANNED = 7  # 1 where the best plan fires
SINKS = 8  # the chance that a shot here sinks a ship
REST = 9  # as WOUNDED, with each ship weighed by its cells left
IN_COVER = 10  # on the cells of some minimum cover, the chance that the smallest ship is unhit
IN_EVERY_COVER = 11  # the same, on the cells of all of them
SOON = 12  # 1 over the turn at which the best plan fires here
PAIRS = 13  # the open neighbours of an open cell
RARE = 14  # UNHIT_2 over the square of PAIRS
MAPS = 15

# The board's features begin with these four for each map, map after map.
TOTAL = 0
NORM = 1  # the root of the sum of squares
TOP = 2
ON_WOUNDED = 3  # the sum, with each cell weighed by WOUNDED
SUMMARIES = 4

PLAN_COST = MAPS * SUMMARIES  # the shots that the best plan expects to take
PLAN_LEAD = PLAN_COST + 1  # how many more the second best does
COVER_COST = PLAN_LEAD + 1  # a minimum cover's size, by the chance that it is needed
LOG_LAYOUTS = COVER_COST + 1

# Each of these four is the first of a run, with a number for each length from the shortest.
_LENGTHS = LONGEST - SHORTEST + 1
UNHIT_SHIPS = LOG_LAYOUTS + 1
WOUNDED_SHIPS = UNHIT_SHIPS + _LENGTHS
UNHIT_BY_ROOM = WOUNDED_SHIPS + _LENGTHS
UNHIT_BY_ROOT_OF_ROOM = UNHIT_BY_ROOM + _LENGTHS

NEXT_CHANCES = UNHIT_BY_ROOT_OF_ROOM + _LENGTHS  # of the cells that follow the likeliest
RUNNERS_UP = 4
BOARD_FEATURES = NEXT_CHANCES + RUNNERS_UP

# A shot's features begin with each map's number at its cell.
DETOUR = MAPS  # the shots that the best plan loses by firing here first
LEAST_DETOUR = DETOUR + 1  # the same, going on with whichever of the best two plans loses fewer
SHARE_OF_TOP = LEAST_DETOUR + 1  # the cell's chance over the likeliest cell's
ON_LATTICE = SHARE_OF_TOP + 1  # 1 on the best plan's lattice

# Then, ring after ring, these maps summed on a ring of cells round the shot. A ring is the cells
# that lie so far along one axis and so far along the other.
AROUND = ON_LATTICE + 1
RING_MAPS = (WOUNDED, UNHIT_2, UNHIT_3, OPEN, PLANNED, RARE)
RINGS = ((1, 0), (1, 1), (2, 0), (2, 1), (3, 0))
SHOT_FEATURES = AROUND + len(RINGS) * len(RING_MAPS)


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
    board[PLAN_COST] = cost
    board[PLAN_LEAD] = min(lead, _LARGEST_LEAD)
    board[COVER_COST] = cover * unhit[SHORTEST]
    board[LOG_LAYOUTS] = log2(layouts)
    for length in range(SHORTEST, LONGEST + 1):
        k = length - SHORTEST
        board[UNHIT_SHIPS + k] = unhit[length]
        board[WOUNDED_SHIPS + k] = wounded[length]
        board[UNHIT_BY_ROOM + k] = unhit[length] * room[length]
        board[UNHIT_BY_ROOT_OF_ROOM + k] = unhit[length] * sqrt(room[length])
    for k in range(RUNNERS_UP):
        board[NEXT_CHANCES + k] = maps[CHANCE, ranked[k + 1]]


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
        row[DETOUR] = detours[_BEST, k]
        row[LEAST_DETOUR] = min(detours[_BEST, k], detours[_SECOND, k])
        row[SHARE_OF_TOP] = maps[CHANCE, lane] / maps[CHANCE, lanes[0]]
        row[ON_LATTICE] = meet(alone(lane), cells_in(lattices, variable(_BEST)))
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
    first = source * SUMMARIES
    board[first + TOTAL] = total
    board[first + NORM] = sqrt(squares)
    board[first + TOP] = top
    board[first + ON_WOUNDED] = on_wounded


@inlined
def _sum_rings(features: Floats, maps: Floats, lane: int) -> None:
    for ring, down, right in _RING_STEPS:
        row = lane // ROW + down
        column = lane % ROW + right
        if 0 <= row < SIZE and 0 <= column < SIZE:
            first = AROUND + ring * len(RING_MAPS)
            for k in range(len(RING_MAPS)):
                features[first + k] += maps[RING_MAPS[k], row * ROW + column]


def _ring(far: int, near: int) -> list[tuple[int, ...]]:
    """The steps down and right to each cell of a ring."""
    steps = product(range(-far, far + 1), repeat=2)
    return [step for step in steps if sorted(map(abs, step)) == [near, far]]


_RING_STEPS = tuple((ring, *step) for ring, reach in enumerate(RINGS) for step in _ring(*reach))
