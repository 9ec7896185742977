"""Between the game's records and the compiled kernels, with a memory for the costly openings."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from random import Random

import numpy as np

from naval.board import CELLS, SIZE, Cell, Outcome, Shooter, Shot, Shots
from naval.solver.kernel.counting import (
    CELLS_OF,
    HIT,
    MISS,
    SHIPS,
    SLOTS,
    SUNK,
    Ints,
    count,
    lane_of,
    per_cell,
)
from naval.solver.kernel.lanes import HALF
from naval.solver.kernel.sums import Weights

Chooser = Callable[[Ints], Sequence[int]]
"""From the shots as numbers, the lanes that are equally good to fire at."""

_REMEMBERED = 8192  # positions for each shooter, about 3 MB
_ANSWERS = {Outcome.MISS: MISS, Outcome.HIT: HIT, Outcome.SUNK: SUNK}
_LANES = np.array([lane_of(cell) for cell in CELLS])
_NO_LAYOUTS = np.empty((0, 0), np.int64)


def _view(
    swap: bool, flip_rows: bool, flip_columns: bool
) -> tuple[dict[Shot, int], dict[int, Cell]]:
    """One symmetry of the board: each shot's number in it, and the cell that a lane stands for."""

    def lane(cell: Cell) -> int:
        row, column = cell[::-1] if swap else cell
        turned = SIZE + 1 - row if flip_rows else row, SIZE + 1 - column if flip_columns else column
        return lane_of(Cell(*turned))

    numbers = {Shot(at, said): 4 * lane(at) + _ANSWERS[said] for at in CELLS for said in Outcome}
    return numbers, {lane(cell): cell for cell in CELLS}


_VIEWS = [_view(*turn) for turn in product((False, True), repeat=3)]
_NUMBER, CELL_AT = _VIEWS[0]


def encoded(shots: Shots) -> Ints:
    return np.fromiter(map(_NUMBER.__getitem__, shots), np.int64, len(shots))


def weigh(shots: Ints) -> tuple[int, Weights]:
    weights = np.empty(SLOTS, np.int32)
    return count(shots, weights, _NO_LAYOUTS), weights


def listed(shots: Ints, layouts: int) -> list[tuple[int, ...]]:
    """The layouts that fit, given their number, with each ship as a set of lanes."""
    rows = np.zeros((layouts, SHIPS), np.int64)
    count(shots, np.empty(SLOTS, np.int32), rows)
    fleets = CELLS_OF[rows[rows.any(axis=1)]].tolist()
    return sorted({tuple(sorted(low | high << HALF for low, high in ships)) for ships in fleets})


def cell_counts(shots: Shots) -> tuple[int, list[int]]:
    layouts, weights = weigh(encoded(shots))
    return layouts, per_cell(weights)[_LANES].tolist()


def standard_views(shots: Shots) -> tuple[tuple[int, ...], list[dict[int, Cell]]]:
    """The least of a position's eight images, and the ways back from it to the real cells."""
    turned = [tuple(sorted(map(numbers.__getitem__, shots))) for numbers, _ in _VIEWS]
    least = min(turned)
    return least, [cells for (_, cells), seen in zip(_VIEWS, turned, strict=True) if seen == least]


def likeliest(shots: Ints) -> list[int]:
    counts = per_cell(weigh(shots)[1])
    counts[shots // 4] = 0
    return np.flatnonzero(counts == max(counts.max(), 1)).tolist()


def as_shooter(choose: Chooser) -> Shooter:
    """Until a ship sinks, the order of the shots does not matter and counting is at its dearest.

    Those positions are turned to one standard view, solved there and remembered. The shot is the
    same whether it was remembered or not.
    """

    @lru_cache(_REMEMBERED)
    def remembered(position: tuple[int, ...]) -> Sequence[int]:
        return choose(np.array(position, np.int64))

    def shooter(shots: Shots, rng: Random) -> Cell:
        if any(outcome == Outcome.SUNK for _, outcome in shots):
            lanes, cell_at = choose(encoded(shots)), CELL_AT
        else:
            position, views = standard_views(shots)
            lanes, cell_at = remembered(position), rng.choice(views)
        if not lanes:
            raise ValueError("no cell can hold a ship: the game is over, or no layout fits it")
        return cell_at[rng.choice(lanes)]

    return shooter


greedy = as_shooter(likeliest)
