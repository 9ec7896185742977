"""A check is a judge and the cases that it is put to. A grade is the verdict of every check."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from escuadra_io.problems import Problem
from naval.grader.builds import OFFICIAL, Build
from naval.grader.cases import Case
from naval.grader.trial import Trial

_MOST_STOPS = 2  # in one check; a program that hangs is not waited for on every case


class Verdict(NamedTuple):
    """A failure says what was `expected` and `got`, for which case and with which build.

    A skipped check could not be decided, and `got` says why. `evidence` is the program's or a
    tool's own text.
    """

    status: Literal["passed", "failed", "skipped"]
    expected: Problem | None = None
    got: Problem | None = None
    evidence: str = ""
    case: Case | None = None
    build: Build = OFFICIAL


PASSED = Verdict("passed")


def failed(expected: Problem, got: Problem, evidence: str = "") -> Verdict:
    return Verdict("failed", expected, got, evidence)


def skipped(why: Problem) -> Verdict:
    return Verdict("skipped", got=why)


NOT_REACHED = skipped(Problem("skip_not_reached"))
NO_CHECKER = skipped(Problem("skip_no_checker"))


class Check(NamedTuple):
    """`name` is a key of views/rubric.py, which has its sentence."""

    name: str
    judge: Callable[[Trial, Case], Verdict]
    cases: Sequence[Case]

    def verdict(self, trial: Trial) -> Verdict:
        """The first failure. With none, it passes if at least one case could be decided."""
        verdicts = []
        stops = 0
        for case in self.cases:
            verdict = self.judge(trial, case)
            if verdict.status == "failed":
                return verdict._replace(case=verdict.case or case)
            verdicts.append(verdict)
            stops += trial.was_stopped(case)
            if stops == _MOST_STOPS:
                break
        return PASSED if PASSED in verdicts else verdicts[0]


class Grade(NamedTuple):
    """Only `verdicts` count. `advice` and `notes` are about what the text leaves open.

    `cause` is why it was never run, or the limit or crash behind its first such failure.
    `repeats` has, for a failure that was kept, the command that repeats it.
    """

    submission: str
    verdicts: Mapping[str, Verdict]
    advice: Mapping[str, Verdict] = {}
    notes: Sequence[Problem] = ()
    cause: Problem | None = None
    repeats: Mapping[str, str] = {}

    def named(self, status: str) -> list[str]:
        """The checks with this status."""
        return [name for name, verdict in self.verdicts.items() if verdict.status == status]

    @property
    def counts(self) -> dict[str, int]:
        return {status: len(self.named(status)) for status in ("passed", "failed", "skipped")}

    @property
    def passed(self) -> bool:
        return len(self.named("passed")) == len(self.verdicts)
