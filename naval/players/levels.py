"""The built-in opponent's levels: how each shoots, and how it hides."""

from random import Random
from typing import NamedTuple

from naval.layout import Layout
from naval.players.hiders import HIDERS
from naval.players.shooters import NEED_NUMBA


class Level(NamedTuple):
    shooter: str  # a name in SHOOTERS
    hider: str  # a name in HIDERS, and one that `posterior` takes

    @property
    def learns(self) -> bool:
        """Whether it makes use of the player's earlier layouts."""
        return self.shooter == "admiral"

    @property
    def needs_numba(self) -> bool:
        return self.shooter in NEED_NUMBA


LEVELS = {
    "easy": Level("hunt", "uniform"),
    "medium": Level("density", "uniform"),
    "hard": Level("master", "hard"),
    "expert": Level("admiral", "hard"),
}
DEFAULT_LEVEL = "hard"


def hide(level: str, seed: int) -> Layout:
    """The opponent's fleet in the game with this seed.

    >>> hide("hard", 1) == hide("hard", 1) != hide("hard", 2)
    True
    """
    hider = HIDERS[LEVELS[level].hider]
    return hider(Random(f"layout {seed}"))
