"""The TDA Oponente (section 3.4), and a live game against one.

The opponents that follow it are in edge/bots/. commands/batalla_naval.py takes the two arguments
(section 3.1), and the program is in terminal/: game.py plays and writes the report, and session.py
asks for `FILA;COLUMNA`, shows the two maps and tells each shot and who won (3.2, 3.3).
"""

from collections.abc import Callable, Iterator
from typing import Protocol

from more_itertools import takewhile_inclusive
from returns.result import Success
from toolz import iterate

from naval.board import Cell, Outcome, Shot
from naval.game import Game, State, step, still_on
from naval.layout import Layout
from naval.referee import answer


class Opponent(Protocol):
    """Rows and columns count from 1. Plain pairs and the letters A, T and H will do as well."""

    def __init__(self, player_ships: Layout) -> None:
        """`oponente_crear`. The ships are for telling its own hits from its misses."""

    def receive_shot(self, cell: Cell) -> Outcome:
        """`oponente_recibe_disparo`: what the player's shot did."""

    def make_shot(self) -> Cell:
        """`oponente_realiza_disparo`: where it fires."""

    def destroy(self) -> None:
        """`oponente_destruir`. Called once, however the game ends."""


def against(opponent: Opponent, ask: Callable[[Game], Cell], game: Game) -> Iterator[State]:
    """Each state of a live game, in which `ask` gets the player's next cell.

    >>> class Stubborn:
    ...     def receive_shot(self, cell): return Outcome.MISS
    ...     def make_shot(self): return Cell(1, 1)
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> start, fired, answered, *_ = against(Stubborn(), lambda game: Cell(5, 5), Game(boat))
    >>> print(*answered.unwrap().shots)
    5;5;A 1;1;T
    """

    def next_shot(game: Game) -> Shot:
        if game.turn == "player":
            cell = ask(game)
            return Shot(cell, opponent.receive_shot(cell))
        return answer(game.layout, game.enemy_shots, opponent.make_shot())

    return unfold(game, next_shot)


def unfold(game: Game, next_shot: Callable[[Game], Shot]) -> Iterator[State]:
    """As `states`, but each shot is chosen after seeing the game so far.

    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> *_, end = unfold(Game(boat), lambda game: Shot(Cell(5, 5), Outcome.MISS))
    >>> end.failure().kind, end.failure().line
    ('repeated', 3)
    """

    def after(state: State) -> State:
        return state.bind(lambda game: step(game, next_shot(game)))

    start: State = Success(game)
    return takewhile_inclusive(still_on, iterate(after, start))
