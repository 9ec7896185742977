"""One shooter on one layout, timed. Everything about a game follows from its seed."""

from random import Random
from time import perf_counter
from typing import NamedTuple

from returns.result import Failure

from naval.board import Shooter
from naval.layout import Layout
from naval.players.duels import solo
from naval.players.scores import FORFEIT

_STRIDE = 1_000_000_007  # keeps the games of nearby seeds apart
_FOULS = {"repeated": "repeated the cell {cell}", "off_board": "fired off the board at {cell}"}


class Score(NamedTuple):
    shots: int
    seconds: float = 0.0
    foul: str = ""


def forfeit(reason: str) -> Score:
    return Score(FORFEIT, foul=reason)


def game_seed(seed: int, game: int) -> int:
    """Game 1 has the tournament's own seed, so any game repeats as a tournament of one."""
    return seed + (game - 1) * _STRIDE


def play_round(shooter: Shooter, layout: Layout, seed: int) -> Score:
    rng = Random(f"shooter {seed}")
    start = perf_counter()
    shots = solo(shooter, layout, rng)
    if isinstance(shots, Failure):
        foul = shots.failure()
        return forfeit(f"{_FOULS[foul.kind].format_map(foul.details)} on shot {foul.line}")
    return Score(shots.unwrap(), perf_counter() - start)
