"""A map in colour. The sea has its own background, so it reads alike on light and dark."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.text import Text

from naval.board import AXIS, CELLS, Cell, Outcome, Shot
from naval.layout import Layout
from naval.solver.advice import Advice
from naval.tui.drawing.parts import LABELS, Zoom, lines
from naval.tui.updates.cells import ROW_LETTERS
from naval.views.maps import SEA, SHIP, Marks, percent, square

CLASH = "!"
STYLES = {
    SHIP: "#000000 on #bcbcbc",
    CLASH: "bold #ffffff on #d70000",
    Outcome.MISS: "#ffffff on #0f6cb0",
    Outcome.HIT: "bold #000000 on #ffaf00",
    Outcome.SUNK: "bold #ffffff on #d70000",
}
PICKED = "bold reverse #87ff87 on #000000"  # reversed, so that it shows with no colour too
_WAVES = ("#7fa3d4 on #08206e", "#7fa3d4 on #0c2a7c")
_HULLS = ("#bcbcbc", "#949494", "#dadada", "#a8a8a8", "#c6c6c6")  # tell touching ships apart
_HEAT = ("#08206e", "#1a2280", "#2e2590", "#45279e", "#5f28ab", "#7b28b6", "#9a27bf", "#bb24c4")


class Square(NamedTuple):
    text: str  # three characters
    style: str


Squares = dict[Cell, Square]


def chart(squares: Mapping[Cell, Square], zoom: Zoom, cursor: Cell | None = None) -> Text:
    """The map with its axes. Each row has both its names, and the cursor's stand out.

    >>> print(chart(marked({Cell(2, 1): "T"}), Zoom(3, 1)).plain.splitlines()[2])
     2 B  T  .  .  .  .  .  .  .  .  .
    """
    middle = (zoom.down - 1) // 2

    def label(text: str, on_cursor: bool) -> tuple[str, str]:
        return text, "bold reverse" if on_cursor else "bold"

    def heading(column: int) -> tuple[str, str]:
        text = square(str(column)).center(zoom.across)
        return label(text, cursor is not None and cursor.column == column)

    def line(row: int, written: bool) -> Text:
        drawn = Text(" " * LABELS)
        if written:
            letter = label(f" {ROW_LETTERS[row - 1]} ", cursor is not None and cursor.row == row)
            drawn = Text.assemble((f"{row:>2}", "dim"), letter)
        for text, style in (squares[Cell(row, column)] for column in AXIS):
            drawn.append((text if written else "").center(zoom.across), style)
        return drawn

    axis = Text.assemble(" " * LABELS, *map(heading, AXIS))
    return lines([axis, *(line(row, step == middle) for row in AXIS for step in range(zoom.down))])


def marked(marks: Marks, latest: Shot | None = None, fleet: Layout | None = None) -> Squares:
    """Every cell, with the latest shot in brackets. `fleet` has the ships that are on view."""
    ships = fleet.ships if fleet else ()
    hulls = {cell: hull for ship, hull in zip(ships, _HULLS, strict=False) for cell in ship}

    def drawn(cell: Cell) -> Square:
        mark = marks.get(cell, SEA)
        text = square(mark, latest is not None and latest.cell == cell)
        if mark == SEA:
            return Square(text, _WAVES[sum(cell) % 2])
        if mark == SHIP:
            return Square(text, f"{STYLES[SHIP]} on {hulls[cell]}")
        return Square(text, STYLES[mark])

    return {cell: drawn(cell) for cell in CELLS}


def heated(advice: Advice) -> Squares:
    """The odds of each cell not yet fired at, the likeliest the hottest."""
    top = max(advice.odds.values())

    def drawn(chance: float) -> Square:
        shade = _HEAT[round(chance / top * (len(_HEAT) - 1))]
        weight = "bold " if chance == top else ""
        return Square(square(percent(chance)), f"{weight}#ffffff on {shade}")

    cold = Square(square(percent(0)), f"{_WAVES[0]} dim")
    return {cell: drawn(chance) if chance else cold for cell, chance in advice.odds.items()}


def picking(squares: Squares, cell: Cell) -> Squares:
    """The squares with a cursor on this one. A shot keeps its colour under it."""
    text, style = squares[cell]
    mark = text.strip(" []")
    pointed = f">{mark}<" if len(mark) == 1 else f"{mark}<"
    return squares | {cell: Square(pointed, f"bold {style}" if mark in STYLES else PICKED)}
