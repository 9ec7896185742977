"""The exact count of the layouts that fit some shots, in all and for each placement.

`naval.solver.reference` finds the same numbers in plain Python: read that first.
"""

import numpy as np

from naval.board import LENGTHS
from naval.solver.kernel.compiling import Ints, compiled, inlined, variable
from naval.solver.kernel.lanes import LANES
from naval.solver.kernel.needs import (
    FOR_LENGTH,
    MOST_HITS,
    MOST_OPTIONS,
    NEEDS,
    Options,
    list_hits,
    list_options,
)
from naval.solver.kernel.numbering import (
    CELLS_OF,
    LONGEST,
    MISS,
    PLACEMENTS,
    SEA,
    Cells,
    alone,
    cells_in,
    cells_with,
    inside,
    lane_at,
    length_of,
    meet,
    union,
    without,
)
from naval.solver.kernel.sums import Biases, Weights, count_rest, nth_longest

SHIPS = len(LENGTHS)
NO_SHIP = -1


@compiled
def count(shots: Ints, biases: Biases, weights: Weights, enough: int, rows: Ints) -> int:
    """How many layouts fit. `weights` arrives as zeros, and gets how many use each placement.

    With `biases`, a layout counts as many times as the product of those of its placements.

    Ships are placed one by one until every hit has one and `enough` are placed. The rest, at most
    three, are counted without placing them. If there are `rows`, nothing is counted: each way to
    place those ships is written to a row until none is free, and the rows used are returned.
    """
    hits = np.zeros(len(shots), np.int64)
    hits = hits[: list_hits(shots, hits)]
    if len(hits) > MOST_HITS:
        return 0
    options = np.empty((NEEDS, MOST_OPTIONS), np.int16)
    sizes = np.zeros(NEEDS, np.int64)
    list_options(shots, hits, options, sizes)

    free = without(SEA, cells_with(shots, variable(MISS)))
    left = np.zeros(LONGEST + 1, np.int64)  # the ships still to place, by length
    for length in LENGTHS:
        left[length] += 1
    total = 0

    # A depth-first walk with its own stack, as numba does not cache recursive functions safely.
    placed = np.zeros(SHIPS, np.int64)
    needs = np.zeros(SHIPS + 1, np.int64)  # at each depth, the need to meet
    tried = np.zeros(SHIPS + 1, np.int64)  # and how many of its options were tried
    depth = variable(0)
    while True:
        if not tried[depth]:
            needs[depth] = _first_need(hits, free, left)
        ship = NO_SHIP
        if depth < enough or needs[depth] < FOR_LENGTH:
            ship, tried[depth] = _next_option(
                options, sizes, needs[depth], tried[depth], free, left
            )
        elif len(rows):
            for k in range(SHIPS):
                rows[total, k] = placed[k] if k < depth else NO_SHIP
            total += 1
            if total == len(rows):
                return total
        else:
            times = variable(1)
            if biases is not None:
                for k in range(depth):
                    times *= biases[placed[k]]
            ways = count_rest(free, left, times, biases, weights)
            total += ways
            for k in range(depth):
                weights[placed[k]] += ways

        if ship != NO_SHIP:
            free = _place(ship, free, left)
            placed[depth] = ship
            depth += 1
            tried[depth] = 0
        elif depth:
            depth -= 1
            free = _take_back(placed[depth], free, left)
        else:
            return total


@compiled
def per_cell(weights: Weights) -> Ints:
    """For each lane, the layouts with a ship on it."""
    counts = np.zeros(LANES, np.int64)
    for placement in PLACEMENTS:
        if weights[placement]:
            for k in range(length_of(placement)):
                counts[lane_at(placement, k)] += weights[placement]
    return counts


@inlined
def _first_need(hits: Ints, free: Cells, left: Ints) -> int:
    """A ship for the first hit that has none; failing that, a place for the longest ship left."""
    for need in range(len(hits)):
        if meet(free, alone(hits[need])):
            return need
    return FOR_LENGTH + nth_longest(left, variable(1))


@inlined
def _next_option(
    options: Options, sizes: Ints, need: int, tried: int, free: Cells, left: Ints
) -> tuple[int, int]:
    """The need's next option that still fits, and how many were tried with it."""
    while tried < sizes[need]:
        ship = variable(options[need, tried])
        tried += 1
        if left[length_of(ship)] and inside(cells_in(CELLS_OF, ship), free):
            return ship, tried
    return NO_SHIP, tried


@inlined
def _place(ship: int, free: Cells, left: Ints) -> Cells:
    left[length_of(ship)] -= 1
    return without(free, cells_in(CELLS_OF, ship))


@inlined
def _take_back(ship: int, free: Cells, left: Ints) -> Cells:
    left[length_of(ship)] += 1
    return union(free, cells_in(CELLS_OF, ship))
