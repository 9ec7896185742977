"""A person against the built-in opponent: the one pure turn that every front end calls."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from returns.result import Result

from naval.board import Cell
from naval.game import Game, step
from naval.layout import Layout
from naval.players.levels import LEVELS, hide
from naval.players.shooters import REMEMBERED, SHOOTERS, admiral_after
from naval.referee import IllegalShot, answer


@dataclass(frozen=True)
class Match:
    """A game, with what the player may not see. It is all that a save holds."""

    game: Game
    enemy: Layout
    level: str
    seed: int
    seen: tuple[Layout, ...] = ()  # the player's earlier layouts, the oldest first
    hinted: bool = False  # whether the player has asked for a hint


def new_match(layout: Layout, level: str, seed: int, seen: Iterable[Layout] = ()) -> Match:
    """A game about to start. A level that learns keeps the latest of the layouts `seen`."""
    known = tuple(seen)[-REMEMBERED:] if LEVELS[level].learns else ()
    return Match(Game(layout), hide(level, seed), level, seed, known)


def turn(match: Match, cell: Cell) -> Result[Match, IllegalShot]:
    """The player fires at the cell and then, unless that won the game, the opponent fires.

    >>> match = new_match(hide("easy", 0), "easy", seed=1)
    >>> print(*turn(match, Cell(5, 5)).unwrap().game.shots)
    5;5;A 3;5;A
    >>> turn(match, Cell(11, 1)).failure().kind
    'off_board'
    """
    return player_fires(match, cell).map(enemy_fires)


def player_fires(match: Match, cell: Cell) -> Result[Match, IllegalShot]:
    """The first half of a turn, for a front end that shows it while the opponent thinks."""
    match = enemy_fires(match)  # a game that was saved between the halves still owes a shot
    shot = answer(match.enemy, match.game.player_shots, cell)
    return step(match.game, shot).map(lambda game: replace(match, game=game))


def enemy_fires(match: Match) -> Match:
    """The second half, if it is due. The player's ships reach the referee, never the shooter."""
    game = match.game
    if game.winner or game.turn != "enemy":
        return match
    level = LEVELS[match.level]
    shooter = admiral_after(match.seen) if level.learns else SHOOTERS[level.shooter]
    # A new generator for each shot leaves no hidden state for a saved game to lose.
    rng = Random(f"shot {len(game.enemy_shots)} {match.seed}")
    shot = answer(game.layout, game.enemy_shots, shooter(game.enemy_shots, rng))
    return replace(match, game=step(game, shot).unwrap())
