"""Batalla naval: a game as a fold over shots, exact odds, and an arena for shooters.

The exercise is in board, layout, referee, game, opponent and report, in that order.

>>> game = duel("density", "hunt", seed=3)
>>> play(Game(game.layout), game.shots).unwrap() == game
True
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from naval.board import CELLS, Cell, Outcome, Shot, unfired
from naval.edge.reading import parse_layout, read_layout
from naval.game import Game, play, states, step
from naval.layout import Layout, LayoutError
from naval.opponent import Opponent
from naval.players.shooters import SHOOTERS, admiral_after
from naval.referee import IllegalShot, answer
from naval.sitting.match import duel
from naval.solver.odds import Posterior, posterior
from naval.views.maps import game_text as _game_text

# A game prints as its two maps. It is handed that here, so that the exercise imports no view.
Game.__repr__ = _game_text  # type: ignore[assignment, method-assign]

__all__ = [
    "CELLS",
    "SHOOTERS",
    "Cell",
    "Game",
    "IllegalShot",
    "Layout",
    "LayoutError",
    "Opponent",
    "Outcome",
    "Posterior",
    "Shot",
    "Standings",
    "admiral_after",
    "answer",
    "daily",
    "duel",
    "parse_layout",
    "play",
    "plot_odds",
    "posterior",
    "random_layout",
    "read_layout",
    "replay",
    "solo",
    "states",
    "step",
    "tournament",
    "unfired",
]

# A game's first prompt must not wait for these, nor for the numpy that they bring.
_ON_DEMAND = {
    "Standings": "views.standings",
    "daily": "sitting.daily",
    "plot_odds": "views.hints",
    "random_layout": "arena.games",
    "replay": "arena.games",
    "solo": "arena.games",
    "tournament": "arena.tournaments",
}

if _TYPE_CHECKING:
    from naval.arena.games import random_layout, replay, solo
    from naval.arena.tournaments import tournament
    from naval.sitting.daily import daily
    from naval.views.hints import plot_odds
    from naval.views.standings import Standings
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'naval' has no attribute {name!r}")
        return getattr(_import_module(f"naval.{_ON_DEMAND[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_ON_DEMAND})
