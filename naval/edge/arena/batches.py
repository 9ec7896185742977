"""A worker's job: every entrant plays a run of games, on the same layouts."""

from functools import cache
from random import Random
from time import perf_counter
from typing import NamedTuple

from naval.edge.arena.bots import Bot, play_bot
from naval.edge.arena.entrants import Entrant
from naval.edge.arena.rounds import Deal, Score, game_seed, play_round
from naval.players.hiders import HIDERS
from naval.players.shooters import SHOOTERS, Shooter


class Batch(NamedTuple):
    games: range
    scores: list[list[Score]]  # by shooter, then by game
    seconds: float


def play_batch(entrants: list[Entrant], layouts: str, seed: int, games: range) -> Batch:
    """The scores of those games of the tournament.

    >>> batch = play_batch(["random", "hunt"], "uniform", seed=0, games=range(1, 4))
    >>> [len(scores) for scores in batch.scores]
    [3, 3]
    """
    start = perf_counter()
    deals = [_deal(layouts, game_seed(seed, game)) for game in games]
    scores = [_scores(entrant, deals) for entrant in entrants]
    return Batch(games, scores, perf_counter() - start)


def _deal(layouts: str, seed: int) -> Deal:
    hide = HIDERS[layouts]
    return Deal(hide(Random(f"layout {seed}")), seed)


def _scores(entrant: Entrant, deals: list[Deal]) -> list[Score]:
    if isinstance(entrant, Bot):
        return list(play_bot(entrant, deals))
    shooter = _warmed(entrant)
    return [play_round(shooter, deal) for deal in deals]


@cache
def _warmed(name: str) -> Shooter:
    SHOOTERS[name]((), Random(0))  # loading the solver is no part of a move's time
    return SHOOTERS[name]
