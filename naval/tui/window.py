"""The Textual app: it holds the one current State, and turns the loop."""

import os
import sys
from dataclasses import dataclass, replace
from functools import partial
from threading import Thread

from textual import events
from textual.app import App, ComposeResult
from textual.message import Message

from escuadra_io.edge.signals import INTERRUPTED
from naval.edge.storage.keeper import Keeper
from naval.play.state import State
from naval.solver.machine_code import first_compile
from naval.tui.drawing.parts import Room
from naval.tui.drawing.scenes import scene
from naval.tui.orders import obey
from naval.tui.thinking import Job, Update, done, next_job, quick_reply
from naval.tui.updates.inputs import point, press
from naval.tui.widgets import Display, Pointed

_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}  # lines


@dataclass
class Thought(Message):
    """A job is done, or has raised."""

    result: Update | Exception


class Window(App[None], inherit_bindings=False):
    CSS_PATH = "window.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, state: State, keeper: Keeper, lang: str) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.state = state
        self.thinking = False
        self._keeper = keeper
        self._lang = lang
        self._drawn: tuple[State, Room] | None = None

    def compose(self) -> ComposeResult:
        yield Display()

    def on_mount(self) -> None:
        encoding = getattr(sys.__stderr__, "encoding", "")
        self.screen.set_class("ascii" in encoding, "ascii")  # window.tcss then uses plain frames
        self._draw()
        self.call_after_refresh(self._look_around)  # the first frame must not wait for it
        self.set_interval(0.5, self._look_around)

    def on_resize(self) -> None:
        self.call_later(self._draw)

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        if self.state.page and key in _SCROLLS:
            self.query_one(Display).scroll_page(_SCROLLS[key])
        else:
            self.apply(partial(press, key=key))

    def on_paste(self, event: events.Paste) -> None:
        for character in event.text.strip()[:200]:
            self.apply(partial(press, key=character if character.isprintable() else "enter"))

    def on_click(self, event: events.Click) -> None:
        if "key" in event.style.meta:
            self.apply(partial(press, key=event.style.meta["key"]))

    def on_pointed(self, event: Pointed) -> None:
        self.apply(partial(point, gesture=event.gesture, cell=event.cell))

    def on_thought(self, event: Thought) -> None:
        self.thinking = False
        if isinstance(event.result, Exception):
            raise event.result
        self.apply(event.result)

    def apply(self, update: Update) -> None:
        """One turn of the loop: update, store, draw, and set the solver to work."""
        if self.state.leaving:
            return  # keys that were typed ahead
        self.state = advance(self._keeper, update(self.state))
        if self.state.leaving:
            self.exit(return_code=INTERRUPTED if self.state.leaving == "interrupt" else 0)
            return
        self.call_later(self._draw)  # after the keys that are waiting, which then share one frame
        job = next_job(self.state)
        if job and not self.thinking:
            self.thinking = True
            # Not one of Textual's workers: quitting would wait for it, perhaps to compile.
            Thread(target=self._think, args=[job], daemon=True).start()

    def stop(self, code: int) -> None:
        """For a signal's handler, which may have cut into anything."""
        self.call_later(self.exit, return_code=code)

    def _look_around(self) -> None:
        """For the two things of which no event tells."""
        if not self.is_headless and not sys.stdin.isatty():
            os._exit(1)  # the terminal has closed, and Textual would hold on to the save for ever
        self.apply(partial(replace, compiling=first_compile()))

    def _think(self, job: Job) -> None:
        try:
            self.post_message(Thought(done(job)))
        except Exception as error:
            self.post_message(Thought(error))

    def _draw(self) -> None:
        room = Room(*self.size)
        if self._drawn != (self.state, room):
            self.query_one(Display).show(scene(self.state, room, self._lang), room)
            self._drawn = (self.state, room)


def advance(keeper: Keeper, state: State) -> State:
    """What follows an update at once: its order, an opponent that need not think, the save."""
    state = obey(keeper, state)
    state = quick_reply(state)
    return keeper.keep(state)
