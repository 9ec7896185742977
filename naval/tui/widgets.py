"""Widgets that only draw. Each is given its part of a Scene, and keeps nothing of the game."""

from dataclasses import dataclass
from itertools import zip_longest

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Static

from naval.board import BOARD, Cell
from naval.tui.keys import Gesture
from naval.tui.maps import ZOOMS, Extent, Zoom
from naval.tui.scenes import Panel, Scene

_LEFT_BUTTON = 1
_UNDER_THE_MAPS = ("banner", "warning", "note", "legend", "prompt", "keys")


@dataclass
class Pointed(Message):
    """The mouse has done something on a cell."""

    gesture: Gesture
    cell: Cell


class Deck(Vertical):
    """The whole Scene. Each piece of text has the widget whose id is its name."""

    def compose(self) -> ComposeResult:
        yield Lines(id="heading")
        yield Horizontal(Half(), Half(), id="maps")
        yield VerticalScroll(Lines(id="page"), id="sheet", can_focus=False)
        for name in _UNDER_THE_MAPS:
            yield Lines(id=name)

    def show(self, scene: Scene, room: Extent) -> None:
        self.styles.width = room.used_width
        self.styles.height = room.used_height
        self.query_one("#maps").display = bool(scene.panels)
        self.query_one("#sheet").display = not scene.panels
        for column, panel in zip_longest(self.query(Half), scene.panels):
            column.show(panel, room.zoom)
        for name in "heading", "page", *_UNDER_THE_MAPS:
            self.query_one(f"#{name}", Lines).show(getattr(scene, name))

    def scroll_page(self, lines: int) -> None:
        """For a terminal that is too short for the whole page."""
        self.query_one("#sheet").scroll_relative(y=lines, animate=False)


class Lines(Static):
    """Styled text, drawn again only when it changes."""

    def show(self, text: Text) -> None:
        self.display = bool(text)
        whole = Text.assemble(text)  # turns its overall style into a span, which == compares
        if whole != self.content:
            self.update(whole)


class MapFrame(Lines):
    """A panel's frame. It turns the mouse's place into a cell."""

    zoom = ZOOMS[-1]
    live = False

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._tell("press" if event.button == _LEFT_BUTTON else "turn", event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._tell("drag" if event.button == _LEFT_BUTTON else "hover", event)

    def on_click(self, event: events.Click) -> None:
        if event.button == _LEFT_BUTTON and event.chain % 2 == 0:
            self._tell("turn", event)

    def _tell(self, gesture: Gesture, event: events.MouseEvent) -> None:
        place = event.get_content_offset(self)
        if not self.live or place is None:
            return
        cell = self.zoom.cell_at(*place)
        if cell in BOARD:
            self.post_message(Pointed(gesture, cell))


class Half(Vertical):
    """One side of the screen: a frame, and the text under it."""

    def compose(self) -> ComposeResult:
        yield MapFrame()
        yield Lines(classes="under")

    def show(self, panel: Panel | None, zoom: Zoom) -> None:
        self.display = panel is not None
        if not panel:
            return
        frame = self.query_one(MapFrame)
        self.styles.width = zoom.width
        frame.styles.height = zoom.height
        frame.zoom = zoom
        frame.live = panel.live
        frame.set_class(panel.prose, "prose")
        frame.border_title = Text(panel.title)
        frame.border_subtitle = Text(panel.footing)
        frame.show(panel.inside)
        self.query_one(".under", Lines).show(panel.under)
