"""The Textual app: it holds the one current state, turns the loop, and runs the jobs."""

import codecs
import os
import re
import sys
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import click
from textual import events
from textual.app import App, ComposeResult
from textual.message import Message

from escuadra_io.edge.signals import BY_SIGNAL, INTERRUPTED, handling
from escuadra_io.words import speak, speaking
from naval.edge.background import Background
from naval.edge.pool import WorkerDied
from naval.edge.storage.folder import Folder
from naval.game import Side
from naval.players.levels import LEVELS
from naval.sitting.flow import Sitting
from naval.sitting.jobs import Job, for_score, odds_wanted, reply_wanted, with_answer
from naval.sitting.match import OTHER, SIDES
from naval.sitting.progress import Score
from naval.sitting.rules import prior_under
from naval.solver.machine_code import NumbaMissing
from naval.tui.afterwards import to_paste
from naval.tui.files import Files, Flags
from naval.tui.keys import point, press
from naval.tui.maps import Extent
from naval.tui.scenes import scene
from naval.tui.state import Note, Terminal, going_on
from naval.tui.widgets import Deck, Pointed

_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}  # lines
_LONGEST_PASTE = 200
_FLASH = 0.35  # seconds
_NO_KEY = re.compile(r".+_.+|<ignore>|\ufffd")  # left_shift, caps_lock, a byte that is not UTF-8


def run(folder: Folder, flags: Flags) -> int:
    """Play until the player leaves, and give the exit code."""
    with closing(Files(folder, flags)) as files, Background() as background:
        window = Window(files, background)
        _forgive_stray_bytes()
        try:
            # A polite kill gives the terminal back as it was, as Ctrl-C does.
            with handling(window.killed, "SIGTERM"):
                window.run()
            code = window.return_code or 0
        except KeyboardInterrupt:
            code = INTERRUPTED
        speak(window.terminal.lang)
        if result := to_paste(window.terminal, window.plain):
            click.echo(result)
        for line in files.farewell(window.terminal):
            click.echo(line)
    return code


def _forgive_stray_bytes() -> None:
    """Textual dies of input that is not UTF-8, such as an old mouse report or a Latin-1 ñ.

    It has no setting for that. A test of `naval play` types both, and fails if this stops working.
    """
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver).update(getincrementaldecoder=lambda encoding: lenient)


@dataclass
class Worked(Message):
    """A job is done, or has raised, or was dropped."""

    job: Job
    answer: Future[Any]


