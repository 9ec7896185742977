"""The text that follows a game: the day's result, what to try next, and the chart of progress."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from escuadra_io.words import _, pgettext
from naval.sitting.daily import SQUARES, against_par, shared
from naval.sitting.match import position
from naval.sitting.progress import Played, streak_sentence, trend
from naval.tui.maps import Extent, lines
from naval.tui.state import Terminal
from naval.views.maps import SIGNS

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SPARKS = 20  # games
_BAR_LINES = 8
_LABEL = 10  # columns
_GAME = 4


def to_paste(terminal: Terminal, plain: bool) -> str:
    """The result of the day's board, if one is on show."""
    match = terminal.sitting.match
    if not match or not match.day or not match.winner:
        return ""
    review = terminal.sitting.reviews.get(position(match))
    accuracy = review.accuracy if review else None
    return shared(match, terminal.sitting.par, accuracy, SIGNS if plain else SQUARES)


def days_standing(terminal: Terminal) -> list[Text]:
    """Par and the streak."""
    par = terminal.sitting.par
    told = [Text(against_par(len(terminal.match.shots), par), "bold")] if par else []
    return [*told, Text(streak_sentence(terminal.record, terminal.today))]


def sparkline(games: Sequence[Played], room: Extent) -> Text:
    """The accuracy of the latest games, in one line."""
    latest = [game.accuracy for game in games if game.accuracy is not None][-_SPARKS:]
    return Text(
        "" if room.plain else "".join(_EIGHTHS[ceil(each * 8 / 100)] for each in latest), "green"
    )


def progress_page(games: Sequence[Played], room: Extent) -> Text:
    """A column for each of the latest games, with a bar as high as its accuracy."""
    latest = games[-((room.used_width - _LABEL - 3) // _GAME) :]

    def row(label: str, entries: Sequence[object], style: str = "") -> Text:
        cells = "".join(f"{'-' if entry is None else entry:>{_GAME}}" for entry in entries)
        return Text.assemble(f"{label:<{_LABEL}}", (cells, style))

    bars = [
        row("", [_bar(game.accuracy or 0, line, room.plain) for game in latest], "green")
        for line in reversed(range(_BAR_LINES))
    ]
    return lines(
        [
            Text(_("Progress, from the oldest game to the latest"), "bold underline"),
            *bars,
            row(_("Accuracy"), [game.accuracy for game in latest], "bold"),
            row(pgettext("record", "Shots"), [game.shots for game in latest]),
            row(_("Par"), [game.par for game in latest]),
            row(_("Result"), [_result(game) for game in latest]),
            Text(_("W is a win, L a loss, D a day's board, and * with hints."), "dim"),
            "",
            trend(games),
        ]
    )


def _bar(accuracy: int, line: int, plain: bool) -> str:
    """One line of it, counted from the bottom."""
    eighths = round(accuracy / 100 * 8 * _BAR_LINES) - 8 * line
    if plain:
        return "###" if eighths >= 4 else ""
    return _EIGHTHS[min(max(eighths, 0), 8)] * 3


def _result(game: Played) -> str:
    letter = pgettext("a win", "W") if game.won else pgettext("a loss", "L")
    if game.day:
        letter = pgettext("a day's board", "D")
    return f"*{letter}" if game.hinted else letter
