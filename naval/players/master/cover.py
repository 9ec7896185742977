"""The fewest cells that meet every placement of the smallest ship.

Those placements are the edges of a graph whose vertices are the free cells. The checkerboard
makes it bipartite, so a maximum matching gives the size of a minimum cover and its cells.
"""

from naval.solver.kernel.counting import Ints
from naval.solver.kernel.lanes import LANES, ROW, internal, variable

NEVER, SOMETIMES, ALWAYS = range(3)
STEPS = (1, -1, ROW, -ROW)


@internal
def _augment(start: int, free: Ints, mate: Ints, came_from: Ints, queue: Ints) -> bool:
    """Match one more cell, by a breadth-first search along alternating paths."""
    came_from[:] = -1
    queue[0], head, tail = start, 0, 1
    while head < tail:
        cell, head = queue[head], head + 1
        for step in STEPS:
            other = cell + step
            if free[other] and came_from[other] < 0:
                came_from[other] = cell
                if mate[other] < 0:
                    while other >= 0:
                        cell = came_from[other]
                        mate[other], mate[cell], other = cell, other, mate[cell]
                    return True
                queue[tail], tail = mate[other], tail + 1
    return False


@internal
def minimum_cover(free: Ints, role: Ints, scratch: Ints) -> int:
    """Its size; `role` gets whether each lane is NEVER, SOMETIMES or ALWAYS in such a cover.

    A step off the top of the board indexes from the end, where no lane is free.
    """
    mate, came_from, queue = scratch[0], scratch[1], scratch[2]
    mate[:] = -1
    size = tail = 0
    for cell in range(0, LANES, 2):  # with an odd ROW, the even lanes are one colour
        if free[cell]:
            size += _augment(variable(cell), free, mate, came_from, queue)
    for cell in range(LANES):
        role[cell] = NEVER if mate[cell] < 0 else SOMETIMES
        if free[cell] and mate[cell] < 0:
            queue[tail], tail = cell, tail + 1
    while tail:  # the neighbours of a cell in no cover are in all, and their mates in none
        cell, tail = queue[tail - 1], tail - 1
        for step in STEPS:
            other = cell + step
            if free[other] and role[other] == SOMETIMES:
                role[other], role[mate[other]] = ALWAYS, NEVER
                queue[tail], tail = mate[other], tail + 1
    return size
