"""A grade in words: in full for a student, or as Gradescope's results."""

import json
import shlex
from collections.abc import Iterator, Sequence
from textwrap import fill, indent

from escuadra_io.legacy import describe
from escuadra_io.problems import Problem, printable
from naval.edge.reading import parse_layout
from naval.grader.cases import Case
from naval.grader.verdicts import NO_CHECKER, Grade, Verdict
from naval.views.grade_phrases import PHRASES
from naval.views.rubric import RULES
from naval.views.words import WORDS

WIDTH = 79
_EVIDENCE_LINES = 12


def student_text(grade: Grade, lang: str) -> str:
    """Every check on a line, then each failure and each advice in full, and the total last."""
    say = PHRASES[lang]
    listed = (
        f"{say[verdict.status]:8} {rule(name, lang)}" for name, verdict in grade.verdicts.items()
    )
    failures = (
        _block(f"{say['failed']}: {rule(name, lang)}", _account(grade, name, lang))
        for name in grade.named("failed")
    )
    reasons = {words(grade.verdicts[name].got, lang): None for name in grade.named("skipped")}
    skips = (fill(f"{say['skipped']}: {why}", WIDTH, subsequent_indent="  ") for why in reasons)
    parts = ["\n".join(listed), *failures, *skips, *_advice(grade, lang), _total(grade, lang)]
    return "\n\n".join(parts)


def gradescope_json(grades: Sequence[Grade], lang: str) -> str:
    """The results.json of one submission; for several, a list of them, each with its name."""
    if len(grades) == 1:
        return json.dumps(_results(grades[0], lang), indent=2)
    named = [{"submission": grade.submission, **_results(grade, lang)} for grade in grades]
    return json.dumps(named, indent=2)


def _results(grade: Grade, lang: str) -> dict[str, object]:
    """A skipped check is `failed`; it is worth nothing if the machine lacks a memory checker."""
    say = PHRASES[lang]

    def output(name: str, verdict: Verdict) -> str:
        if verdict.status == "skipped":
            return f"{say['skipped']}: {words(verdict.got, lang)}"
        return _account(grade, name, lang) if verdict.status == "failed" else say["passed"]

    tests = [
        {
            "name": rule(name, lang),
            "status": "passed" if verdict.status == "passed" else "failed",
            "score": 1 if verdict.status == "passed" else 0,
            "max_score": 0 if verdict == NO_CHECKER else 1,
            "output": output(name, verdict),
            "output_format": "text",
            "extra_data": {"check": name, "verdict": verdict.status},
        }
        for name, verdict in grade.verdicts.items()
    ]
    summary = "\n\n".join([_total(grade, lang), *_advice(grade, lang)])
    return {"output": summary, "output_format": "text", "tests": tests}


def _account(grade: Grade, name: str, lang: str) -> str:
    """The input, what was expected and got, the program's own text, and how to repeat it."""
    say = PHRASES[lang]
    verdict = {**grade.verdicts, **grade.advice}[name]
    told = _oddity if name in grade.advice else _input
    facts = [
        *(told(verdict.case, lang) if verdict.case else ()),
        (say["expected"], words(verdict.expected, lang)),
        (say["got"], words(verdict.got, lang)),
    ]
    lines = [
        fill(text, WIDTH - 2, initial_indent=f"{label + ':':11}", subsequent_indent=" " * 11)
        for label, text in facts
    ]
    shown = [line for line in verdict.evidence.splitlines() if line.strip()][-_EVIDENCE_LINES:]
    lines += [f"  | {printable(line.expandtabs(4)[:160])}" for line in shown]
    if name in grade.repeats:
        lines.append(f"{say['repeat'] + ':':11}{printable(grade.repeats[name])}")
    return "\n".join(lines)


def _input(case: Case, lang: str) -> Iterator[tuple[str, str]]:
    say = PHRASES[lang]
    yield say["command"], shlex.join(["./batalla_naval", *case.arguments])
    if case.ships is None:
        yield say["ships"], say["absent"]
    else:
        yield say["ships"], " ".join(case.ships.split()) or say["empty"]
    flaw = parse_layout(case.ships).swap().value_or(None) if case.ships else None
    if flaw:
        cause, _, _remedy = words(flaw, lang).partition("; ")  # it is bad on purpose
        yield say["flaw"], cause
    if case.shots:
        yield say["typed"], " ".join(case.typed.split())
        yield say["answers"], " ".join(outcome for _, outcome in case.shots[0::2])
        yield say["enemy"], " ".join(str(cell) for cell, _ in case.shots[1::2])
    if not case.input_ends:
        yield say["note"], say["stays_open"]
    if case.old_report:
        yield say["report"], say["old_report"]


def _oddity(case: Case, lang: str) -> Iterator[tuple[str, str]]:
    """For advice, only what is unusual in the input: a file's line ends, or a few typed lines."""
    say = PHRASES[lang]
    if case.ships is None:
        yield say["ships"], say["absent"]
    elif not case.shots:
        yield say["ships"], printable(case.ships) or say["empty"]
    elif not case.game.winner:
        yield say["typed"], " ".join(case.typed.split())


def _advice(grade: Grade, lang: str) -> Iterator[str]:
    label = PHRASES[lang]["advice"]
    for note in grade.notes:
        yield fill(f"{label}: {words(note, lang)}", WIDTH, subsequent_indent="  ")
    for name in grade.advice:
        yield _block(f"{label}: {rule(name, lang)}", _account(grade, name, lang))


def _total(grade: Grade, lang: str) -> str:
    total = PHRASES[lang]["total"].format(total=len(grade.verdicts), **grade.counts)
    return f"{printable(grade.submission)}: {total}"


def rule(name: str, lang: str) -> str:
    return RULES[name][lang]


def _block(title: str, body: str) -> str:
    return f"{title}\n{indent(body, '  ')}"


def words(problem: Problem | None, lang: str) -> str:
    return describe(problem, WORDS, lang) if problem else ""
