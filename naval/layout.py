"""The ships file (section 3.1.1): a chain in which each link is one rule of the text.

A link returns `Success` with its line, or `Failure` with the rule that the line breaks.
`bind` runs the next link only after a `Success`. edge/reading.py cuts a file into these lines,
and refuses one that is empty or missing.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from more_itertools import takewhile_inclusive
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success
from toolz import last

from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.board import BOARD, DIRECTIONS, LENGTHS, Cell, Ship, direction_of, ship_from


@dataclass(frozen=True)
class Layout:
    """Five ships, each the tuple of its cells. It prints as a ships file."""

    ships: tuple[Ship, ...]

    def __str__(self) -> str:
        return "\n".join(f"{ship[0]};{direction_of(ship)};{len(ship)}" for ship in self.ships)


class LayoutError(Problem):
    """Which rule a ships file breaks (`kind`), and on which `line`."""


class Entry(NamedTuple):
    """One line of a ships file, `fila;columna;direccion;largo`, not yet checked."""

    line: int
    start: Cell
    direction: str
    length: int

    @property
    def ship(self) -> Ship:
        return ship_from(self.start, self.direction, self.length)

    def breaks(self, rule: str, message: str, **details: object) -> Failure[LayoutError]:
        return Failure(LayoutError(rule, self.line, details, message))


Placed = tuple[Entry, ...]  # the lines accepted so far
Accepted = Result[Placed, LayoutError]
Checked = Result[Entry, LayoutError]


def layout_of(entries: Iterable[Checked]) -> Result[Layout, LayoutError]:
    """Check each line as it is read, and read none past the first that fails.

    >>> lines = [Entry(n, Cell(n, 1), "E", length) for n, length in enumerate(LENGTHS, 1)]
    >>> print(layout_of(map(Success, lines)).unwrap())
    1;1;E;5
    2;1;E;4
    3;1;E;3
    4;1;E;3
    5;1;E;2
    >>> layout_of(map(Success, lines[:4])).failure().kind
    'incomplete'
    """

    def after(so_far: Accepted, entry: Checked) -> Accepted:
        return so_far.bind(partial(_place, entry))

    start: Accepted = Success(())
    scan = takewhile_inclusive(is_successful, accumulate(entries, after, initial=start))
    return last(scan).bind(_complete)


def check_ship(placed: Placed, entry: Checked) -> Checked:
    """The text's six conditions, in its order.

    >>> check_ship((), Success(Entry(1, Cell(2, 2), "N", 3))).failure().kind
    'overboard'
    """
    return (
        entry.bind(_starts_on_board)
        .bind(_known_direction)
        .bind(_allowed_length)
        .bind(partial(_still_needed, placed))
        .bind(_ends_on_board)
        .bind(partial(_clear_of, placed))
    )


def _place(entry: Checked, placed: Placed) -> Accepted:
    return check_ship(placed, entry).map(lambda accepted: (*placed, accepted))


def _starts_on_board(entry: Entry) -> Checked:
    if entry.start not in BOARD:
        why = N_("the position {cell} is off the board; rows and columns go from 1 to 10")
        return entry.breaks("position", why, cell=entry.start)
    return Success(entry)


def _known_direction(entry: Entry) -> Checked:
    if entry.direction == "W":  # the usual slip, which has a message of its own
        why = N_("'W' is not a direction; west is written O")
        return entry.breaks("west", why, text=entry.direction)
    if entry.direction not in DIRECTIONS:
        why = N_("'{text}' is not a direction; use N, S, E or O")
        return entry.breaks("direction", why, text=entry.direction)
    return Success(entry)


def _allowed_length(entry: Entry) -> Checked:
    if entry.length not in LENGTHS:
        why = N_("the length {length} is not allowed; use 2, 3, 4 or 5")
        return entry.breaks("length", why, length=entry.length)
    return Success(entry)


def _still_needed(placed: Placed, entry: Entry) -> Checked:
    lacking = _lacking(placed)
    if not lacking:
        return entry.breaks("sixth_ship", N_("a sixth ship is one too many; the fleet has five"))
    if entry.length not in lacking:
        why = N_("one ship of length {length} too many; the fleet's lengths are 5, 4, 3, 3 and 2")
        return entry.breaks("surplus", why, length=entry.length)
    return Success(entry)


def _ends_on_board(entry: Entry) -> Checked:
    stern = entry.ship[-1]
    if stern not in BOARD:
        why = N_("the ship runs off the board: it would end at {cell}; move it or turn it")
        return entry.breaks("overboard", why, cell=stern)
    return Success(entry)


def _clear_of(placed: Placed, entry: Entry) -> Checked:
    line_at = {cell: other.line for other in placed for cell in other.ship}
    for cell in entry.ship:
        if cell in line_at:
            why = N_("the ship overlaps the one on line {other} at {cell}; move one of them")
            return entry.breaks("overlap", why, cell=cell, other=line_at[cell])
    return Success(entry)


def _complete(placed: Placed) -> Result[Layout, LayoutError]:
    """At the end of the file, no ship may be lacking."""
    lacking = _lacking(placed)
    if lacking:
        why = N_("the fleet is incomplete; it lacks ships of length {lengths}")
        return Failure(LayoutError.of("incomplete", why, lengths=", ".join(map(str, lacking))))
    return Success(Layout(tuple(entry.ship for entry in placed)))


def _lacking(placed: Placed) -> list[int]:
    """The lengths of the fleet that no line has given yet."""
    given = Counter(entry.length for entry in placed)
    return list((Counter(LENGTHS) - given).elements())
