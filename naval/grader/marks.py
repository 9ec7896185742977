"""A class for its teacher: a table for the terminal, the rows of a CSV, and a workbook."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import fill, indent

from escuadra_io.display import Table
from escuadra_io.problems import a_few, printable
from escuadra_io.words import _, pgettext
from naval.grader.checks import COMPILES, NO_CHECKER
from naval.grader.feedback import WIDTH, paragraph, skip_text, status_text, unchecked
from naval.grader.grading import Grade
from naval.grader.toolchain import Toolchain

_NAMED_FAILURES = 6  # in a row of the table
_GCC_ERROR = re.compile(
    r"^(?!collect2).*error: .*|(undefined reference|multiple definition)[^;\n]*", re.M
)
_NARROWEST = 24  # the table's last column


def class_text(grades: Sequence[Grade], tools: Toolchain) -> str:
    """A row for each submission, then the checks that most of them failed, and what is left."""
    header = _header()
    rows = [[printable(grade.submission), *(_counts(grade) or "---")] for grade in grades]
    table = Table("", header, rows, numbers=header[1:]).text().split("\n")
    remarks = [[_("what fails")], *map(_remarks, grades)]
    ending = "\n\n".join(["\n".join(_class_summary(grades)), *map(paragraph, unchecked(tools))])
    return "\n".join([*map(_with_remarks, table, remarks), "", ending])


def unused_text(unused: Sequence[str]) -> str:
    """Every one, as any of them may be a student's work."""
    title = _("Not used, as they are in no student's row, or a later attempt replaced them:")
    return "\n".join(["", paragraph(title), *(f"  {printable(name)}" for name in unused)])


def csv_rows(grades: Sequence[Grade]) -> Iterator[list[object]]:
    """But for `cause`, the same in either language, so that a teacher's formulas keep working."""
    checks = [check.name for check in grades[0].verdicts]
    yield ["submission", "passed", "total", *checks, "advice", "cause"]
    for grade in grades:
        statuses = [verdict.status for verdict in grade.verdicts.values()]
        advice = " ".join(
            [*(check.name for check in grade.advice), *(note.kind for note in grade.notes)]
        )
        totals = [grade.counts["passed"], len(statuses)]
        yield [printable(grade.submission), *totals, *statuses, advice, grade.cause]


def workbook(grades: Sequence[Grade], tools: Toolchain, unused: Sequence[str]) -> bytes:
    """The table with a column for each check. One that was not graded has no numbers, not a 0."""
    from xlsxwriter import Workbook  # only --xlsx waits for it

    file = io.BytesIO()
    text_stays_text = {"strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(file, {"in_memory": True, **text_stays_text}) as book:
        sheet = book.add_worksheet(_("Marks"))
        labels = [_(check.label) for check in grades[0].verdicts]
        header = [*_header(), _("what fails"), pgettext("marks", "advice"), *labels]
        bold = book.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        sheet.write_row(0, 0, header, bold)
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        red = book.add_format({"bg_color": "#FFC7CE", "valign": "top"})
        for row, grade in enumerate(grades, 1):
            sheet.write_string(row, 0, printable(grade.submission), wrapped)
            sheet.write_row(row, 1, _counts(grade), wrapped)
            sheet.write_string(row, 4, _failures(grade), wrapped)
            sheet.write_string(row, 5, _advice(grade), wrapped)
            for column, verdict in enumerate(grade.verdicts.values() if grade.graded else (), 6):
                look = red if verdict.status == "failed" else wrapped
                sheet.write_string(row, column, status_text(verdict), look)
        sheet.set_column(0, 0, 30)
        sheet.set_column(1, len(header) - 1, 15)
        sheet.set_column(4, 5, 45)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(grades), len(header) - 1)
        rules = book.add_worksheet(_("Checks"))
        rules.write_column(0, 0, [*map(str, grades[0].verdicts), "", *unchecked(tools)], wrapped)
        rules.set_column(0, 0, 90)
        if unused:
            left = book.add_worksheet(_("Not used"))
            left.write_column(0, 0, list(map(printable, unused)))
            left.set_column(0, 0, 90)
    return file.getvalue()


def _header() -> list[str]:
    return [
        pgettext("marks", "submission"),
        pgettext("marks", "passed"),
        pgettext("marks", "failed"),
        pgettext("marks", "skipped"),
    ]


def _counts(grade: Grade) -> list[int]:
    return list(grade.counts.values()) if grade.graded else []


def _with_remarks(row: str, remarks: Sequence[str]) -> str:
    """The remarks go beside the row or, where long names leave no room, under it."""
    beside = WIDTH - len(row) - 2 >= _NARROWEST
    margin = " " * (len(row) + 2 if beside else 2)
    lines = "\n".join(fill(remark, WIDTH - len(margin)) for remark in remarks)
    notes = indent(lines, margin)
    return (row + notes[len(row) :] if beside else f"{row}\n{notes}").rstrip()


def _class_summary(grades: Sequence[Grade]) -> Iterator[str]:
    perfect = _("Passing every check: {perfect} of {total} submissions.")
    yield perfect.format(perfect=sum(grade.passed for grade in grades), total=len(grades))
    if ungraded := sum(not grade.graded for grade in grades):
        yield _("Not graded, and to be looked at by hand: {count}.").format(count=ungraded)
    failed = Counter(check for grade in grades for check in grade.having("failed"))
    for check, times in failed.most_common(5):
        yield f"{times:4} x {check}"
    if any(NO_CHECKER in grade.verdicts.values() for grade in grades):
        yield paragraph(skip_text(NO_CHECKER))


def _remarks(grade: Grade) -> list[str]:
    advice = _advice(grade) and _("advice: {advice}").format(advice=_advice(grade))
    return list(filter(None, [_failures(grade), advice]))


def _advice(grade: Grade) -> str:
    """By label. A program that was passed over is named, as it may be another student's."""
    passed_over = ("submission_other", "submission_copy")
    notes = (str(note) if note.kind in passed_over else _("Packaging") for note in grade.notes)
    return ", ".join(dict.fromkeys([*(_(check.label) for check in grade.advice), *notes]))


def _failures(grade: Grade) -> str:
    """The first few by name, and their cause. What does not compile has gcc's first error."""
    if error := _GCC_ERROR.search(grade.verdicts[COMPILES].evidence):
        return f"gcc: {error[0].removeprefix('./')}"
    labels = [_(check.label) for check in grade.having("failed") if check != COMPILES]
    named = a_few(labels, _NAMED_FAILURES)
    if grade.remedies:
        return " ".join([*grade.remedies, f"({named})"])
    return "; ".join(filter(None, [named, grade.cause]))
