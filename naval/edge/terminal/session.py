"""The live game: it makes the stream of shots that the fold reads, and shows each state."""

import sys
from collections.abc import Callable

import click
from returns.result import Failure
from rich.console import Console
from rich.text import Text

from escuadra_io.edge.commands import Voice
from escuadra_io.edge.sources import typed_lines
from escuadra_io.pure.problems import Problem, printable
from naval.board import Cell, Shot
from naval.edge.reading import parse_cell
from naval.edge.terminal.warmup import Warmup
from naval.game import Game
from naval.layout import Layout
from naval.opponent import Opponent, unfold
from naval.referee import aim, answer
from naval.solver.advice import advise
from naval.views.phrases import PHRASES
from naval.views.screen import frame, rendered

_SAVE_CURSOR, _RESTORE_CURSOR = "\0337", "\0338"
_CLEAR_REST, _CLEAR_SCREEN = "\033[K", "\033[H\033[J"


class Session:
    """A player at a terminal, or at the end of a pipe, against any opponent."""

    def __init__(self, voice: Voice, name: str, warmup: Warmup, hints: bool, exact: bool) -> None:
        self._voice, self._say, self._name = voice, PHRASES[voice.lang], printable(name)
        self._warmup, self._hints, self._exact = warmup, hints, exact
        self._live = Console().is_interactive and bool(sys.stdin) and sys.stdin.isatty()
        self._lines = typed_lines()
        self._shown = False

    def _write(self, lines: list[Text], before: str = "", after: str = "") -> None:
        text = rendered(lines).replace("\n", _CLEAR_REST * self._live + "\n")
        click.echo(before + text + after, nl=False, color=True)

    def _show(self, lines: list[Text]) -> None:
        # The first frame clears nothing, so that notes about the files stay in view.
        self._write(lines, (_CLEAR_SCREEN if self._live else "\n") * self._shown)
        self._shown = True

    def _frame(self, game: Game) -> list[Text]:
        hint = advise(game.player_shots).unwrap() if self._hints else None
        return frame(game, self._say, self._name, hint)

    def _prompt(self) -> None:
        click.echo(self._say["prompt"], nl=False)

    def _open(self, game: Game) -> None:
        """The first prompt comes at once; hints are filled in when the solver is ready."""
        lines = frame(game, self._say, self._name, status=self._say["preparing"] * self._hints)
        self._show(lines)
        self._prompt()
        if self._exact or self._hints:
            self._warmup.start()
        if self._hints:
            self._warmup.wait()
            if self._live:  # in place, so as not to disturb what is being typed
                self._write(self._frame(game), f"{_SAVE_CURSOR}\033[{len(lines)}F", _RESTORE_CURSOR)
            else:
                self._show(self._frame(game))
                self._prompt()

    def _turn(self, game: Game, complaint: Problem | None = None) -> None:
        if self._live or not complaint:
            self._show(self._frame(game))
        self._voice.warn([complaint] if complaint else [])
        self._prompt()

    def _ask(self, game: Game) -> Cell:
        if self._shown:
            self._turn(game)
        else:
            self._open(game)
        for line in self._lines:
            if not self._live:
                click.echo()  # nothing echoed the line, or its end
            cell = parse_cell(self._voice.require(line, "stdin"))
            aimed = cell if isinstance(cell, Failure) else aim(game.player_shots, cell.unwrap())
            if not isinstance(aimed, Failure):
                return aimed.unwrap()
            self._turn(game, aimed.failure())
        click.echo()
        return self._voice.fail(Problem("end_of_input"))

    def play(self, game: Game, opponent: Opponent, record: Callable[[Game], None]) -> Game:
        def next_shot(game: Game) -> Shot:
            if game.turn == "player":
                cell = self._ask(game)
                return Shot(cell, opponent.receive_shot(cell))
            if self._exact:
                self._warmup.wait(lambda: click.echo(self._say["preparing"], err=True))
            return answer(game.layout, game.enemy_shots, opponent.make_shot())

        for state in unfold(game, next_shot):
            record(game := state.unwrap())
        return game

    def finish(self, game: Game, revealed: Layout | None) -> None:
        verdict = self._say[f"{game.winner}_won"].format(turn=len(game.player_shots))
        last_line = Text(verdict, "bold green" if game.winner == "player" else "bold red")
        self._show([*frame(game, self._say, self._name, revealed=revealed), last_line])
