"""From a submission to its grade, and a class of them on every core."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from returns.result import Failure

from escuadra_io.edge.files import reason
from escuadra_io.problems import Problem
from naval.grader.builds import OFFICIAL
from naval.grader.checks import CHECKS
from naval.grader.checks.advice import ADVICE
from naval.grader.checks.memory import with_place_of_crash
from naval.grader.keeping import keep
from naval.grader.runs import plain_text
from naval.grader.submission import read_submission
from naval.grader.toolchain import Toolchain
from naval.grader.trial import Trial
from naval.grader.verdicts import PASSED, Grade, Verdict, failed, skipped

COMPILES = "compiles"
_REPORT_SECONDS = 0.5


def grade_class(
    paths: Sequence[str],
    tools: Toolchain,
    jobs: int | None = None,
    kept: Path | None = None,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> list[Grade]:
    """The grades, in the order given. Threads are enough: the work is gcc's and the programs'."""
    cancelled = Event()
    with ThreadPoolExecutor(jobs or _workers(len(paths))) as pool:
        try:
            futures = [pool.submit(grade_one, path, tools, cancelled, kept) for path in paths]
            while pending := wait(futures, _REPORT_SECONDS).not_done:
                if len(futures) > 1:
                    report(len(futures) - len(pending), len(futures))
        finally:  # on Ctrl-C, each worker stops its program and removes its folder
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def grade_one(path: str, tools: Toolchain, cancelled: Event, kept: Path | None = None) -> Grade:
    """Every check, on a copy. With `kept`, what repeats each failure is left in that folder."""
    found = read_submission(Path(path))
    if isinstance(found, Failure):
        return _unbuilt(path, failed(Problem("want_submission"), found.failure()))
    sources, notes = found.unwrap()
    with TemporaryDirectory(prefix="naval-grade-", ignore_cleanup_errors=True) as scratch:
        try:
            trial = Trial(sources, tools, Path(scratch), cancelled)
            grade = _graded(path, trial)._replace(notes=notes)
        except OSError as error:  # names that cannot be files here, or a program that undid its own
            unreadable = Problem("unreadable", details={"reason": reason(error)})
            return _unbuilt(path, failed(Problem("want_submission"), unreadable))
        if not kept:
            return grade
        origin = trial.origin if grade.verdicts[COMPILES] == PASSED else 0
        return grade._replace(repeats=keep(grade, tools.joined(sources), origin, kept))


def _workers(submissions: int) -> int:
    if submissions == 1:
        return 1
    from joblib import cpu_count  # slow to load, but it knows a container's share of the cores

    return int(cpu_count())


def _graded(path: str, trial: Trial) -> Grade:
    gcc = trial.compiled(OFFICIAL)
    if gcc.stopped or gcc.code != 0:
        first_lines = "\n".join(plain_text(gcc.output).splitlines()[:12])
        got = gcc.stopped or Problem("got_gcc_errors")
        return _unbuilt(path, failed(Problem("want_compiled"), got, first_lines))
    verdicts = {check.name: with_place_of_crash(trial, check.verdict(trial)) for check in CHECKS}
    advice = {check.name: check.verdict(trial) for check in ADVICE}
    advice = {name: verdict for name, verdict in advice.items() if verdict.status == "failed"}
    faults = (trial.run(verdict.case).fault for verdict in verdicts.values() if verdict.case)
    cause = next(filter(None, faults), None)
    return Grade(path, {COMPILES: PASSED, **verdicts}, advice, cause=cause)


def _unbuilt(path: str, why: Verdict) -> Grade:
    not_run = {check.name: skipped(Problem("skip_no_program")) for check in CHECKS}
    return Grade(path, {COMPILES: why, **not_run}, cause=why.got)
