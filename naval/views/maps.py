"""A chart as lines of text with styles. Colour only repeats what the characters already say."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from escuadra_io.words import _
from naval.board import AXIS
from naval.game import Game
from naval.sitting.chart import MARKS, Chart, Mark, Square, hidden_chart, open_chart


class Style(NamedTuple):
    colour: str | None = None
    bold: bool = False
    dim: bool = False
    reverse: bool = False
    heat: float | None = None  # a background, from 0 for the coldest to 1 for the hottest


PLAIN = Style()
BOLD = Style(bold=True)
DIM = Style(dim=True)


class Span(NamedTuple):
    text: str
    style: Style = PLAIN


Line = Sequence[Span]

SIGNS: dict[str, str] = {
    Mark.SEA: ".",
    Mark.CLEAR: "-",
    Mark.SHIP: "#",
    Mark.MISS: "o",
    Mark.HIT: "x",
    Mark.SUNK: "X",
}
LETTERS = SIGNS | {mark: outcome.value for outcome, mark in MARKS.items()}  # the exercise's A, T, H
STYLES = {
    Mark.SEA: DIM,
    Mark.CLEAR: DIM,
    Mark.SHIP: Style("green", bold=True),
    Mark.MISS: Style("cyan"),
    Mark.HIT: Style("yellow", bold=True),
    Mark.SUNK: Style("red", bold=True),
}
MARGIN = Span("    ")  # sets a title over the first column


def square_text(square: Square, marks: Mapping[str, str] = SIGNS) -> str:
    """A cell's three characters: its chance if it has one, or else its mark.

    >>> from naval import Cell
    >>> hit = Square(Cell(1, 1), Mark.HIT)
    >>> square_text(hit), square_text(hit._replace(latest=True))
    (' x ', '[x]')
    >>> square_text(Square(Cell(1, 1), Mark.SEA, chance=0.214))
    '21 '
    """
    if square.chance is not None:
        return f"{percent(square.chance):>2} "
    mark = marks[square.mark]
    return f"[{mark}]" if square.latest else f" {mark} "


def legend(marks: Mapping[str, str] = SIGNS) -> str:
    """What the marks mean."""
    words = _("{sea} not fired at   {ship} ship   {miss} miss   {hit} hit   {sunk} sunk")
    return words.format_map(marks) + "   " + _("[ ] latest shot")


def map_lines(
    chart: Chart, text: Callable[[Square], str] = square_text, rows: Iterable[object] = AXIS
) -> list[Line]:
    """The map with its axes. `text` gives each cell's three characters, and `rows` their names.

    >>> from naval import Cell, Layout
    >>> boat = Layout(((Cell(1, 2), Cell(1, 3)),))
    >>> print(plain(map_lines(open_chart(boat))[1]))
     1  .  #  #  .  .  .  .  .  .  .
    """
    heading = Span("   " + "".join(f"{column:>2} " for column in AXIS), BOLD)
    lines = (
        [Span(f"{row:>2} ", BOLD), *(Span(text(each), _style(each)) for each in squares)]
        for row, squares in zip(rows, chart.rows, strict=True)
    )
    return [[heading], *lines]


def titled(title: str, lines: Sequence[Line]) -> list[Line]:
    """A map under its title."""
    return [[MARGIN, Span(title, BOLD)], *lines]


def beside(left: Sequence[Line], right: Sequence[Line], column: int = 38) -> list[Line]:
    """Two maps side by side, the second starting at that column."""
    return [
        [*one, Span(" " * (column - len(plain(one)))), *other]
        for one, other in zip_longest(left, right, fillvalue=())
    ]


def plain(line: Line) -> str:
    """The characters alone.

    >>> plain([Span("Tocado", BOLD), Span(" y hundido")])
    'Tocado y hundido'
    """
    return "".join(span.text for span in line)


def percent(chance: float) -> str:
    """Two characters. Only what is certain is shown as 0 or as **.

    >>> [percent(chance) for chance in (0, 0.001, 0.214, 0.999, 1)]
    ['0', '<1', '21', '99', '**']
    """
    if chance == 0:
        return "0"
    if chance == 1:
        return "**"
    if chance < 0.005:
        return "<1"
    return str(min(round(100 * chance), 99))


def game_text(game: Game) -> str:
    """The two maps, and whose turn it is: how a Game prints.

    >>> from naval import Cell, Layout, Outcome, Shot
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> game_text(Game(boat, (Shot(Cell(5, 5), Outcome.MISS),))).splitlines()[-1]
    'The enemy fires next, after 1 shot by the player.'
    """
    text = partial(square_text, marks=LETTERS)  # as its shots print
    theirs = titled("Enemy", map_lines(hidden_chart(game.player_shots), text))
    ours = titled("Player", map_lines(open_chart(game.layout, game.enemy_shots), text))
    maps = (plain(line).rstrip() for line in beside(theirs, ours))
    status = f"The {game.winner} wins" if game.winner else f"The {game.turn} fires next"
    fired = len(game.player_shots)
    shots = "shot" if fired == 1 else "shots"
    return "\n".join([*maps, f"{status}, after {fired} {shots} by the player."])


def _style(square: Square) -> Style:
    if square.chance is None:
        return STYLES[square.mark]._replace(reverse=square.latest)
    return Style("bright_white", heat=square.heat) if square.chance else DIM
