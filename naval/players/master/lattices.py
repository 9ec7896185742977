"""The lattices on which a search may be planned: sets of cells that few unhit ships can avoid."""

import numpy as np

from naval.board import CELLS
from naval.players.master.cover import ALWAYS, NEVER, SOMETIMES, STEPS, minimum_cover
from naval.players.master.features import IN_COVER, IN_EVERY_COVER, OPEN, PAIRS, RARE, UNHIT_2
from naval.solver.kernel.compiling import Floats, Ints, compiled, variable
from naval.solver.kernel.lanes import LANES
from naval.solver.kernel.numbering import Cells, alone, as_cells, lane_of, union, without

_LIKELY_FOUND = 0.3  # the chance of being unhit at which the smallest ship stops setting the plan
_EVEN = as_cells(cell for cell in CELLS if lane_of(cell) % 2 == 0)  # the checkerboard's colours
_ODD = as_cells(cell for cell in CELLS if lane_of(cell) % 2 == 1)


def chart_lattices(maps: Floats, smallest: float) -> tuple[Cells, Ints, int]:
    """Fills the maps of the cover. Returns the open cells, a table of lattices, the cover's size.

    `smallest` is the chance that the smallest ship is unhit.
    """
    size, role = minimum_cover(maps[OPEN])
    free, halves = _chart(maps, role, smallest)
    lattices = np.array(halves) if smallest > _LIKELY_FOUND else _THIRDS
    return free, lattices, size


@compiled
def _chart(maps: Floats, role: Ints, smallest: float) -> tuple[Cells, tuple[Cells, Cells, Cells]]:
    """The open cells; then two minimum covers, and the colour with more cells in every cover."""
    free = always = sometimes = (variable(0), variable(0))
    lean_to_odd = 0
    for lane in range(LANES):
        if not maps[OPEN, lane]:
            continue
        free = union(free, alone(lane))
        for step in STEPS:
            maps[PAIRS, lane] += maps[OPEN, lane + step]
        pairs = maps[PAIRS, lane] or 1.0
        maps[RARE, lane] = maps[UNHIT_2, lane] / (pairs * pairs)
        if role[lane] != NEVER:
            maps[IN_COVER, lane] = smallest
        if role[lane] == SOMETIMES:
            sometimes = union(sometimes, alone(lane))
        if role[lane] == ALWAYS:
            maps[IN_EVERY_COVER, lane] = smallest
            always = union(always, alone(lane))
            lean_to_odd += 1 if lane % 2 else -1
    even_cover = union(always, without(sometimes, _ODD))
    odd_cover = union(always, without(sometimes, _EVEN))
    colour = without(free, _EVEN if lean_to_odd > 0 else _ODD)
    return free, (even_cover, odd_cover, colour)


def _every_third_diagonal(slope: int, offset: int) -> Cells:
    return as_cells(
        cell for cell in CELLS if (cell.row - 1 + slope * (cell.column - 1)) % 3 == offset
    )


# With the smallest ship found, every third diagonal is enough. The first is no lattice at all.
_THIRDS = np.array(
    [
        as_cells(()),
        *(_every_third_diagonal(slope, offset) for slope in (1, -1) for offset in range(3)),
    ]
)
