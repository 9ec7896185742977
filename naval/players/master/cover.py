"""The fewest cells that meet every placement of the smallest ship.

Those placements are the edges of a graph whose vertices are the free cells. The checkerboard
makes it bipartite, so a maximum matching gives the size of a minimum cover and its cells.
"""

import numpy as np

from naval.solver.kernel.compiling import Floats, Ints, compiled, inlined, variable
from naval.solver.kernel.lanes import LANES, ROW

NEVER, SOMETIMES, ALWAYS = range(3)

# A step off the top of the board indexes from the end, where no lane is free.
STEPS = (1, -1, ROW, -ROW)
_NOBODY = -1


def minimum_cover(free: Floats) -> tuple[int, Ints]:
    """Its size, and whether each lane is NEVER, SOMETIMES or ALWAYS in such a cover.

    Of three free cells in a line, the middle one is enough:

    >>> free = np.zeros(LANES)
    >>> free[:3] = 1
    >>> size, role = minimum_cover(free)
    >>> size, role[:3].tolist() == [NEVER, ALWAYS, NEVER]
    (1, True)
    """
    role = np.empty(LANES, np.int64)
    mate = np.empty(LANES, np.int64)
    came_from = np.empty(LANES, np.int64)
    waiting = np.empty(LANES, np.int64)
    return _cover(free, role, mate, came_from, waiting), role


@compiled
def _cover(free: Floats, role: Ints, mate: Ints, came_from: Ints, waiting: Ints) -> int:
    for cell in range(LANES):
        mate[cell] = _NOBODY
    size = 0
    for cell in range(0, LANES, 2):  # with an odd ROW, the even lanes are one colour
        if free[cell] and _match(variable(cell), free, mate, came_from, waiting):
            size += 1
    _give_roles(free, mate, role, waiting)
    return size


@inlined
def _match(start: int, free: Floats, mate: Ints, came_from: Ints, queue: Ints) -> bool:
    """Matches one more cell if it can, by a breadth-first search along alternating paths."""
    for cell in range(LANES):
        came_from[cell] = _NOBODY
    queue[0] = start
    head = 0
    tail = 1
    while head < tail:
        cell = queue[head]
        head += 1
        for step in STEPS:
            other = cell + step
            if free[other] and came_from[other] == _NOBODY:
                came_from[other] = cell
                if mate[other] == _NOBODY:
                    _change_mates(other, mate, came_from)
                    return True
                queue[tail] = mate[other]
                tail += 1
    return False


@inlined
def _change_mates(single: int, mate: Ints, came_from: Ints) -> None:
    """Back along the path, each cell takes the one it reached and lets its old mate go."""
    while single != _NOBODY:
        cell = came_from[single]
        let_go = mate[cell]
        mate[cell] = single
        mate[single] = cell
        single = let_go


@inlined
def _give_roles(free: Floats, mate: Ints, role: Ints, stack: Ints) -> None:
    """A cell with no mate is in no cover. Its neighbours are in all, and their mates in none."""
    height = 0
    for cell in range(LANES):
        role[cell] = NEVER if mate[cell] == _NOBODY else SOMETIMES
        if free[cell] and role[cell] == NEVER:
            stack[height] = cell
            height += 1
    while height:
        height -= 1
        cell = stack[height]
        for step in STEPS:
            other = cell + step
            if free[other] and role[other] == SOMETIMES:
                role[other] = ALWAYS
                role[mate[other]] = NEVER
                stack[height] = mate[other]
                height += 1
