"""What `master` knows of a position, as numbers: some about the whole board, some for each shot.

Only IEEE addition, multiplication, division and square roots are used, in a fixed order, so the
numbers are the same on every machine. A change here calls for new weights: see tests/training.
"""

from math import frexp, sqrt

import numpy as np

from naval.board import SIZE
from naval.players.master.cover import ALWAYS, NEVER, SOMETIMES, STEPS, minimum_cover
from naval.players.master.plan import Floats, play_out
from naval.solver.kernel.counting import (
    HIT,
    PLACEMENTS,
    SUNK,
    Ints,
    alone,
    cells_with,
    lane_at,
    length_of,
    touches,
)
from naval.solver.kernel.lanes import HALF, LANES, ROW, compiled, inlined, internal, ones, variable
from naval.solver.kernel.sums import Weights, starts_on, sum_of

# Maps with a number for each cell not yet fired at. Maps 2 to 5 hold the chance of an unhit ship
# of that length; WOUNDED is that of a ship already hit, and REST weighs it by its cells left.
CHANCE, WOUNDED, OPEN, PLANNED, SINKS, REST = 0, 1, 6, 7, 8, 9
IN_COVER, IN_EVERY_COVER, SOON, PAIRS, RARE = range(10, 15)
MAPS = 15
_AROUND = (WOUNDED, 2, 3, OPEN, PLANNED, RARE)  # these maps are also summed on rings of cells
_RINGS = ((1, 0), (1, 1), (2, 0), (2, 1), (3, 0))
BOARD_FEATURES = 4 * MAPS + 24
SHOT_FEATURES = MAPS + len(_AROUND) * len(_RINGS) + 4
MOST_SHOTS = 24
_WORTH_A_LOOK = 0.35  # of the likeliest cell's chance


def _diagonals(slope: int, offset: int) -> tuple[int, int]:
    cells = ((row, column) for row in range(SIZE) for column in range(SIZE))
    lanes = (row * ROW + column for row, column in cells if (row + slope * column) % 3 == offset)
    return divmod(sum(1 << lane for lane in lanes), 1 << HALF)[::-1]


_THIRDS = np.array([(0, 0), *(_diagonals(slope, k) for slope in (1, -1) for k in range(3))])


@inlined
def _among(lane: int, low: int, high: int) -> bool:
    bit = alone(lane)
    return bool((bit[0] & low) | (bit[1] & high))


@internal
def _odds(shots: Ints, weights: Weights, layouts: int, maps: Floats, ships: Floats) -> None:
    """The maps of chances and, by length, the expected unhit ships and the wounded ones."""
    wounds, sunk = cells_with(shots, variable(HIT)), cells_with(shots, variable(SUNK))
    low, high = wounds[0] | sunk[0], wounds[1] | sunk[1]
    for placement in PLACEMENTS:
        if not weights[placement] or not touches(placement, ~low, ~high):
            continue
        chance, length, rest = weights[placement] / layouts, length_of(placement), 0
        wounded = touches(placement, low, high)
        ships[int(wounded), length] += chance
        for k in range(length * wounded):
            rest += not _among(lane_at(placement, k), low, high)
        for k in range(length):
            lane = lane_at(placement, k)
            if not wounded:
                maps[length, lane] += chance
            elif not _among(lane, low, high):
                maps[WOUNDED, lane] += chance
                maps[REST, lane] += chance * rest
                maps[SINKS, lane] += chance * (rest == 1)
    for lane in range(LANES):
        unhit = maps[2, lane] + maps[3, lane] + maps[4, lane] + maps[5, lane]
        maps[CHANCE, lane], maps[OPEN, lane] = maps[WOUNDED, lane] + unhit, unhit > 0


@internal
def _lattices(maps: Floats, smallest: float, sets: Ints, work: Ints) -> tuple[int, int]:
    """The maps of the cover, and the lattices to plan on. Returns their number and its size."""
    free, role, lean = work[0], work[1], 0
    for lane in range(LANES):
        free[lane] = maps[OPEN, lane] > 0
    size = minimum_cover(free, role, work[2:])
    for lane in range(LANES):
        lean += (role[lane] == ALWAYS) * (2 * (lane % 2) - 1)
        for step in STEPS:
            maps[PAIRS, lane] += free[lane] and free[lane + step]
    for lane in range(LANES):
        maps[IN_COVER, lane] = smallest * (role[lane] != NEVER)
        maps[IN_EVERY_COVER, lane] = smallest * (role[lane] == ALWAYS)
        maps[RARE, lane] = maps[2, lane] / max(maps[PAIRS, lane] * maps[PAIRS, lane], 1.0)
        member = (
            free[lane] > 0,
            role[lane] == ALWAYS or (role[lane] == SOMETIMES and lane % 2 == 0),
            role[lane] == ALWAYS or (role[lane] == SOMETIMES and lane % 2 == 1),
            lane % 2 == (lean > 0),
        )
        bit = alone(variable(lane))
        for k in range(len(member)):
            sets[k, 0] |= bit[0] * (member[k] and free[lane])
            sets[k, 1] |= bit[1] * (member[k] and free[lane])
    if smallest > 0.3:
        return 3, size
    for k in range(len(_THIRDS)):  # with the smallest ship found, every third diagonal is enough
        sets[k + 1, 0], sets[k + 1, 1] = _THIRDS[k, 0], _THIRDS[k, 1]
    return len(_THIRDS), size


