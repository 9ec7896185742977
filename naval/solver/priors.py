"""Where a ship can lie, and the priors that the solver can count: how likely each layout is.

Each placement has a whole number as its bias, and a layout weighs the product of its five.
Under `apart`, a layout in which two ships touch weighs nothing.
"""

from functools import cache

from naval.board import BOARD, CELLS, SIZE, Cell, Ship, ship_from

# By the ship's depth. Those of `human` are fitted to fleets placed by people: see docs/solver.md.
BIASES = {
    "uniform": (1, 1, 1, 1, 1),
    "edges": (1, 0, 0, 0, 0),
    "hard": (3, 1, 1, 1, 1),
    "human": (38, 25, 18, 15, 15),
    "apart": (1, 1, 1, 1, 1),
}
PRIORS = tuple(BIASES)


@cache
def placements(length: int) -> tuple[Ship, ...]:
    """Every way for a ship to lie on an empty board: from each cell, across and then down.

    >>> len(placements(5))
    120
    """
    ships = (ship_from(cell, direction, length) for cell in CELLS for direction in "ES")
    return tuple(ship for ship in ships if ship[-1] in BOARD)


def bias(ship: Ship, prior: str) -> int:
    """How much this placement counts, for one of PRIORS.

    >>> bias((Cell(1, 1), Cell(1, 2)), "hard"), bias((Cell(1, 2), Cell(2, 2)), "hard")
    (3, 1)
    """
    return BIASES[prior][depth(ship)]


def depth(ship: Ship) -> int:
    """The ring of the ship's innermost cell: 0 for a ship along the border."""
    return max(map(ring, ship))


def ring(cell: Cell) -> int:
    """How many cells lie between this one and the nearest border.

    >>> ring(Cell(10, 4)), ring(Cell(5, 6))
    (0, 4)
    """
    return min(cell.row - 1, cell.column - 1, SIZE - cell.row, SIZE - cell.column)
