"""Between the game's records and the compiled count, which knows only numbers."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from naval.board import CELLS, SIZE, Cell, Ship, Shot, Shots
from naval.solver.deduction import around
from naval.solver.kernel.compiling import Ints
from naval.solver.kernel.counting import SHIP_COUNT, Allowed, count, per_cell
from naval.solver.kernel.numbering import (
    ANSWERS,
    CELLS_OF,
    MISS,
    PLACEMENTS,
    SHIP_AT,
    SLOTS,
    answer_to,
    as_bits,
    as_cells,
    lane_fired_at,
    lane_of,
    number_of,
    shot_number,
)
from naval.solver.kernel.sums import MOST_SUMMED, Biases, Weights
from naval.solver.priors import bias

ALL_LAYOUTS = 30_093_975_536  # before any shot
_LANES = np.array([lane_of(cell) for cell in CELLS])
_ANY = np.ones(SLOTS, bool)
_NO_ROWS = np.empty((0, 0), np.int64)


def cell_counts(shots: Shots, prior: str, wrecks: Sequence[Ship]) -> tuple[int, list[int]]:
    """The layouts that fit, and for each of CELLS those with a ship on it.

    >>> layouts, counts = cell_counts((), "uniform", ())
    >>> layouts, counts[0]
    (30093975536, 2407483864)
    """
    fitting, weights = weigh(encoded(shots), prior, wrecks)
    return fitting, per_cell(weights)[_LANES].tolist()


def encoded(shots: Shots) -> Ints:
    """The shots as numbers."""
    return np.fromiter(map(_UPRIGHT.number_of.__getitem__, shots), np.int64, len(shots))


def weigh(shots: Ints, prior: str = "uniform", wrecks: Sequence[Ship] = ()) -> tuple[int, Weights]:
    """The layouts that fit, and for each placement those that use it."""
    apart = prior == "apart"
    halos = _halos() if apart else None
    biases = None if apart or prior == "uniform" else _biases(prior)
    weights: Weights = np.zeros(SLOTS, np.int32 if biases is None else np.int64)
    allowed = _allowed(shots, apart, wrecks)
    layouts = count(shots, allowed, biases, halos, weights, SHIP_COUNT - MOST_SUMMED, _NO_ROWS)
    return int(layouts), weights


def listed(shots: Ints, layouts: int) -> list[tuple[int, ...]]:
    """The layouts that fit, given their number, with each ship as a set of lanes."""
    written = ways_to_place(shots, enough=SHIP_COUNT, most=layouts)
    masks = {tuple(sorted(map(as_bits, ships))) for ships in CELLS_OF[written].tolist()}
    return sorted(masks)


def ways_to_place(
    shots: Ints, enough: int, most: int, apart: bool = False, wrecks: Sequence[Ship] = ()
) -> Ints:
    """At most so many rows of placements that explain every hit, each with `enough` ships or more.

    NO_SHIP fills the rest of a row. Twins that were not hit come in both orders. With `apart`, no
    ship touches a hit that is not its own, though two ships may still touch elsewhere.

    >>> from naval.board import Outcome
    >>> len(ways_to_place(encoded((Shot(Cell(1, 1), Outcome.HIT),)), enough=0, most=100))
    8
    """
    allowed = _allowed(shots, apart, wrecks)
    rows = np.empty((most, SHIP_COUNT), np.int64)
    return rows[: count(shots, allowed, None, None, np.zeros(SLOTS, np.int32), enough, rows)]


def standard_views(shots: Shots) -> tuple[tuple[int, ...], list[dict[int, Cell]]]:
    """The least of a position's eight images, and the ways back from its lanes to the real cells.

    >>> from naval.board import Outcome
    >>> image, ways_back = standard_views((Shot(Cell(10, 9), Outcome.MISS),))
    >>> image == standard_views((Shot(Cell(1, 2), Outcome.MISS),))[0]
    True
    >>> print(*(cell_at[0] for cell_at in ways_back))
    10;10
    """
    images = [tuple(sorted(map(view.number_of.__getitem__, shots))) for view in _VIEWS]
    least = min(images)
    ways_back = [view.cell_at for view, image in zip(_VIEWS, images, strict=True) if image == least]
    return least, ways_back


def _allowed(shots: Ints, apart: bool, wrecks: Sequence[Ship]) -> Allowed:
    """A wreck's cells are its alone, and a ship that lies apart touches no hit."""
    allowed = _ANY.copy()
    for ship in wrecks:
        allowed &= ~(CELLS_OF & as_cells(ship)).any(axis=1)
        allowed[number_of(tuple(sorted(ship)))] = True
    if apart:
        hits = lane_fired_at(shots[answer_to(shots) != MISS]).tolist()
        allowed &= ~(_halos() & as_cells(map(CELL_AT.__getitem__, hits))).any(axis=1)
    return allowed


@cache
def _halos() -> Ints:
    return np.array([as_cells(around(SHIP_AT.get(slot, ()))) for slot in range(SLOTS)])


@cache
def _biases(prior: str) -> Biases:
    biases = np.zeros(SLOTS, np.int32)
    biases[PLACEMENTS] = [bias(ship, prior) for ship in SHIP_AT.values()]
    return biases


class _View(NamedTuple):
    """One symmetry of the board."""

    number_of: dict[Shot, int]
    cell_at: dict[int, Cell]


def _turn(swap: bool, flip_rows: bool, flip_columns: bool) -> dict[Cell, Cell]:
    def turned(cell: Cell) -> Cell:
        row, column = reversed(cell) if swap else cell
        return Cell(
            SIZE + 1 - row if flip_rows else row,
            SIZE + 1 - column if flip_columns else column,
        )

    return {cell: turned(cell) for cell in CELLS}


def _view(turn: dict[Cell, Cell]) -> _View:
    cell_at = {lane_of(image): cell for cell, image in turn.items()}
    number_of = {
        Shot(cell, outcome): shot_number(lane, answer)
        for lane, cell in cell_at.items()
        for outcome, answer in ANSWERS.items()
    }
    return _View(number_of, cell_at)


TURNS = [_turn(*how) for how in product((False, True), repeat=3)]  # the first turns nothing
_VIEWS = [_view(turn) for turn in TURNS]
_UPRIGHT = _VIEWS[0]
CELL_AT = _UPRIGHT.cell_at
