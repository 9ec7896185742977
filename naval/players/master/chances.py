"""Each cell's exact chance of a ship, split by the ship's length and by whether it was hit."""

import numpy as np

from naval.players.master.features import CHANCE, OPEN, REST, SINKS, WOUNDED
from naval.solver.kernel.compiling import Floats, Ints, compiled, inlined, variable
from naval.solver.kernel.lanes import LANES
from naval.solver.kernel.numbering import (
    CELLS_OF,
    HIT,
    LONGEST,
    PLACEMENTS,
    SHORTEST,
    SUNK,
    Cells,
    alone,
    cells_in,
    cells_with,
    inside,
    lane_at,
    length_of,
    meet,
    union,
)
from naval.solver.kernel.sums import Weights


def chart_chances(
    maps: Floats, shots: Ints, weights: Weights | Floats, layouts: int
) -> tuple[Floats, Floats]:
    """Fills the maps of chances. Returns the unhit and the wounded ships to expect, by length."""
    unhit = np.zeros(LONGEST + 1)
    wounded = np.zeros(LONGEST + 1)
    _chart(maps, shots, weights, layouts, unhit, wounded)
    return unhit, wounded


@compiled
def _chart(
    maps: Floats,
    shots: Ints,
    weights: Weights | Floats,
    layouts: int,
    unhit: Floats,
    wounded: Floats,
) -> None:
    struck = union(cells_with(shots, variable(HIT)), cells_with(shots, variable(SUNK)))
    for placement in PLACEMENTS:
        ship = cells_in(CELLS_OF, placement)
        if not weights[placement] or inside(ship, struck):
            continue
        chance = float(weights[placement]) / layouts
        length = length_of(placement)
        if meet(ship, struck):
            wounded[length] += chance
            _chart_wounded(maps, placement, chance, struck)
        else:
            unhit[length] += chance
            for k in range(length):
                maps[length, lane_at(placement, k)] += chance
    for lane in range(LANES):
        any_unhit = 0.0
        for length in range(SHORTEST, LONGEST + 1):
            any_unhit += maps[length, lane]
        maps[CHANCE, lane] = maps[WOUNDED, lane] + any_unhit
        maps[OPEN, lane] = any_unhit > 0


@inlined
def _chart_wounded(maps: Floats, placement: int, chance: float, struck: Cells) -> None:
    intact = 0
    for k in range(length_of(placement)):
        if not meet(alone(lane_at(placement, k)), struck):
            intact += 1
    for k in range(length_of(placement)):
        lane = lane_at(placement, k)
        if not meet(alone(lane), struck):
            maps[WOUNDED, lane] += chance
            maps[REST, lane] += chance * intact
            if intact == 1:  # restates `outcome_of`, which compiled code cannot call
                maps[SINKS, lane] += chance
