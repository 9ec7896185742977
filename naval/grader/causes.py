"""Mistakes that would fail many checks at once, each named in a sentence that says what to change.

A cause is shown by experiment: the program cannot play a game as the text has it typed, and does
play it with an Enter before each shot, say. A correct program needs no run for this.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from escuadra_io.words import N_, _
from naval.board import Cell
from naval.grader import screen
from naval.grader.cases import AT_A_TERMINAL, PLAIN, SPARE, WIN, Case, from_zero
from naval.grader.checks import Verdict, failed
from naval.grader.trial import Trial
from naval.report import report_text

_TYPED = [from_zero(shot.cell) for shot in WIN.player_shots]
_FROM_ONE = ((1, 1), (1, 0), (0, 1))  # what is added to a row and to a column


class Cause(NamedTuple):
    """`checks` are those that it fails, by name: with the verdict given, or else with their own.

    If it `breaks_games`, any other failure in a game may be only its effect.
    """

    remedy: str
    checks: Mapping[str, Verdict | None]
    breaks_games: bool


class InputStyle(NamedTuple):
    """A way of typing: `first` before the game, and then each shot in this form."""

    first: str = ""
    form: str = "{};{}\n"

    def typing(self, case: Case) -> Case:
        shots = (self.form.format(*shot.split(";")) for shot in case.typed.split())
        return case._replace(typed=self.first + "".join(shots))


_AS_ASKED = InputStyle()
_PAUSES = (InputStyle("\n"), InputStyle("", "{};{}\n\n"), InputStyle("\n" * 4, "{};{}" + "\n" * 4))
_MENUS = (
    *(InputStyle(choice) for choice in ("1\n", "s\n", "j\n", "1\n" * 4)),
    *(InputStyle("", form) for form in ("1\n{};{}\n", "{};{}\ns\n")),
)
_APART = (InputStyle("", "{}\n{}\n"), InputStyle("", "{} {}\n"))
_SEPARATORS = (InputStyle("", "{},{}\n"),)
_NO_QUESTIONS = N_(
    "The program shows a menu or asks a question. Remove it: the only thing that may be read is "
    "each shot, as ROW;COLUMN."
)


def input_style_of(trial: Trial) -> InputStyle:
    """The way of typing with which the program takes its shots; the text's, if no other helps."""
    enough = min(_shots_taken(trial, _AS_ASKED) + 3, len(_TYPED))  # one or two more may be luck
    styles = (_AS_ASKED, *_PAUSES, *_APART, *_MENUS, *_SEPARATORS)
    return next((style for style in styles if _shots_taken(trial, style) >= enough), _AS_ASKED)


def causes_of(trial: Trial, style: InputStyle) -> list[Cause]:
    found = [_other_input(trial, style), _counting_from_one(trial, style)]
    return [cause for cause in found if cause]


def _shots_taken(trial: Trial, style: InputStyle) -> int:
    """How many shots of a game reach the TDA in their order, counted from 0 or from 1."""
    received = trial.run(style.typing(WIN)).received
    right = [_offset(*pair) in ((0, 0), *_FROM_ONE) for pair in zip(received, _TYPED, strict=False)]
    return [*right, False].index(False)


def _offset(given: Cell, due: Cell) -> tuple[int, int]:
    return given.row - due.row, given.column - due.column


def _other_input(trial: Trial, style: InputStyle) -> Cause | None:
    run = trial.run(WIN)
    if style in _PAUSES:
        remedy = _(
            "The program pauses until Enter is pressed. Remove that pause (a getchar, scanf or "
            "fgets): the only thing that may be read is each shot, as ROW;COLUMN."
        )
        got = _("it plays only if Enter is pressed as well")
        return Cause(
            remedy, {"ends": _extra_input(trial, style.typing(WIN), got)}, breaks_games=True
        )
    if style in _MENUS:
        got = _("it plays only if something else is typed as well")
        verdict = _extra_input(trial, style.typing(WIN), got)
        return Cause(_(_NO_QUESTIONS), {"ends": verdict}, breaks_games=True)
    if style != _AS_ASKED:
        return _other_format(style)
    if run.received or run.crash:
        return _last_pause(trial)
    if screen.questions(run.screen) and (run.started or run.ending.code <= 0):
        verdict = _extra_input(trial, WIN, _("no shot reached the TDA"))
        return Cause(_(_NO_QUESTIONS), {"ends": verdict}, breaks_games=True)
    remedy = _(
        "The program never fires the first shot. Read each one from a single line, as "
        "ROW;COLUMN, with nothing else asked before it."
    )
    return Cause(remedy, {"coordinates": None}, breaks_games=True) if run.started else None


