"""What each cell of a map shows. A terminal, a picture or a page only has to paint it.

>>> from naval import Shot
>>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
>>> shots = (Shot(Cell(1, 1), Outcome.HIT),)
>>> print(*(square.mark for square in open_chart(boat, shots).rows[0][:3]))
hit ship sea
>>> print(*(square.mark for square in hidden_chart(shots).rows[0][:3]))
hit sea sea
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from escuadra_io.words import pgettext
from naval.board import (
    AXIS,
    CELLS,
    DIRECTIONS,
    LENGTHS,
    Cell,
    Outcome,
    Ship,
    Shots,
    hit_cells,
    ship_from,
    sinkings,
)
from naval.layout import Layout
from naval.solver.deduction import ships_left, surely_sunk


class Mark(StrEnum):
    """What is known of a cell. The values suit a style sheet."""

    SEA = "sea"  # not fired at
    SHIP = "ship"  # a part that is in view, and not hit
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"
    CLEAR = "clear"  # not fired at, but marked as water by a house rule


MARKS = {Outcome.MISS: Mark.MISS, Outcome.HIT: Mark.HIT, Outcome.SUNK: Mark.SUNK}
ROW_LETTERS = "ABCDEFGHIJ"


class Hull(NamedTuple):
    """A cell's part in the shape of a ship."""

    ship: int  # its place in the chart's `ships`, which tells touching ships apart
    across: bool  # whether it lies along a row
    first: bool  # the left or top end
    last: bool  # the right or bottom end


class Square(NamedTuple):
    """All that one cell shows."""

    cell: Cell
    mark: Mark
    hull: Hull | None = None
    number: int | None = None  # of the shot that fell here, from 1
    latest: bool = False  # whether the latest shot did
    chance: float | None = None  # of a ship, where a hint is on view
    heat: float = 0  # the chance, as a share of the highest


class Chart(NamedTuple):
    """One side's sea, as someone may see it."""

    squares: Mapping[Cell, Square]
    ships: tuple[Ship, ...]  # those whose place is in view, each from its left or top end
    afloat: tuple[int | None, ...]  # lengths, the longest first; None if the answers leave it open

    @property
    def rows(self) -> list[list[Square]]:
        return [[self.squares[Cell(row, column)] for column in AXIS] for row in AXIS]


_OPEN_SEA = {cell: Square(cell, Mark.SEA) for cell in CELLS}


def open_chart(layout: Layout, shots: Shots = ()) -> Chart:
    """A layout in plain view. A ship that has gone down is sunk from end to end.

    >>> from naval import Shot
    >>> boat = Layout(((Cell(1, 2), Cell(1, 1)),))
    >>> chart = open_chart(boat, (Shot(Cell(1, 1), Outcome.HIT),))
    >>> chart.afloat, chart.squares[Cell(1, 1)].hull
    ((2,), Hull(ship=0, across=True, first=True, last=False))
    """
    fired = {cell for cell, _ in shots}
    wrecks = [ship for ship in layout.ships if fired.issuperset(ship)]
    lengths = sorted((len(ship) for ship in layout.ships if ship not in wrecks), reverse=True)
    return _chart(shots, layout.ships, {cell for ship in wrecks for cell in ship}, lengths)


def hidden_chart(shots: Shots, wrecks: Sequence[Ship] = ()) -> Chart:
    """A layout known only by its answers. A hit is shown as sunk where that is certain.

    `wrecks` are the ships sunk, if a house rule shows them.

    >>> from naval import Shot
    >>> chart = hidden_chart((Shot(Cell(1, 1), Outcome.HIT), Shot(Cell(1, 2), Outcome.SUNK)))
    >>> print(chart.squares[Cell(1, 1)].mark, chart.afloat)
    sunk (5, 4, 3, 3)
    """
    if wrecks:
        afloat = Counter(LENGTHS) - Counter(map(len, wrecks))
        return _chart(shots, wrecks, {cell for ship in wrecks for cell in ship}, afloat.elements())
    known = ships_left(shots).afloat
    unknown = [None] * (len(LENGTHS) - sinkings(shots) - len(known))
    return _chart(shots, (), surely_sunk(shots), [*known, *unknown])


