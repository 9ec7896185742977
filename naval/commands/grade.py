"""`naval grade`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from returns.result import Failure, Result, Success

from escuadra_io.edge.commands import Command
from escuadra_io.edge.files import check_output, csv_bytes, reason, write_file
from escuadra_io.edge.signals import unwinding
from escuadra_io.legacy import Voice, lang_option
from escuadra_io.problems import Problem
from naval.views.grade_phrases import PHRASES
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("submissions", nargs=-1, required=True, metavar="SUBMISSION...")
@click.option("--json", "as_json", is_flag=True, help="Print Gradescope's results.json.")
@click.option("--csv", metavar="FILE", help="Write a row for each submission.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Default: one for each core.")
@click.option("--keep", metavar="DIR", help="Leave there the files that repeat each failure.")
@lang_option
def grade(
    submissions: tuple[str, ...],
    as_json: bool,
    csv: str | None,
    jobs: int | None,
    keep: str | None,
    lang: str,
) -> None:
    """Check C programs against the assignment.

    A SUBMISSION is a folder, a zip or a .c file. One gets a full report, and several a table.
    The exit code is 0 only if every check of every submission passes.

    The programs run with your permissions: mark strangers' code in a container.
    """
    # The list of commands must not wait for these.
    from escuadra_io.edge.progress import progress_bar
    from naval.grader import tables, telling
    from naval.grader.grading import grade_class
    from naval.grader.toolchain import prepare

    voice = Voice(WORDS, lang)
    for output in filter(None, (csv, keep)):
        voice.require(_spares(output, submissions), output)
    if csv:
        voice.require(check_output(csv, *submissions), csv)
    with unwinding(), TemporaryDirectory(prefix="naval-grade-") as scratch:
        tools = voice.require(prepare(Path(scratch)))
        kept = voice.require(_made(keep), keep) if keep else None
        with progress_bar(PHRASES[lang]["progress"]) as report:
            grades = grade_class(submissions, tools, jobs, kept, report)
    if as_json:
        click.echo(telling.gradescope_json(grades, lang))
    elif len(grades) > 1:
        click.echo(tables.class_text(grades, lang))
    else:
        click.echo(telling.student_text(grades[0], lang))
    if csv:
        voice.require(write_file(csv, csv_bytes(tables.csv_rows(grades, lang))), csv)
    sys.exit(0 if all(each.passed for each in grades) else 1)


def _spares(output: str, submissions: Sequence[str]) -> Result[None, Problem]:
    """Whether an output lies outside every submission."""
    target = Path(os.path.realpath(output))
    for submission in submissions:
        if target.is_relative_to(os.path.realpath(submission)):
            return Failure(Problem("grade_inside", details={"submission": submission}))
    # `--csv *.zip`, with the name forgotten, would take the first student's work for it.
    if target.suffix.lower() in (".zip", ".c", ".h"):
        return Failure(Problem("grade_looks_submitted"))
    return Success(None)


def _made(folder: str) -> Result[Path, Problem]:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        return Failure(Problem("unwritable", details={"reason": reason(error)}))
    return Success(Path(folder))
