"""One shooter on one layout, timed. Everything about a game follows from its seed."""

from random import Random
from time import perf_counter
from typing import NamedTuple

from returns.result import Failure

from naval.layout import Layout
from naval.players.duels import solo
from naval.players.scores import FORFEIT
from naval.players.shooters import Shooter

_STRIDE = 1_000_000_007  # keeps the games of nearby seeds apart
_FOULS = {"repeated": "repeated the cell {cell}", "off_board": "fired off the board at {cell}"}


class Deal(NamedTuple):
    """What fixes one game: the layout to sink, and the seed of the shooter's chance."""

    layout: Layout
    seed: int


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
    shots = solo(shooter, deal.layout, rng)
    if isinstance(shots, Failure):
        foul = shots.failure()
        return forfeit(f"{_FOULS[foul.kind].format_map(foul.details)} on shot {foul.line}")
    return Score(shots.unwrap(), perf_counter() - start)


def forfeit(reason: str) -> Score:
    """A game lost by a foul, which counts as the longest that there can be.

    >>> forfeit("crashed").shots
    100
    """
    return Score(FORFEIT, foul=reason)


def game_seed(seed: int, game: int) -> int:
    """Game 1 has the tournament's own seed, so any game repeats as a tournament of one.

    >>> game_seed(7, game=1), game_seed(7, game=2)
    (7, 1000000014)
    """
    return seed + (game - 1) * _STRIDE
