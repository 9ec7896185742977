"""A grade for its student: in full on the terminal, or as Gradescope's results."""

import json
from collections.abc import Iterator, Sequence
from textwrap import fill, indent

from returns.result import Failure

from escuadra_io.display import command_line
from escuadra_io.problems import printable
from escuadra_io.words import _, pgettext
from naval.edge.reading import parse_layout
from naval.grader.cases import Case
from naval.grader.checks import NO_CHECKER, Criterion, Verdict
from naval.grader.grading import Grade

WIDTH = 79
_EVIDENCE_LINES = 12
_MARGIN = 11  # for the name of a fact

_Fact = tuple[str, str]


def student_text(grade: Grade) -> str:
    """Every check on a line, then each failure and each advice in full, and the total last."""
    listed = (f"{_status(verdict):8} {check}" for check, verdict in grade.verdicts.items())
    failures = (
        _block(f"{_status(verdict)}: {check}", _account(grade, check))
        for check, verdict in grade.having("failed").items()
    )
    skips = dict.fromkeys(map(skip_text, grade.having("skipped").values()))
    parts = ["\n".join(listed), *failures, *map(paragraph, skips), *_advice(grade), _total(grade)]
    return "\n\n".join(parts)


def gradescope_json(grades: Sequence[Grade]) -> str:
    """The results.json of one submission; for several, a list of them, each with its name."""
    if len(grades) == 1:
        return json.dumps(_results(grades[0]), indent=2)
    named = [{"submission": grade.submission, **_results(grade)} for grade in grades]
    return json.dumps(named, indent=2)


def skip_text(verdict: Verdict) -> str:
    return f"{_status(verdict)}: {_(verdict.why)}"


def paragraph(text: str) -> str:
    return fill(text, WIDTH, subsequent_indent="  ")


def _results(grade: Grade) -> dict[str, object]:
    """A skipped check is `failed`; it is worth nothing if the machine lacks a memory checker."""

    def output(check: Criterion, verdict: Verdict) -> str:
        if verdict.status == "skipped":
            return skip_text(verdict)
        return _account(grade, check) if verdict.status == "failed" else _status(verdict)

    tests = [
        {
            "name": str(check),
            "status": "passed" if verdict.status == "passed" else "failed",
            "score": 1 if verdict.status == "passed" else 0,
            "max_score": 0 if verdict == NO_CHECKER else 1,
            "output": output(check, verdict),
            "output_format": "text",
            "extra_data": {"check": check.name, "verdict": verdict.status},
        }
        for check, verdict in grade.verdicts.items()
    ]
    summary = "\n\n".join([_total(grade), *_advice(grade)])
    return {"output": summary, "output_format": "text", "tests": tests}


def _status(verdict: Verdict) -> str:
    if verdict.status == "passed":
        return pgettext("verdict", "ok")
    return _("FAILED") if verdict.status == "failed" else _("SKIPPED")


def _account(grade: Grade, check: Criterion) -> str:
    """The input, what was expected and got, the program's own text, and how to repeat it."""
    verdict = {**grade.verdicts, **grade.advice}[check]
    told = _oddity if check in grade.advice else _input
    facts = [
        *(told(verdict.case) if verdict.case else ()),
        (pgettext("fact", "Expected"), verdict.expected),
        (pgettext("fact", "Got"), verdict.got),
    ]
    lines = [
        fill(text, WIDTH - 2, initial_indent=_lead(name), subsequent_indent=" " * _MARGIN)
        for name, text in facts
    ]
    shown = [line for line in verdict.evidence.splitlines() if line.strip()][-_EVIDENCE_LINES:]
    lines += [f"  | {printable(line.expandtabs(4)[:160])}" for line in shown]
    if check.name in grade.repeats:  # never folded, so that it can be pasted
        lines.append(_lead(pgettext("fact", "Repeat")) + grade.repeats[check.name])
    return "\n".join(lines)


def _lead(name: str) -> str:
    return f"{name}:".ljust(_MARGIN)


def _input(case: Case) -> Iterator[_Fact]:
    yield pgettext("fact", "Command"), command_line(["./batalla_naval", *case.arguments])
    yield _ships(case.ships and " ".join(case.ships.split()))
    layout = parse_layout(case.ships) if case.ships else None
    if isinstance(layout, Failure):
        flaw = _("it is there on purpose, and naval check says: {problem}")
        yield pgettext("fact", "Flaw"), flaw.format(problem=layout.failure())
    if case.shots:
        yield _typed(case)
        yield pgettext("fact", "TDA says"), " ".join(shot.outcome for shot in case.shots[0::2])
        yield pgettext("fact", "Opponent"), " ".join(str(shot.cell) for shot in case.shots[1::2])
    if not case.input_ends:
        yield pgettext("fact", "Note"), _("the input does not end, as at a terminal")
    if case.old_report:
        yield pgettext("fact", "Report"), _("already exists, with other text")


def _oddity(case: Case) -> Iterator[_Fact]:
    """For advice, only what is unusual in the input: a file's line ends, or a few typed lines."""
    if not case.shots:
        yield _ships(case.ships and printable(case.ships))
    elif not case.game.winner:
        yield _typed(case)


def _ships(text: str | None) -> _Fact:
    lacking = _("(the file does not exist)") if text is None else _("(the file is empty)")
    return pgettext("fact", "Ships"), text or lacking


def _typed(case: Case) -> _Fact:
    return pgettext("fact", "Typed"), " ".join(case.typed.split())


def _advice(grade: Grade) -> Iterator[str]:
    title = _("Advice (costs nothing): {advice}")
    for note in grade.notes:
        yield paragraph(title.format(advice=note))
    for check in grade.advice:
        yield _block(title.format(advice=check), _account(grade, check))


def _total(grade: Grade) -> str:
    total = _("{passed} of {total} checks passed; failed: {failed}; skipped: {skipped}")
    total = total.format(total=len(grade.verdicts), **grade.counts)
    return f"{printable(grade.submission)}: {total}"


def _block(title: str, body: str) -> str:
    return f"{paragraph(title)}\n{indent(body, '  ')}"
