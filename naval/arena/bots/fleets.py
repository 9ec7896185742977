"""A fleet that a user's code made, held to the rules of the ships file."""

from typing import Any

from returns.result import Failure, Success

from naval.arena.faults import foul
from naval.board import DIRECTIONS, Cell, ship_from
from naval.edge.plugins import as_cell, shown
from naval.layout import Entry, Layout, layout_of


def as_layout(value: Any) -> Layout:
    """A Layout, in a Result or not, or a list of ships that are lists of cells. Raises Foul.

    >>> as_layout([[(1, 1), (1, 2)]])
    Traceback (most recent call last):
    naval.arena.faults.Foul: the fleet is illegal: ...
    """
    if isinstance(value, Success):
        return as_layout(value.unwrap())
    if isinstance(value, Failure):
        raise foul("illegal_fleet", reason=str(value.failure()))
    ships = value.ships if isinstance(value, Layout) else value
    if not _is_list(ships) or not all(map(_is_ship, ships)):
        raise foul("no_fleet", text=shown(value))
    checked = layout_of(Success(_entry(number, ship)) for number, ship in enumerate(ships, 1))
    if isinstance(checked, Failure):
        # Each ship stood for a line of a ships file.
        reason = str(checked.failure()).replace("the one on line", "ship").replace("line", "ship")
        raise foul("illegal_fleet", reason=reason)
    return checked.unwrap()


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | set | frozenset)


def _is_ship(value: Any) -> bool:
    return _is_list(value) and len(value) > 0 and all(map(as_cell, value))


def _entry(number: int, ship: Any) -> Entry:
    cells: list[Cell] = list(filter(None, map(as_cell, ship)))
    for start in cells[0], min(cells):
        for direction in DIRECTIONS:
            if set(ship_from(start, direction, len(cells))) == set(cells):
                return Entry(number, start, direction, len(cells))
    raise foul("crooked_ship", ship=number)
