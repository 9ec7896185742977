"""Getting to a cell: by arrows, by the mouse, or by its name."""

import re
from string import ascii_uppercase
from typing import Literal

from returns.result import Result

from escuadra_io.problems import Problem, quoted
from naval.board import DIRECTIONS, SIZE, Cell
from naval.edge.reading import parse_cell

Gesture = Literal["hover", "press", "drag", "turn"]
ARROWS = {"up": "N", "down": "S", "right": "E", "left": "O"}
ROW_LETTERS = ascii_uppercase[:SIZE]


def cell_named(text: str) -> Result[Cell, Problem]:
    """The cell typed as `2;5` or as `B5`. Either way the row comes first.

    >>> print(cell_named("b5").unwrap(), cell_named("2;5").unwrap())
    2;5 2;5
    """
    lettered = re.fullmatch(r"([A-Z])[ ;,]*([0-9]+)", text.strip().upper())
    numbered = f"{ascii_uppercase.index(lettered[1]) + 1};{lettered[2]}" if lettered else text
    return parse_cell(numbered).alt(lambda _: Problem("not_cell", details={"text": quoted(text)}))


def name_of(cell: Cell) -> str:
    """
    >>> name_of(Cell(row=2, column=5))
    'B5'
    """
    return f"{ROW_LETTERS[cell.row - 1]}{cell.column}"


def moved(cell: Cell, direction: str, steps: int = 1) -> Cell:
    """
    >>> print(moved(Cell(2, 5), "S", 3))
    5;5
    """
    down, right = DIRECTIONS[direction]
    return Cell(cell.row + down * steps, cell.column + right * steps)


def nearest(cell: Cell) -> Cell:
    """The cell of the board that is closest to this one.

    >>> print(nearest(Cell(0, 12)))
    1;10
    """
    row, column = (min(max(number, 1), SIZE) for number in cell)
    return Cell(row, column)
