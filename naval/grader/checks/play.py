"""Section 3.2: whole games, turn by turn, to their end."""

import re

from escuadra_io.problems import Problem
from naval.board import BOARD, Cell
from naval.grader.cases import SPARE, Case, counted_from
from naval.grader.checks.saying import outcome_said
from naval.grader.games import (
    CLOSE_LOSS,
    CLOSE_WIN,
    GAMES,
    LONG_WIN,
    LOSS,
    SURVIVORS,
    WIN,
    after_one_turn,
)
from naval.grader.trial import Trial
from naval.grader.verdicts import NOT_REACHED, PASSED, Check, Verdict, failed
from naval.report import report_text

OFF_BOARD = [after_one_turn(f"{shot} {SPARE}") for shot in ("0;5", "11;5", "5;0", "5;11")]
AT_A_TERMINAL = WIN._replace(typed=WIN.typed.removesuffix(f"{SPARE}\n"), input_ends=False)


def played_out(trial: Trial, case: Case) -> Verdict:
    """The game lasts as long as the fold's, and the program lives to report it."""
    run = trial.run(case)
    if not run.started:
        return NOT_REACHED
    if len(run.turns) != len(case.shots) or (run.fault and not run.report):
        return failed(_its_end(case), run.fate, run.last_lines)
    return PASSED


def survivors_counted(trial: Trial, case: Case) -> Verdict:
    """Damage does not lose the game, and the report's last number is right, however worded."""
    run = trial.run(case)
    if len(run.turns) < len(case.shots):
        gave_up = run.finished and run.turns and run.turns[-1].name == "realiza"
        return played_out(trial, case) if gave_up else NOT_REACHED
    theirs = re.findall(r"-?\d+", run.report or "")
    ours = re.findall(r"\d+", report_text(case.game))
    if len(theirs) != len(ours):
        return NOT_REACHED
    if theirs[-1] == ours[-1]:
        return PASSED
    expected = Problem("report_survivors", None, {"count": ours[-1]})
    return failed(expected, Problem("report_survivors", None, {"count": theirs[-1][:20]}))


def player_first(trial: Trial, case: Case) -> Verdict:
    turns = trial.run(case).turns
    if not turns:
        return NOT_REACHED
    if turns[0].name == "recibe":
        return PASSED
    return failed(Problem("want_player", None, {"shot": 1}), Problem("got_enemy"))


def alternating(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    turns = run.turns
    for number in range(1, len(turns)):
        shot = {"shot": number + 1}
        if turns[number - 1].name == turns[number].name == "recibe":
            return failed(Problem("want_enemy", None, shot), Problem("got_player"))
        if turns[number - 1].name == turns[number].name == "realiza":
            return failed(Problem("want_player", None, shot), Problem("got_enemy"))
    # A program that never sees the end fails `win` or `loss`. This one sees it a shot too late.
    if len(turns) > len(case.shots) and run.finished and turns[-1].name == "realiza":
        return failed(_its_end(case), Problem("got_last_reply"))
    return PASSED if len(turns) >= len(case.shots) else NOT_REACHED


def aimed_as_typed(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    typed = [cell for cell, _ in case.shots[0::2]]
    if run.started and not run.aimed:
        return failed(_its_cell(trial, typed[0]), run.fate, run.last_lines)
    for cell, following, received in zip(typed, [*typed[1:], SPARE], run.aimed, strict=False):
        if received == counted_from(trial.origin, following):
            return failed(_its_cell(trial, cell), Problem("got_passed_over"))
        if received != counted_from(trial.origin, cell):
            return failed(_its_cell(trial, cell), Problem("got_cell", None, {"cell": received}))
    return PASSED if len(run.aimed) >= len(typed) else NOT_REACHED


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


def ends_by_itself(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if not run.started:
        return failed(Problem("want_exit"), run.fault, run.last_lines) if run.fault else NOT_REACHED
    if not case.input_ends and len(run.turns) < len(case.shots):
        return NOT_REACHED  # it reads ahead, which is a matter for advice
    if not run.finished:
        return failed(Problem("want_exit"), run.fate, run.last_lines)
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


def _its_cell(trial: Trial, typed: Cell) -> Problem:
    details = {"typed": typed, "cell": counted_from(trial.origin, typed), "origin": trial.origin}
    return Problem("want_cell", details=details)


CHECKS = (
    Check("win", played_out, [WIN, LONG_WIN]),
    Check("loss", played_out, [LOSS, CLOSE_LOSS]),
    Check("close_win", played_out, [CLOSE_WIN]),
    Check("survivors", survivors_counted, [SURVIVORS]),
    Check("player_first", player_first, [WIN]),
    Check("turns", alternating, GAMES),
    Check("coordinates", aimed_as_typed, GAMES),
    Check("shots_on_board", kept_on_board, OFF_BOARD),
    Check("results", outcome_said, GAMES),
    Check("ends", ends_by_itself, [*GAMES, AT_A_TERMINAL]),
)
