"""A class for its teacher: a table for the terminal, and the rows of a CSV."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import fill, indent, wrap

from escuadra_io.display import Table
from escuadra_io.problems import printable
from escuadra_io.words import _, pgettext
from naval.grader.checks import NO_CHECKER
from naval.grader.feedback import WIDTH, paragraph, skip_text
from naval.grader.grading import Grade

_NAMED_FAILURES = 6  # in a row of the table
_NARROWEST = 24  # the table's last column


def class_text(grades: Sequence[Grade]) -> str:
    """A row for each submission, and under it the checks that most of them failed."""
    header = [
        pgettext("marks", "submission"),
        pgettext("marks", "passed"),
        pgettext("marks", "failed"),
        pgettext("marks", "skipped"),
    ]
    rows = [[printable(grade.submission), *grade.counts.values()] for grade in grades]
    table = Table("", header, rows).text().split("\n")
    notes = [_("what fails"), *map(_failures, grades)]
    return "\n".join([*map(_annotated, table, notes), "", *_class_summary(grades)])


def csv_rows(grades: Sequence[Grade]) -> Iterator[list[object]]:
    """But for `cause`, the same in either language, so that a teacher's formulas keep working."""
    checks = [check.name for check in grades[0].verdicts]
    yield ["submission", "passed", "total", *checks, "advice", "cause"]
    for grade in grades:
        statuses = [verdict.status for verdict in grade.verdicts.values()]
        advice = " ".join(
            [*(check.name for check in grade.advice), *(note.kind for note in grade.notes)]
        )
        totals = [statuses.count("passed"), len(statuses)]
        yield [printable(grade.submission), *totals, *statuses, advice, grade.cause]


def _annotated(row: str, note: str) -> str:
    """The note goes beside the row or, where long names leave no room, under it."""
    room = WIDTH - len(row) - 2
    if room < _NARROWEST:
        return "\n".join([row, *wrap(note, WIDTH, initial_indent="  ", subsequent_indent="  ")])
    margin = " " * (len(row) + 2)
    return f"{row}  {indent(fill(note, room), margin).lstrip()}".rstrip()


def _class_summary(grades: Sequence[Grade]) -> Iterator[str]:
    perfect = _("Passing every check: {perfect} of {total} submissions.")
    yield perfect.format(perfect=sum(grade.passed for grade in grades), total=len(grades))
    failed = Counter(check for grade in grades for check in grade.having("failed"))
    for check, times in failed.most_common(5):
        yield f"{times:4} x {check}"
    if any(NO_CHECKER in grade.verdicts.values() for grade in grades):
        yield paragraph(skip_text(NO_CHECKER))


def _failures(grade: Grade) -> str:
    """The first few by name, and their cause. What was never compiled has only a cause."""
    labels = [_(check.label) for check, verdict in grade.having("failed").items() if verdict.case]
    if len(labels) > _NAMED_FAILURES:
        labels[_NAMED_FAILURES:] = ["..."]
    return "; ".join(filter(None, [", ".join(labels), grade.cause]))
