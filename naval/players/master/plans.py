"""Looking ahead: the search for the ships not yet hit, played out as if every shot missed.

Each ship is taken on its own here, which makes a whole search cost a few microseconds. A plan keeps
to a lattice, a set of cells that few unhit ships can avoid, unless another cell is far better.

The best lattices are minimum covers: the fewest cells that meet every placement of the smallest
ship. Those placements are the edges of a graph whose vertices are the free cells. The checkerboard
makes it bipartite, so a maximum matching gives the size of a minimum cover and its cells.
"""

from typing import NamedTuple

import numpy as np

from naval.board import CELLS
from naval.players.master.features import (
    IN_COVER,
    IN_EVERY_COVER,
    OPEN,
    PAIRS,
    PLANNED,
    RARE,
    SOON,
    UNHIT_2,
)
from naval.solver.kernel.compiling import Floats, Ints, compiled, inlined, variable
from naval.solver.kernel.lanes import LANES, ROW, Field, ones, peak
from naval.solver.kernel.numbering import (
    LONGEST,
    SHORTEST,
    Cells,
    alone,
    as_cells,
    cells_in,
    lane_of,
    union,
    without,
)
from naval.solver.kernel.sums import held_by, starts_on, sum_of

NEVER, SOMETIMES, ALWAYS = range(3)

# A step off the top of the board indexes from the end, where no lane is free.
_STEPS = (1, -1, ROW, -ROW)
_NOBODY = -1

_LIKELY_FOUND = 0.3  # the chance of being unhit at which the smallest ship stops setting the plan
_EVEN = as_cells(cell for cell in CELLS if lane_of(cell) % 2 == 0)  # the checkerboard's colours
_ODD = as_cells(cell for cell in CELLS if lane_of(cell) % 2 == 1)


_WHOLE = 8  # a cell's score counts in eighths
_LOYALTY = 6  # eighths added to the score of a cell on the lattice
_URGENCY = (0, 0, 120, 60, 36, 36)  # by length: the long ships get found on the way
_LARGEST_SCALE = 40.0  # keeps the scores within 16 bits
_ALL_FOUND = 0.995
_LONGEST_PLAN = 70
_NO_LANE = -1
_ANY_START = np.array([_NO_LANE])


class Plans(NamedTuple):
    """A search, and the two best ways to go about it."""

    free: Cells
    unhit: Floats  # by length, the ships to expect
    room: Floats  # and their placements on the free cells
    cover: int  # the size of a minimum cover
    lattices: Ints  # of the best plan and the second best
    cost: float  # the shots that the best expects to take
    lead: float  # how many more the second does


def chart_plans(maps: Floats, unhit: Floats) -> Plans:
    """Tries a plan on each lattice, and fills the maps of the cover and of the best plan."""
    cover, role = minimum_cover(maps[OPEN])
    free, halves = _chart_cover(maps, role, unhit[SHORTEST])
    lattices = np.array(halves) if unhit[SHORTEST] > _LIKELY_FOUND else _THIRDS
    room = np.zeros(LONGEST + 1)
    _measure_room(free, room)
    costs, turns = _play_outs(free, unhit, room, lattices, _ANY_START)
    totals = costs.ravel().tolist()
    best, second, *_ = sorted(range(len(lattices)), key=totals.__getitem__)
    _chart_turns(maps, turns[best])
    lead = totals[second] - totals[best]
    best_two = lattices.take((best, second), axis=0)
    return Plans(free, unhit, room, cover, best_two, totals[best], lead)


def detours(plans: Plans, lanes: Ints) -> Floats:
    """The shots lost by firing first at each lane: a row for the best plan, one for the second."""
    costs, _ = _play_outs(plans.free, plans.unhit, plans.room, plans.lattices, lanes)
    return costs - plans.cost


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


def _play_outs(
    free: Cells, unhit: Floats, room: Floats, lattices: Ints, firsts: Ints
) -> tuple[Floats, Ints]:
    """For each lattice: the cost from each first shot, and the latest turn given to each lane."""
    costs = np.empty((len(lattices), len(firsts)))
    turns = np.zeros((len(lattices), LANES), np.int64)
    _play_each(free, unhit, room, lattices, firsts, costs, turns)
    return costs, turns


