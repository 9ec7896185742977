"""A grade for its student: on the terminal, as Gradescope's results, or as a page to return."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import resources
from pathlib import Path
from textwrap import fill, indent

from returns.result import Failure
from rich.console import Console
from rich.terminal_theme import SVG_EXPORT_THEME
from rich.text import Text

from escuadra_io.display import command_line
from escuadra_io.problems import printable
from escuadra_io.tables.text import encoding_of
from escuadra_io.words import _, language, pgettext
from naval.edge.reading import parse_layout
from naval.grader.cases import WIN, Case
from naval.grader.checks import NO_CHECKER, Check, Verdict
from naval.grader.grading import Grade
from naval.grader.screen import WORDS, only_colours
from naval.grader.toolchain import Toolchain

WIDTH = 79
_FEW_LINES = 8  # so much typing is shown whole
_MARGIN = 11  # for the name of a fact

_Fact = tuple[str, str]


def student_text(grade: Grade, tools: Toolchain) -> str:
    """The causes, each check on a line, each failure and advice, the total, and what is left."""
    if not grade.graded:
        return paragraph(_total(grade))
    listed = (f"{status_text(verdict):8} {check}" for check, verdict in grade.verdicts.items())
    failures = (
        _block(f"{status_text(verdict)}: {check}", _details(grade, check, verdict))
        for check, verdict in grade.having("failed").items()
    )
    parts = [
        *map(paragraph, _remedies(grade)),
        "\n".join(listed),
        *failures,
        *map(paragraph, _skips(grade)),
        *_advice(grade),
        _total(grade),
        *map(paragraph, unchecked(tools)),
    ]
    return "\n\n".join(parts)


def gradescope_json(grades: Sequence[Grade], tools: Toolchain) -> str:
    """The results.json of one submission; for several, a list of them, each with its name."""
    if len(grades) == 1:
        return json.dumps(_results(grades[0], tools), indent=2)
    named = [{"submission": grade.submission, **_results(grade, tools)} for grade in grades]
    return json.dumps(named, indent=2)


def student_pages(grades: Sequence[Grade], tools: Toolchain) -> Iterator[tuple[str, str]]:
    """For each, a file's name and HTML that needs no other: the report, and a game's screen."""
    from jinja2 import Template  # only --feedback waits for it

    html = (resources.files(__package__) / "feedback.html").read_text("utf-8")
    template = Template(html, autoescape=True, trim_blocks=True)
    names = [Path(grade.submission).resolve().name for grade in grades]
    if len(set(names)) < len(names):  # as with entregas/*/tp.zip
        names = [grade.submission for grade in grades]
    taken: Counter[str] = Counter()
    for name, grade in zip(names, grades, strict=True):
        stem = re.sub(r"[^\w ,.()-]+", "_", name).strip("._ ")[-100:] or "_"
        taken[stem.lower()] += 1
        copy = f"-{taken[stem.lower()]}" if taken[stem.lower()] > 1 else ""
        yield f"{stem}{copy}.html", template.render(_page(grade, tools), name=printable(name))


def unchecked(tools: Toolchain) -> list[str]:
    """What every report ends with."""
    left = _(
        "Not checked, and left to the teacher: that the maps, the notice of the opponent's shot "
        "and the closing message are right and clear; that the ships file is validated line by "
        "line; and the modularity, clarity and good practice of the code."
    )
    return [*tools.warnings, left]


def skip_text(verdict: Verdict) -> str:
    return f"{status_text(verdict)}: {_(verdict.why)}"


def paragraph(text: str) -> str:
    return fill(text, WIDTH, subsequent_indent="  ")


def _results(grade: Grade, tools: Toolchain) -> dict[str, object]:
    """A skipped check is `failed`; it is worth nothing if the machine lacks a memory checker."""

    def output(check: Check, verdict: Verdict) -> str:
        if verdict.status == "skipped":
            return skip_text(verdict)
        if verdict.status == "failed":
            return _details(grade, check, verdict)
        return status_text(verdict)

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
    summary = "\n\n".join([*_remedies(grade), _total(grade), *_advice(grade), *unchecked(tools)])
    return {"output": summary, "output_format": "text", "tests": tests}


def status_text(verdict: Verdict) -> str:
    if verdict.status == "passed":
        return pgettext("verdict", "ok")
    return _("FAILED") if verdict.status == "failed" else _("SKIPPED")


def _details(grade: Grade, check: Check, verdict: Verdict) -> str:
    """The input, what was expected and got, the program's own text, and how to repeat it."""
    lines = []
    for name, text in _facts(verdict, is_advice=check in grade.advice):
        label = f"{name}:".ljust(_MARGIN)
        lines.append(fill(text, WIDTH - 2, initial_indent=label, subsequent_indent=" " * _MARGIN))
    lines += [f"  | {line}" for line in verdict.evidence.splitlines()]
    if check in grade.repeats:  # never folded, so that it can be pasted
        name = pgettext("fact", "Repeat")
        lines.append(f"{name}:".ljust(_MARGIN) + grade.repeats[check])
    return "\n".join(lines)


