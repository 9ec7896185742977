"""A correct program, and single mistakes made in it."""

import tomllib
from pathlib import Path

import psutil

from naval.grader.checks import CHECKS

HERE = Path(__file__).parent
PROGRAMS = HERE / "programs"
CORRECT = (PROGRAMS / "plain" / "batalla_naval.c").read_text(encoding="utf-8")

END = "    return bien ? 0 : 1;"
SAYING = r'printf("%s\n", nombre(resultado));'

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


def verdict(trial, name):
    """Of one check alone, which spares the runs of all the others."""
    return next(check for check in CHECKS if check.name == name).verdict(trial)


def running(folder):
    """The live processes that work under this folder."""
    return [
        process
        for process in psutil.process_iter(["cwd", "status"])
        if (process.info["cwd"] or "").startswith(str(folder))
        and process.info["status"] != "zombie"
    ]
