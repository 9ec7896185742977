"""`naval grade`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from returns.result import Failure, Result, Success

from escuadra_io.edge.commands import Command, fail, require
from escuadra_io.edge.files import check_output, csv_bytes, missing, unwritable, write_file
from escuadra_io.edge.signals import unwinding
from escuadra_io.problems import Problem
from escuadra_io.words import N_, _

_HELP = N_(
    "Check C programs against the assignment.\n\n"
    "A SUBMISSION is a folder, a zip or a .c file: one student's, or a whole class as Moodle or "
    "Classroom gives it. One student gets a full report, and several a table. "
    "The exit code is 0 only if every check of every submission passes.\n\n"
    "The programs run with your permissions: mark strangers' code in a container."
)


@click.command(cls=Command, lang="es", help=_HELP)
@click.argument("submissions", nargs=-1, required=True, metavar=N_("SUBMISSION..."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print Gradescope's results.json."))
@click.option("--csv", metavar=N_("FILE"), help=N_("Write a row for each submission."))
@click.option("--xlsx", metavar=N_("FILE"), help=N_("Write the marks as a workbook."))
@click.option(
    "--feedback", "pages", metavar=N_("DIR"), help=N_("Write there a page for each student.")
)
@click.option("--single", is_flag=True, help=N_("Take no SUBMISSION for a class."))
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help=N_("Programs at a time. Default: one for each core."),
)
@click.option(
    "--keep", metavar=N_("DIR"), help=N_("Leave there the files that repeat each failure.")
)
def grade(
    submissions: tuple[str, ...],
    as_json: bool,
    csv: str | None,
    xlsx: str | None,
    pages: str | None,
    single: bool,
    jobs: int | None,
    keep: str | None,
) -> None:
    # The list of commands must not wait for these.
    from escuadra_io.edge.progress import progress_bar
    from naval.grader import feedback, marks
    from naval.grader.grading import grade_class
    from naval.grader.submissions import find_submissions
    from naval.grader.toolchain import prepare

    for path in submissions:
        if not path or not Path(path).exists():
            fail(missing(), path)
    for output in filter(None, (csv, xlsx, pages, keep)):
        require(_outside_submissions(output, submissions), output)
    if csv:
        require(check_output(csv, xlsx, *submissions), csv)
    if xlsx:
        require(check_output(xlsx, *submissions), xlsx)
    with unwinding(), TemporaryDirectory(prefix="naval-grade-") as scratch:
        tools = require(prepare(Path(scratch)))
        kept = require(_make_folder(keep), keep) if keep else None
        returned = require(_make_folder(pages), pages) if pages else None
        with progress_bar(_("Grading")) as report:
            grades = grade_class(find_submissions(submissions, single), tools, jobs, kept, report)
    if as_json:
        click.echo(feedback.gradescope_json(grades, tools))
    elif len(grades) > 1:
        click.echo(marks.class_text(grades, tools))
    else:
        click.echo(feedback.student_text(grades[0], tools))
    if csv:
        require(write_file(csv, csv_bytes(marks.csv_rows(grades))), csv)
    if xlsx:
        require(write_file(xlsx, marks.workbook(grades, tools)), xlsx)
    if returned:
        for file, page in feedback.student_pages(grades, tools):
            require(write_file(returned / file, page.encode()), returned / file)
    sys.exit(0 if all(each.passed for each in grades) else 1)


def _outside_submissions(output: str, submissions: Sequence[str]) -> Result[None, Problem]:
    """Whether an output lies outside every submission."""
    target = Path(os.path.realpath(output))
    for submission in submissions:
        if target.is_relative_to(os.path.realpath(submission)):
            message = N_("would change the submission {submission}; choose a path outside it")
            return Failure(Problem.of("inside", message, submission=submission))
    # `--csv *.zip`, with the name forgotten, would take the first student's work for it.
    if target.suffix.lower() in (".zip", ".c", ".h"):
        message = N_("looks like a submission, which would be lost; choose another name")
        return Failure(Problem.of("looks_submitted", message))
    return Success(None)


def _make_folder(folder: str) -> Result[Path, Problem]:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        return Failure(unwritable(error))
    return Success(Path(folder))