@internal
def _pool(maps: Floats, board: Floats) -> None:
    for k in range(MAPS):
        total = squares = top = wounded = 0.0
        for lane in range(SIZE * ROW):
            value = maps[k, lane]
            total, squares, top = total + value, squares + value * value, max(top, value)
            wounded += value * maps[WOUNDED, lane]
        board[4 * k], board[4 * k + 1], board[4 * k + 2] = total, sqrt(squares), top
        board[4 * k + 3] = wounded


@internal
def _around(maps: Floats, lane: int, features: Floats) -> None:
    for ring, (far, near) in enumerate(_RINGS):
        for turn in range(8 if 0 < near < far else 4):
            down, right = (far, near) if turn < 4 else (near, far)
            for _ in range(turn % 4):
                down, right = right, -down
            row, column = lane // ROW + down, lane % ROW + right
            if 0 <= row < SIZE and 0 <= column < SIZE:
                for k, source in enumerate(_AROUND):
                    features[ring * len(_AROUND) + k] += maps[source, row * ROW + column]


@compiled
def survey(
    shots: Ints, weights: Weights, layouts: int, board: Floats, lanes: Ints, features: Floats
) -> int:
    """Fills `board`, and a row of `lanes` and `features` for each shot worth a look; how many.

    The three arrive as zeros, and there are no more shots than `lanes` has room for.
    """
    maps, ships = np.zeros((MAPS, LANES)), np.zeros((3, 6))
    sets, work = np.zeros((len(_THIRDS) + 1, 2), np.int64), np.zeros((5, LANES), np.int64)
    _odds(shots, weights, layouts, maps, ships)
    unhit, room, when = ships[0], ships[2], work[0]
    lattices, cover = _lattices(maps, unhit[2], sets, work)
    for length in range(2, 6):
        room[length] = max(sum_of(starts_on(ones(sets[0, 0], sets[0, 1]), length)), 1)
    best = second = variable(1)
    cost = second_cost = 100.0
    for lattice in range(1, lattices + 1):
        tried = play_out(sets, lattice, variable(-1), unhit, room, when)
        if tried < cost:
            best, cost, second, second_cost = lattice, tried, best, cost
        elif tried < second_cost:
            second, second_cost = lattice, tried
    when[:] = 0
    play_out(sets, best, variable(-1), unhit, room, when)
    for lane in range(LANES):
        maps[PLANNED, lane], maps[SOON, lane] = (
            when[lane] > 0,
            (when[lane] > 0) / max(when[lane], 1),
        )

    _pool(maps, board)
    more, (fraction, power) = board[4 * MAPS :], frexp(float(layouts))
    more[0], more[1], more[2] = cost, min(second_cost - cost, 2.0), cover * unhit[2]
    more[3] = power + 2 * fraction  # about the logarithm, without a library's rounding
    for length in range(2, 6):
        more[2 + length], more[6 + length] = unhit[length], ships[1, length]
        more[10 + length] = unhit[length] * room[length]
        more[14 + length] = unhit[length] * sqrt(room[length])

    top, chances, found = board[4 * CHANCE + 2], maps[CHANCE], 0
    least = top - 1e-12 if top > 1 - 1e-12 else top * _WORTH_A_LOOK  # a sure hit costs nothing
    work[1] = 0
    for rank in range(max(len(lanes), 5)):
        lane, chance = 0, 0.0
        for other in range(SIZE * ROW):
            if chances[other] > chance and not work[1, other]:
                lane, chance = other, chances[other]
        work[1, lane] = 1
        if 0 < rank < 5:
            more[19 + rank] = chance
        if rank < len(lanes) and chance >= least and chance > 0:
            row, lanes[found], found = features[found], lane, found + 1
            for k in range(MAPS):
                row[k] = maps[k, lane]
            one = play_out(sets, best, variable(lane), unhit, room, when) - cost
            other_way = play_out(sets, second, variable(lane), unhit, room, when) - cost
            row[MAPS], row[MAPS + 1], row[MAPS + 2] = one, min(one, other_way), chance / top
            row[MAPS + 3] = _among(variable(lane), sets[best, 0], sets[best, 1])
            _around(maps, variable(lane), row[MAPS + 4 :])
    return found
