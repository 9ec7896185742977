"""Parts of the board, each as a truth value for every berth.

>>> int((IN_A_CORNER & (LENGTH == 2)).sum())
8
"""

import numpy as np
from numpy.typing import NDArray

from naval.board import AXIS, CELLS, SIZE
from naval.players.admiral.berths import BOTTOM, LEFT, LENGTH, RIGHT, SHIPS, TOP
from naval.solver.hiding import depth, ring

Region = NDArray[np.bool_]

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


def holding(row: int, column: int) -> Region:
    return np.array([(row, column) in ship for ship in SHIPS])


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
        *(holding(*cell) for cell in CELLS),
    ]
)
