"""Section 3.1.2: the report. How its lines end is left to advice."""

from itertools import zip_longest

from escuadra_io.problems import Problem, quoted
from naval.grader.cases import Case
from naval.grader.games import GAMES, LOSS, WIN
from naval.grader.runs import Run
from naval.grader.trial import Trial
from naval.grader.verdicts import NOT_REACHED, PASSED, Check, Verdict, failed
from naval.report import report_text

_OLD_LINE = "Texto de un reporte anterior\n"
_OLD_REPORT = _OLD_LINE * 10  # longer than a report, so that writing over it is not enough


def exact(trial: Trial, case: Case) -> Verdict:
    """A game of another length has other numbers, and has failed already."""
    run = trial.run(case)
    if run.report is None or len(run.turns) != len(case.shots) or not _came_to_it(run):
        return NOT_REACHED
    return wrong_line(report_text(case.game), run.report)


def created(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if not _came_to_it(run):
        return NOT_REACHED
    return PASSED if run.report else failed(Problem("want_report"), Problem("got_no_report"))


def overwritten(trial: Trial, case: Case) -> Verdict:
    """Only the old text is looked for, so that a wrong report is not marked down twice."""
    run = trial.run(case)
    if not run.turns or not run.finished:
        return NOT_REACHED
    if not run.report:
        return failed(Problem("want_report"), Problem("got_no_report"))
    if _OLD_LINE in run.report:
        return failed(Problem("want_new_report"), Problem("got_old_report"), run.report)
    return PASSED


def wrong_line(expected: str, report: str) -> Verdict:
    r"""A failure for the first line that differs, or a pass.

    >>> wrong_line("a: 1\nb: 2\n", "a: 1\r\nb: 2").status
    'passed'
    """
    pairs = zip_longest(_lines(expected), _lines(report))
    for number, (ours, theirs) in enumerate(pairs, 1):
        if ours != theirs:
            return failed(_line(number, ours), _line(number, theirs))
    return PASSED


def _came_to_it(run: Run) -> bool:
    """Whether the program played and then left a report, or ended without one."""
    return bool(run.turns) and (run.finished or bool(run.report))


def _lines(report: str) -> list[str]:
    return report.replace("\r\n", "\n").rstrip("\n").split("\n")


def _line(number: int, text: str | None) -> Problem:
    if text is None:
        return Problem("report_short", details={"number": number})
    return Problem("report_line", details={"number": number, "text": quoted(text, 60)})


CHECKS = (
    Check("report", exact, GAMES),
    Check("report_created", created, [WIN, LOSS]),
    Check("report_overwritten", overwritten, [WIN._replace(old_report=_OLD_REPORT)]),
)
