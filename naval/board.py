"""The vocabulary of the game: the board, the fleet, a shot and its answer."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

SIZE = 10  # the board is 10 by 10
LENGTHS = (5, 4, 3, 3, 2)  # each side's fleet

# One step, as (rows down, columns to the right). O is oeste: west.
DIRECTIONS = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "O": (0, -1)}


class Cell(NamedTuple):
    """A place on the board; rows and columns count from 1. It prints as it is typed.

    >>> print(Cell(row=3, column=2))
    3;2
    """

    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.row};{self.column}"


class Outcome(StrEnum):
    """Agua, Tocado or Hundido.

    >>> print(Outcome.SUNK)
    H
    """

    MISS = "A"
    HIT = "T"
    SUNK = "H"


class Shot(NamedTuple):
    """A cell that was fired at, and the answer.

    >>> print(Shot(Cell(3, 2), Outcome.HIT))
    3;2;T
    """

    cell: Cell
    outcome: Outcome

    def __str__(self) -> str:
        return f"{self.cell};{self.outcome}"


Ship = tuple[Cell, ...]  # the text's barco_t
Shots = tuple[Shot, ...]

AXIS = range(1, SIZE + 1)
CELLS = tuple(Cell(row, column) for row in AXIS for column in AXIS)
BOARD = frozenset(CELLS)


def ship_from(start: Cell, direction: str, length: int) -> Ship:
    """A ship is consecutive cells in a straight line. They may run off the board.

    >>> print(*ship_from(Cell(3, 2), "N", 3))
    3;2 2;2 1;2
    """
    down, right = DIRECTIONS[direction]
    return tuple(Cell(start.row + down * k, start.column + right * k) for k in range(length))


def direction_of(ship: Ship) -> str:
    """The way that a ship runs from its first cell.

    >>> direction_of(ship_from(Cell(3, 2), "N", 3))
    'N'
    """
    return next(way for way in DIRECTIONS if ship_from(ship[0], way, len(ship)) == tuple(ship))


def unfired(shots: Iterable[Shot]) -> list[Cell]:
    """The cells not yet fired at, row by row.

    >>> print(*unfired([Shot(Cell(1, 2), Outcome.MISS)])[:3])
    1;1 1;3 1;4
    """
    fired = {cell for cell, _ in shots}
    return [cell for cell in CELLS if cell not in fired]


def hit_cells(shots: Iterable[Shot]) -> list[Cell]:
    """Where the answer was Tocado or Hundido.

    >>> hit_cells([Shot(Cell(1, 1), Outcome.MISS), Shot(Cell(1, 2), Outcome.HIT)])
    [Cell(row=1, column=2)]
    """
    return [cell for cell, outcome in shots if outcome != Outcome.MISS]


def sinkings(shots: Iterable[Shot]) -> int:
    """How many ships these shots sank.

    >>> sinkings([Shot(Cell(1, 1), Outcome.HIT), Shot(Cell(1, 2), Outcome.SUNK)])
    1
    """
    return [outcome for _, outcome in shots].count(Outcome.SUNK)
