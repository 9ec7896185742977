"""One frame of the game, as styled text. Colour repeats what the characters already say."""

from rich.console import Console
from rich.text import Text

from naval.board import AXIS, LENGTHS, Cell, Outcome, Shot, Shots, sinkings
from naval.game import Game
from naval.layout import Layout
from naval.solver.advice import Advice
from naval.views.maps import (
    AXIS_LINE,
    SEA,
    SHIP,
    Marks,
    afloat,
    hidden_marks,
    open_marks,
    percent,
    square,
)
from naval.views.phrases import Phrases

_COLUMN = 40
_STYLES = {
    SEA: "dim",
    SHIP: "bold green",
    Outcome.MISS: "cyan",
    Outcome.HIT: "bold yellow",
    Outcome.SUNK: "bold red",
}
_SHADES = (17, 18, 19, 55, 91, 127, 163)  # of the 256-colour palette, from cold to hot


def map_lines(marks: Marks, shots: Shots = (), hint: Advice | None = None) -> list[Text]:
    latest = shots[-1].cell if shots else None

    top = max(hint.odds.values(), default=0) if hint else 0

    def styled(cell: Cell) -> tuple[str, str]:
        if hint and top and cell in hint.odds:
            heat = round(hint.odds[cell] / top * (len(_SHADES) - 1))
            shade = f"bright_white on color({_SHADES[heat]})" if hint.odds[cell] else "dim"
            return square(percent(hint.odds[cell])), shade
        mark = marks.get(cell, SEA)
        return square(mark, cell == latest), _STYLES[mark] + " reverse" * (cell == latest)

    rows = (
        Text.assemble((f"{row:>2} ", "bold"), *(styled(Cell(row, column)) for column in AXIS))
        for row in AXIS
    )
    return [Text.assemble((AXIS_LINE, "bold")), *rows]


def rendered(lines: list[Text]) -> str:
    """With the colours that stdout can show: none in a pipe or under NO_COLOR."""
    console = Console(soft_wrap=True)
    with console.capture() as capture:
        console.print(Text("\n").join(lines))
    return capture.get()


def _panel(title: str, lines: list[Text], footer: str) -> list[Text]:
    return [Text.assemble("    ", (title, "bold")), *lines, Text(f"    {footer}")]


def _told(template: str, shot: Shot | None, say: Phrases) -> Text:
    if not shot:
        return Text()
    line = Text(template.format(cell=shot.cell, outcome=say[shot.outcome]))
    line.highlight_words([say[shot.outcome]], _STYLES[shot.outcome])
    return line


def frame(
    game: Game,
    say: Phrases,
    opponent: str,
    hint: Advice | None = None,
    revealed: Layout | None = None,
    status: str = "",
) -> list[Text]:
    """Always the same number of lines, so that the screen holds still from turn to turn."""
    ours, theirs = game.player_shots, game.enemy_shots
    lengths = sorted(map(len, afloat(game.layout, theirs)), reverse=True)
    left = _panel(
        say["revealed_map" if revealed else "enemy_map"],
        map_lines(open_marks(revealed, ours) if revealed else hidden_marks(ours), ours, hint),
        say["afloat"].format(count=len(LENGTHS) - sinkings(ours)),
    )
    right = _panel(
        say["own_map"],
        map_lines(open_marks(game.layout, theirs), theirs),
        say["afloat"].format(count=len(lengths))
        + (f" ({' '.join(map(str, lengths))})" if lengths else ""),
    )
    turn = len(ours) + (not game.winner)
    answered = bool(theirs) and len(theirs) == len(ours)
    return [
        Text(say["title"].format(turn=turn, opponent=opponent[:30]), "bold"),
        Text(),
        *(a + " " * (_COLUMN - len(a)) + b for a, b in zip(left, right, strict=True)),
        Text(),
        Text(say["legend"], "dim"),
        Text(say["hint"].format(cell=hint.best) if hint else status),
        _told(say["player_shot"], ours[-1] if ours else None, say),
        _told(say["enemy_shot"], theirs[-1] if answered else None, say),
    ]
