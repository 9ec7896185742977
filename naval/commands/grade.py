"""`naval grade`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from returns.result import Failure, Result, Success

from escuadra_io.edge.commands import Command, fail, require, warn
from escuadra_io.edge.files import (
    check_output,
    csv_bytes,
    missing,
    read_bytes,
    unwritable,
    write_file,
)
from escuadra_io.edge.signals import unwinding
from escuadra_io.problems import Problem
from escuadra_io.words import N_, _

_WORKSHEET_MEGABYTES = 5
_HELP = N_(
    "Check C programs against the assignment.\n\n"
    "A SUBMISSION is a folder, a zip or a .c file: one student's, or a whole class as Moodle, "
    "Classroom, Canvas or Blackboard gives it. One student gets a full report, and several a "
    "table. "
    "The exit code is 0 only if every check of every submission passes.\n\n"
    "The programs are confined: they cannot reach your files, other submissions or the network."
)


@click.command(cls=Command, lang="es", help=_HELP)
@click.argument("submissions", nargs=-1, required=True, metavar=N_("SUBMISSION..."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print Gradescope's results.json."))
@click.option("--csv", metavar=N_("FILE"), help=N_("Write a row for each submission."))
@click.option("--xlsx", metavar=N_("FILE"), help=N_("Write the marks as a workbook."))
@click.option(
    "--feedback",
    "pages",
    metavar=N_("DIR"),
    help=N_("Write there a page for each student. NAME.zip gives a zip to upload to Moodle."),
)
@click.option(
    "--worksheet",
    nargs=2,
    metavar=N_("IN.csv OUT.csv"),
    help=N_("Fill in the marks in a copy of Moodle's grading worksheet."),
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
@click.option(
    "--unconfined",
    is_flag=True,
    help=N_("Run the programs with all your access: only your own, or inside a container."),
)
def grade(
    submissions: tuple[str, ...],
    as_json: bool,
    csv: str | None,
    xlsx: str | None,
    pages: str | None,
    worksheet: tuple[str, str] | None,
    single: bool,
    jobs: int | None,
    keep: str | None,
    unconfined: bool,
) -> None:
    # The list of commands must not wait for these.
    from escuadra_io.edge.progress import progress_bar
    from naval.grader import feedback, marks, moodle
    from naval.grader.grading import grade_class
    from naval.grader.submissions import find_submissions
    from naval.grader.toolchain import prepare

    for path in submissions:
        if not path or not Path(path).exists():
            fail(missing(), path)
    blank, filled = worksheet or (None, None)
    zipped = pages if pages and pages.lower().endswith(".zip") else None
    outputs = [output for output in (csv, xlsx, filled, pages, keep) if output]
    for output in outputs:
        require(_outside_submissions(output, submissions), output)
        if output != zipped or not moodle.may_replace(Path(output)):
            require(_unlike_a_submission(output), output)
    files = [output for output in (csv, xlsx, filled, zipped) if output]
    for place, output in enumerate(files, 1):
        require(check_output(output, *files[place:], blank, *submissions), output)
    sheet = None
    if blank is not None:
        sheet = require(read_bytes(blank, _WORKSHEET_MEGABYTES).bind(moodle.read_worksheet), blank)

    with unwinding(), TemporaryDirectory(prefix="naval-grade-") as scratch:
        tools = require(prepare(Path(scratch), [*submissions, *outputs], confined=not unconfined))
        kept = require(_make_folder(keep), keep) if keep else None
        returned = require(_make_folder(pages), pages) if pages and not zipped else None
        handed_in, unused = find_submissions(submissions, single)
        with progress_bar(_("Grading")) as report:
            grades = grade_class(handed_in, tools, jobs, kept, report)

    if as_json:
        click.echo(feedback.gradescope_json(grades, tools))
    elif len(grades) > 1:
        click.echo(marks.class_text(grades, tools))
    else:
        click.echo(feedback.student_text(grades[0], tools))
    if unused:
        click.echo(marks.unused_text(unused), err=as_json)
    if csv:
        require(write_file(csv, csv_bytes(marks.csv_rows(grades))), csv)
    if xlsx:
        require(write_file(xlsx, marks.workbook(grades, tools, unused)), xlsx)
    if sheet and filled:
        data, remarks = moodle.filled_in(sheet, handed_in, grades)
        require(write_file(filled, data), filled)
        warn(remarks, filled)
    if zipped:
        data, remarks = moodle.feedback_zip(handed_in, feedback.student_pages(grades, tools))
        require(write_file(zipped, data), zipped)
        warn(remarks, zipped)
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
    return Success(None)


def _unlike_a_submission(output: str) -> Result[None, Problem]:
    """`--csv *.zip`, with the name forgotten, would take the first student's work for it."""
    if Path(os.path.realpath(output)).suffix.lower() in (".zip", ".c", ".h"):
        message = N_("looks like a submission, which would be lost; choose another name")
        return Failure(Problem.of("looks_submitted", message))
    return Success(None)


def _make_folder(folder: str) -> Result[Path, Problem]:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        return Failure(unwritable(error))
    return Success(Path(folder))
