"""What the text leaves open. These are judged like the checks, but cost no marks.

Those that look in `trial.runs` make no run of their own, so no hang is waited for again.
"""

from escuadra_io.problems import Problem
from naval.grader.cases import SPARE, Case, counted_from
from naval.grader.checks.files import ERRORS, accepted
from naval.grader.checks.memory import no_leak
from naval.grader.checks.play import AT_A_TERMINAL, OFF_BOARD
from naval.grader.games import GAMES, WIN, after_one_turn
from naval.grader.ships import PLAIN
from naval.grader.trial import Trial
from naval.grader.verdicts import NOT_REACHED, PASSED, Check, Verdict, failed

_SHIPS = PLAIN.ships or ""
_INPUT_ENDS = after_one_turn("")


def counts_from_zero(trial: Trial, case: Case) -> Verdict:
    return PASSED if trial.origin == 0 else failed(Problem("want_from_0"), Problem("got_from_1"))


def also_accepted(trial: Trial, case: Case) -> Verdict:
    return accepted(trial, case) if trial.accepts(PLAIN) else NOT_REACHED


def validates_first(trial: Trial, case: Case) -> Verdict:
    run = trial.runs.get(case)
    if run and run.started and run.finished and not trial.accepts(case):
        return failed(Problem("want_validated"), Problem("got_late_error"))
    return PASSED


def closes_files(trial: Trial, case: Case) -> Verdict:
    if case in trial.runs and trial.run(case).calls("abierto"):
        return failed(Problem("want_closed"), Problem("got_open_file"))
    return PASSED


def asks_again(trial: Trial, case: Case) -> Verdict:
    """The bad shot costs no turn, and the next one typed is fired."""
    if not _plays(trial):
        return NOT_REACHED
    run = trial.run(case)
    after = run.turns[len(case.shots) :]
    if [call.cells for call in after] == [(counted_from(trial.origin, SPARE),)]:
        return PASSED
    if not after:
        return failed(Problem("want_asked_again"), run.fate)
    if after[0].name == "realiza":
        return failed(Problem("want_asked_again"), Problem("got_enemy"))
    details = {"cell": after[0].cells[0], "origin": trial.origin}
    return failed(Problem("want_asked_again"), Problem("got_fired", details=details))


def gives_up(trial: Trial, case: Case) -> Verdict:
    if not _plays(trial):
        return NOT_REACHED
    run = trial.run(case)
    return no_leak(trial, case) if run.finished else failed(Problem("want_exit"), run.fate)


def answers_at_once(trial: Trial, case: Case) -> Verdict:
    """`scanf("%d;%d\\n")` waits for the shot after, which only shows at a terminal."""
    if not _plays(trial):
        return NOT_REACHED
    run = trial.run(case)
    return PASSED if len(run.turns) == len(case.shots) else failed(Problem("want_shot"), run.fate)


def returns_zero(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if run.turns and run.finished and run.ending.code != 0:
        return failed(Problem("want_zero"), run.fate)
    return PASSED


def plain_line_ends(trial: Trial, case: Case) -> Verdict:
    report = trial.run(case).report
    if not report or report == report.replace("\r", "").rstrip("\n") + "\n":
        return PASSED
    return failed(
        Problem("want_newlines"), Problem("got_ending", None, {"end": ascii(report[-6:])})
    )


def _plays(trial: Trial) -> bool:
    """Whether it gets through a game with the shots as typed; if not, that is the news."""
    typed = [counted_from(trial.origin, cell) for cell, _ in WIN.shots[0::2]]
    run = trial.run(WIN)
    return run.aimed == typed and len(run.turns) == len(WIN.shots)


ADVICE = (
    Check("origin", counts_from_zero, [PLAIN]),
    Check("final_newline", also_accepted, [Case(_SHIPS.rstrip()), Case(f"{_SHIPS}\n")]),
    Check("crlf", also_accepted, [Case(_SHIPS.replace("\n", "\r\n"))]),
    Check("early_opponent", validates_first, ERRORS),
    Check("open_files", closes_files, [WIN, *ERRORS]),
    Check("report_newlines", plain_line_ends, [WIN]),
    Check("exit_code", returns_zero, GAMES),
    Check("reads_ahead", answers_at_once, [AT_A_TERMINAL]),
    Check("repeated_shot", asks_again, [after_one_turn(f"3;2 {SPARE}")]),
    Check("malformed_shot", asks_again, [after_one_turn(f"hola {SPARE}"), *OFF_BOARD]),
    Check("end_of_input", gives_up, [_INPUT_ENDS]),
)