def _facts(verdict: Verdict, is_advice: bool) -> Iterator[_Fact]:
    if case := verdict.case:
        if is_advice:
            yield from _unusual_input(case)
        elif case.shots:
            yield from _game(case, verdict.shot)
        else:
            yield from _file(case)
    yield pgettext("fact", "Expected"), verdict.expected
    yield pgettext("fact", "Got"), verdict.got


def _file(case: Case) -> Iterator[_Fact]:
    yield pgettext("fact", "Command"), command_line(["./batalla_naval", *case.arguments])
    yield _ships(case.ships and " ".join(case.ships.split()))
    layout = parse_layout(case.ships) if case.ships else None
    if isinstance(layout, Failure):
        flaw = _("it is there on purpose, and naval check says: {problem}")
        yield pgettext("fact", "Flaw"), flaw.format(problem=layout.failure())


def _game(case: Case, shot: int | None) -> Iterator[_Fact]:
    """Of a whole game, only the shot that matters. `--keep` has the rest."""
    yield _ships(" ".join((case.ships or "").split()))
    if len(case.typed.split()) <= _FEW_LINES:
        yield _typed(case)
    else:
        won = _("the player wins in {shots} shots, of both sides")
        lost = _("the opponent wins in {shots} shots, of both sides")
        end = won if case.game.winner == "player" else lost
        yield pgettext("fact", "Game"), end.format(shots=len(case.shots))
    if shot is not None and shot < len(case.shots):
        cell, outcome = case.shots[shot]
        if shot % 2:
            told = _("number {number}, the opponent's, at {cell}, which is {word}")
        else:
            told = _("number {number}, the player's, at {cell}, which is {word}")
        yield pgettext("fact", "Shot"), told.format(number=shot + 1, cell=cell, word=WORDS[outcome])
    if not case.input_ends:
        yield pgettext("fact", "Note"), _("the input does not end, as at a terminal")
    if case.old_report:
        yield pgettext("fact", "Report"), _("already exists, with other text")


def _unusual_input(case: Case) -> Iterator[_Fact]:
    """For advice, only what is unusual in the input: a file's line ends, or a few typed lines."""
    if not case.shots:
        yield _ships(case.ships and printable(case.ships))
    elif len(case.typed.split()) <= _FEW_LINES:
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
    for check, verdict in grade.advice.items():
        yield _block(title.format(advice=check), _details(grade, check, verdict))


def _remedies(grade: Grade) -> list[str]:
    return [_("CAUSE: {remedy}").format(remedy=remedy) for remedy in grade.remedies]


def _skips(grade: Grade) -> list[str]:
    return list(dict.fromkeys(map(skip_text, grade.having("skipped").values())))


def _total(grade: Grade) -> str:
    return f"{printable(grade.submission)}: {_mark(grade)}"


def _mark(grade: Grade) -> str:
    total = _("{passed} of {total} checks passed; failed: {failed}; skipped: {skipped}")
    return total.format(total=len(grade.verdicts), **grade.counts) if grade.graded else grade.cause


def _page(grade: Grade, tools: Toolchain) -> dict[str, object]:
    return {
        "_": _,
        "lang": language(),
        "grade": grade,
        "total": _mark(grade),
        "remedies": _remedies(grade),
        "failures": grade.having("failed"),
        "skips": _skips(grade),
        "facts": _facts,
        "status": status_text,
        "turns": list(_turns(grade.game)),
        "unchecked": unchecked(tools),
    }


def _turns(pages: Sequence[bytes]) -> Iterator[tuple[str, str]]:
    """What each shot was, and the HTML of what the program then printed, in its colours."""
    captions = [_("At the start")] + [
        _("Shot at {cell}: the TDA says {word}").format(cell=cell, word=WORDS[outcome])
        for cell, outcome in WIN.player_shots
    ]
    # chardet takes a screen with escape codes for no text, so it is shown the rest.
    encoding = encoding_of(re.sub(rb"[\x00-\x1f]", b" ", b"".join(pages))) or "utf-8"
    for caption, page in zip(captions, pages, strict=False):
        text = only_colours(page.decode(encoding, errors="replace"))
        text = re.sub(r"(?!\x1b\[)[\x00-\x08\x0b-\x1f]", "", text).strip("\n")
        console = Console(file=io.StringIO(), record=True)
        console.print(Text.from_ansi(text), soft_wrap=True)
        yield (
            caption,
            console.export_html(theme=SVG_EXPORT_THEME, code_format="{code}", inline_styles=True),
        )


def _block(title: str, body: str) -> str:
    return f"{paragraph(title)}\n{indent(body, '  ')}"
