"""Text with styles, and a map in it. Colour only repeats what the characters already say."""

from collections.abc import Sequence
from typing import NamedTuple

from naval.board import AXIS, Cell, Outcome, Shots
from naval.solver.advice import Advice
from naval.views.maps import AXIS_LINE, SEA, SHIP, Marks, percent, square


class Style(NamedTuple):
    colour: str | None = None
    bold: bool = False
    dim: bool = False
    reverse: bool = False
    heat: float | None = None  # a background, from 0 for the coldest to 1 for the hottest


PLAIN = Style()
BOLD = Style(bold=True)
DIM = Style(dim=True)
MARK_STYLES = {
    SEA: DIM,
    SHIP: Style("green", bold=True),
    Outcome.MISS: Style("cyan"),
    Outcome.HIT: Style("yellow", bold=True),
    Outcome.SUNK: Style("red", bold=True),
}


class Span(NamedTuple):
    text: str
    style: Style = PLAIN


Line = Sequence[Span]


def map_lines(marks: Marks, shots: Shots = (), hint: Advice | None = None) -> list[Line]:
    """A map, with the last of the shots picked out and the hint's odds on the other cells.

    >>> print(plain(map_lines({Cell(1, 2): SHIP})[1]))
     1  .  #  .  .  .  .  .  .  .  .
    """
    latest = shots[-1].cell if shots else None
    odds = hint.odds if hint else {}
    top = max(odds.values(), default=0)

    def span(cell: Cell) -> Span:
        if top and cell in odds:
            return _chance_span(odds[cell], top)
        return _mark_span(marks.get(cell, SEA), cell == latest)

    def line(row: int) -> Line:
        return [Span(f"{row:>2} ", BOLD), *(span(Cell(row, column)) for column in AXIS)]

    return [[Span(AXIS_LINE, BOLD)], *map(line, AXIS)]


def plain(line: Line) -> str:
    """The characters alone.

    >>> plain([Span("Tocado", BOLD), Span(" y hundido")])
    'Tocado y hundido'
    """
    return "".join(span.text for span in line)


def _mark_span(mark: str, latest: bool) -> Span:
    return Span(square(mark, latest), MARK_STYLES[mark]._replace(reverse=latest))


def _chance_span(chance: float, top: float) -> Span:
    style = Style("bright_white", heat=chance / top) if chance else DIM
    return Span(square(percent(chance)), style)
