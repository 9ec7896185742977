"""Arranging a layout by hand. Whether it is legal is for naval/layout.py to say.

>>> placing = rotate(drag(pick(shuffled(seed=1), 0), Cell(1, 1)))
>>> placing.entry.start, placing.entry.length
(Cell(row=1, column=1), 5)
"""

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from random import Random

from returns.result import Failure, Result, Success

from naval.board import DIRECTIONS, SIZE, Cell, direction_of
from naval.layout import Entry, Layout, LayoutError, check_ship, layout_of
from naval.players.hiders import HIDERS
from naval.sitting.rules import NO_RULES, Rules, allowed, prior_under, too_close

_TURNED = {"E": "S", "S": "E"}


@dataclass(frozen=True)
class Placing:
    """The ships being arranged. They stay on the board, but may overlap."""

    ships: tuple[Entry, ...]
    chosen: int = 0
    grip: int = 0  # which cell of the chosen ship is held
    shuffles: int = 0
    drawn: bool = False  # whether they lie as they were drawn at random

    @property
    def entry(self) -> Entry:
        """The chosen ship."""
        return self.ships[self.chosen]

    @property
    def held(self) -> Cell:
        return self.entry.ship[self.grip]

    @property
    def bottom_up(self) -> list[int]:
        """The ships' places, in the order in which they cover one another. The chosen is on top."""
        return sorted(range(len(self.ships)), key=lambda number: number == self.chosen)


def shuffled(seed: int, shuffles: int = 0, rules: Rules = NO_RULES) -> Placing:
    """The seed's ships after so many shuffles. They have nothing to do with the opponent's."""
    hider = HIDERS[prior_under(rules)]
    layout = hider(Random(f"fleet {shuffles} {seed}"))
    return replace(placing_of(layout), shuffles=shuffles, drawn=True)


def placing_of(layout: Layout) -> Placing:
    """A layout to be arranged anew: the longest ship first, and each from its top left."""
    ships = sorted((tuple(sorted(ship)) for ship in layout.ships), key=len, reverse=True)
    entries = (
        Entry(line, ship[0], direction_of(ship), len(ship)) for line, ship in enumerate(ships, 1)
    )
    return Placing(tuple(entries))


def placed(placing: Placing, rules: Rules = NO_RULES) -> Result[Layout, LayoutError]:
    """The layout, checked as if it were a ships file."""
    return layout_of(map(Success, placing.ships)).bind(partial(allowed, rules))


def clashing(placing: Placing, rules: Rules = NO_RULES) -> list[Entry]:
    """The ships that may not be where they are, given the others."""
    touching = list(chain(*too_close(rules, [entry.ship for entry in placing.ships])))

    def refused(entry: Entry) -> bool:
        others = tuple(other for other in placing.ships if other != entry)
        return entry.ship in touching or isinstance(check_ship(others, Success(entry)), Failure)

    return list(filter(refused, placing.ships))


def pick(placing: Placing, number: int) -> Placing:
    """Choose a ship by its place, from 0. The last is followed by the first."""
    return replace(placing, chosen=number % len(placing.ships), grip=0)


def grab(placing: Placing, cell: Cell) -> Placing:
    """Take hold of the top ship at this cell. Where there is none, nothing changes."""
    under = [number for number in placing.bottom_up if cell in placing.ships[number].ship]
    if not under:
        return placing
    chosen = under[-1]
    return replace(placing, chosen=chosen, grip=placing.ships[chosen].ship.index(cell))


def drag(placing: Placing, cell: Cell) -> Placing:
    """Bring the cell that is held to this one."""
    return _held_at(placing, cell, placing.entry.direction)


def rotate(placing: Placing) -> Placing:
    """Turn the chosen ship about the cell that is held."""
    return _held_at(placing, placing.held, _TURNED[placing.entry.direction])


def tap(placing: Placing, cell: Cell) -> Placing:
    """All by one finger: it turns the chosen ship, chooses another, or moves it to open water."""
    taken = grab(placing, cell)
    if cell in placing.entry.ship:
        return rotate(taken)
    return drag(taken, cell)


def moved(cell: Cell, direction: str, steps: int = 1) -> Cell:
    """The cell so many steps away, or the nearest to it on the board.

    >>> print(moved(Cell(2, 5), "S", 3), moved(Cell(2, 5), "N", 3))
    5;5 1;5
    """
    down, right = DIRECTIONS[direction]
    return Cell(_within(cell.row + down * steps), _within(cell.column + right * steps))


def _held_at(placing: Placing, cell: Cell, direction: str) -> Placing:
    """The chosen ship with its held cell here, or as near as the board's edges allow."""
    span = placing.entry.length - 1
    bow = moved(cell, direction, -placing.grip)
    stern = moved(bow, direction, span)
    entry = placing.entry._replace(start=moved(stern, direction, -span), direction=direction)
    ships = tuple(entry if each == placing.entry else each for each in placing.ships)
    return replace(placing, ships=ships, drawn=False)


def _within(number: int) -> int:
    return min(max(number, 1), SIZE)