@compiled
def _play_each(
    free: Cells,
    unhit: Floats,
    room: Floats,
    lattices: Ints,
    firsts: Ints,
    costs: Floats,
    turns: Ints,
) -> None:
    for plan in range(len(lattices)):
        lattice = cells_in(lattices, plan)
        for k in range(len(firsts)):
            costs[plan, k] = _play_out(free, unhit, room, lattice, firsts[k], turns[plan])


@inlined
def _play_out(
    free: Cells, unhit: Floats, room: Floats, lattice: Cells, lane: int, turns: Ints
) -> float:
    """The expected shots until every ship is hit, firing first at `lane` if that is one."""
    favour = ones(lattice) * _LOYALTY + _WHOLE
    share_2, urgency_2 = _stake(variable(2), unhit, room)
    share_3, urgency_3 = _stake(variable(3), unhit, room)
    share_4, urgency_4 = _stake(variable(4), unhit, room)
    share_5, urgency_5 = _stake(variable(5), unhit, room)
    twins = 2 if unhit[3] > 1.01 else 1
    seeking_3 = unhit[3] + unhit[4] + unhit[5] > 0
    seeking_longer = unhit[4] + unhit[5] > 0
    cost = 0.0
    turn = 0
    while True:
        if lane != _NO_LANE:
            turn += 1
            turns[lane] = turn
            free = without(free, alone(lane))
        field = ones(free)
        score, left_2 = _pull(field, variable(2), urgency_2)
        found = 1 - share_2 * left_2  # the chance that every ship has been hit by now
        if seeking_3:
            pull_3, left_3 = _pull(field, variable(3), urgency_3)
            score = score + pull_3
            each = 1 - share_3 / twins * left_3
            found = found * each * (each if twins == 2 else 1)
            seeking_3 = left_3 > 0
        if seeking_longer:
            pull_4, left_4 = _pull(field, variable(4), urgency_4)
            pull_5, left_5 = _pull(field, variable(5), urgency_5)
            score = score + pull_4 + pull_5
            found *= (1 - share_4 * left_4) * (1 - share_5 * left_5)
            seeking_longer = left_4 > 0
        if turn:
            cost += 1 - found
        if found > _ALL_FOUND or turn > _LONGEST_PLAN:
            return cost
        lane = peak(score * favour)


@inlined
def _stake(length: int, unhit: Floats, room: Floats) -> tuple[float, int]:
    """The chance of each placement of this length, and what it adds to its cells' scores."""
    share = unhit[length] / room[length]
    scale = min(room[SHORTEST], _LARGEST_SCALE)
    return share, int(_URGENCY[length] * share * scale + 0.99)


@inlined
def _pull(free: Field, length: int, urgency: int) -> tuple[Field, int]:
    """Each cell's score from the placements of this length, and how many of them are left."""
    ship = starts_on(free, length)
    return held_by(ship, length).cells * urgency, sum_of(ship)


@compiled
def _measure_room(free: Cells, room: Floats) -> None:
    for length in range(SHORTEST, LONGEST + 1):
        room[length] = sum_of(starts_on(ones(free), length)) or 1


@compiled
def _chart_turns(maps: Floats, turns: Ints) -> None:
    for lane in range(LANES):
        if turns[lane]:
            maps[PLANNED, lane] = 1
            maps[SOON, lane] = 1 / turns[lane]


@compiled
def _chart_cover(
    maps: Floats, role: Ints, smallest: float
) -> tuple[Cells, tuple[Cells, Cells, Cells]]:
    """The open cells; then two minimum covers, and the colour with more cells in every cover."""
    free = always = sometimes = (variable(0), variable(0))
    lean_to_odd = 0
    for lane in range(LANES):
        if not maps[OPEN, lane]:
            continue
        free = union(free, alone(lane))
        for step in _STEPS:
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
        for step in _STEPS:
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
        for step in _STEPS:
            other = cell + step
            if free[other] and role[other] == SOMETIMES:
                role[other] = ALWAYS
                role[mate[other]] = NEVER
                stack[height] = mate[other]
                height += 1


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
