"""The live game: it asks for the player's shots, and shows each state."""

from collections.abc import Callable

import click
from returns.result import Failure

from escuadra_io.edge.commands import Voice
from escuadra_io.edge.sources import typed_lines
from escuadra_io.pure.problems import Problem, printable
from naval.board import Cell
from naval.edge.reading import parse_cell
from naval.edge.terminal.display import Display
from naval.edge.terminal.warmup import Warmup
from naval.game import Game
from naval.layout import Layout
from naval.opponent import Opponent, against
from naval.referee import aim
from naval.solver.advice import advise
from naval.views.phrases import PHRASES
from naval.views.screen import frame, result_line
from naval.views.styled import Line


class Session:
    """A player at a terminal, or at the end of a pipe, against any opponent.

    `name` is the opponent's, for the title, and `exact` says that it needs the solver.
    """

    def __init__(self, voice: Voice, name: str, warmup: Warmup, hints: bool, exact: bool) -> None:
        self._voice = voice
        self._say = PHRASES[voice.lang]
        self._name = printable(name)
        self._warmup = warmup
        self._hints = hints
        self._exact = exact
        self._display = Display()
        self._typed = typed_lines()

    def play(self, start: Game, opponent: Opponent, record: Callable[[Game], None]) -> Game:
        """The game at its end. `record` is given every state on the way."""
        game = start
        for state in against(opponent, self._ask, start):
            game = self._voice.require(state)
            record(game)
            if self._exact and game.turn == "enemy" and not game.winner:
                self._warmup.wait(notice=self._say["preparing"])
        return game

    def finish(self, game: Game, revealed: Layout | None) -> None:
        """The last frame, with the enemy's fleet if it is known."""
        lines = frame(game, self._say, self._name, revealed=revealed)
        self._display.show([*lines, result_line(game, self._say)])

    def _ask(self, game: Game) -> Cell:
        """Asks until a line is a legal shot, so that a mistake costs no turn."""
        if self._display.blank:
            self._open(game)
        else:
            self._display.show(self._frame(game))
            self._prompt()
        for line in self._typed:
            if not self._display.live:
                click.echo()  # nothing echoed the line, or its end
            text = self._voice.require(line, "stdin")
            aimed = parse_cell(text).bind(lambda cell: aim(game.player_shots, cell))
            if not isinstance(aimed, Failure):
                return aimed.unwrap()
            self._complain(game, aimed.failure())
        click.echo()
        return self._voice.fail(Problem("end_of_input"))

    def _open(self, game: Game) -> None:
        """The first prompt comes at once; hints are filled in when the solver is ready."""
        status = self._say["preparing"] if self._hints else ""
        self._display.show(frame(game, self._say, self._name, status=status))
        self._prompt()
        if self._exact:
            self._warmup.start()
        if self._hints:
            self._warmup.wait()
            self._fill_in_hints(game)

    def _fill_in_hints(self, game: Game) -> None:
        if self._display.live:
            self._display.redraw(self._frame(game))
        else:
            self._display.show(self._frame(game))
            self._prompt()

    def _complain(self, game: Game, mistake: Problem) -> None:
        if self._display.live:  # or complaints would push the maps off the screen
            self._display.show(self._frame(game))
        self._voice.warn([mistake])
        self._prompt()

    def _frame(self, game: Game) -> list[Line]:
        hint = advise(game.player_shots).unwrap() if self._hints else None
        return frame(game, self._say, self._name, hint)

    def _prompt(self) -> None:
        click.echo(self._say["prompt"], nl=False)
