"""A correct program, single mistakes made in it, and ways to have one graded."""

import csv
import json
import os
import shutil
import time
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import psutil
from click.testing import CliRunner

from naval.commands.grade import grade

HERE = Path(__file__).parent
PROGRAMS = HERE / "programs"
CORRECT = (PROGRAMS / "plain" / "batalla_naval.c").read_text(encoding="utf-8")

END = "    return bien ? 0 : 1;"
SAYING = r'printf("%s\n", nombre(resultado));'
MEMORY = ["memory_errors", "leaks", "error_leaks"]
NO_SANITIZER = 'case "$*" in *-fsanitize*) exit 1 ;; esac'

# name: (the check that names it, what is replaced, by what)
MISTAKES = {
    name: (check, change["old"], change["new"])
    for check, mistakes in tomllib.loads((HERE / "mistakes.toml").read_text("utf-8")).items()
    for name, change in mistakes.items()
}


def changed(old, new):
    assert CORRECT.count(old) == 1, old
    return CORRECT.replace(old, new)


def mistaken(name):
    _, old, new = MISTAKES[name]
    return changed(old, new)


def handed_in(folder, source):
    """A folder with this batalla_naval.c, as the command line would name it."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "batalla_naval.c").write_text(source, encoding="utf-8")
    return str(folder)


def naval_grade(*args):
    return CliRunner().invoke(grade, list(map(str, args)), catch_exceptions=False)


def graded(*args):
    """What the JSON and the CSV say of each submission, in English."""
    with TemporaryDirectory() as folder:
        marks = Path(folder, "marks.csv")
        done = naval_grade(*args, "--json", "--csv", marks, "--lang", "en")
        rows = list(csv.DictReader(marks.read_text("utf-8").splitlines()))
    printed = json.loads(done.stdout)
    grades = list(map(_grade, printed if isinstance(printed, list) else [printed], rows))
    assert done.exit_code == any(each.failed or each.skipped for each in grades)
    return grades


def _grade(results, row):
    tests = {test["extra_data"]["check"]: test for test in results["tests"]}
    statuses = ("passed", "failed", "skipped")
    return SimpleNamespace(
        **{status: [name for name in tests if row[name] == status] for status in statuses},
        name=row["submission"],
        advice=row["advice"].split(),
        cause=row["cause"],
        summary=unfolded(results["output"]),
        said={name: unfolded(test["output"]) for name, test in tests.items()},
        tests=tests,
    )


def unfolded(text):
    return " ".join(text.split())


def machine(folder, before_gcc):
    """A PATH whose gcc first runs this line of shell, and whose valgrind does not work."""
    scripts = {"gcc": f'{before_gcc}\nexec {shutil.which("gcc")} "$@"', "valgrind": "exit 1"}
    for name, text in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (folder / name).chmod(0o755)
    return os.pathsep.join([str(folder), os.environ["PATH"]])


def running(folder):
    """The live processes that work under this folder, once any just killed have gone."""
    for _ in range(100):
        found = [
            process
            for process in psutil.process_iter(["cwd", "status"])
            if (process.info["cwd"] or "").startswith(str(folder))
            and process.info["status"] != "zombie"
            and process.pid != os.getpid()
        ]
        if not found:
            break
        time.sleep(0.1)
    return found
