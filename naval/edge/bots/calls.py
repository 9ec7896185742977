"""How a user's Python function is called, in a Host or by `solo`, and what it must return."""

import inspect
import operator
import random
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from returns.result import Failure, Success

from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.board import DIRECTIONS, Cell, Ship, Shots, ship_from
from naval.edge.bots.link import Foul
from naval.edge.bots.rounds import Chooser
from naval.layout import Entry, Layout, LayoutError, layout_of

Function = Callable[..., Any]

_LIST = (list, tuple, set, frozenset)
_FAR = 10**18  # Python refuses to print an integer of thousands of digits


def chooser(function: Function, seed: int, earlier: tuple[Layout, ...]) -> Chooser:
    """A shooter, a class or a learner, for one game. None of its code runs before the first shot.

    >>> class Corner:
    ...     def __call__(self, shots, rng):
    ...         return [10, 1]
    >>> print(chooser(Corner, seed=0, earlier=())((), random.Random(0), ()))
    10;1
    """
    shooter = function
    wants_wrecks = False

    def choose(shots: Shots, rng: random.Random, wrecks: Sequence[Ship]) -> Cell:
        nonlocal shooter, wants_wrecks
        if not shots:
            seed_globals(f"global {seed}")
            shooter = _new_shooter(function, earlier)
            wants_wrecks = _wants_wrecks(shooter)
        reply = shooter(shots, rng, wrecks=wrecks) if wants_wrecks else shooter(shots, rng)
        cell = as_cell(reply)
        if cell is None:
            message = N_("returned {text}, not a cell, on shot {shot}")
            raise Foul.of("no_cell", message, text=shown(reply), shot=len(shots) + 1)
        return cell

    return choose


def seed_globals(seed: str) -> None:
    """Code that uses the global generators repeats as well."""
    import numpy as np

    random.seed(seed)
    np.random.seed(random.getrandbits(32))


def is_learner(function: Function) -> bool:
    """Whether it takes the earlier layouts, and gives the shooter for the next game."""
    return _takes(function, 1) and not _takes(function, 2) and not _is_made_anew(function)


def is_shooter(function: Function) -> bool:
    """A shooter takes (shots, rng), and a factory the player's ships. Some could take either."""
    if _is_made_anew(function):
        return "__call__" in dir(function) and not hasattr(function, "make_shot")
    if _takes(function, 1) and _takes(function, 2):
        return _parameters(function)[:1] == ["shots"]
    return _takes(function, 2) or _wants_wrecks(function)


def _new_shooter(function: Function, earlier: tuple[Layout, ...]) -> Function:
    shooter: Function = function
    if _is_made_anew(function):
        shooter = function()
    elif is_learner(function):
        shooter = function(earlier)
    if callable(shooter):
        return shooter
    if isinstance(function, type):
        message = N_("is a class without the method __call__(self, shots, rng)")
        raise Foul.of("no_shooter", message)
    message = N_(
        "returned {text}, not a shooter; a shooter takes (shots, rng), "
        "and a function of one argument must return one"
    )
    raise Foul.of("no_shooter", message, text=shown(shooter))


def _is_made_anew(function: Function) -> bool:
    """A class that needs no argument, or a function that takes none, such as `lambda: Bot(3)`."""
    if isinstance(function.func if isinstance(function, partial) else function, type):
        return _takes(function, 0) and "earlier" not in _parameters(function)
    return _takes(function, 0) and not _takes(function, 1)


def _wants_wrecks(shooter: Function) -> bool:
    return "wrecks" in _parameters(shooter) and _takes(shooter, 2, wrecks=())


def _parameters(function: Function) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:  # one written in C has no signature
        return []


def _takes(function: Function, arguments: int, **named: object) -> bool:
    """Whether it can be called with so many. One that does not say is taken to."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(arguments), **named)
    except TypeError:
        return False
    except ValueError:
        return True
    return True


# Checking what it returns.


def shown(value: object) -> str:
    """Any value in a few characters.

    >>> shown("3;2"), shown(list(range(99)))
    ("'3;2'", '[0, 1, 2, 3, 4, 5, ...]')
    """
    return reprlib.repr(value)[:40]


def as_cell(value: Any) -> Cell | None:
    """Any pair of integers, numpy's included."""
    try:
        row, column = value
        cell = Cell(operator.index(row), operator.index(column))
    except (TypeError, ValueError):
        return None
    return cell if abs(cell.row) < _FAR and abs(cell.column) < _FAR else None


def as_layout(value: Any) -> Layout:
    """A Layout, in a Result or not, or a list of ships that are lists of cells. Raises Foul.

    >>> as_layout([[(1, 1), (1, 2)]])
    Traceback (most recent call last):
    naval.edge.bots.link.Foul: the fleet is illegal: ...
    """
    illegal = partial(Foul.of, "illegal_fleet", N_("the fleet is illegal: {reason}"))
    if isinstance(value, Success):
        return as_layout(value.unwrap())
    if isinstance(value, Failure):
        error = value.failure()
        raise illegal(reason=error if isinstance(error, LayoutError) else shown(error))
    ships = value.ships if isinstance(value, Layout) else value
    if not isinstance(ships, _LIST) or not all(map(_is_ship, ships)):
        message = N_("{text} is not a Layout, or a list of ships that are each a list of cells")
        raise Foul.of("no_fleet", message, text=shown(value))
    checked = layout_of(Success(_entry(number, ship)) for number, ship in enumerate(ships, 1))
    if isinstance(checked, Failure):
        raise illegal(reason=_by_ship(checked.failure()))
    return checked.unwrap()


def _is_ship(value: Any) -> bool:
    return isinstance(value, _LIST) and len(value) > 0 and all(map(as_cell, value))


def _entry(number: int, ship: Any) -> Entry:
    """The ship as a line of a ships file."""
    cells: list[Cell] = list(filter(None, map(as_cell, ship)))
    for start in cells[0], min(cells):
        for direction in DIRECTIONS:
            if set(ship_from(start, direction, len(cells))) == set(cells):
                return Entry(number, start, direction, len(cells))
    message = N_("the cells of ship {ship} are not a straight line without gaps")
    raise Foul.of("crooked_ship", message, ship=number)


def _by_ship(error: LayoutError) -> Problem:
    """The same error, speaking of ships where it spoke of lines."""
    if error.line is None:
        return error
    reason = replace(error, line=None)
    if error.kind == "overlap":
        reason = replace(reason, message=N_("the ship overlaps ship {other} at {cell}"))
    return Problem.of(error.kind, N_("ship {ship}: {reason}"), ship=error.line, reason=reason)
