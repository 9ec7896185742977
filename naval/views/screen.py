"""One frame of the line game, as styled text."""

from collections.abc import Sequence

from more_itertools import constrained_batches

from escuadra_io.problems import printable
from naval.board import LENGTHS, Shot, Shots, sinkings
from naval.game import Game
from naval.layout import Layout
from naval.play.chart import MARKS, hidden_chart, open_chart, with_odds
from naval.solver.advice import Advice
from naval.solver.deduction import ships_left
from naval.views.maps import BOLD, DIM, STYLES, Line, Span, Style, afloat, map_lines, plain
from naval.views.phrases import Phrases

WIDE = 80  # in fewer columns, the maps stack
_COLUMN = 40
_GAP = "   "  # between the items of the title, and of the legend
_MARGIN = Span("    ")
_LONGEST_NAME = 30


def frame(
    game: Game,
    say: Phrases,
    opponent: str,
    hint: Advice | None = None,
    revealed: Layout | None = None,
    status: str = "",
    width: int = WIDE,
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
    title = say["title"].format(turn=turn, opponent=opponent)
    enemy = _enemy_panel(game, say, hint, revealed)
    own = _own_panel(game, say)
    # Stacked, the map to aim at goes last: a short window loses the top of the frame.
    maps = map(_beside, enemy, own) if width >= WIDE else [*own, [], *enemy]
    lines: list[Line] = [
        [Span(title, BOLD)],
        [],
        *maps,
        [],
        [Span(say["legend"], DIM)],
        [Span(say["hint"].format(cell=hint.best) if hint else status)],
        _told(say["player_shot"], ours[-1], say) if ours else [],
        _told(say["enemy_shot"], theirs[-1], say) if answered else [],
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


def opponent_title(name: str, seen: int, remembering: bool, say: Phrases) -> str:
    """Its name and, if it has a memory, how many of the player's fleets it knows.

    >>> from naval.views.phrases import PHRASES
    >>> opponent_title("expert", 3, True, PHRASES["en"])
    'expert, remembers your last 3 fleets'
    """
    if seen:
        return say["remembers" if seen > 1 else "remembers_one"].format(level=name, count=seen)
    if remembering:
        return say["will_remember"].format(level=name)
    return printable(name)[:_LONGEST_NAME]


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


def parting(save: str | None, outside_opponent: bool, say: Phrases) -> str:
    """For a game that is left unfinished: how to resume it, or how to save the next."""
    if save:
        return say["saved"].format(path=as_typed(save))
    return say["cannot_save" if outside_opponent else "not_saved"]


def review_tip(save: str | None, say: Phrases) -> str:
    """For a game that is over.

    >>> from naval.views.phrases import PHRASES
    >>> review_tip("my game.json", PHRASES["en"])
    'Review the game with: naval review "my game.json"'
    """
    return say["review"].format(path=as_typed(save)) if save else say["no_review"]


def as_typed(path: str) -> str:
    """Double quotes are the ones that every system's shell takes."""
    return printable(f'"{path}"' if " " in path else path)


def _enemy_panel(
    game: Game, say: Phrases, hint: Advice | None, revealed: Layout | None
) -> list[Line]:
    shots = game.player_shots
    title = say["revealed_map" if revealed else "enemy_map"]
    marks = open_chart(revealed, shots) if revealed else hidden_chart(shots)
    known = _lengths(revealed, shots) if revealed else ships_left(shots).afloat
    footer = _ships_left(len(LENGTHS) - sinkings(shots), known, say)
    return _panel(title, map_lines(with_odds(marks, hint.odds) if hint else marks), footer)


def _own_panel(game: Game, say: Phrases) -> list[Line]:
    shots = game.enemy_shots
    lengths = _lengths(game.layout, shots)
    footer = _ships_left(len(lengths), lengths, say)
    return _panel(say["own_map"], map_lines(open_chart(game.layout, shots)), footer)


def _lengths(layout: Layout, shots: Shots) -> list[int]:
    return sorted(map(len, afloat(layout, shots)), reverse=True)


def _ships_left(count: int, known: Sequence[int], say: Phrases) -> str:
    """A ? is a ship whose length the answers leave open."""
    unknown = ["?"] * (count - len(known))
    lengths = " ".join([*map(str, known), *unknown])
    return say["afloat"].format(count=count) + (f" ({lengths})" if count else "")


def _panel(title: str, lines: list[Line], footer: str) -> list[Line]:
    return [[_MARGIN, Span(title, BOLD)], *lines, [_MARGIN, Span(footer)]]


def _beside(left: Line, right: Line) -> Line:
    gap = Span(" " * (_COLUMN - len(plain(left))))
    return [*left, gap, *right]


def _told(template: str, shot: Shot, say: Phrases) -> Line:
    word = say[shot.outcome]
    before, _, after = template.format(cell=shot.cell, outcome=word).partition(word)
    return [Span(before), Span(word, STYLES[MARKS[shot.outcome]]), Span(after)]
