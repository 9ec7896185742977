"""Every placement of a ship, numbered from 0 as a berth, and how any two of them meet.

>>> from naval.board import Cell, ship_from
>>> first = berth_of(ship_from(Cell(1, 1), "E", 2))
>>> bool(CONTACT[first, berth_of(ship_from(Cell(4, 3), "N", 3))] == CORNER)
True
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from naval.board import Ship
from naval.layout import Layout
from naval.solver.kernel.compiling import Floats
from naval.solver.kernel.counting import NO_SHIP
from naval.solver.kernel.numbering import PLACEMENTS, SHIP_AT, SLOTS
from naval.solver.kernel.positions import TURNS

SHIPS = tuple(SHIP_AT.values())
BERTHS = len(SHIPS)
LENGTH = np.array([len(ship) for ship in SHIPS])
TOP, LEFT = np.array([ship[0] for ship in SHIPS]).T
BOTTOM, RIGHT = np.array([ship[-1] for ship in SHIPS]).T

BERTH_AT = np.full(SLOTS, NO_SHIP)  # by the kernel's number; the last is none, so NO_SHIP stays so
BERTH_AT[PLACEMENTS] = range(BERTHS)
_BERTH_OF = {ship: berth for berth, ship in enumerate(SHIPS)}

CLEAR, CORNER, SIDE, OVERLAP = range(4)
Contacts = NDArray[np.int8]

Fleet = tuple[int, ...]  # five berths, in rising order
Fleets = tuple[Fleet, ...]


@lru_cache(maxsize=128)
def fleet_of(layout: Layout) -> Fleet:
    """The same for any order of the ships."""
    return tuple(sorted(map(berth_of, layout.ships)))


def berth_of(ship: Ship) -> int:
    """The same for either direction in which the ship is given."""
    return _BERTH_OF[tuple(sorted(ship))]


def as_chances(biases: Floats) -> Floats:
    """Scaled to add up to 1 for each length."""
    totals = np.bincount(LENGTH, biases)  # it adds in order, on any machine
    chances: Floats = biases / totals[LENGTH]
    return chances


def _contacts() -> Contacts:
    rows = np.maximum(TOP[:, None] - BOTTOM, TOP - BOTTOM[:, None]).clip(0)
    columns = np.maximum(LEFT[:, None] - RIGHT, LEFT - RIGHT[:, None]).clip(0)
    steps = rows + columns
    cases = [steps == 0, steps == 1, (rows == 1) & (columns == 1)]
    return np.select(cases, [OVERLAP, SIDE, CORNER], CLEAR).astype(np.int8)


CONTACT = _contacts()
# For each symmetry of the board, the first being none, where it takes each berth.
IMAGES = np.array(
    [[berth_of(tuple(turn[cell] for cell in ship)) for ship in SHIPS] for turn in TURNS]
)
