"""One submission on the bench: it is compiled and run only as the checks ask, and each run once."""

import os
import shutil
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from threading import Event

from naval.board import Cell
from naval.grader.builds import OFFICIAL, Build
from naval.grader.cases import REPORT_FILE, SPARE, TRACE_FILE, Case
from naval.grader.limits import Ending, Job, run_limited
from naval.grader.runs import Run, trace_of
from naval.grader.ships import PLAIN, VALID
from naval.grader.toolchain import Toolchain, compile_job, gcc_line, write_files

PATIENCE = 3.0  # seconds from one call to the TDA to the next
LEAST_PATIENCE = 0.2
TOTAL_SECONDS = 300
_LONGEST_FILE = 100_000
# For system("sleep 1"), what c/harness.h does for sleep(1).
_SLEEP = '#!/bin/sh\ncase $1 in ? | ?s | .* | ?.*) ;; *) exec /bin/sleep "$@" ;; esac\n'


class Trial:
    """`run(case)` is what the program does with a case."""

    def __init__(
        self, sources: Mapping[str, bytes], tools: Toolchain, folder: Path, cancelled: Event
    ) -> None:
        self.checker = tools.checker
        self.runs: dict[Case, Run] = {}
        self.checked_runs: dict[Case, Run] = {}
        self._compiled: dict[str, Ending] = {}
        self._sources = sources
        self._folder = folder
        self._cancelled = cancelled
        self._patience = PATIENCE
        self._spent = 0.0
        write_files(folder / "source", tools.joined(sources))
        write_files(folder / "bin", {"sleep": _SLEEP.encode()})
        (folder / "bin" / "sleep").chmod(0o700)

    def compiled(self, build: Build) -> Ending:
        if build.program not in self._compiled:
            job = compile_job(self._folder / "source", gcc_line(build, self._sources))
            self._compiled[build.program] = run_limited(job, self._cancelled)
        return self._compiled[build.program]

    def run(self, case: Case) -> Run:
        """With the text's own build."""
        if case not in self.runs:
            self.runs[case] = self._run(case, OFFICIAL, {})
        return self.runs[case]

    def was_stopped(self, case: Case) -> bool:
        return case in self.runs and bool(self.runs[case].ending.stopped)

    def checked(self, case: Case) -> Run:
        """Under the memory checker, whose report may lack the names of functions."""
        assert self.checker
        if case not in self.checked_runs:
            self.checked_runs[case] = self._run(case, self.checker, self.checker.in_a_hurry)
        return self.checked_runs[case]

    def explained(self, case: Case) -> Run:
        """As `checked`, with functions and lines."""
        assert self.checker
        return self._run(case, self.checker, {}) if self.checker.in_a_hurry else self.checked(case)

    def accepts(self, case: Case) -> bool:
        """Whether a game begins. A shot is always on offer, so firing it is the proof.

        For a program that never gets to fire, creating the opponent has to do.
        """
        run = self.run(case)
        return bool(run.turns) or (run.started and not self._fires)

    @cached_property
    def _fires(self) -> bool:
        return any(self.run(case).turns for case in VALID)

    @cached_property
    def accepts_a_file(self) -> bool:
        """An error proves nothing about a program that never gets as far as a game."""
        return any(map(self.accepts, VALID))

    @cached_property
    def origin(self) -> int:
        """The TDA counts from 0, unless the program gives it both ships and shots from 1."""
        run = self.run(PLAIN)
        given: set[Cell] = {cell for call in run.calls("barco") for cell in call.cells}
        as_in_file = {cell for ship in PLAIN.layout.ships for cell in ship}
        return 1 if given == as_in_file and run.aimed == [SPARE] else 0

    def _run(self, case: Case, build: Build, environment: Mapping[str, str]) -> Run:
        files = case.files(self.origin if case.shots else 0)
        folder = Path(mkdtemp(dir=self._folder))
        write_files(folder, {name: text.encode() for name, text in files.items()})
        path = os.pathsep.join([str(self._folder / "bin"), *os.get_exec_path()])
        job = Job(
            [*build.launcher, f"../source/{build.program}", *case.arguments],
            folder,
            self._patience + build.start_seconds,
            {"TERM": "xterm", "PATH": path, **build.environment, **environment},
            case.typed,
            case.input_ends,
            progress=folder / TRACE_FILE,
        )
        ending = run_limited(job, self._cancelled)
        run = Run(ending, trace_of(_read(folder / TRACE_FILE) or ""), _read(folder / REPORT_FILE))
        shutil.rmtree(folder, ignore_errors=True)
        self._account(ending)
        return run

    def _account(self, ending: Ending) -> None:
        """Each time that a program runs out of time it gets a third as long, so no class waits."""
        self._spent += ending.seconds
        if ending.stopped and ending.stopped.kind in ("got_loop", "got_waiting"):
            self._patience = max(self._patience / 3, LEAST_PATIENCE)
        if self._spent > TOTAL_SECONDS:
            self._patience = LEAST_PATIENCE


def _read(path: Path) -> str | None:
    """The start of a file that the program has left, with its line ends as they are."""
    if path.is_symlink() or not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            return file.read(_LONGEST_FILE).decode(errors="replace")
    except OSError:
        return None
