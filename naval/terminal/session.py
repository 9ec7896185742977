"""The talk with the player: it asks for each shot, and shows each state."""

from collections.abc import Iterable

import click
from returns.result import Failure

from escuadra_io.edge.commands import require, warn
from escuadra_io.problems import Problem
from escuadra_io.words import _
from naval.board import Cell
from naval.edge.reading import parse_cell
from naval.edge.warmup import Warmup
from naval.game import Game
from naval.layout import Layout
from naval.players.shooters import need_of
from naval.referee import aim
from naval.solver.advice import advise
from naval.terminal.frames import folded, frame, result_line
from naval.terminal.screen import Screen
from naval.views.maps import Line, Span, plain

_LEAVING = ("salir", "q", "quit", "exit")
_HELP = ("ayuda", "?", "help")


class Session:
    """A player at a terminal, or at the end of a pipe, against any opponent.

    `title` names the opponent, and `parting` says what becomes of a game that is left. `shooter`
    is the opponent's, if built in. `prior` is how it hides, if the odds are to be shown.
    """

    def __init__(
        self, title: str, parting: str, warmup: Warmup, shooter: str | None, prior: str | None
    ) -> None:
        self._title = title
        self._parting = parting
        self._warmup = warmup
        self._shooter = shooter
        self._prior = prior
        self._prompt = _("Your shot (ROW;COLUMN): ")
        self._screen = Screen()

    def follow(self, games: Iterable[Game]) -> Game:
        """The last state of a live game, whose player's shots come from `ask`."""
        try:
            for game in games:
                if game.turn == "enemy" and not game.winner:
                    self._warmup.wait(need_of(self._shooter or "", game.enemy_shots), aloud=True)
        except KeyboardInterrupt:
            click.echo(f"\n{self._parting}", err=True, nl=False)  # Command ends the line
            raise
        return game

    def ask(self, game: Game) -> Cell:
        """Asks until a line is a legal shot, so that a mistake costs no turn."""
        if self._screen.blank:
            self._open(game)
        else:
            self._screen.show(self._frame(game))
        while True:
            text = self._read()
            aimed = parse_cell(text).bind(lambda cell: aim(game.player_shots, cell))
            if not isinstance(aimed, Failure):
                return aimed.unwrap()
            self._explain(game, text, aimed.failure())

    def finish(self, game: Game, revealed: Layout | None) -> None:
        """The last frame, with the enemy's layout if it is known."""
        lines = frame(game, self._title, self._screen.width, revealed=revealed)
        self._screen.show([*lines, result_line(game)])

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

    def _explain(self, game: Game, text: str, mistake: Problem) -> None:
        if self._screen.live:  # or the answers would push the maps off the screen
            self._screen.show(self._frame(game))
        if text.lower() not in _HELP:
            warn([mistake])
            return
        rules = _(
            "Sink its five ships (of lengths 5, 4, 3, 3 and 2) before it sinks yours.\n"
            "Fire with ROW;COLUMN, from 1 to 10: 3;2 is row 3, column 2.\n"
            "quit (or q) leaves the game. With --save it can go on; --hints shows the odds."
        )
        for rule in rules.splitlines():
            click.echo("\n".join(map(plain, folded([Span(rule)], self._screen.width))))

    def _open(self, game: Game) -> None:
        """The first prompt comes at once; hints are filled in when the solver is ready."""
        if not self._prior:
            self._screen.show(self._frame(game))
            self._warmup.start(self._shooter)
            return
        self._show_waiting(game, self._warmup.notice())
        self._warmup.start(self._prior, self._shooter)
        for notice in self._warmup.notices(self._prior):
            if self._screen.live:
                self._show_waiting(game, notice)
        self._screen.replace(self._frame(game))

    def _show_waiting(self, game: Game, notice: str) -> None:
        self._screen.replace(frame(game, self._title, self._screen.width, status=notice))
        click.echo(self._prompt, nl=False)

    def _frame(self, game: Game) -> list[Line]:
        hint = advise(game.player_shots, self._prior).unwrap() if self._prior else None
        status = _("Type help (or ?) to see how to play, or quit.") if self._screen.live else ""
        return frame(game, self._title, self._screen.width, hint, status=status)
