"""One frame of the line game, as styled text. No message may pass 79 columns."""

from functools import partial

from more_itertools import constrained_batches

from escuadra_io.words import _, language
from naval.game import Game
from naval.layout import Layout
from naval.sitting.chart import MARKS, Chart, hidden_chart, open_chart, with_odds
from naval.sitting.news import News, doubt, ending, news
from naval.solver.advice import Advice
from naval.views.maps import (
    BOLD,
    DIM,
    LETTERS,
    MARGIN,
    SIGNS,
    STYLES,
    Line,
    Span,
    Style,
    beside,
    legend,
    map_lines,
    plain,
    square_text,
    titled,
)

WIDE = 80  # in fewer columns, the maps stack
_GAP = "   "  # between the items of the title, and of the legend


def frame(
    game: Game,
    opponent: str,
    width: int = WIDE,
    hint: Advice | None = None,
    revealed: Layout | None = None,
    status: str = "",
) -> list[Line]:
    """Always the same number of lines, so that the screen holds still from turn to turn.

    >>> from naval import duel
    >>> lines = frame(duel("hunt", "hunt"), "easy")
    >>> len(lines), plain(lines[2]).split()
    (20, ['ENEMY', 'MAP', 'YOUR', 'FLEET'])
    """
    ours = game.player_shots
    theirs = game.enemy_shots
    turn = len(ours) if game.winner else len(ours) + 1
    answered = bool(theirs) and len(theirs) == len(ours)
    title = _("BATTLESHIP   turn {turn}   opponent: {opponent}")
    if hint:
        status = _("Hints: % chance of a ship (** certain). Best shot: {cell}")
        status = status.format(cell=hint.best)
    elif not revealed:
        status = doubt(game, "player", _marks()) or status
    enemy = _enemy_panel(game, hint, revealed)
    own = _panel(_("YOUR FLEET"), open_chart(game.layout, theirs))
    # Stacked, the map to aim at goes last: a short window loses the top of the frame.
    maps = beside(enemy, own, WIDE // 2) if width >= WIDE else [*own, [], *enemy]
    lines: list[Line] = [
        [Span(title.format(turn=turn, opponent=opponent), BOLD)],
        [],
        *maps,
        [],
        [Span(legend(_marks()), DIM)],
        [Span(status)],
        _told(news(game, "player", "player", naming=str)),
        _told(news(game, "player", "enemy", naming=str) if answered else []),
    ]
    return [part for line in lines for part in folded(line, width)]


def folded(line: Line, width: int) -> list[Line]:
    """A line of one style, cut between its items or else its words so as to fit.

    >>> [plain(part) for part in folded([Span("A agua   T tocado   H hundido")], 20)]
    ['A agua   T tocado', 'H hundido']
    """
    if len(line) != 1 or len(plain(line)) < width:
        return [line]
    [(text, style)] = line
    gap = _GAP if _GAP in text else " "
    room = width - 1 + len(gap)  # the last piece of a part has no gap after it
    parts = constrained_batches(
        text.split(gap), room, get_len=lambda piece: len(piece + gap), strict=False
    )
    return [[Span(gap.join(part), style)] for part in parts]


def result_line(game: Game) -> Line:
    """Who won a finished game, and in how many shots.

    >>> from naval import duel
    >>> plain(result_line(duel("density", "random", seed=1)))
    'You win! You sank the enemy fleet in ... shots.'
    """
    colour = "green" if game.winner == "player" else "red"
    return [Span(ending(game), Style(colour, bold=True))]


def _marks() -> dict[str, str]:
    """The exercise's A, T and H are Spanish initials, and mean nothing in another language."""
    return LETTERS if language() == "es" else SIGNS


def _enemy_panel(game: Game, hint: Advice | None, revealed: Layout | None) -> list[Line]:
    if revealed:
        return _panel(_("ENEMY FLEET"), open_chart(revealed, game.player_shots))
    chart = hidden_chart(game.player_shots)
    return _panel(_("ENEMY MAP"), with_odds(chart, hint.odds) if hint else chart)


def _panel(title: str, chart: Chart) -> list[Line]:
    """Under the map, a ? is a ship whose length the answers leave open."""
    footer = _("Afloat: {count} of 5").format(count=len(chart.afloat))
    if chart.afloat:
        lengths = " ".join(str(length or "?") for length in chart.afloat)
        footer += f" ({lengths})"
    grid = map_lines(chart, partial(square_text, marks=_marks()))
    return [*titled(title, grid), [MARGIN, Span(footer)]]


def _told(turn: list[News]) -> Line:
    """With no house rules a turn is one shot, or none before the first."""
    if not turn:
        return []
    [told] = turn
    outcome = Span(told.outcome, STYLES[MARKS[told.shots[0].outcome]])
    return [Span(told.lead), outcome, Span(f". {told.sinking}" if told.sinking else "")]
