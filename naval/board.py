"""The vocabulary of the game: cells, shots and ships."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cache
from random import Random
from typing import NamedTuple

SIZE = 10
LENGTHS = (5, 4, 3, 3, 2)
DIRECTIONS = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "O": (0, -1)}


class Cell(NamedTuple):
    """A place on the board; rows and columns count from 1. It prints as it is typed.

    >>> print(Cell(3, 2))
    3;2
    """

    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.row};{self.column}"


class Outcome(StrEnum):
    """Agua, Tocado or Hundido."""

    MISS = "A"
    HIT = "T"
    SUNK = "H"


class Shot(NamedTuple):
    cell: Cell
    outcome: Outcome

    def __str__(self) -> str:
        return f"{self.cell};{self.outcome}"


Ship = tuple[Cell, ...]
Shots = tuple[Shot, ...]
Shooter = Callable[[Shots, Random], Cell]
"""Chooses a cell from its own past shots and chance. It is given nothing else, so cannot peek."""

AXIS = range(1, SIZE + 1)
CELLS = tuple(Cell(row, column) for row in AXIS for column in AXIS)
INDEX = {cell: index for index, cell in enumerate(CELLS)}


def ship_from(start: Cell, direction: str, length: int) -> Ship:
    """The cells of a ship, on the board or not.

    >>> print(*ship_from(Cell(3, 2), "N", 3))
    3;2 2;2 1;2
    """
    down, right = DIRECTIONS[direction]
    return tuple(Cell(start.row + down * k, start.column + right * k) for k in range(length))


@cache
def placements(length: int) -> tuple[Ship, ...]:
    """Every way for a ship to lie on an empty board."""
    starts = [(cell, way) for cell in CELLS for way in "ES"]
    fitting = [(cell, way) for cell, way in starts if cell[way == "E"] + length - 1 <= SIZE]
    return tuple(ship_from(cell, way, length) for cell, way in fitting)


def hit_cells(shots: Iterable[Shot]) -> list[Cell]:
    return [cell for cell, outcome in shots if outcome != Outcome.MISS]


def sinkings(shots: Iterable[Shot]) -> int:
    return [outcome for _, outcome in shots].count(Outcome.SUNK)


def unfired(shots: Iterable[Shot]) -> list[Cell]:
    fired = {cell for cell, _ in shots}
    return [cell for cell in CELLS if cell not in fired]
