"""One shooter on one layout, timed. Everything about a game follows from its deal."""

from collections.abc import Mapping
from random import Random
from time import perf_counter
from typing import NamedTuple

from returns.result import Failure

from naval.arena.faults import Foul
from naval.layout import Layout
from naval.players.duels import solo
from naval.players.scores import FORFEIT
from naval.players.shooters import Shooter

_STRIDE = 1_000_000_007  # keeps the games of nearby seeds apart
_FOULS = {"repeated": "repeated the cell {cell}", "off_board": "fired off the board at {cell}"}


class Deal(NamedTuple):
    """What fixes one game: the layout to sink, the seed of chance, and what a learner has seen."""

    layout: Layout
    seed: int
    earlier: tuple[Layout, ...] = ()


class Score(NamedTuple):
    shots: int
    seconds: float = 0.0
    foul: str = ""


def play_round(shooter: Shooter, deal: Deal) -> Score:
    """The shots that the shooter needs, or its forfeit.

    >>> from naval.board import Cell
    >>> from naval.players.hiders import uniform
    >>> play_round(lambda shots, rng: Cell(1, 1), Deal(uniform(Random(0)), seed=0))
    Score(shots=100, seconds=0.0, foul='repeated the cell 1;1 on shot 2')
    """
    rng = Random(f"shooter {deal.seed}")
    start = perf_counter()
    try:
        shots = solo(shooter, deal.layout, rng)
    except Foul as foul:
        return forfeit(str(foul))
    if isinstance(shots, Failure):
        illegal = shots.failure()
        reason = _FOULS[illegal.kind].format_map(illegal.details)
        return forfeit(f"{reason} on shot {illegal.line}")
    return Score(shots.unwrap(), perf_counter() - start)


def forfeit(reason: str) -> Score:
    """A game lost by a foul, which counts as the longest that there can be.

    >>> forfeit("crashed").shots
    100
    """
    return Score(FORFEIT, foul=reason)


def deal(layouts: Mapping[int, Layout], seed: int, series: int, game: int) -> Deal:
    """That game of a tournament, from its layouts by the number of the game."""
    earlier = tuple(layouts[before] for before in games_before(game, series))
    return Deal(layouts[game], game_seed(seed, game), earlier)


def games_before(game: int, series: int) -> range:
    """The earlier games of the same series, when each series has so many.

    >>> list(games_before(23, series=20)), list(games_before(21, series=20))
    ([21, 22], [])
    """
    return range(game - (game - 1) % series, game)


def game_seed(seed: int, game: int) -> int:
    """Game 1 has the tournament's own seed, so a game repeats as a tournament of one.

    >>> game_seed(7, game=1), game_seed(7, game=2)
    (7, 1000000014)
    """
    return seed + (game - 1) * _STRIDE


def hiding_rng(seed: int) -> Random:
    """The chance that hides the fleet in the game with this seed."""
    return Random(f"layout {seed}")
