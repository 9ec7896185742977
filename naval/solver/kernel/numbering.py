"""The game's vocabulary as plain numbers, which is all that compiled code handles well.

A cell is its lane, a shot is a lane and an answer in one number, and a placement is a length, a
way and a first lane in one. Only this file knows how they are packed.

>>> shot = shot_number(lane_of(Cell(2, 3)), HIT)
>>> lane_fired_at(shot), answer_to(shot) == HIT
(13, True)
>>> placement = first_placement(3, DOWN) + lane_of(Cell(1, 1))
>>> [lane_at(placement, k) for k in range(length_of(placement))]
[0, 11, 22]
"""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from naval.board import CELLS, LENGTHS, Cell, Outcome, Ship
from naval.solver.kernel.compiling import Ints, inlined, variable
from naval.solver.kernel.lanes import HALF, LANES, ROW
from naval.solver.priors import placements

MISS, HIT, SUNK = range(3)
ANSWERS = {Outcome.MISS: MISS, Outcome.HIT: HIT, Outcome.SUNK: SUNK}
_PER_LANE = 4  # numbers kept for the answers; a power of two divides fastest

ACROSS, DOWN = range(2)
_PER_LENGTH = 2 * LANES  # numbers kept for the placements: every lane, in both ways
SHORTEST = min(LENGTHS)
LONGEST = max(LENGTHS)
SLOTS = (LONGEST + 1) * _PER_LENGTH  # every placement's number is below this

OneOrMany = TypeVar("OneOrMany", int, Ints)

Cells = tuple[int, int]
"""A set of cells: a bit for each lane of the top five rows, and for each of the bottom five."""


def lane_of(cell: Cell) -> int:
    return (cell.row - 1) * ROW + cell.column - 1


def shot_number(lane: int, answer: int) -> int:
    return lane * _PER_LANE + answer


@inlined
def lane_fired_at(shot: OneOrMany) -> OneOrMany:
    return shot // _PER_LANE


@inlined
def answer_to(shot: OneOrMany) -> OneOrMany:
    return shot % _PER_LANE


@inlined
def first_placement(length: int, way: int) -> int:
    """The placement that starts on lane 0. The others follow it, lane by lane."""
    return length * _PER_LENGTH + way * LANES


@inlined
def length_of(placement: int) -> int:
    return placement // _PER_LENGTH


@inlined
def lane_at(placement: int, k: int) -> int:
    """The lane of a placement's k-th cell, from 0."""
    way = placement % _PER_LENGTH // LANES
    step = ROW if way == DOWN else 1
    return placement % LANES + k * step


def number_of(ship: Ship) -> int:
    bow, *_, stern = ship
    way = ACROSS if bow.row == stern.row else DOWN
    return first_placement(len(ship), way) + lane_of(bow)


def as_cells(cells: Iterable[Cell]) -> Cells:
    bits = sum(1 << lane_of(cell) for cell in cells)
    bottom, top = divmod(bits, 1 << HALF)
    return top, bottom


def as_bits(cells: Cells) -> int:
    """The set as one Python integer, with a bit for each lane."""
    top, bottom = cells
    return top | bottom << HALF


SHIP_AT = {number_of(ship): ship for length in LENGTHS for ship in placements(length)}
PLACEMENTS = np.array(list(SHIP_AT))
CELLS_OF = np.array([as_cells(SHIP_AT.get(slot, ())) for slot in range(SLOTS)])
SEA = as_cells(CELLS)


@inlined
def cells_in(table: Ints, row: int) -> Cells:
    """A row of a table of sets, such as CELLS_OF."""
    return table[row, 0], table[row, 1]


@inlined
def alone(lane: int) -> Cells:
    return (1 << lane, 0) if lane < HALF else (0, 1 << (lane - HALF))


@inlined
def union(these: Cells, those: Cells) -> Cells:
    return these[0] | those[0], these[1] | those[1]


@inlined
def without(these: Cells, those: Cells) -> Cells:
    return these[0] & ~those[0], these[1] & ~those[1]


@inlined
def meet(these: Cells, those: Cells) -> bool:
    return ((these[0] & those[0]) | (these[1] & those[1])) != 0


@inlined
def inside(these: Cells, those: Cells) -> bool:
    return ((these[0] & ~those[0]) | (these[1] & ~those[1])) == 0


@inlined
def cells_with(shots: Ints, answer: int) -> Cells:
    """The cells at which this answer was heard."""
    cells = variable(0), variable(0)
    for shot in shots:
        if answer_to(shot) == answer:
            cells = union(cells, alone(lane_fired_at(shot)))
    return cells
