"""Shooters on their own and against one another, with nobody at the keyboard."""

from dataclasses import replace
from random import Random

from returns.result import Failure, Result, Success
from toolz import last

from naval.board import CELLS, LENGTHS, Outcome, Shot, Shots
from naval.game import Game
from naval.layout import Layout
from naval.opponent import unfold
from naval.players.hiders import uniform
from naval.players.shooters import SHOOTERS, Shooter
from naval.referee import IllegalShot, aim, answer, outcome_of

_SHOTS = {outcome: {cell: Shot(cell, outcome) for cell in CELLS} for outcome in Outcome}
_HITS = {intact: _SHOTS[outcome_of(intact)] for intact in range(1, max(LENGTHS) + 1)}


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


def solo(shooter: Shooter, layout: Layout, rng: Random) -> Result[int, IllegalShot]:
    """How many shots it takes to sink the layout, or the shooter's first illegal one.

    >>> solo(SHOOTERS["density"], uniform(Random(1)), Random(1))
    <Success: 40>
    """
    # For the arena's speed this keeps running tallies, where `answer` reads every earlier shot.
    intact_at = {cell: intact for intact in map(set, layout.ships) for cell in intact}
    untried = dict(_SHOTS[Outcome.MISS])
    shots: Shots = ()
    while intact_at:
        cell = shooter(shots, rng)
        shot = untried.pop(cell, None)
        if shot is None:
            return Failure(replace(aim(shots, cell).failure(), line=len(shots) + 1))
        intact = intact_at.pop(cell, None)
        if intact:
            shot = _HITS[len(intact)][cell]
            intact.remove(cell)
        shots += (shot,)
    return Success(len(shots))


def _shooter(shooter: Shooter | str) -> Shooter:
    if not isinstance(shooter, str):
        return shooter
    if shooter not in SHOOTERS:
        raise ValueError(f"no shooter is called {shooter!r}; there are {', '.join(SHOOTERS)}")
    return SHOOTERS[shooter]
