"""From a submission to its grade, and a class of them on every core."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

from returns.result import Failure

from escuadra_io.edge.child import cores
from escuadra_io.edge.files import reason
from escuadra_io.problems import Problem
from escuadra_io.words import N_, _, language, speak
from naval.grader.advice import ADVICE
from naval.grader.checks import (
    CHECKS,
    COMPILES,
    PASSED,
    Criterion,
    Verdict,
    compiles,
    failed,
    skipped,
)
from naval.grader.repro import keep
from naval.grader.submissions import read_submission
from naval.grader.toolchain import Toolchain
from naval.grader.trial import Trial

_REPORT_SECONDS = 0.5


class Grade(NamedTuple):
    """Only `verdicts` count. `advice` and `notes` are about what the text leaves open.

    `cause` is why it was never run, or the limit or crash behind its first such failure.
    `repeats` has the command that repeats each failure that was kept, by its name.
    """

    submission: str
    verdicts: Mapping[Criterion, Verdict]
    advice: Mapping[Criterion, Verdict] = {}
    notes: Sequence[Problem] = ()
    cause: str = ""
    repeats: Mapping[str, str] = {}

    def having(self, status: str) -> dict[Criterion, Verdict]:
        return {check: each for check, each in self.verdicts.items() if each.status == status}

    @property
    def counts(self) -> dict[str, int]:
        return {status: len(self.having(status)) for status in ("passed", "failed", "skipped")}

    @property
    def passed(self) -> bool:
        return self.having("passed") == self.verdicts


def grade_class(
    paths: Sequence[str],
    tools: Toolchain,
    jobs: int | None,
    kept: Path | None,
    report: Callable[[int, int], None],
) -> list[Grade]:
    """The grades, in the order given. With `kept`, what repeats each failure is left there.

    Threads are enough: the work is gcc's and the programs'.
    """
    cancelled = Event()
    workers = jobs or min(cores(), len(paths))
    with ThreadPoolExecutor(workers, initializer=speak, initargs=(language(),)) as pool:
        try:
            futures = [pool.submit(_grade, path, tools, cancelled, kept) for path in paths]
            while pending := wait(futures, _REPORT_SECONDS).not_done:
                if len(futures) > 1:
                    report(len(futures) - len(pending), len(futures))
        finally:  # on Ctrl-C, each worker stops its program and removes its folder
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def _grade(path: str, tools: Toolchain, cancelled: Event, kept: Path | None) -> Grade:
    """Every check, on a copy."""
    found = read_submission(Path(path))
    if isinstance(found, Failure):
        return _unread(path, str(found.failure()))
    sources, notes = found.unwrap()
    with TemporaryDirectory(prefix="naval-grade-", ignore_cleanup_errors=True) as scratch:
        try:
            trial = Trial(sources, tools, Path(scratch), cancelled)
            grade = _judged(path, trial)._replace(notes=notes)
        except OSError as error:  # names that cannot be files here, or a program that undid its own
            return _unread(path, _("cannot be read ({reason})").format(reason=reason(error)))
        faults = {**grade.having("failed"), **grade.advice}
        if not kept or not faults:
            return grade
        origin = trial.origin if grade.verdicts[COMPILES] == PASSED else 0
        named = {check.name: verdict for check, verdict in faults.items()}
        folder = kept / Path(path).resolve().name[:100]
        return grade._replace(repeats=keep(named, tools.joined(sources), origin, folder))


def _judged(path: str, trial: Trial) -> Grade:
    built = compiles(trial)
    if built != PASSED:
        return _unbuilt(path, built)
    verdicts = {COMPILES: built} | {check: check.verdict(trial) for check in CHECKS}
    advice: dict[Criterion, Verdict] = {check: check.verdict(trial) for check in ADVICE}
    advice = {check: verdict for check, verdict in advice.items() if verdict.status == "failed"}
    faults = (trial.run(verdict.case).fault for verdict in verdicts.values() if verdict.case)
    return Grade(path, verdicts, advice, cause=next(filter(None, faults), ""))


def _unread(path: str, why: str) -> Grade:
    return _unbuilt(path, failed(_("a folder, a .zip or a .c file with the program"), why))


def _unbuilt(path: str, why: Verdict) -> Grade:
    not_run = dict.fromkeys(CHECKS, skipped(N_("there is no compiled program to try")))
    return Grade(path, {COMPILES: why} | not_run, cause=why.got)
