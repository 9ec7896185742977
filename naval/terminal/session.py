"""The talk with the player: it asks for each shot, and shows each state.

The first prompt must not wait for the workers' modules, so they are imported where they are used.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import click
from returns.result import Failure

from escuadra_io.edge.commands import fail, require, warn
from escuadra_io.problems import Problem
from escuadra_io.words import _
from naval.board import Cell
from naval.edge.reading import parse_shot
from naval.game import Game
from naval.layout import Layout
from naval.sitting.match import Match
from naval.solver.advice import Advice
from naval.terminal.frames import folded, frame, result_line
from naval.terminal.screen import Screen
from naval.views.maps import Span, plain

if TYPE_CHECKING:
    from concurrent.futures import Future

    from naval.edge.background import Background
    from naval.sitting.jobs import Job

T = TypeVar("T")

_LEAVING = ("salir", "q", "quit", "exit")
_HELP = ("ayuda", "?", "help")
_REDRAW = 2  # seconds


class Session:
    """A player at a terminal, or at the end of a pipe, against any opponent.

    `title` names the opponent, and `parting` says what becomes of a game that is left. The
    workers, if any are needed, last as long as `held`.
    """

    def __init__(self, title: str, parting: str, held: ExitStack) -> None:
        self._title = title
        self._parting = parting
        self._held = held
        self._prompt = _("Your shot (ROW;COLUMN): ")
        self._screen = Screen()
        self._waiting = False  # whether the frame on show still lacks its hints

    @cached_property
    def background(self) -> "Background":
        from naval.edge.background import Background

        return self._held.enter_context(Background())

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Ctrl-C in this block says what becomes of the game."""
        try:
            yield
        except KeyboardInterrupt:
            click.echo(f"\n{self._parting}", err=True, nl=False)  # Command ends the line
            raise

    def ask(self, game: Game, hint: Advice | None) -> Cell:
        """Asks until a line is a legal shot, so that a mistake costs no turn."""
        status = _("Type help (or ?) to see how to play, or quit.") if self._screen.live else ""
        lines = frame(game, self._title, self._screen.width, hint, status=status)
        if self._waiting:
            self._screen.replace(lines)
        else:
            self._screen.show(lines)
        self._waiting = False
        while True:
            text = self._read()
            aimed = parse_shot(text, game.player_shots)
            if not isinstance(aimed, Failure):
                return aimed.unwrap()
            if self._screen.live:  # or the answers would push the maps off the screen
                self._screen.show(frame(game, self._title, self._screen.width, hint, status=status))
            self._explain(text, aimed.failure())

    def reply(self, job: "Job") -> Match:
        """The match after the computer's shot."""
        match: Match = self._answer(self.background.shot(*job))
        return match

    def odds(self, game: Game, job: "Job") -> Advice:
        """The hints for this turn. The first frame does not wait for them, and says why."""
        from naval.edge.pool import finishes

        if self._screen.blank:
            self._show_waiting(game)
        # Here hints and shots take turns, so the shots' worker does both and numba loads once.
        coming = self.background.shot(*job)
        while not finishes(coming, _REDRAW):
            if self._waiting and self._screen.live:
                self._show_waiting(game)
        advice: Advice = self._answer(coming)
        return advice

    def finish(self, game: Game, revealed: Layout | None) -> None:
        """The last frame, with the enemy's layout if it is known."""
        lines = frame(game, self._title, self._screen.width, revealed=revealed)
        self._screen.show([*lines, result_line(game)])

    def _answer(self, coming: "Future[T]") -> T:
        from naval.edge.pool import WorkerDied

        try:
            return self.background.wait(coming)
        except WorkerDied as problem:
            click.echo(self._parting, err=True)
            fail(problem)

    def _read(self) -> str:
        line = self._screen.read(self._prompt)
        if line is None:
            click.echo()
            cause = _("the input ended before the game did; no report was written")
            raise click.ClickException(f"{cause}\n{self._parting}")
        text = require(line, "stdin")
        if text.lower() in _LEAVING:
            click.echo(self._parting, err=True)
            raise click.exceptions.Exit(1)
        return text

    def _explain(self, text: str, mistake: Problem) -> None:
        if text.lower() not in _HELP:
            warn([mistake])
            return
        rules = _(
            "Sink its five ships (of lengths 5, 4, 3, 3 and 2) before it sinks yours.\n"
            "Fire with ROW;COLUMN, from 1 to 10: 3;2 is row 3, column 2, and so is C2.\n"
            "quit (or q) leaves the game. With --save it can go on; --hints shows the odds."
        )
        for rule in rules.splitlines():
            click.echo("\n".join(map(plain, folded([Span(rule)], self._screen.width))))

    def _show_waiting(self, game: Game) -> None:
        notice = self.background.notice()
        self._screen.replace(frame(game, self._title, self._screen.width, status=notice))
        click.echo(self._prompt, nl=False)
        self._waiting = True
