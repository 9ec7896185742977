"""What this machine can do: gcc, our opponent compiled with it, and a memory checker that works."""

import os
import shutil
from collections.abc import Iterable, Mapping
from importlib import resources
from pathlib import Path, PurePosixPath
from threading import Event
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, quoted
from naval.grader.builds import CHECKERS, OFFICIAL, Build, Findings, findings_in
from naval.grader.limits import Ending, Job, run_limited

COMPILE_SECONDS = 15
_HEADER = "oponente.h"
_OBJECTS = {
    "oponente.o": ("oponente.c",),
    "oponente_asan.o": ("oponente.c", "-fsanitize=address"),
    "roots.o": ("roots.c",),
}


class Toolchain(NamedTuple):
    """The files that join each submission, and the memory checker, if one works."""

    files: Mapping[str, bytes]
    checker: Build | None

    def joined(self, sources: Mapping[str, bytes]) -> dict[str, bytes]:
        """The sources with our files, which replace any of the same name."""
        own_headers = [name for name in sources if PurePosixPath(name).name == _HEADER]
        return {**sources, **dict.fromkeys(own_headers, self.files[_HEADER]), **self.files}


def prepare(folder: Path, checkers: Iterable[Build] = CHECKERS) -> Result[Toolchain, Problem]:
    """Compiles the opponent in this empty folder, and tries each checker on known faults."""
    if os.name != "posix":
        return Failure(Problem("grade_windows"))
    if not shutil.which("gcc"):
        return Failure(Problem("grade_no_gcc"))
    ours = resources.files(__package__) / "c"
    write_files(folder, {file.name: file.read_bytes() for file in ours.iterdir()})
    plain = _probe_built(folder, OFFICIAL)
    if plain.code == 0:
        plain = _run(folder, f"./{OFFICIAL.program}")
    if plain.code != 0:
        said = quoted(plain.output.decode(errors="replace").strip(), 200)
        return Failure(Problem("grade_bad_gcc", details={"said": said}))
    checker = next((each for each in checkers if _works(folder, each)), None)
    names = {_HEADER, *OFFICIAL.objects, *(checker.objects if checker else ())}
    return Success(Toolchain({name: (folder / name).read_bytes() for name in names}, checker))


def gcc_line(build: Build, sources: Iterable[str]) -> list[str]:
    """The command, with `*.c` spelled out so that no file's name can pass for an option.

    >>> print(*gcc_line(OFFICIAL, ["mapa.h", "mapa.c", "viejo/mapa.c"]))
    gcc ./mapa.c oponente.o -o batalla_naval -std=c99 -Wall -Wconversion -Werror -lm
    """
    programs = sorted(f"./{name}" for name in sources if name.endswith(".c") and "/" not in name)
    return ["gcc", *programs, *build.objects, "-o", build.program, *build.flags]


def compile_job(folder: Path, command: list[str]) -> Job:
    return Job(command, folder, COMPILE_SECONDS, {"LC_ALL": "C"})


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _probe_built(folder: Path, build: Build) -> Ending:
    """The end of the first step that fails, or of the last."""
    for name in build.objects:
        ending = _run(folder, "gcc", "-c", "-g", "-w", *_OBJECTS[name], "-o", name)
        if ending.code != 0:
            return ending
    return _run(folder, *gcc_line(build, ["probe.c"]))


def _works(folder: Path, checker: Build) -> bool:
    """A sanitizer may compile and yet not start, or not look for leaks, as in many containers."""
    if _probe_built(folder, checker).code != 0:
        return False

    def found(*fault: str) -> Findings:
        command = [*checker.launcher, f"./{checker.program}", *fault]
        job = Job(command, folder, COMPILE_SECONDS, {**checker.environment, **checker.in_a_hurry})
        return findings_in(run_limited(job, Event()).output.decode(errors="replace"))

    nothing = Findings([], [], broke_down=False)
    return bool(found("leak").leaks and found("overflow").errors) and found() == nothing


def _run(folder: Path, *command: str) -> Ending:
    return run_limited(compile_job(folder, list(command)), Event())
