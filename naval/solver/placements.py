"""Where a single ship can lie."""

from functools import cache

from naval.board import BOARD, CELLS, Ship, ship_from


@cache
def placements(length: int) -> tuple[Ship, ...]:
    """Every way for a ship to lie on an empty board: from each cell, across and then down.

    >>> len(placements(5))
    120
    """
    ships = (ship_from(cell, direction, length) for cell in CELLS for direction in "ES")
    return tuple(ship for ship in ships if ship[-1] in BOARD)
