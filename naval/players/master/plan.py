"""Looking ahead: the search for the ships not yet hit, played out as if every shot missed.

Each ship is taken on its own here, which makes a whole search cost a few microseconds. A plan
keeps to a lattice, such as one colour of the checkerboard, unless another cell is far better.
"""

from typing import NamedTuple

import numpy as np

from naval.players.master.features import PLANNED, SOON
from naval.solver.kernel.compiling import Floats, Ints, compiled, inlined, variable
from naval.solver.kernel.lanes import LANES, Field, ones, peak
from naval.solver.kernel.numbering import LONGEST, SHORTEST, Cells, alone, cells_in, without
from naval.solver.kernel.sums import held_by, starts_on, sum_of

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
    lattices: Ints  # of the best plan and the second best
    cost: float  # the shots that the best expects to take
    lead: float  # how many more the second does


def chart_plans(maps: Floats, free: Cells, unhit: Floats, lattices: Ints) -> Plans:
    """Tries a plan on each lattice, and fills the maps of the best."""
    room = np.zeros(LONGEST + 1)
    _measure_room(free, room)
    costs, turns = _play_outs(free, unhit, room, lattices, _ANY_START)
    totals = costs.ravel().tolist()
    best, second, *_ = sorted(range(len(lattices)), key=totals.__getitem__)
    _chart_turns(maps, turns[best])
    lead = totals[second] - totals[best]
    return Plans(free, unhit, room, lattices.take((best, second), axis=0), totals[best], lead)


def detours(plans: Plans, lanes: Ints) -> Floats:
    """The shots lost by firing first at each lane: a row for the best plan, one for the second."""
    costs, _ = _play_outs(plans.free, plans.unhit, plans.room, plans.lattices, lanes)
    return costs - plans.cost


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
