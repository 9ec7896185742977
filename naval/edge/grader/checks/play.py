"""Section 3.2: whole games, turn by turn, to their end."""

import re

from escuadra_io.pure.problems import Problem
from naval.board import BOARD, Cell, Outcome
from naval.edge.grader.cases import SPARE, Case, counted_from
from naval.edge.grader.checks.report import wrong_line
from naval.edge.grader.games import (
    ANSWERED,
    CLOSE_LOSS,
    CLOSE_WIN,
    GAMES,
    LONG_WIN,
    LOSS,
    SURVIVORS,
    WIN,
    after_one_turn,
)
from naval.edge.grader.runs import Run
from naval.edge.grader.trial import Trial
from naval.edge.grader.verdicts import NOT_REACHED, PASSED, Check, Verdict, failed
from naval.report import report_text

_WORDS = {Outcome.MISS: "Agua", Outcome.HIT: "Tocado", Outcome.SUNK: "Hundido"}
OFF_BOARD = [after_one_turn(f"{shot} {SPARE}") for shot in ("0;5", "11;5", "5;0", "5;11")]
AT_A_TERMINAL = WIN._replace(typed=WIN.typed.removesuffix(f"{SPARE}\n"), input_ends=False)


def played_out(trial: Trial, case: Case) -> Verdict:
    """The game lasts as long as the fold's, and the report has its numbers."""
    run = trial.run(case)
    if not run.started:
        return NOT_REACHED
    if len(run.turns) != len(case.shots):
        return failed(_its_end(case), run.fate, run.screen)
    expected = report_text(case.game)
    if re.findall(r"\d+", run.report or "") == re.findall(r"\d+", expected):
        return PASSED
    if run.fault:
        return failed(_its_end(case), run.fault, run.screen)
    return wrong_line(expected, run.report)


def player_first(trial: Trial, case: Case) -> Verdict:
    turns = trial.run(case).turns
    if not turns:
        return NOT_REACHED
    if turns[0].name == "recibe":
        return PASSED
    return failed(Problem("want_player", None, {"shot": 1}), Problem("got_enemy"))


def alternating(trial: Trial, case: Case) -> Verdict:
    turns = trial.run(case).turns
    for number in range(1, len(turns)):
        shot = {"shot": number + 1}
        if turns[number - 1].name == turns[number].name == "recibe":
            return failed(Problem("want_enemy", None, shot), Problem("got_player"))
        if turns[number - 1].name == turns[number].name == "realiza":
            return failed(Problem("want_player", None, shot), Problem("got_enemy"))
    if len(turns) > len(case.shots):
        extra = "got_player" if turns[-1].name == "recibe" else "got_enemy"
        return failed(_its_end(case), Problem(extra))
    return PASSED if len(turns) == len(case.shots) else NOT_REACHED


def aimed_as_typed(trial: Trial, case: Case) -> Verdict:
    aimed = trial.run(case).aimed
    typed = [cell for cell, _ in case.shots[0::2]]
    for cell, received in zip(typed, aimed, strict=False):
        expected = counted_from(trial.origin, cell)
        if received != expected:
            details = {"typed": cell, "cell": expected, "origin": trial.origin}
            got = Problem("got_cell", None, {"cell": received})
            return failed(Problem("want_cell", None, details), got)
    return PASSED if len(aimed) >= len(typed) else NOT_REACHED


def kept_on_board(trial: Trial, case: Case) -> Verdict:
    """The TDA must be given valid coordinates. What happens instead is the student's choice."""
    run = trial.run(case)
    if len(run.turns) < len(case.shots):
        return NOT_REACHED
    board = {counted_from(trial.origin, cell) for cell in BOARD}
    outside = [cell for cell in run.aimed if cell not in board]
    if outside:
        return failed(Problem("want_on_board"), Problem("got_cell", None, {"cell": outside[0]}))
    if run.fault and not run.ending.stopped:
        return failed(Problem("want_on_board"), run.fault)
    return PASSED


def outcome_said(trial: Trial, case: Case) -> Verdict:
    """Each answer's word is printed after its shot, and is not merely part of a legend.

    A legend is the same whatever the answer, so the word must appear more often than in a run
    that differs only in having another answer.
    """
    run = trial.run(case)
    answers = case.shots[0::2]
    for (cell, outcome), reply in zip(answers, run.replies, strict=False):
        if not _times_said(outcome, reply):
            return failed(_word_for(cell, outcome), Problem("got_no_word"), reply)
    replies = {outcome: _last_reply(trial.run(each)) for outcome, each in ANSWERED.items()}
    if None in replies.values():
        return NOT_REACHED
    for outcome, each in ANSWERED.items():
        counts = {other: _times_said(outcome, reply or "") for other, reply in replies.items()}
        if counts[outcome] == min(counts.values()):
            expected = _word_for(each.shots[2].cell, outcome)
            verdict = failed(expected, Problem("got_legend"), replies[outcome] or "")
            return verdict._replace(case=each)
    return PASSED


def ends_by_itself(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if not run.started:
        return failed(Problem("want_exit"), run.fault, run.screen) if run.fault else NOT_REACHED
    if not case.input_ends and len(run.turns) < len(case.shots):
        return NOT_REACHED  # it reads ahead, which is a matter for advice
    if not run.finished:
        return failed(Problem("want_exit"), run.fate, run.screen)
    for other, earlier in trial.runs.items():
        if earlier.finished and earlier.ending.left_children:
            return failed(Problem("want_exit"), Problem("got_children"))._replace(case=other)
    # An error return would mean nothing if every game ended with one.
    if all(trial.run(game).ending.code > 0 for game in GAMES):
        return failed(Problem("want_zero"), run.fate)
    return PASSED


def _its_end(case: Case) -> Problem:
    kind = "want_win" if case.game.winner == "player" else "want_loss"
    return Problem(kind, details={"shots": len(case.shots)})


def _last_reply(run: Run) -> str | None:
    """To the second shot, the one that the runs of ANSWERED differ in."""
    return run.replies[1] if len(run.replies) > 1 else None


def _times_said(outcome: Outcome, screen: str) -> int:
    """In any letter case, even spaced out; but neither "Barcos hundidos" nor "no hundido"."""
    word = " ?".join(_WORDS[outcome])
    denials = re.findall(rf"\b(?:no|ni|sin) (?:[a-zá-ú]+ )?{word}(?!s)", screen, re.I)
    return len(re.findall(rf"{word}(?!s)", screen, re.I)) - len(denials)


def _word_for(cell: Cell, outcome: Outcome) -> Problem:
    return Problem("want_word", details={"cell": cell, "word": _WORDS[outcome]})


CHECKS = (
    Check("win", played_out, [WIN, LONG_WIN]),
    Check("loss", played_out, [LOSS, CLOSE_LOSS]),
    Check("close_win", played_out, [CLOSE_WIN]),
    Check("survivors", played_out, [SURVIVORS]),
    Check("player_first", player_first, [WIN]),
    Check("turns", alternating, GAMES),
    Check("coordinates", aimed_as_typed, GAMES),
    Check("shots_on_board", kept_on_board, OFF_BOARD),
    Check("results", outcome_said, GAMES),
    Check("ends", ends_by_itself, [*GAMES, AT_A_TERMINAL]),
)