def with_water(chart: Chart, cells: Iterable[Cell]) -> Chart:
    """The chart with these cells marked as clear, where no shot has fallen."""
    unshot = (chart.squares[cell] for cell in cells if chart.squares[cell].mark == Mark.SEA)
    cleared = {square.cell: square._replace(mark=Mark.CLEAR) for square in unshot}
    return chart._replace(squares={**chart.squares, **cleared})


def with_latest(chart: Chart, shots: Shots) -> Chart:
    """The chart with all the shots of a turn marked as the latest."""
    latest = {cell: chart.squares[cell]._replace(latest=True) for cell, _ in shots}
    return chart._replace(squares={**chart.squares, **latest})


def with_odds(chart: Chart, odds: Mapping[Cell, float]) -> Chart:
    """The chart with a hint on it. Once no ship is left, there is nothing to add.

    >>> hinted = with_odds(hidden_chart(()), {Cell(1, 1): 0.1, Cell(5, 5): 0.2})
    >>> hinted.squares[Cell(1, 1)].heat
    0.5
    """
    top = max(odds.values(), default=0)
    if not top:
        return chart
    heated = {
        cell: chart.squares[cell]._replace(chance=chance, heat=chance / top)
        for cell, chance in odds.items()
        if chart.squares[cell].mark != Mark.CLEAR
    }
    return chart._replace(squares={**chart.squares, **heated})


def wreck_in_doubt(shots: Shots) -> bool:
    """Whether the latest shot sank a ship, and a hit in line with it may yet be another ship's.

    The map then reads as T T T H H, which looks like a mistake unless it is explained.

    >>> from naval import Shot
    >>> hits = (Shot(Cell(5, 3), Outcome.HIT), Shot(Cell(5, 4), Outcome.HIT))
    >>> sinking = Shot(Cell(5, 5), Outcome.SUNK)
    >>> wreck_in_doubt((*hits, sinking)), wreck_in_doubt((hits[1], sinking))
    (True, False)
    """
    if not shots or shots[-1].outcome != Outcome.SUNK:
        return False
    hits = hit_cells(shots)
    lines = (ship_from(shots[-1].cell, way, max(LENGTHS)) for way in DIRECTIONS)
    in_line = {cell for line in lines for cell in takewhile(hits.__contains__, line)}
    return not in_line <= surely_sunk(shots)


def name_of(cell: Cell) -> str:
    """The cell as people call it: the row's letter, and the column.

    >>> name_of(Cell(row=2, column=5))
    'B5'
    """
    return f"{ROW_LETTERS[cell.row - 1]}{cell.column}"


def outcome_word(outcome: Outcome) -> str:
    """Agua, Tocado or Hundido, in the language being spoken.

    >>> outcome_word(Outcome.SUNK)
    'Sunk'
    """
    if outcome == Outcome.MISS:
        return pgettext("outcome", "Miss")
    return pgettext("outcome", "Hit") if outcome == Outcome.HIT else pgettext("outcome", "Sunk")


def _chart(
    shots: Shots, ships: Iterable[Ship], sunk: Iterable[Cell], afloat: Iterable[int | None]
) -> Chart:
    in_view = tuple(tuple(sorted(ship)) for ship in ships)
    hulls = _hulls(in_view)
    # Read backwards: of two shots at one cell, the first tells what is there.
    numbered = list(enumerate(shots, 1))[::-1]
    numbers = {shot.cell: number for number, shot in numbered}
    marks = dict.fromkeys(hulls, Mark.SHIP)
    marks |= {shot.cell: MARKS[shot.outcome] for _, shot in numbered}
    marks |= dict.fromkeys(sunk, Mark.SUNK)
    latest = shots[-1].cell if shots else None
    marked = {
        cell: Square(cell, mark, hulls.get(cell), numbers.get(cell), cell == latest)
        for cell, mark in marks.items()
    }
    return Chart(_OPEN_SEA | marked, in_view, tuple(afloat))


def _hulls(ships: tuple[Ship, ...]) -> dict[Cell, Hull]:
    return {
        cell: Hull(place, ship[0].row == ship[-1].row, cell == ship[0], cell == ship[-1])
        for place, ship in enumerate(ships)
        for cell in ship
    }
