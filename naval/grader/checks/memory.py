"""Sections 3.4 and 4: the opponent is destroyed, and memory is used well on every path."""

from escuadra_io.problems import Problem
from naval.grader.builds import VALGRIND, Findings, abridged, findings_in
from naval.grader.cases import Case
from naval.grader.checks.files import ERRORS, REJECTIONS
from naval.grader.checks.play import OFF_BOARD
from naval.grader.games import GAMES, LONG_WIN, LOSS, WIN
from naval.grader.runs import Run
from naval.grader.ships import VALID
from naval.grader.trial import Trial
from naval.grader.verdicts import (
    NO_CHECKER,
    NOT_REACHED,
    PASSED,
    Check,
    Verdict,
    failed,
    skipped,
)

_GAMES = (WIN, LOSS, LONG_WIN)
# valgrind takes half a second to start, so it gets the first and last case of each rule.
_FOR_VALGRIND = {*_GAMES, *(check.cases[end] for check in REJECTIONS for end in (0, -1))}


def destroyed(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if run.calls("invalido"):
        return failed(Problem("want_destroy"), Problem("got_dead_opponent"))
    if not run.started or not run.finished:
        return NOT_REACHED
    counts = {"created": len(run.calls("crear")), "destroyed": len(run.calls("destruir"))}
    if counts["created"] == counts["destroyed"]:
        return PASSED
    return failed(Problem("want_destroy"), Problem("got_undestroyed", details=counts))


def no_bad_access(trial: Trial, case: Case) -> Verdict:
    hindrance = _hindrance(trial, case)
    if hindrance:
        return hindrance
    run = trial.checked(case)
    if _found(run).errors:
        reports = _found(trial.explained(case)).errors or _found(run).errors
        return _reported(trial, Problem("got_bad_access"), reports[0])
    # The sanitizer sees no read of unset memory, but it fills that memory with other rubbish.
    if case in _GAMES and not run.ending.stopped and _course(run) != _course(trial.run(case)):
        return _reported(trial, Problem("got_unset"), run.report or "")
    # Error paths alone are too little of a program to pass it on.
    return PASSED if case in _GAMES and run.started and run.finished else NOT_REACHED


def no_leak(trial: Trial, case: Case) -> Verdict:
    hindrance = _hindrance(trial, case)
    if hindrance:
        return hindrance
    run = trial.checked(case)
    found = _found(run)
    if found.leaks and run.finished:
        reports = _found(trial.explained(case)).leaks or found.leaks
        return _reported(trial, Problem("got_leak"), reports[0])
    # After an error, the sanitizer ends the program without looking for leaks.
    looked = run.finished and not found.errors
    return PASSED if looked and trial.accepts_a_file else NOT_REACHED


def with_place_of_crash(trial: Trial, verdict: Verdict) -> Verdict:
    """A crash alone does not say where it was. The checker often can."""
    crashed = verdict.got and verdict.got.kind in ("got_crash", "got_late_crash")
    if not crashed or not verdict.case or _hindrance(trial, verdict.case):
        return verdict
    reports = _found(trial.explained(verdict.case)).errors
    return verdict._replace(evidence=abridged(reports[0])) if reports else verdict


def _hindrance(trial: Trial, case: Case) -> Verdict | None:
    """Why the checker has nothing to say about this case, if so."""
    if not trial.checker:
        return NO_CHECKER
    if trial.checker == VALGRIND and case not in _FOR_VALGRIND:
        return NOT_REACHED
    # What had to be stopped would only hang again.
    if trial.run(case).ending.stopped:
        return NOT_REACHED
    if trial.compiled(trial.checker).code != 0 or _found(trial.checked(case)).broke_down:
        return skipped(Problem("skip_checker_failed"))
    return None


def _course(run: Run) -> tuple[int, str | None]:
    return len(run.turns), run.report


def _found(run: Run) -> Findings:
    return findings_in(run.screen)


def _reported(trial: Trial, got: Problem, report: str) -> Verdict:
    assert trial.checker
    return failed(Problem("want_clean"), got, abridged(report))._replace(build=trial.checker)


CHECKS = (
    Check("destroyed", destroyed, [*GAMES, *ERRORS]),
    Check("memory_errors", no_bad_access, [*_GAMES, *ERRORS, *VALID, *OFF_BOARD]),
    Check("leaks", no_leak, _GAMES),
    Check("error_leaks", no_leak, ERRORS),
)
