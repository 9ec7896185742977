"""The 600 placements, numbered from 0: how any two meet, and the regions of the board they lie in.

The kernel's numbers leave gaps, which suit its lanes. These leave none, to index arrays.

>>> from naval.board import Cell, ship_from
>>> first = placement_of(ship_from(Cell(1, 1), "E", 2))
>>> bool(CONTACT[first, placement_of(ship_from(Cell(4, 3), "N", 3))] == CORNER)
True
>>> int((IN_A_CORNER & (LENGTH == 2)).sum())
8
"""

import numpy as np
from numpy.typing import NDArray

from naval.board import AXIS, CELLS, SIZE, Ship
from naval.layout import Layout
from naval.solver.kernel.compiling import Floats
from naval.solver.kernel.counting import NO_SHIP
from naval.solver.kernel.numbering import PLACEMENTS, SHIP_AT, SLOTS
from naval.solver.kernel.positions import TURNS
from naval.solver.priors import depth, ring

SHIPS = tuple(SHIP_AT.values())
PLACEMENT_COUNT = len(SHIPS)
LENGTH = np.array([len(ship) for ship in SHIPS])
TOP, LEFT = np.array([ship[0] for ship in SHIPS]).T
BOTTOM, RIGHT = np.array([ship[-1] for ship in SHIPS]).T

# By the kernel's number. The last is no placement, so NO_SHIP stays NO_SHIP.
INDEX_AT = np.full(SLOTS, NO_SHIP)
INDEX_AT[PLACEMENTS] = range(PLACEMENT_COUNT)
_INDEX_OF = {ship: placement for placement, ship in enumerate(SHIPS)}

CLEAR, CORNER, SIDE, OVERLAP = range(4)
Contacts = NDArray[np.int8]

Placements = tuple[int, ...]  # a layout's five, in rising order
Layouts = tuple[Placements, ...]


def placements_of(layout: Layout) -> Placements:
    """The same for any order of the ships."""
    return tuple(sorted(map(placement_of, layout.ships)))


def placement_of(ship: Ship) -> int:
    """The same for either direction in which the ship is given."""
    return _INDEX_OF[tuple(sorted(ship))]


def as_chances(biases: Floats) -> Floats:
    """Scaled to add up to 1 for each length."""
    totals = np.bincount(LENGTH, biases)
    chances: Floats = biases / totals[LENGTH]
    return chances


def _contacts() -> Contacts:
    rows = np.maximum(TOP[:, None] - BOTTOM, TOP - BOTTOM[:, None]).clip(0)
    columns = np.maximum(LEFT[:, None] - RIGHT, LEFT - RIGHT[:, None]).clip(0)
    steps = rows + columns
    cases = [steps == 0, steps == 1, (rows == 1) & (columns == 1)]
    return np.select(cases, [OVERLAP, SIDE, CORNER], CLEAR).astype(np.int8)


CONTACT = _contacts()
# For each symmetry of the board, the first being none, where it takes each placement.
IMAGES = np.array(
    [[placement_of(tuple(turn[cell] for cell in ship)) for ship in SHIPS] for turn in TURNS]
)


Region = NDArray[np.bool_]  # a part of the board, as a truth value for every placement

DEPTH = np.array([depth(ship) for ship in SHIPS])  # the ring of the innermost cell
MARGIN = np.array([min(map(ring, ship)) for ship in SHIPS])  # and of the outermost
ALONG_BORDER: Region = DEPTH == 0
ACROSS: Region = TOP == BOTTOM
SMALLEST: Region = LENGTH.min() == LENGTH
IN_A_CORNER: Region = ((TOP == 1) | (BOTTOM == SIZE)) & ((LEFT == 1) | (RIGHT == SIZE))


def sides(lines: int) -> list[Region]:
    """Within so many lines of the top, of the bottom, of the left and of the right."""
    return [lines >= BOTTOM, SIZE - lines < TOP, lines >= RIGHT, SIZE - lines < LEFT]


def quarters(lines: int) -> list[Region]:
    """Within so many lines of two sides."""
    top, bottom, left, right = sides(lines)
    return [top & left, top & right, bottom & left, bottom & right]


# Those in which a habit is looked for. Keeping out of one is a habit too.
REGIONS = np.array(
    [
        ACROSS,
        IN_A_CORNER,
        *(rings >= DEPTH for rings in range(4)),
        *(rings >= MARGIN for rings in range(3)),
        *(side for lines in AXIS[:-1] for side in sides(lines)),
        *(ACROSS & (row == TOP) for row in AXIS[1:-1]),
        *(~ACROSS & (column == LEFT) for column in AXIS[1:-1]),
        *([cell in ship for ship in SHIPS] for cell in CELLS),
    ]
)
