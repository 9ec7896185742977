"""The exact count of the layouts that fit some shots, in all and for each placement.

A placement is the number `(2 * length + way) * LANES + first lane`, way 1 being down. A shot is
the number `4 * lane + outcome`. The loops and arrays of the solver stay in compiled modules.
"""

import numpy as np
from numpy.typing import NDArray

from naval.board import LENGTHS, SIZE, Cell, placements
from naval.solver.kernel.lanes import HALF, LANES, ROW, compiled, inlined, internal, variable
from naval.solver.kernel.sums import Weights, count_rest

Ints = NDArray[np.int64]
MISS, HIT, SUNK = range(3)
SLOTS = 2 * (max(LENGTHS) + 1) * LANES
SHIPS = len(LENGTHS)
TWIN = 3  # the length with two ships, which count as different ships
WHOLE_FLEET = sum(1 << 2 * length for length in LENGTHS)
BY_LENGTH = sum(LENGTHS)  # lists of options: one for each hit, then one for each length


def lane_of(cell: Cell) -> int:
    return (cell.row - 1) * ROW + cell.column - 1


def _tables() -> tuple[Ints, Ints]:
    numbers, cells = [], np.zeros((SLOTS, 2), np.int64)
    for length in dict.fromkeys(LENGTHS):
        for ship in placements(length):
            numbers.append((2 * length + (ship[0].row != ship[1].row)) * LANES + lane_of(ship[0]))
            cells[numbers[-1]] = divmod(sum(1 << lane_of(cell) for cell in ship), 1 << HALF)[::-1]
    return np.array(numbers), cells


PLACEMENTS, CELLS_OF = _tables()
SEA = sum((2**SIZE - 1) << (row * ROW) for row in range(HALF // ROW))


@inlined
def length_of(placement: int) -> int:
    return placement // (2 * LANES)


@inlined
def lane_at(placement: int, k: int) -> int:
    """The lane of a placement's k-th cell."""
    return placement % LANES + k * (ROW if placement & LANES else 1)


@inlined
def alone(lane: int) -> tuple[int, int]:
    return (1 << lane, 0) if lane < HALF else (0, 1 << (lane - HALF))


@inlined
def touches(placement: int, low: int, high: int) -> bool:
    return bool((CELLS_OF[placement, 0] & low) | (CELLS_OF[placement, 1] & high))


@inlined
def cells_with(shots: Ints, outcome: int) -> tuple[int, int]:
    low = high = variable(0)
    for shot in shots:
        if shot % 4 == outcome:
            bit = alone(shot // 4)
            low, high = low | bit[0], high | bit[1]
    return low, high


@inlined
def _sank_as_heard(placement: int, shots: Ints) -> bool:
    """Whether a fully hit placement got an H at its last hit, and at no other."""
    sinkings = last = 0
    for shot in shots:
        if touches(placement, *alone(shot // 4)):
            last = shot % 4 == SUNK
            sinkings += last
    return sinkings == last == 1


@internal
def _list_options(shots: Ints, hits: Ints, options: NDArray[np.int16], sizes: Ints) -> None:
    """Sorts the placements that fit the shots, each on its own, by the hits that they cover."""
    missed, sunk = cells_with(shots, variable(MISS)), cells_with(shots, variable(SUNK))
    wounds = cells_with(shots, variable(HIT))
    low, high = wounds[0] | sunk[0], wounds[1] | sunk[1]
    for placement in PLACEMENTS:
        if not touches(placement, low, high):
            group = BY_LENGTH + length_of(placement)
            options[group, sizes[group]] = placement
            sizes[group] += not touches(placement, *missed)
        elif (
            not touches(placement, missed[0] | sunk[0], missed[1] | sunk[1])
            if touches(placement, ~low, ~high)
            else _sank_as_heard(placement, shots)
        ):
            for group in range(len(hits)):
                options[group, sizes[group]] = placement
                sizes[group] += touches(placement, hits[group, 0], hits[group, 1])


@inlined
def _next_length(lengths: int) -> tuple[int, int]:
    """The longest of some ships, and the others. Each length has two bits that count its ships."""
    length = max(LENGTHS)
    while length and not lengths >> 2 * length:
        length -= 1
    return length, lengths - (1 << 2 * length) if length else 0


@compiled
def count(shots: Ints, weights: Weights, layouts: Ints) -> int:
    """How many layouts fit; `weights` gets how many use each placement.

    Ships are listed until every hit is explained and at most three are left to count. If
    `layouts` has rows, all five are listed and each layout is written to a row, the twins in
    either order or in one. The caller knows from an earlier count that the rows are enough.
    """
    weights[:] = 0
    hits, found = np.empty((len(shots) + 1, 2), np.int64), 0
    for outcome in SUNK, HIT:  # a sinking has the fewest explanations, so it goes first
        for shot in shots:
            hits[found, 0], hits[found, 1] = alone(shot // 4)
            found += shot % 4 == outcome
    if found > BY_LENGTH:
        return 0
    sizes = np.zeros(BY_LENGTH + max(LENGTHS) + 1, np.int64)
    options = np.empty((len(sizes), 2 * SIZE * SIZE), np.int16)
    _list_options(shots, hits[:found], options, sizes)

    # A depth-first walk with its own stack, as numba does not cache recursive functions safely.
    stack = np.zeros((3, SHIPS + 1), np.int64)
    path, groups, cursor = stack[0], stack[1], stack[2]
    low = high = SEA
    missed = cells_with(shots, variable(MISS))
    low, high, left = low & ~missed[0], high & ~missed[1], WHOLE_FLEET
    depth = answer = written = 0
    while True:
        group, at = groups[depth], cursor[depth]
        if not at:
            group = 0 if not depth else min(groups[depth - 1], found)
            while group < found and not (low & hits[group, 0]) | (high & hits[group, 1]):
                group += 1
            if group == found:
                a, others = _next_length(left)
                group = BY_LENGTH + a
                if SHIPS - depth <= (0 if len(layouts) else 3):
                    b, others = _next_length(others)
                    times = 1 if (left >> 2 * TWIN) & 3 == 2 else 2
                    ways = count_rest(low, high, a, b, _next_length(others)[0], times, weights)
                    for k in range(depth):
                        weights[path[k]] += ways
                        if len(layouts):
                            layouts[written, k] = path[k]
                    answer, written, at = answer + ways, written + 1, sizes[group]
            groups[depth] = group
        while at < sizes[group]:
            ship = variable(options[group, at])
            at += 1
            if (left >> 2 * length_of(ship)) & 3 and not touches(ship, ~low, ~high):
                path[depth], cursor[depth], cursor[depth + 1] = ship, at, 0
                depth, left = depth + 1, left - (1 << 2 * length_of(ship))
                break
        else:
            if not depth:
                return answer
            depth -= 1
            ship = path[depth]
            left += 1 << 2 * length_of(ship)
        low, high = low ^ CELLS_OF[ship, 0], high ^ CELLS_OF[ship, 1]


@compiled
def per_cell(weights: Weights) -> Ints:
    """For each lane, the layouts with a ship on it."""
    counts = np.zeros(LANES, np.int64)
    for placement in PLACEMENTS:
        if weights[placement]:
            for k in range(length_of(placement)):
                counts[lane_at(placement, k)] += weights[placement]
    return counts
