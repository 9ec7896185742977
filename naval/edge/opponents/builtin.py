"""The opponent that comes with the game."""

from random import Random
from typing import NamedTuple

from naval.board import Cell, Outcome
from naval.game import Game, answer
from naval.layout import Layout
from naval.players import hiders
from naval.players.shooters import SHOOTERS


class Level(NamedTuple):
    shooter: str
    hider: hiders.Hider


LEVELS = {
    "easy": Level("hunt", hiders.uniform),
    "medium": Level("density", hiders.uniform),
    "hard": Level("master", hiders.hard),
}
DEFAULT_LEVEL = "hard"


def hide(level: str, seed: int) -> Layout:
    return LEVELS[level].hider(Random(f"layout {seed}"))


class BuiltIn:
    """Joins a game at any point. The player's ships reach the referee, never the shooter."""

    def __init__(self, game: Game, layout: Layout, level: str, seed: int) -> None:
        self._target, self._layout, self._seed = game.layout, layout, seed
        self._fired, self._received = game.enemy_shots, game.player_shots
        self._shooter = SHOOTERS[LEVELS[level].shooter]

    def receive_shot(self, cell: Cell) -> Outcome:
        self._received += (answer(self._layout, self._received, cell),)
        return self._received[-1].outcome

    def make_shot(self) -> Cell:
        # A new generator for each shot leaves no hidden state for a saved game to lose.
        cell = self._shooter(self._fired, Random(f"shot {len(self._fired)} {self._seed}"))
        self._fired += (answer(self._target, self._fired, cell),)
        return cell

    def destroy(self) -> None:
        """It holds nothing that needs releasing."""
