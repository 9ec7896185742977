"""Shooters that play by the exact count of layouts. Importing this loads numba.

>>> from naval.board import Shot
>>> in_a_corner = (Shot(Cell(1, 1), Outcome.HIT), Shot(Cell(2, 1), Outcome.MISS))
>>> print(greedy(in_a_corner, Random(0)))
1;2
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

import numpy as np

from naval.board import Cell, Outcome, Shots
from naval.players.shooters import Shooter
from naval.solver.kernel.compiling import Ints
from naval.solver.kernel.counting import per_cell
from naval.solver.kernel.numbering import lane_fired_at
from naval.solver.kernel.positions import CELL_AT, encoded, standard_views, weigh

Chooser = Callable[[Ints], Sequence[int]]
"""From the shots as numbers, the lanes that are equally good to fire at."""

NO_SHOT = "no cell can hold a ship: the game is over, or no layout fits it"
_REMEMBERED = 8192  # positions for each shooter, about 3 MB


def likeliest(shots: Ints) -> list[int]:
    """The lanes not yet fired at that have a ship in the most layouts."""
    _, weights = weigh(shots)
    counts = per_cell(weights)
    counts[lane_fired_at(shots)] = 0
    most = counts.max()
    return np.flatnonzero(counts == most).tolist() if most else []


def as_shooter(choose: Chooser) -> Shooter:
    """The shooter that fires at one of the lanes chosen, drawn by lot.

    Until a ship sinks, the order of the shots does not matter and counting is at its dearest.
    Those positions are turned to one standard view, solved there and remembered. The shot is the
    same whether it was remembered or not.
    """

    @lru_cache(_REMEMBERED)
    def remembered(position: tuple[int, ...]) -> Sequence[int]:
        return choose(np.array(position, np.int64))

    def shooter(shots: Shots, rng: Random) -> Cell:
        if any(outcome == Outcome.SUNK for _, outcome in shots):
            lanes = choose(encoded(shots))
            cell_at = CELL_AT
        else:
            position, ways_back = standard_views(shots)
            lanes = remembered(position)
            cell_at = rng.choice(ways_back)
        if not lanes:
            raise ValueError(NO_SHOT)
        return cell_at[rng.choice(lanes)]

    return shooter


greedy = as_shooter(likeliest)
