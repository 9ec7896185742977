"""From a submission to its grade, and a class of them on every core."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

from returns.result import Failure

from escuadra_io.edge.child import cores
from escuadra_io.edge.files import unreadable
from escuadra_io.problems import Problem
from escuadra_io.progress import Report
from escuadra_io.words import N_, _, language, speak
from naval.grader.advice import ADVICE
from naval.grader.cases import WIN
from naval.grader.causes import Cause, causes_of, input_style_of
from naval.grader.checks import (
    CHECKS,
    COMPILES,
    NO_CHECKER,
    PASSED,
    Check,
    Verdict,
    skipped,
)
from naval.grader.keep import keep
from naval.grader.screen import PAUSE
from naval.grader.sources import sources_of
from naval.grader.submissions import Submission
from naval.grader.toolchain import Toolchain
from naval.grader.trial import Trial

_REPORT_SECONDS = 0.5
_LONGEST_PAGE = 30_000  # bytes
_NOT_GRADED = skipped(N_("the submission was not graded"))
_HIDDEN_BY_CAUSE = skipped(N_("it cannot be judged until the cause named first is mended"))


class Grade(NamedTuple):
    """Only `verdicts` count. `advice` and `notes` are about what the text leaves open.

    `remedies` say what to change first. `cause` is the first of them, or why it was never run, or
    the limit or crash behind a failure. `game` is the screen of one game, cut at each shot, and
    `repeats` has the command that repeats each failure that was kept.
    """

    submission: str
    verdicts: Mapping[Check, Verdict]
    advice: Mapping[Check, Verdict] = {}
    notes: Sequence[Problem] = ()
    remedies: Sequence[str] = ()
    cause: str = ""
    game: Sequence[bytes] = ()
    repeats: Mapping[Check, str] = {}

    @property
    def graded(self) -> bool:
        """False if there was no one program to compile, which is no mark of zero."""
        return self.verdicts[COMPILES] != _NOT_GRADED

    def having(self, status: str) -> dict[Check, Verdict]:
        return {check: each for check, each in self.verdicts.items() if each.status == status}

    @property
    def counts(self) -> dict[str, int]:
        return {status: len(self.having(status)) for status in ("passed", "failed", "skipped")}

    @property
    def share(self) -> Fraction:
        """Of the checks that this machine can make, those that were passed."""
        possible = sum(verdict != NO_CHECKER for verdict in self.verdicts.values())
        return Fraction(self.counts["passed"], possible)

    @property
    def passed(self) -> bool:
        return self.having("passed") == self.verdicts


def grade_class(
    submissions: Sequence[Submission],
    tools: Toolchain,
    jobs: int | None,
    kept: Path | None,
    report: Report,
) -> list[Grade]:
    """The grades, in the order given. With `kept`, what repeats each failure is left there.

    Threads are enough: the work is gcc's and the programs'.
    """
    cancelled = Event()
    workers = jobs or min(cores(), len(submissions))
    with ThreadPoolExecutor(workers, initializer=speak, initargs=(language(),)) as pool:
        try:
            futures = [pool.submit(_grade, each, tools, cancelled, kept) for each in submissions]
            while pending := wait(futures, _REPORT_SECONDS).not_done:
                if len(futures) > 1:
                    report(len(futures) - len(pending), len(futures))
        finally:  # on Ctrl-C, each worker stops its program and removes its folder
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def _grade(submission: Submission, tools: Toolchain, cancelled: Event, kept: Path | None) -> Grade:
    """Every check, on a copy."""
    name = submission.name
    found = sources_of(submission.files)
    if isinstance(found, Failure):
        return _not_graded(name, str(found.failure()))
    sources, notes = found.unwrap()
    with TemporaryDirectory(prefix="naval-grade-", ignore_cleanup_errors=True) as scratch:
        try:
            trial = Trial(sources, tools, Path(scratch), cancelled)
            grade = _judged(name, trial)._replace(notes=notes)
        except OSError as error:  # names that cannot be files here, or a program that undid its own
            return _not_graded(name, str(unreadable(error)))
    faults = {**grade.having("failed"), **grade.advice}
    if not kept or not faults:
        return grade
    folder = kept / Path(name).resolve().name[:100]
    return grade._replace(repeats=keep(faults, tools.added_to(sources), folder))


def _judged(name: str, trial: Trial) -> Grade:
    built = COMPILES.verdict(trial)._replace(case=None)  # no input is to blame
    if built != PASSED:
        not_run = dict.fromkeys(CHECKS, skipped(N_("there is no compiled program to try")))
        return Grade(name, {COMPILES: built} | not_run, cause=built.got)
    style = input_style_of(trial)
    causes = causes_of(trial, style)
    verdicts = {COMPILES: built} | {check: _verdict(check, trial, causes) for check in CHECKS}
    advice = {check: _verdict(check, trial, causes) for check in ADVICE}
    advice = {check: verdict for check, verdict in advice.items() if verdict.status == "failed"}
    remedies = [cause.remedy for cause in causes]
    faults = [trial.run(verdict.case).fault for verdict in verdicts.values() if verdict.case]
    pages = trial.run(style.typing(WIN)).pages
    game = [page.replace(PAUSE, b"")[:_LONGEST_PAGE] for page in pages]
    cause = next(filter(None, [*remedies, *faults]), "")
    return Grade(name, verdicts, advice, remedies=remedies, cause=cause, game=game)


def _verdict(check: Check, trial: Trial, causes: Sequence[Cause]) -> Verdict:
    """A cause fails the checks that it breaks. What may be only its effect is skipped."""
    for cause in causes:
        if check.name in cause.checks:
            return cause.checks[check.name] or check.verdict(trial)
    verdict = check.verdict(trial)
    if verdict in (PASSED, NO_CHECKER) or not any(cause.breaks_games for cause in causes):
        return verdict
    if verdict.case:  # these two failures are the program's own, whatever else is wrong
        crashed = check.name == "memory_errors" and any(run.crash for run in trial.runs.values())
        before_the_game = not verdict.case.shots and trial.accepts_a_file
        if crashed or before_the_game:
            return verdict
    return _HIDDEN_BY_CAUSE


def _not_graded(name: str, why: str) -> Grade:
    verdicts = dict.fromkeys([COMPILES, *CHECKS], _NOT_GRADED)
    return Grade(name, verdicts, cause=_("not graded: {why}").format(why=why))
