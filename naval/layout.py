"""A fleet on the board, and the rules that make it legal: one link of a chain for each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.pure.problems import Problem
from naval.board import DIRECTIONS, INDEX, LENGTHS, Cell, Ship, ship_from


@dataclass(frozen=True)
class Layout:
    """Five ships, each the tuple of its cells. It prints as a ships file."""

    ships: tuple[Ship, ...]

    def __str__(self) -> str:
        names = {step: name for name, step in DIRECTIONS.items()}
        return "\n".join(
            f"{bow};{names[second.row - bow.row, second.column - bow.column]};{len(rest) + 2}"
            for bow, second, *rest in self.ships
        )


class LayoutError(Problem):
    """Which rule a ships file breaks, and on which line."""


class Entry(NamedTuple):
    """One line of a ships file, not yet checked."""

    line: int
    start: Cell
    direction: str
    length: int

    @property
    def ship(self) -> Ship:
        return ship_from(self.start, self.direction, self.length)

    def breaks(self, rule: str, **details: object) -> Failure[LayoutError]:
        return Failure(LayoutError(rule, self.line, details))


Placed = tuple[Entry, ...]
Checked = Result[Entry, LayoutError]


def starts_on_board(entry: Entry) -> Checked:
    return Success(entry) if entry.start in INDEX else entry.breaks("position", cell=entry.start)


def known_direction(entry: Entry) -> Checked:
    if entry.direction in DIRECTIONS:
        return Success(entry)
    return entry.breaks("west" if entry.direction == "W" else "direction", text=entry.direction)


def allowed_length(entry: Entry) -> Checked:
    if entry.length in LENGTHS:
        return Success(entry)
    return entry.breaks("length", length=entry.length)


def still_needed(placed: Placed) -> Callable[[Entry], Checked]:
    def rule(entry: Entry) -> Checked:
        if len(placed) == len(LENGTHS):
            return entry.breaks("sixth_ship")
        if [other.length for other in placed].count(entry.length) == LENGTHS.count(entry.length):
            return entry.breaks("surplus", length=entry.length)
        return Success(entry)

    return rule


def ends_on_board(entry: Entry) -> Checked:
    stern = entry.ship[-1]
    return Success(entry) if stern in INDEX else entry.breaks("overboard", cell=stern)


def clear_of(placed: Placed) -> Callable[[Entry], Checked]:
    def rule(entry: Entry) -> Checked:
        taken = {cell: other.line for other in placed for cell in other.ship}
        if cell := next((cell for cell in entry.ship if cell in taken), None):
            return entry.breaks("overlap", cell=cell, other=taken[cell])
        return Success(entry)

    return rule


def add_ship(placed: Placed, entry: Checked) -> Result[Placed, LayoutError]:
    return (
        entry.bind(starts_on_board)
        .bind(known_direction)
        .bind(allowed_length)
        .bind(still_needed(placed))
        .bind(ends_on_board)
        .bind(clear_of(placed))
        .map(lambda legal: (*placed, legal))
    )


def complete(placed: Placed) -> Result[Layout, LayoutError]:
    lacking = list(LENGTHS)
    for entry in placed:
        lacking.remove(entry.length)
    if lacking:
        return Failure(LayoutError("incomplete", None, {"lengths": ", ".join(map(str, lacking))}))
    return Success(Layout(tuple(entry.ship for entry in placed)))


def layout_of(entries: Iterable[Checked]) -> Result[Layout, LayoutError]:
    """Fold `add_ship` over the lines, reading none past the first that fails."""
    placed: Result[Placed, LayoutError] = Success(())
    for entry in entries:
        if isinstance(placed := add_ship(placed.unwrap(), entry), Failure):
            break
    return placed.bind(complete)
