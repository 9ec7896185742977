"""The Textual app: it holds the one current state, turns the loop, and runs the jobs."""

import codecs
import os
import re
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from operator import or_
from threading import Thread
from typing import NoReturn

import click
from textual import events
from textual.app import App, ComposeResult
from textual.message import Message

from escuadra_io.edge.signals import BY_SIGNAL, INTERRUPTED, handling
from escuadra_io.words import speak, speaking
from naval.edge.storage.folder import Folder
from naval.edge.warmup import Warmup
from naval.players.levels import LEVELS
from naval.sitting.jobs import Job, odds_job, reply_job, with_result
from naval.sitting.match import SIDES
from naval.sitting.rules import prior_under
from naval.sitting.state import State
from naval.solver.machine_code import NumbaMissing
from naval.tui.files import Files, Flags
from naval.tui.keys import Terminal, point, press
from naval.tui.maps import Extent
from naval.tui.scenes import scene
from naval.tui.widgets import Deck, Pointed

Change = Callable[[State], State]
Lane = Callable[[State], Job | None]  # each has one job at work at a time

_LANES: tuple[Lane, ...] = (reply_job, odds_job)
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}  # lines
_LONGEST_PASTE = 200
_FLASH = 0.35  # seconds
_NO_KEY = re.compile(r".+_.+|<ignore>|\ufffd")  # left_shift, caps_lock, a byte that is not UTF-8


def run(folder: Folder, flags: Flags) -> NoReturn:
    """Play until the player leaves. It ends the process."""
    with closing(Files(folder, flags)) as files:
        window = Window(files, Warmup())
        _forgive_stray_bytes()
        try:
            # A polite kill gives the terminal back as it was, as Ctrl-C does.
            with handling(window.killed, "SIGTERM"):
                window.run()
            code = window.return_code or 0
        except KeyboardInterrupt:
            code = INTERRUPTED
        speak(window.terminal.state.lang)
        for line in files.farewell(window.terminal.state):
            click.echo(line)
    # All is stored. Tearing the compiler down is slow, and can crash while a thread is using it.
    os._exit(code)


def _forgive_stray_bytes() -> None:
    """Textual dies of input that is not UTF-8, as an old mouse report or a Latin-1 ñ is not."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver).update(getincrementaldecoder=lambda encoding: lenient)


@dataclass
class Worked(Message):
    """A job is done, or has raised."""

    lane: Lane
    result: Change | Exception


class Window(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, files: Files, warmup: Warmup) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.terminal = Terminal(files.first_state())
        self.at_work: dict[Lane, Job] = {}
        self._files = files
        self._warmup = warmup
        self._drawn: tuple[Terminal, Extent] | None = None

    def compose(self) -> ComposeResult:
        yield Deck()

    def on_mount(self) -> None:
        encoding = getattr(sys.__stderr__, "encoding", "")
        self.screen.set_class("ascii" in encoding, "ascii")  # app.tcss then uses plain frames
        self._draw()
        self.call_after_refresh(self._look_around)  # the first frame must not wait for it
        self.set_interval(0.5, self._look_around)

    def on_resize(self) -> None:
        self.call_later(self._draw)

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        on_a_page = self.terminal.help_open or self.terminal.state.record_open
        if on_a_page and key in _SCROLLS:
            self.query_one(Deck).scroll_page(_SCROLLS[key])
        elif not _NO_KEY.fullmatch(key):
            self._turn(press(self.terminal, key))

    def on_paste(self, event: events.Paste) -> None:
        for character in event.text.strip()[:_LONGEST_PASTE]:
            self._turn(press(self.terminal, character if character.isprintable() else "enter"))

    def on_click(self, event: events.Click) -> None:
        if "key" in event.style.meta:
            self._turn(press(self.terminal, event.style.meta["key"]))

    def on_pointed(self, event: Pointed) -> None:
        self._turn(point(self.terminal, event.gesture, event.cell))

    def on_worked(self, event: Worked) -> None:
        del self.at_work[event.lane]
        if isinstance(event.result, Exception):
            raise event.result
        self._turn(replace(self.terminal, state=event.result(self.terminal.state)))

    def killed(self, signal: int) -> None:
        """A signal's handler, which may have cut into anything."""
        self.call_later(self.exit, return_code=BY_SIGNAL + signal)

    def _turn(self, terminal: Terminal) -> None:
        """One turn of the loop: store, set the solver to work, and draw."""
        if self.terminal.exit_code is not None:
            return  # keys that were typed ahead
        sunk = _sinkings(self.terminal.state, terminal.state)
        if any(sunk) and terminal.state.motion:
            terminal = replace(terminal, flashing=tuple(map(or_, terminal.flashing, sunk)))
            self.set_timer(_FLASH, self._end_flash)
        self.terminal = replace(terminal, state=self._files.follow(terminal.state))
        if terminal.exit_code is not None:
            self.exit(return_code=terminal.exit_code)
            return
        for lane in _LANES:
            job = lane(self.terminal.state)
            if job and lane not in self.at_work:
                self.at_work[lane] = job
                # Not one of Textual's workers: quitting would wait for it, perhaps to compile.
                Thread(target=self._work, args=[lane, job], daemon=True).start()
        self.call_later(self._draw)  # after the keys that are waiting, which then share one frame

    def _end_flash(self) -> None:
        self._turn(replace(self.terminal, flashing=(False, False)))

    def _work(self, lane: Lane, job: Job) -> None:
        result: Change | Exception
        try:
            self._warmup.wait(job.need)
            result = partial(with_result, job=job, result=job.work())
        except NumbaMissing as missing:
            result = partial(replace, no_solver=missing.problem)
        except Exception as error:
            result = error
        self.post_message(Worked(lane, result))

    def _look_around(self) -> None:
        """For the things of which no event tells."""
        if not self.is_headless and not sys.stdin.isatty():
            os._exit(1)  # the terminal has closed, and Textual would hold on to the save for ever
        state = self.terminal.state
        level = LEVELS[state.level]
        self._warmup.start(level.shooter, prior_under(state.rules, level.hider))
        ready = self._warmup.ready(*(job.need for job in self.at_work.values()))
        with speaking(state.lang):
            notice = "" if ready else self._warmup.notice()
        self._turn(replace(self.terminal, warming=notice))

    def _draw(self) -> None:
        room = Extent(*self.size, plain=self.screen.has_class("ascii"))
        if self._drawn != (self.terminal, room):
            with speaking(self.terminal.state.lang):
                self.query_one(Deck).show(scene(self.terminal, room), room)
            self._drawn = (self.terminal, room)


def _sinkings(before: State, after: State) -> tuple[bool, ...]:
    """Whether a ship has just gone down on each map."""
    old, new = before.match, after.match
    return tuple(bool(old and new and new.afloat(side) < old.afloat(side)) for side in SIDES[::-1])
