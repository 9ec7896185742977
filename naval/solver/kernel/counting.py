"""The exact count of the layouts that fit some shots, in all and for each placement.

tests/naval/solver/plain_count.py finds the same numbers in plain Python: read that first.

Every hit needs a ship on it, and every ship that is on no hit needs a place. These needs are
numbered: first the hits, and then `_FOR_LENGTH + length` for a ship of that length. The placements
that could meet a need are its options.
"""

import numpy as np
from numpy.typing import NDArray

from naval.board import LENGTHS, SIZE
from naval.solver.kernel.compiling import Ints, compiled, inlined, internal, variable
from naval.solver.kernel.lanes import LANES
from naval.solver.kernel.numbering import (
    CELLS_OF,
    HIT,
    LONGEST,
    MISS,
    PLACEMENTS,
    SEA,
    SUNK,
    Cells,
    alone,
    answer_to,
    cells_in,
    cells_with,
    inside,
    lane_at,
    lane_fired_at,
    length_of,
    meet,
    union,
    without,
)
from naval.solver.kernel.sums import Biases, Halos, Weights, count_rest, nth_longest

SHIP_COUNT = len(LENGTHS)
NO_SHIP = -1
Allowed = NDArray[np.bool_]  # for each placement

_MOST_HITS = sum(LENGTHS)
_FOR_LENGTH = _MOST_HITS
_NEEDS = _FOR_LENGTH + LONGEST + 1
_MOST_OPTIONS = 2 * SIZE * SIZE

_Options = NDArray[np.int16]  # a row of placements for each need


@compiled
def count(
    shots: Ints,
    allowed: Allowed,
    biases: Biases,
    halos: Halos,
    weights: Weights,
    enough: int,
    rows: Ints,
) -> int:
    """How many layouts fit. `weights` arrives as zeros, and gets how many use each placement.

    With `biases`, a layout counts as many times as the product of those of its placements.
    With `halos`, ships lie apart. Only the `allowed` placements may lie on a hit.

    Ships are placed one by one until every hit has one and `enough` are placed. The rest, at most
    three, are counted without placing them. If there are `rows`, nothing is counted: each way to
    place those ships is written to a row until none is free, and the rows used are returned.
    """
    hits = np.zeros(len(shots), np.int64)
    hits = hits[: _list_hits(shots, hits)]
    if len(hits) > _MOST_HITS:
        return 0
    options = np.empty((_NEEDS, _MOST_OPTIONS), np.int16)
    sizes = np.zeros(_NEEDS, np.int64)
    _list_options(shots, allowed, hits, options, sizes)

    free = without(SEA, cells_with(shots, variable(MISS)))
    left = np.zeros(LONGEST + 1, np.int64)  # the ships still to place, by length
    for length in LENGTHS:
        left[length] += 1
    total = 0

    # A depth-first walk with its own stack, as numba does not cache recursive functions safely.
    placed = np.zeros(SHIP_COUNT, np.int64)
    needs = np.zeros(SHIP_COUNT + 1, np.int64)  # at each depth, the need to meet
    tried = np.zeros(SHIP_COUNT + 1, np.int64)  # and how many of its options were tried
    free_before = np.zeros((SHIP_COUNT, 2), np.int64)
    depth = variable(0)
    while True:
        if not tried[depth]:
            needs[depth] = _first_need(hits, free, left)
        ship = NO_SHIP
        if depth < enough or needs[depth] < _FOR_LENGTH:
            ship, tried[depth] = _next_option(
                options, sizes, needs[depth], tried[depth], free, left
            )
        elif len(rows):
            for k in range(SHIP_COUNT):
                rows[total, k] = placed[k] if k < depth else NO_SHIP
            total += 1
            if total == len(rows):
                return total
        else:
            times = variable(1)
            if biases is not None:
                for k in range(depth):
                    times *= biases[placed[k]]
            ways = count_rest(free, left, times, biases, halos, weights)
            total += ways
            for k in range(depth):
                weights[placed[k]] += ways

        if ship != NO_SHIP:
            free_before[depth, 0], free_before[depth, 1] = free
            free = without(free, cells_in(CELLS_OF, ship))
            if halos is not None:
                free = without(free, cells_in(halos, ship))
            left[length_of(ship)] -= 1
            placed[depth] = ship
            depth += 1
            tried[depth] = 0
        elif depth:
            depth -= 1
            free = cells_in(free_before, depth)
            left[length_of(placed[depth])] += 1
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


@internal
def _list_options(
    shots: Ints, allowed: Allowed, hits: Ints, options: _Options, sizes: Ints
) -> None:
    """Files each placement that agrees with the shots under the needs that it meets.

    `sizes` arrives as zeros, and gets the number of options of each need.
    """
    missed = cells_with(shots, variable(MISS))
    sinkings = cells_with(shots, variable(SUNK))
    struck = union(cells_with(shots, variable(HIT)), sinkings)
    for placement in PLACEMENTS:
        ship = cells_in(CELLS_OF, placement)
        if meet(ship, missed):
            continue
        if not meet(ship, struck):
            _file(placement, _FOR_LENGTH + length_of(placement), options, sizes)
            continue
        wrecked = inside(ship, struck)
        agrees = _sank_as_heard(ship, shots) if wrecked else not meet(ship, sinkings)
        if agrees and allowed[placement]:
            for need in range(len(hits)):
                if meet(ship, alone(hits[need])):
                    _file(placement, need, options, sizes)


@internal
def _list_hits(shots: Ints, hits: Ints) -> int:
    """Writes the lanes hit to `hits`, and returns how many there are."""
    found = 0
    for answer in SUNK, HIT:  # a sinking has the fewest explanations, so it goes first
        for shot in shots:
            if answer_to(shot) == answer:
                hits[found] = lane_fired_at(shot)
                found += 1
    return found


@inlined
def _sank_as_heard(ship: Cells, shots: Ints) -> bool:
    """Whether a fully hit ship got an H at its last hit, and at no other.

    This restates `naval.referee.outcome_of`, which compiled code cannot call. The tests hold the
    kernel to their plain count, which does call it.
    """
    sunk = False
    for shot in shots:
        if meet(ship, alone(lane_fired_at(shot))):
            if sunk:
                return False
            sunk = answer_to(shot) == SUNK
    return sunk


@inlined
def _file(placement: int, need: int, options: _Options, sizes: Ints) -> None:
    options[need, sizes[need]] = placement
    sizes[need] += 1


@inlined
def _first_need(hits: Ints, free: Cells, left: Ints) -> int:
    """A ship for the first hit that has none; failing that, a place for the longest ship left."""
    for need in range(len(hits)):
        if meet(free, alone(hits[need])):
            return need
    return _FOR_LENGTH + nth_longest(left, variable(1))


@inlined
def _next_option(
    options: _Options, sizes: Ints, need: int, tried: int, free: Cells, left: Ints
) -> tuple[int, int]:
    """The need's next option that still fits, and how many were tried with it."""
    while tried < sizes[need]:
        ship = variable(options[need, tried])
        tried += 1
        if left[length_of(ship)] and inside(cells_in(CELLS_OF, ship), free):
            return ship, tried
    return NO_SHIP, tried
