"""A person against the built-in opponent: the one pure turn that every front end calls."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from returns.result import Failure, Result
from toolz import last

from naval.board import Cell, Shot
from naval.game import Game, step
from naval.layout import Layout
from naval.opponent import unfold
from naval.players.hiders import uniform
from naval.players.levels import LEVELS, hide
from naval.players.shooters import REMEMBERED, SHOOTERS, Shooter, admiral_after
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


def player_fires(match: Match, cell: Cell) -> Result[Match, IllegalShot]:
    """The first half of a turn, which a front end can show while the opponent thinks.

    >>> match = new_match(hide("easy", 0), "easy", seed=1)
    >>> print(*player_fires(match, Cell(5, 5)).map(enemy_fires).unwrap().game.shots)
    5;5;A 3;5;A
    >>> player_fires(match, Cell(11, 1)).failure().kind
    'off_board'
    """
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


def duel(player: Shooter | str, enemy: Shooter | str, seed: int = 0) -> Game:
    """A whole game between two shooters, or names of shooters, on uniformly drawn layouts.

    The player fires first. A shot that `step` refuses raises ValueError.

    >>> duel("density", "random", seed=1).winner
    'player'
    """
    our_shooter = _shooter(player)
    their_shooter = _shooter(enemy)
    rng = Random(seed)
    ours = uniform(rng)
    theirs = uniform(rng)
    # Each side has a generator of its own, which tells it nothing about the layouts.
    our_rng = Random(f"player {seed}")
    their_rng = Random(f"enemy {seed}")

    def next_shot(game: Game) -> Shot:
        if game.turn == "player":
            return answer(theirs, game.player_shots, our_shooter(game.player_shots, our_rng))
        return answer(ours, game.enemy_shots, their_shooter(game.enemy_shots, their_rng))

    end = last(unfold(Game(ours), next_shot))
    if isinstance(end, Failure):
        raise ValueError(f"a shooter broke the rules: {end.failure()!r}")
    return end.unwrap()


def _shooter(shooter: Shooter | str) -> Shooter:
    if not isinstance(shooter, str):
        return shooter
    if shooter not in SHOOTERS:
        raise ValueError(f"no shooter is called {shooter!r}; there are {', '.join(SHOOTERS)}")
    return SHOOTERS[shooter]
