"""Shooters against one another, with nobody at the keyboard."""

from random import Random

from returns.result import Failure, Result, Success
from toolz import last

from naval.board import CELLS, Outcome, Shooter, Shot, Shots
from naval.game import Game, IllegalShot, answer, unfold
from naval.layout import Layout
from naval.players.hiders import uniform
from naval.players.shooters import SHOOTERS

_MISSES, _HITS, _SINKINGS = ({cell: Shot(cell, said) for cell in CELLS} for said in Outcome)


def solo(shooter: Shooter, layout: Layout, rng: Random) -> Result[int, IllegalShot]:
    """How many shots it takes to sink the layout, or the shooter's first illegal one.

    It keeps a running tally, as `answer` would read all the earlier shots at every turn.
    """
    shots: Shots = ()
    fresh = dict(_MISSES)
    afloat = {cell: intact for intact in map(set, layout.ships) for cell in intact}
    while afloat:
        if not (shot := fresh.pop(cell := shooter(shots, rng), None)):
            kind = "repeated" if cell in _MISSES else "off_board"
            return Failure(IllegalShot(kind, len(shots) + 1, {"cell": cell}))
        if intact := afloat.pop(cell, None):
            intact.remove(cell)
            shot = _HITS[cell] if intact else _SINKINGS[cell]
        shots += (shot,)
    return Success(len(shots))


def _shooter(shooter: Shooter | str) -> Shooter:
    if isinstance(shooter, str) and shooter not in SHOOTERS:
        raise ValueError(f"no shooter is called {shooter!r}; there are {', '.join(SHOOTERS)}")
    return SHOOTERS[shooter] if isinstance(shooter, str) else shooter


def duel(player: Shooter | str, enemy: Shooter | str, seed: int = 0) -> Game:
    """A whole game between two shooters, or names of shooters, on uniformly drawn layouts.

    The player fires first. A shot that `step` refuses raises ValueError.

    >>> duel("density", "random", seed=1).winner
    'player'
    """
    rng = Random(seed)
    ours, theirs = uniform(rng), uniform(rng)
    # Each side has a generator of its own, which tells it nothing about the layouts.
    sides = {
        "player": (_shooter(player), theirs, Random(f"player {seed}")),
        "enemy": (_shooter(enemy), ours, Random(f"enemy {seed}")),
    }

    def next_shot(game: Game) -> Shot:
        shooter, target, chance = sides[game.turn]
        past = game.player_shots if game.turn == "player" else game.enemy_shots
        return answer(target, past, shooter(past, chance))

    end = last(unfold(Game(ours), next_shot))
    if isinstance(end, Failure):
        raise ValueError(f"a shooter broke the rules: {end.failure()}")
    return end.unwrap()
