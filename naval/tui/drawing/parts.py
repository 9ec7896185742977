"""What a screen is made of, and how much of it fits."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from naval.board import SIZE, Cell

LABELS = 5  # the columns that name a map's rows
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
        return LABELS + SIZE * self.across + 1 + _FRAME

    @property
    def height(self) -> int:
        return 1 + SIZE * self.down + _FRAME

    def cell_at(self, x: int, y: int) -> Cell:
        """The cell under a point inside the frame. It may be off the board.

        >>> print(Zoom(3, 1).cell_at(x=8, y=1))
        1;2
        """
        return Cell(row=(y - 1) // self.down + 1, column=(x - LABELS) // self.across + 1)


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


class Panel(NamedTuple):
    """A frame, usually with a map in it, and the text under it."""

    title: str
    inside: Text
    footing: str = ""
    under: Text = Text()
    live: bool = False  # whether the mouse acts on its cells
    prose: bool = False  # whether it has text in place of a map


class Scene(NamedTuple):
    """A whole screen, from top to bottom. It has either panels or a page."""

    heading: Text = Text()
    panels: tuple[Panel, ...] = ()
    page: Text = Text()
    note: Text = Text()
    legend: Text = Text()
    prompt: Text = Text()
    keys: Text = Text()


def lines(texts: Iterable[Text | str]) -> Text:
    return Text("\n").join(Text.assemble(text) for text in texts)


def button(key: str, *parts: Text | str | tuple[str, str]) -> Text:
    """Text on which a click is the same as the key."""
    drawn = Text.assemble(*parts)
    drawn.stylize(Style(meta={"key": key}))
    return drawn


def choice(key: str, *parts: Text | str | tuple[str, str]) -> Text:
    """A line of a menu, which starts with its key."""
    return button(key, (f"[{key.upper()}] ", "bold"), *parts)
