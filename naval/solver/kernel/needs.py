"""What a layout needs, and the placements that could meet each need.

Every hit needs a ship on it, and every ship that is on no hit needs a place. The needs are
numbered: first the hits, and then `FOR_LENGTH + length` for a ship of that length.
"""

import numpy as np
from numpy.typing import NDArray

from naval.board import LENGTHS, SIZE
from naval.solver.kernel.compiling import Ints, inlined, internal, variable
from naval.solver.kernel.numbering import (
    CELLS_OF,
    HIT,
    LONGEST,
    MISS,
    PLACEMENTS,
    SUNK,
    Cells,
    alone,
    answer_to,
    cells_in,
    cells_with,
    inside,
    lane_fired_at,
    length_of,
    meet,
    union,
)

MOST_HITS = sum(LENGTHS)
FOR_LENGTH = MOST_HITS
NEEDS = FOR_LENGTH + LONGEST + 1
MOST_OPTIONS = 2 * SIZE * SIZE

Options = NDArray[np.int16]  # a row of placements for each need


@internal
def list_options(shots: Ints, hits: Ints, options: Options, sizes: Ints) -> None:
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
            _file(placement, FOR_LENGTH + length_of(placement), options, sizes)
            continue
        wrecked = inside(ship, struck)
        agrees = _sank_as_heard(ship, shots) if wrecked else not meet(ship, sinkings)
        if agrees:
            for need in range(len(hits)):
                if meet(ship, alone(hits[need])):
                    _file(placement, need, options, sizes)


@internal
def list_hits(shots: Ints, hits: Ints) -> int:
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

    This restates `naval.game.outcome_of`, which compiled code cannot call. The tests hold the
    kernel to `naval.solver.reference`, which does call it.
    """
    sunk = False
    for shot in shots:
        if meet(ship, alone(lane_fired_at(shot))):
            if sunk:
                return False
            sunk = answer_to(shot) == SUNK
    return sunk


@inlined
def _file(placement: int, need: int, options: Options, sizes: Ints) -> None:
    options[need, sizes[need]] = placement
    sizes[need] += 1
