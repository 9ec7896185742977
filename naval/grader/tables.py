"""A class for its teacher: a table for the terminal, and the rows of a CSV."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import fill, indent, wrap

from escuadra_io.display import Table
from escuadra_io.problems import printable
from naval.grader.telling import WIDTH, rule, words
from naval.grader.verdicts import NO_CHECKER, Grade
from naval.views.grade_phrases import PHRASES

_NAMED_FAILURES = 6  # in a row of the table
_NARROWEST = 24  # the table's last column


def class_text(grades: Sequence[Grade], lang: str) -> str:
    """A row for each submission, and under it the checks that most of them failed."""
    say = PHRASES[lang]
    header = [say[key] for key in ("submission", "passes", "failures", "skips")]
    rows = [[printable(grade.submission), *grade.counts.values()] for grade in grades]
    table = Table("", header, rows).text().split("\n")
    notes = [say["what"], *(_failures(grade, lang) for grade in grades)]
    return "\n".join([*map(_annotated, table, notes), "", *_class_summary(grades, lang)])


def csv_rows(grades: Sequence[Grade], lang: str) -> Iterator[list[object]]:
    """But for `cause`, the same in either language, so that a teacher's formulas keep working."""
    yield ["submission", "passed", "total", *grades[0].verdicts, "advice", "cause"]
    for grade in grades:
        statuses = [verdict.status for verdict in grade.verdicts.values()]
        advice = " ".join([*grade.advice, *(note.kind for note in grade.notes)])
        totals = [statuses.count("passed"), len(statuses)]
        yield [printable(grade.submission), *totals, *statuses, advice, words(grade.cause, lang)]


def _annotated(row: str, note: str) -> str:
    """The note goes beside the row or, where long names leave no room, under it."""
    room = WIDTH - len(row) - 2
    if room < _NARROWEST:
        return "\n".join([row, *wrap(note, WIDTH, initial_indent="  ", subsequent_indent="  ")])
    margin = " " * (len(row) + 2)
    return f"{row}  {indent(fill(note, room), margin).lstrip()}".rstrip()


def _class_summary(grades: Sequence[Grade], lang: str) -> Iterator[str]:
    say = PHRASES[lang]
    yield say["class"].format(perfect=sum(grade.passed for grade in grades), total=len(grades))
    failed = Counter(name for grade in grades for name in grade.named("failed"))
    for name, times in failed.most_common(5):
        yield f"{times:4} x {rule(name, lang)}"
    if any(NO_CHECKER in grade.verdicts.values() for grade in grades):
        yield from wrap(f"{say['skipped']}: {words(NO_CHECKER.got, lang)}", WIDTH)


def _failures(grade: Grade, lang: str) -> str:
    """The first few by name, and their cause. What was never compiled has only a cause."""
    names = [name for name in grade.named("failed") if grade.verdicts[name].case]
    labels = [rule(name, lang).partition(":")[0] for name in names[:_NAMED_FAILURES]]
    listed = ", ".join([*labels, "..."] if len(names) > _NAMED_FAILURES else labels)
    return "; ".join(filter(None, [listed, words(grade.cause, lang)]))
