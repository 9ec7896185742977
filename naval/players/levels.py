"""The built-in opponent's levels. A new one is an entry of LEVELS, and its Spanish."""

from collections.abc import Iterable
from typing import NamedTuple

from escuadra_io.fields import meant
from escuadra_io.words import N_, _
from naval.layout import Layout
from naval.players.hiders import HIDERS, hiding_rng
from naval.players.shooters import NEED_NUMBA, SHOOTERS, Shooter, admiral_after


class Level(NamedTuple):
    """How the opponent shoots and how it hides."""

    name: str  # as saves have it
    shooter: str  # a name in SHOOTERS
    hider: str  # a name in HIDERS, and one that `posterior` takes
    summary: str
    learns: bool = False  # whether it is `admiral_after` the player's earlier layouts

    @property
    def title(self) -> str:
        """The name, in the language being spoken."""
        return _(self.name)

    @property
    def description(self) -> str:
        """One line on how it plays, in the language being spoken."""
        return _(self.summary)

    @property
    def needs_numba(self) -> bool:
        return self.shooter in NEED_NUMBA

    def shooter_after(self, seen: Iterable[Layout]) -> Shooter:
        """How it shoots at a player who has used these layouts, the oldest first."""
        return admiral_after(seen) if self.learns else SHOOTERS[self.shooter]


_FROM_THE_WEAKEST = (
    Level(N_("easy"), "hunt", "uniform", N_("Searches blindly, and finishes off what it hits.")),
    Level(N_("medium"), "parity", "uniform", N_("Searches every other cell, like a chessboard.")),
    Level(N_("hard"), "scout", "hard", N_("Looks at where your ships still fit, and hides well.")),
    Level(
        N_("expert"),
        "admiral",
        "hard",
        N_("Works out how you hide, and learns your habits."),
        learns=True,
    ),
)
LEVELS = {level.name: level for level in _FROM_THE_WEAKEST}


def shooter_name(name: str) -> str:
    """A level's name, in any language, stands for its shooter's. Any other name is left as it is.

    >>> shooter_name("easy"), shooter_name("Fácil"), shooter_name("master")
    ('hunt', 'hunt', 'master')
    """
    level = meant(name, LEVELS)
    return LEVELS[level].shooter if level else name


def hide(level: str, seed: int, apart: bool = False) -> Layout:
    """The opponent's layout in the game with this seed.

    >>> hide("hard", 1) == hide("hard", 1) != hide("hard", 2)
    True
    """
    hider = HIDERS["apart" if apart else LEVELS[level].hider]
    return hider(hiding_rng(seed))
