"""Section 3.1.2: the report. How its lines end is left to advice."""

from itertools import zip_longest

from escuadra_io.pure.problems import Problem, quoted
from naval.edge.grader.cases import Case
from naval.edge.grader.games import GAMES, LOSS, WIN
from naval.edge.grader.runs import Run
from naval.edge.grader.trial import Trial
from naval.edge.grader.verdicts import NOT_REACHED, PASSED, Check, Verdict, failed
from naval.report import report_text

_OLD_REPORT = "Reporte de una partida anterior, que era mucho mas largo\n" * 5


def exact(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if run.report is None or not _came_to_it(run):
        return NOT_REACHED
    return wrong_line(report_text(case.game), run.report)


def created(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if not _came_to_it(run):
        return NOT_REACHED
    return PASSED if run.report else failed(Problem("want_report"), Problem("got_no_report"))


def overwritten(trial: Trial, case: Case) -> Verdict:
    """The same as where there was no file, so that a wrong report is not marked down twice."""
    run = trial.run(case)
    if not run.turns or not run.finished:
        return NOT_REACHED
    afresh = trial.run(case._replace(old_report=None)).report
    return wrong_line(afresh or report_text(case.game), run.report)


def wrong_line(expected: str, report: str | None) -> Verdict:
    r"""A failure for the first line that differs, or a pass.

    >>> wrong_line("a: 1\nb: 2\n", "a: 1\r\nb: 2").status
    'passed'
    """
    if report is None:
        return failed(Problem("want_report"), Problem("got_no_report"))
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
    Check("report_overwritten", overwritten, [LOSS._replace(old_report=_OLD_REPORT)]),
)
