"""A chart in colour, at the size that fits. The sea has its own background, so it reads alike on
light and dark, and colour only repeats what the characters say.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rich.text import Text

from naval.board import AXIS, SIZE, Cell
from naval.play.chart import ROW_LETTERS, Chart, Mark, Square
from naval.views.maps import square_text

STYLES = {
    Mark.SHIP: "#000000 on #bcbcbc",
    Mark.MISS: "#ffffff on #0f6cb0",
    Mark.HIT: "bold #000000 on #ffaf00",
    Mark.SUNK: "bold #ffffff on #d70000",
}
ALARM = STYLES[Mark.SUNK]
PICKED = "bold reverse #87ff87 on #000000"  # reversed, so that it shows with no colour too
_WAVES = ("#7fa3d4 on #08206e", "#7fa3d4 on #0c2a7c")
_HULLS = ("#bcbcbc", "#949494", "#dadada", "#a8a8a8", "#c6c6c6")  # tell touching ships apart
_HEAT = ("#08206e", "#1a2280", "#2e2590", "#45279e", "#5f28ab", "#7b28b6", "#9a27bf", "#bb24c4")

_LABELS = 5  # the columns that name a map's rows
_FRAME = 2
_AROUND_THE_MAPS = 11  # the lines that an 80x24 terminal has for everything else
_MOST_SPARE = 6  # with more, the prompt would be far from the maps


class Zoom(NamedTuple):
    """The characters that a cell takes."""

    across: int
    down: int

    @property
    def width(self) -> int:
        """Of a whole map with its labels and frame."""
        return _LABELS + SIZE * self.across + 1 + _FRAME

    @property
    def height(self) -> int:
        return 1 + SIZE * self.down + _FRAME

    def cell_at(self, x: int, y: int) -> Cell:
        """The cell under a point inside the frame. It may be off the board.

        >>> print(Zoom(3, 1).cell_at(x=8, y=1))
        1;2
        """
        return Cell(row=(y - 1) // self.down + 1, column=(x - _LABELS) // self.across + 1)


ZOOMS = (Zoom(7, 3), Zoom(5, 2), Zoom(3, 1))
LEAST_WIDTH = ZOOMS[-1].width
LEAST_HEIGHT = ZOOMS[-1].height + 4


class Room(NamedTuple):
    """A terminal's size.

    >>> Room(80, 24).zoom, Room(120, 36).zoom, Room(60, 24).two_maps
    (Zoom(across=3, down=1), Zoom(across=5, down=2), False)
    """

    width: int
    height: int

    @property
    def zoom(self) -> Zoom:
        return next(filter(self._holds, ZOOMS), ZOOMS[-1])

    @property
    def two_maps(self) -> bool:
        return self.width >= 2 * self.zoom.width

    @property
    def used_width(self) -> int:
        """The text keeps to the maps' width, where there are two."""
        return 2 * self.zoom.width if self.two_maps else self.width

    @property
    def used_height(self) -> int:
        return min(self.height, self.zoom.height + _AROUND_THE_MAPS + _MOST_SPARE)

    @property
    def enough(self) -> bool:
        return self.width >= LEAST_WIDTH and self.height >= LEAST_HEIGHT

    @property
    def spare(self) -> int:
        """The lines to spare; 0 at 80x24, and negative in a shorter terminal."""
        return self.used_height - self.zoom.height - _AROUND_THE_MAPS

    def _holds(self, zoom: Zoom) -> bool:
        return self.width >= 2 * zoom.width and self.height >= zoom.height + _AROUND_THE_MAPS


class Tile(NamedTuple):
    """A cell as it is painted."""

    text: str  # three characters
    style: str


Tiles = dict[Cell, Tile]


def tiles_of(chart: Chart) -> Tiles:
    return {cell: Tile(square_text(each), _style(each)) for cell, each in chart.squares.items()}


def pointing(chart: Chart, cell: Cell) -> Tiles:
    """The tiles with a cursor on this one. A shot keeps its colour under it."""
    square = chart.squares[cell]
    inside = square_text(square).strip(" []")
    text = f">{inside}<" if len(inside) == 1 else f"{inside}<"
    style = f"bold {_style(square)}" if square.number else PICKED
    return tiles_of(chart) | {cell: Tile(text, style)}


def painted(tiles: Mapping[Cell, Tile], zoom: Zoom, cursor: Cell | None = None) -> Text:
    """The map with its axes. Each row has both its names, and the cursor's stand out.

    >>> from naval.play.chart import hidden_chart
    >>> print(painted(tiles_of(hidden_chart(())), Zoom(3, 1)).plain.splitlines()[2])
     2 B  .  .  .  .  .  .  .  .  .  .
    """
    middle = (zoom.down - 1) // 2

    def label(text: str, on_cursor: bool) -> tuple[str, str]:
        return text, "bold reverse" if on_cursor else "bold"

    def heading(column: int) -> tuple[str, str]:
        text = f"{column:>2} ".center(zoom.across)
        return label(text, cursor is not None and cursor.column == column)

    def line(row: int, written: bool) -> Text:
        drawn = Text(" " * _LABELS)
        if written:
            letter = label(f" {ROW_LETTERS[row - 1]} ", cursor is not None and cursor.row == row)
            drawn = Text.assemble((f"{row:>2}", "dim"), letter)
        for text, style in (tiles[Cell(row, column)] for column in AXIS):
            drawn.append((text if written else "").center(zoom.across), style)
        return drawn

    axis = Text.assemble(" " * _LABELS, *map(heading, AXIS))
    return lines([axis, *(line(row, step == middle) for row in AXIS for step in range(zoom.down))])


def lines(texts: Iterable[Text | str]) -> Text:
    return Text("\n").join(Text.assemble(text) for text in texts)


def _style(square: Square) -> str:
    if square.chance:
        shade = _HEAT[round(square.heat * (len(_HEAT) - 1))]
        return f"{'bold ' if square.heat == 1 else ''}#ffffff on {shade}"
    if square.chance == 0:
        return f"{_WAVES[0]} dim"
    if square.mark == Mark.SEA:
        return _WAVES[sum(square.cell) % 2]
    if square.mark == Mark.SHIP and square.hull:
        return f"{STYLES[Mark.SHIP]} on {_HULLS[square.hull.ship]}"
    return STYLES[square.mark]