def _other_format(style: InputStyle) -> Cause:
    if style in _APART:
        remedy = _(
            "The program reads the row and the column apart. Read both from one line, with a "
            'semicolon between them: scanf("%d;%d", &fila, &columna).'
        )
    else:
        remedy = _(
            "The program wants a comma between the row and the column. Read a semicolon: "
            'scanf("%d;%d", &fila, &columna).'
        )
    got = _("it takes it only when typed as {typed!r}").format(
        typed=style.form.format(3, 2).strip()
    )
    verdict = failed(_("that a shot is typed as 3;2"), got)._replace(case=WIN)
    return Cause(remedy, {"coordinates": verdict}, breaks_games=True)


def _last_pause(trial: Trial) -> Cause | None:
    """At a terminal it waits when the game is over, and what it waits for is input."""
    run = trial.run(WIN)
    if len(run.turns) != len(WIN.shots) or not (run.finished or run.calls("eof")):
        return None
    waiting = trial.run(AT_A_TERMINAL)
    if len(waiting.turns) != len(WIN.shots) or not waiting.ending.stopped:
        return None
    remedy = _(
        "The program waits for a key or an answer when the game is over. Remove that last pause "
        "or question: it must write the report and end."
    )
    verdict = _extra_input(trial, WIN, _("it waits for more input after the last shot"))
    return Cause(
        remedy, {"ends": verdict._replace(case=AT_A_TERMINAL)}, breaks_games=not run.finished
    )


def _extra_input(trial: Trial, case: Case, got: str) -> Verdict:
    expected = _("that nothing has to be typed but the shots")
    return failed(expected, got, screen.questions(trial.run(case).screen))._replace(case=WIN)


def _counting_from_one(trial: Trial, style: InputStyle) -> Cause | None:
    remedies = dict(_remedies_for_counting(trial, style))
    if not remedies:
        return None
    fact = _("The TDA counts rows and columns from 0, and the program counts them from 1.")
    # The opponent's shots have no check of their own; misread, they lose no game.
    checks = dict.fromkeys(remedies.keys() - {"loss"} or remedies)
    breaks_games = "loss" in remedies or _shots_taken(trial, style) < len(_TYPED)
    return Cause(" ".join([fact, *remedies.values()]), checks, breaks_games)


def _remedies_for_counting(trial: Trial, style: InputStyle) -> Iterator[tuple[str, str]]:
    """Each of the three things that pass between program and TDA: its check, and its remedy."""
    run = trial.run(style.typing(PLAIN))
    given = sorted(cell for call in run.calls("barco") for cell in call.cells)
    due = sorted(from_zero(cell) for ship in PLAIN.layout.ships for cell in ship)
    if any(list(map(_offset, given, due)) == [added] * len(due) for added in _FROM_ONE):
        yield "ship_cells", _("Subtract 1 in the ships that you give to oponente_crear.")
    if run.received and _offset(run.received[0], from_zero(SPARE)) in _FROM_ONE:
        yield "coordinates", _("Subtract 1 in each shot that you give to oponente_recibe_disparo.")
    game = style.typing(WIN)
    shifted = game._replace(enemy_from_one=True)
    if run.received and not _counts_enemy_hits(trial, game) and _counts_enemy_hits(trial, shifted):
        yield "loss", _("Take what oponente_realiza_disparo returns as going from 0 to 9.")


def _counts_enemy_hits(trial: Trial, game: Case) -> bool:
    theirs = re.findall(r"\d+", trial.run(game).report or "")
    return theirs[2:3] == re.findall(r"\d+", report_text(WIN.game))[2:3]
