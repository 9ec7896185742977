"""One frame of the line game, as styled text."""

from naval.board import LENGTHS, Shot, sinkings
from naval.game import Game
from naval.layout import Layout
from naval.solver.advice import Advice
from naval.views.maps import afloat, hidden_marks, open_marks
from naval.views.phrases import Phrases
from naval.views.styled import BOLD, DIM, MARK_STYLES, Line, Span, Style, map_lines, plain

_COLUMN = 40
_MARGIN = Span("    ")
_LONGEST_NAME = 30


def frame(
    game: Game,
    say: Phrases,
    opponent: str,
    hint: Advice | None = None,
    revealed: Layout | None = None,
    status: str = "",
) -> list[Line]:
    """Always the same number of lines, so that the screen holds still from turn to turn.

    >>> from naval import duel
    >>> from naval.views.phrases import PHRASES
    >>> lines = frame(duel("hunt", "hunt"), PHRASES["en"], "easy")
    >>> len(lines), plain(lines[2]).split()
    (20, ['ENEMY', 'MAP', 'YOUR', 'FLEET'])
    """
    ours = game.player_shots
    theirs = game.enemy_shots
    turn = len(ours) if game.winner else len(ours) + 1
    answered = bool(theirs) and len(theirs) == len(ours)
    title = say["title"].format(turn=turn, opponent=opponent[:_LONGEST_NAME])
    return [
        [Span(title, BOLD)],
        [],
        *map(_beside, _enemy_panel(game, say, hint, revealed), _own_panel(game, say)),
        [],
        [Span(say["legend"], DIM)],
        [Span(say["hint"].format(cell=hint.best) if hint else status)],
        _told(say["player_shot"], ours[-1], say) if ours else [],
        _told(say["enemy_shot"], theirs[-1], say) if answered else [],
    ]


def result_line(game: Game, say: Phrases) -> Line:
    """Who won a finished game, and in how many shots.

    >>> from naval import duel
    >>> from naval.views.phrases import PHRASES
    >>> plain(result_line(duel("density", "random", seed=1), PHRASES["en"]))
    'You win! You sank the enemy fleet in ... shots.'
    """
    text = say[f"{game.winner}_won"].format(turn=len(game.player_shots))
    colour = "green" if game.winner == "player" else "red"
    return [Span(text, Style(colour, bold=True))]


def _enemy_panel(
    game: Game, say: Phrases, hint: Advice | None, revealed: Layout | None
) -> list[Line]:
    shots = game.player_shots
    title = say["revealed_map" if revealed else "enemy_map"]
    marks = open_marks(revealed, shots) if revealed else hidden_marks(shots)
    footer = say["afloat"].format(count=len(LENGTHS) - sinkings(shots))
    return _panel(title, map_lines(marks, shots, hint), footer)


def _own_panel(game: Game, say: Phrases) -> list[Line]:
    shots = game.enemy_shots
    lengths = sorted(map(len, afloat(game.layout, shots)), reverse=True)
    footer = say["afloat"].format(count=len(lengths))
    if lengths:
        footer += f" ({' '.join(map(str, lengths))})"
    return _panel(say["own_map"], map_lines(open_marks(game.layout, shots), shots), footer)


def _panel(title: str, lines: list[Line], footer: str) -> list[Line]:
    return [[_MARGIN, Span(title, BOLD)], *lines, [_MARGIN, Span(footer)]]


def _beside(left: Line, right: Line) -> Line:
    gap = Span(" " * (_COLUMN - len(plain(left))))
    return [*left, gap, *right]


def _told(template: str, shot: Shot, say: Phrases) -> Line:
    word = say[shot.outcome]
    before, _, after = template.format(cell=shot.cell, outcome=word).partition(word)
    return [Span(before), Span(word, MARK_STYLES[shot.outcome]), Span(after)]