class Window(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, files: Files, background: Background) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.terminal = files.opening()
        self.at_work: dict[Job, Future[Any]] = {}
        self._files = files
        self._background = background
        self.plain = "ascii" in getattr(sys.__stderr__, "encoding", "")
        self._drawn: tuple[Terminal, Extent] | None = None

    def compose(self) -> ComposeResult:
        yield Deck()

    def on_mount(self) -> None:
        self.screen.set_class(self.plain, "ascii")  # app.tcss then uses plain frames
        self._draw()
        self.call_after_refresh(self._look_around)  # the first frame must not wait for it
        self.set_interval(0.5, self._look_around)

    def on_resize(self) -> None:
        self.call_later(self._draw)

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        if self.terminal.page and key in _SCROLLS:
            self.query_one(Deck).scroll_page(_SCROLLS[key])
        elif not _NO_KEY.fullmatch(key):
            self._press(key)

    def on_paste(self, event: events.Paste) -> None:
        for character in event.text.strip()[:_LONGEST_PASTE]:
            self._press(character if character.isprintable() else "enter")

    def on_click(self, event: events.Click) -> None:
        if "key" in event.style.meta:
            self._press(event.style.meta["key"])

    def on_pointed(self, event: Pointed) -> None:
        self._turn(point(self.terminal, event.gesture, event.cell))

    def on_worked(self, event: Worked) -> None:
        if self.at_work.get(event.job) is not event.answer:
            return  # it was dropped
        del self.at_work[event.job]
        terminal = self.terminal
        try:
            answer = event.answer.result()
            if isinstance(answer, Score):
                terminal = self._files.score(terminal, answer)
            else:
                sitting = with_answer(terminal.sitting, event.job, answer)
                terminal = going_on(replace(terminal, sitting=sitting))
        except NumbaMissing as missing:
            terminal = replace(terminal, no_solver=missing.problem)
        except WorkerDied as problem:
            terminal = replace(terminal, no_solver=problem, warning=Note(problem=problem))
        self._turn(terminal)

    def killed(self, signal: int) -> None:
        """A signal's handler, which may have cut into anything."""
        self.call_later(self.exit, return_code=BY_SIGNAL + signal)

    def _press(self, key: str) -> None:
        if self.terminal.exit_code is None:  # or it was typed ahead of leaving
            self._turn(press(self.terminal, key, self._files))

    def _turn(self, terminal: Terminal) -> None:
        """One turn of the loop: store, set the solver to work, and draw."""
        if self.terminal.exit_code is not None:
            return
        sinkers = _sinkers(self.terminal.sitting, terminal.sitting)
        if sinkers and terminal.motion:
            terminal = replace(terminal, flashing=terminal.flashing | sinkers)
            self.set_timer(_FLASH, self._end_flash)
        if terminal.copying:
            with speaking(terminal.lang):
                self.copy_to_clipboard(to_paste(terminal, self.plain))
            terminal = replace(terminal, copying=False)
        self.terminal = self._files.follow(terminal)
        if terminal.exit_code is not None:
            self.exit(return_code=terminal.exit_code)
            return
        self._set_to_work()
        self.call_later(self._draw)  # after the keys that are waiting, which then share one frame

    def _end_flash(self) -> None:
        self._turn(replace(self.terminal, flashing=frozenset()))

    def _set_to_work(self) -> None:
        """Start the jobs that the sitting waits for, and drop those that it no longer does."""
        sitting = self.terminal.sitting
        stuck = self.terminal.no_solver
        reply = reply_wanted(sitting)
        if stuck and LEVELS[sitting.level].needs_numba:
            reply = None
        scores = [for_score(match) for match in self.terminal.unscored[:1]]
        odds = [] if stuck else odds_wanted(sitting) or scores
        for job in self.at_work.keys() - {reply, *odds}:
            self.at_work.pop(job).cancel()
        if reply and reply not in self.at_work:
            self._await(reply, self._background.shot(*reply))
        if odds and self.at_work.keys().isdisjoint(odds):  # one at a time, the most needed first
            self._await(odds[0], self._background.odds(*odds[0]))

    def _await(self, job: Job, answer: Future[Any]) -> None:
        self.at_work[job] = answer
        answer.add_done_callback(lambda done: self.post_message(Worked(job, done)))

    def _look_around(self) -> None:
        """For the things of which no event tells."""
        if not self.is_headless and not sys.stdin.isatty():
            self._background.close()
            os._exit(1)  # the terminal has closed, and Textual would hold on to the save for ever
        sitting = self.terminal.sitting
        level = LEVELS[sitting.level]
        if not self.terminal.no_solver and not (sitting.match and sitting.match.alone):
            self._background.prepare(level.shooter, prior_under(sitting.rules, level.hider))
        self._turn(replace(self.terminal, compiling=self._background.compiling()))

    def _draw(self) -> None:
        room = Extent(*self.size, plain=self.plain)
        if self._drawn != (self.terminal, room):
            with speaking(self.terminal.lang):
                self.query_one(Deck).show(scene(self.terminal, room), room)
            self._drawn = (self.terminal, room)


def _sinkers(before: Sitting, after: Sitting) -> set[Side]:
    """The sides that have just sunk a ship."""
    old, new = before.match, after.match
    if not old or not new or old.enemy != new.enemy:
        return set()
    return {side for side in SIDES if new.afloat(OTHER[side]) < old.afloat(OTHER[side])}
