"""A chart in colour, at the size that fits. The sea has its own background, so it reads alike on
light and dark, and colour only repeats what the characters say.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rich.text import Text

from naval.board import AXIS, SIZE, Cell
from naval.sitting.chart import MARKS, ROW_LETTERS, Chart, Hull, Mark, Square
from naval.views.maps import SIGNS, square_text

_INKS = {  # each mark's style, and the colour behind it
    Mark.SHIP: ("#585858", "#bcbcbc"),
    Mark.CLEAR: ("#9fc3ec", "#0b4a8c"),
    Mark.MISS: ("#ffffff", "#0f6cb0"),
    Mark.HIT: ("bold #000000", "#ffaf00"),
    Mark.SUNK: ("bold #ffffff", "#d70000"),
}
STYLES = {mark: f"{ink} on {paper}" for mark, (ink, paper) in _INKS.items()}
ALARM = STYLES[Mark.SUNK]
GREEN = "#87ff87"
_RIPPLE = "#7fa3d4"
_WAVES = ("#08206e", "#0c2a7c")
_HULLS = ("#bcbcbc", "#9e9e9e", "#dadada", "#a8a8a8", "#c6c6c6")  # tell touching ships apart
_WRECKS = ("#d70000", "#9e0000", "#f03a3a", "#b81414", "#870a0a")
_HEAT = ("#08206e", "#1a2280", "#2e2590", "#45279e", "#5f28ab", "#7b28b6", "#9a27bf", "#bb24c4")
_TIPS = {  # of a ship that lies along a row, for each line of a cell so many lines high
    1: [("◄", "►")],
    2: [("▗", "▖"), ("▝", "▘")],
    3: [("▗", "▖"), ("█", "█"), ("▝", "▘")],
}

_LABELS = 5  # the columns before a map's cells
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

    @property
    def middle(self) -> int:
        """The line of a cell that has its text."""
        return (self.down - 1) // 2

    def cell_at(self, x: int, y: int) -> Cell:
        """The cell under a point inside the frame. It may be off the board.

        >>> print(Zoom(3, 1).cell_at(x=8, y=1))
        1;2
        """
        return Cell(row=(y - 1) // self.down + 1, column=(x - _LABELS) // self.across + 1)


ZOOMS = (Zoom(7, 3), Zoom(5, 2), Zoom(3, 1))
LEAST_WIDTH = ZOOMS[-1].width
LEAST_HEIGHT = ZOOMS[-1].height + 4


class Extent(NamedTuple):
    """A terminal's size.

    >>> Extent(80, 24).zoom, Extent(120, 36).zoom, Extent(60, 24).two_maps
    (Zoom(across=3, down=1), Zoom(across=5, down=2), False)
    """

    width: int
    height: int
    plain: bool = False  # whether it has only ASCII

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
    ink: str
    paper: str
    hull: Hull | None = None  # its part in a ship's outline


Tiles = dict[Cell, Tile]


def tiles_of(chart: Chart) -> Tiles:
    return {cell: _tile(square) for cell, square in chart.squares.items()}


def recoloured(tiles: Tiles, cells: Iterable[Cell], paper: str, text: str = "") -> Tiles:
    """These cells in black on a bright colour, and with this text if there is one."""
    return tiles | {
        cell: Tile(text or tiles[cell].text, "bold #000000", paper, tiles[cell].hull)
        for cell in cells
    }


def pointing(tiles: Tiles, cell: Cell) -> Tiles:
    """The tiles with a cursor on this one. A shot keeps its colour under it."""
    inside = tiles[cell].text.strip(" []")
    text = f">{inside}<" if len(inside) == 1 else f"{tiles[cell].text[:2]}<"
    if inside in (SIGNS[mark] for mark in MARKS.values()):
        return tiles | {cell: tiles[cell]._replace(text=text)}
    return recoloured(tiles, [cell], GREEN, text)


def painted(tiles: Tiles, room: Extent, cursor: Cell | None = None) -> Text:
    """The map with its axes, on which the cursor's row and column stand out.

    >>> from naval.layout import Layout
    >>> from naval.sitting.chart import open_chart
    >>> boat = Layout(((Cell(2, 1), Cell(2, 2)),))
    >>> print(painted(tiles_of(open_chart(boat)), Extent(80, 24)).plain.splitlines()[2])
       B ◄#██#► .  .  .  .  .  .  .  .
    """
    row_aimed, column_aimed = cursor or (0, 0)
    across = room.zoom.across
    axis = (_label(f"{column:>2} ".center(across), column == column_aimed) for column in AXIS)
    rows = (
        _row(row, tuple(tiles[Cell(row, column)] for column in AXIS), room, row == row_aimed)
        for row in AXIS
    )
    return Text("\n").join([Text.assemble(" " * _LABELS, *axis), *rows])


def lines(texts: Iterable[Text | str]) -> Text:
    return Text("\n").join(Text.assemble(text) for text in texts)


@lru_cache(maxsize=100)  # a key changes few rows
def _row(row: int, tiles: tuple[Tile, ...], room: Extent, aimed: bool) -> Text:
    def line(step: int) -> Text:
        letter = _label(f" {ROW_LETTERS[row - 1]} ", aimed) if step == room.zoom.middle else "   "
        cells = (
            _pieces(tile, Cell(row, column), room, step) for column, tile in enumerate(tiles, 1)
        )
        return Text.assemble(" " * (_LABELS - 3), letter, *chain.from_iterable(cells))

    return lines(map(line, range(room.zoom.down)))


def _label(text: str, aimed: bool) -> tuple[str, str]:
    return text, "bold reverse" if aimed else "bold"


def _tile(square: Square) -> Tile:
    """A ship keeps its colour and its sign beside a number, so that the odds never hide it."""
    text = square_text(square)
    hull = square.hull
    if hull and square.chance is not None:
        return Tile(text[:2] + SIGNS[Mark.SHIP], "#000000", _HULLS[hull.ship])
    if hull and square.mark == Mark.SHIP:
        return Tile(text, _INKS[Mark.SHIP][0], _HULLS[hull.ship], hull)
    if square.mark == Mark.SUNK and hull:
        return Tile(text, _INKS[Mark.SUNK][0], _WRECKS[hull.ship], hull)
    if square.chance:
        return Tile(text, "#ffffff", _HEAT[round(square.heat * (len(_HEAT) - 1))])
    if square.mark == Mark.SEA:
        return Tile(text, _RIPPLE, _wave(square.cell))
    return Tile(text, *_INKS[square.mark], hull)


def _pieces(tile: Tile, cell: Cell, room: Extent, step: int) -> list[tuple[str, str]]:
    """One line of a cell. A ship's outline takes each side that its text leaves blank."""
    zoom = room.zoom
    text = (tile.text if step == zoom.middle else "").center(zoom.across)
    style = f"{tile.ink} on {tile.paper}"
    if not tile.hull or room.plain:
        return [(text, style)]

    def side(character: str, outline: str) -> tuple[str, str]:
        if character != " ":
            return character, style
        return outline, f"{tile.paper} on {tile.paper if outline == '█' else _wave(cell)}"

    left, right = _outline(tile.hull, zoom, step)
    return [side(text[0], left), (text[1:-1], style), side(text[-1], right)]


def _outline(hull: Hull, zoom: Zoom, step: int) -> tuple[str, str]:
    """The characters on a ship's left and right, in one line of a cell: it tapers at both ends."""
    if hull.across:
        bow, stern = _TIPS[zoom.down][step]
        return bow if hull.first else "█", stern if hull.last else "█"
    if hull.first and step == 0:
        return "▗", "▖"
    if hull.last and step == zoom.down - 1:
        return "▝", "▘"
    return "▐", "▌"


def _wave(cell: Cell) -> str:
    return _WAVES[sum(cell) % 2]
