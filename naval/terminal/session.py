"""The live game: it asks for the player's shots, and shows each state."""

from collections.abc import Callable

import click
from returns.result import Failure

from escuadra_io.legacy import Voice
from escuadra_io.problems import Problem
from naval.board import Cell
from naval.edge.reading import parse_cell
from naval.edge.warmup import Warmup
from naval.game import Game
from naval.layout import Layout
from naval.opponent import Opponent, against
from naval.referee import aim
from naval.solver.advice import advise
from naval.terminal.display import Display
from naval.views.maps import Line, Span
from naval.views.phrases import PHRASES
from naval.views.screen import folded, frame, result_line

_LEAVING = ("salir", "q", "quit", "exit")
_HELP = ("ayuda", "?", "help")


class Left(Exception):
    """The player has asked to leave."""


class InputEnded(Exception):
    """There are no more lines, and the game is not over."""


class Session:
    """A player at a terminal, or at the end of a pipe, against any opponent.

    `name` is the opponent's, for the title. `hints` is how it hides, if the odds are to be shown.
    """

    def __init__(
        self, voice: Voice, name: str, warmup: Warmup, shooter: str | None, hints: str | None
    ) -> None:
        self._voice = voice
        self._say = PHRASES[voice.lang]
        self._name = name
        self._warmup = warmup
        self._shooter = shooter
        self._hints = hints
        self._display = Display()

    def play(self, start: Game, opponent: Opponent, record: Callable[[Game], None]) -> Game:
        """The game at its end. `record` is given every state on the way."""
        game = start
        for state in against(opponent, self._ask, start):
            game = self._voice.require(state)
            record(game)
            if game.turn == "enemy" and not game.winner:
                self._warmup.wait(self._shooter, aloud=True)
        return game

    def finish(self, game: Game, revealed: Layout | None) -> None:
        """The last frame, with the enemy's fleet if it is known."""
        lines = frame(game, self._say, self._name, revealed=revealed, width=self._display.width)
        self._display.show([*lines, result_line(game, self._say)])

    def tell(self, text: str) -> None:
        """Under the frame."""
        for line in text.splitlines():
            for [part] in folded([Span(line)], self._display.width):
                click.echo(part.text)

    def _ask(self, game: Game) -> Cell:
        """Asks until a line is a legal shot, so that a mistake costs no turn."""
        if self._display.blank:
            self._open(game)
        else:
            self._display.show(self._frame(game))
        while True:
            text = self._read()
            aimed = parse_cell(text).bind(lambda cell: aim(game.player_shots, cell))
            if not isinstance(aimed, Failure):
                return aimed.unwrap()
            self._explain(game, text, aimed.failure())

    def _read(self) -> str:
        line = self._display.read(self._say["prompt"])
        if line is None:
            raise InputEnded
        text = self._voice.require(line, "stdin")
        if text.lower() in _LEAVING:
            raise Left
        return text

    def _explain(self, game: Game, text: str, mistake: Problem) -> None:
        if self._display.live:  # or the answers would push the maps off the screen
            self._display.show(self._frame(game))
        if text.lower() in _HELP:
            self.tell(self._say["help"])
        else:
            self._voice.warn([mistake])

    def _open(self, game: Game) -> None:
        """The first prompt comes at once; hints are filled in when the solver is ready."""
        if not self._hints:
            self._display.show(self._frame(game))
            self._warmup.start(self._shooter)
            return
        shown = self._waiting_frame(game, self._warmup.notice())
        self._display.show(shown)
        click.echo(self._say["prompt"], nl=False)
        self._warmup.start(self._hints, self._shooter)
        for notice in self._warmup.notices(self._hints):
            if self._display.live:
                waiting = self._waiting_frame(game, notice)
                self._display.replace(shown, waiting)
                click.echo(self._say["prompt"], nl=False)
                shown = waiting
        self._display.replace(shown, self._frame(game))

    def _waiting_frame(self, game: Game, notice: str) -> list[Line]:
        return frame(game, self._say, self._name, status=notice, width=self._display.width)

    def _frame(self, game: Game) -> list[Line]:
        hint = advise(game.player_shots, self._hints).unwrap() if self._hints else None
        status = self._say["words"] if self._display.live else ""
        return frame(game, self._say, self._name, hint, status=status, width=self._display.width)
