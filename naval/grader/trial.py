"""One submission being tried. It is compiled and run only as the checks ask, and each run once."""

import os
import re
import shutil
import signal
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp
from threading import Event
from typing import NamedTuple

from escuadra_io.words import _, ngettext
from naval.board import Cell
from naval.grader.cases import REPORT_FILE, TRACE_FILE, VALID, Case
from naval.grader.limits import Ending, Invocation, run_limited
from naval.grader.screen import plain_text
from naval.grader.toolchain import (
    OFFICIAL,
    VALGRIND,
    Build,
    Findings,
    Toolchain,
    compile_in,
    findings_in,
    write_files,
)

_TIME_LIMIT = 3.0  # seconds from one call to the TDA to the next
_LEAST_TIME_LIMIT = 0.2
_TOTAL_SECONDS = 300
_LONGEST_FILE = 100_000  # bytes
_SCREEN_END = 30_000  # bytes
# For system("sleep 1"), what c/harness.h does for sleep(1).
_SLEEP = r"""#!/bin/sh
case $1 in ? | ?s | .* | ?.*) printf '\033[0z' ;; *) exec /bin/sleep "$@" ;; esac
"""
_NOTE = re.compile(r"^([a-z]+) (-?\d{1,19})((?: -?\d{1,10};-?\d{1,10})*)$", re.M)


class Call(NamedTuple):
    """A line of the trace: the call, the bytes on the screen by then, and its coordinates."""

    name: str
    screen_size: int
    cells: tuple[Cell, ...]


class Run(NamedTuple):
    """How the program ended, its calls to the TDA, its report, and what a memory checker found."""

    ending: Ending
    trace: tuple[Call, ...]
    report: str | None
    findings: Findings

    def calls(self, *names: str) -> list[Call]:
        return [call for call in self.trace if call.name in names]

    @property
    def started(self) -> bool:
        """Whether it created the opponent."""
        return bool(self.calls("crear"))

    @property
    def turns(self) -> list[Call]:
        return self.calls("recibe", "realiza")

    @property
    def received(self) -> list[Cell]:
        """The cells of the player's shots, as the TDA received them."""
        return [cell for call in self.calls("recibe") for cell in call.cells]

    @property
    def crash(self) -> str | None:
        """The name of the signal that killed it, unless a limit did."""
        if self.ending.stopped or self.ending.code >= 0:
            return None
        return signal.strsignal(-self.ending.code) or str(-self.ending.code)

    @property
    def fault(self) -> str | None:
        """The limit that stopped it, or its crash, in words."""
        if self.crash:
            return _("it crashed ({signal})").format(signal=self.crash)
        if not self.ending.stopped:
            return None
        if self.calls("eof"):
            return _(
                "it was stopped: it goes on reading, in an endless loop, past the end of input"
            )
        return str(self.ending.stopped)

    @property
    def finished(self) -> bool:
        """Whether it came to an end of its own, and not the script's, a limit's or a crash."""
        return not self.fault and not self.calls("fin")

    @property
    def how_it_ended(self) -> str:
        """What became of it, in words."""
        if self.fault:
            return self.fault
        if not self.finished:
            return _("it went on firing when there were no more shots to fire")
        code, shots = self.ending.code, len(self.turns)
        if not self.started:
            return _("it ended with code {code}, without creating the opponent").format(code=code)
        return ngettext(
            "it ended with code {code} after {shots} shot",
            "it ended with code {code} after {shots} shots",
            shots,
        ).format(code=code, shots=shots)

    @property
    def screen(self) -> str:
        return plain_text(self.ending.output)

    @property
    def last_lines(self) -> str:
        """Of the screen, as a clue to where it was."""
        lines = [line for line in self.screen.splitlines() if line.strip()]
        return "\n".join(lines[-3:])

    @property
    def pages(self) -> list[bytes]:
        """The screen, cut at each shot of the player."""
        marks = [0, *(call.screen_size for call in self.calls("recibe")), len(self.ending.output)]
        return [self.ending.output[start:end] for start, end in pairwise(marks)]

    @property
    def replies(self) -> list[str]:
        """What it printed after each shot of the player, up to the next or to its own end."""
        if self.ending.stopped:  # most of the screen was not kept
            return []
        return list(map(plain_text, self.pages[1:] if self.finished else self.pages[1:-1]))


class Trial:
    """`run(case)` is what the program does with a case."""

    def __init__(
        self, sources: Mapping[str, bytes], tools: Toolchain, folder: Path, cancelled: Event
    ) -> None:
        self.checker = tools.checker
        self._tools = tools
        self.runs: dict[Case, Run] = {}
        self.checked_runs: dict[Case, Run] = {}
        self._compiled: dict[str, Ending] = {}
        self._sources = sources
        self._folder = folder
        self._cancelled = cancelled
        self._time_limit = _TIME_LIMIT
        self._spent = 0.0
        write_files(folder / "source", tools.added_to(sources))
        write_files(folder / "bin", {"sleep": _SLEEP.encode()})
        (folder / "bin" / "sleep").chmod(0o700)

    def compiled(self, build: Build) -> Ending:
        if build.program not in self._compiled:
            self._compiled[build.program] = compile_in(
                self._folder / "source",
                build,
                self._sources,
                self._tools.confinement,
                self._cancelled,
            )
        return self._compiled[build.program]

    def run(self, case: Case) -> Run:
        """With the text's own build."""
        if case not in self.runs:
            self.runs[case] = self._run(case, OFFICIAL, {})
        return self.runs[case]

    def was_stopped(self, case: Case) -> bool:
        runs = (self.runs.get(case), self.checked_runs.get(case))
        return any(run.ending.stopped for run in runs if run)

    def checked(self, case: Case) -> Run:
        """Under the memory checker, whose report may lack the names of functions."""
        assert self.checker
        if case not in self.checked_runs:
            self.checked_runs[case] = self._run(case, self.checker, self.checker.quick_environment)
        return self.checked_runs[case]

    def explained(self, case: Case) -> Findings:
        """The findings of `checked`, with functions and lines."""
        assert self.checker
        if not self.checker.quick_environment:
            return self.checked(case).findings
        return self._run(case, self.checker, {}).findings

    def valgrind_errors(self, case: Case) -> list[str]:
        """What valgrind finds, where it works and is not the checker already."""
        if not self._tools.has_valgrind or self.checker == VALGRIND:
            return []
        if self.compiled(VALGRIND).code != 0:
            return []
        return self._run(case, VALGRIND, {}).findings.errors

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

    def _run(self, case: Case, build: Build, environment: Mapping[str, str]) -> Run:
        folder = Path(mkdtemp(dir=self._folder))
        write_files(folder, {name: text.encode() for name, text in case.files().items()})
        path = os.pathsep.join([str(self._folder / "bin"), self._tools.confinement.path])
        program = Invocation(
            [*build.launcher, f"../source/{build.program}", *case.arguments],
            folder,
            self._time_limit + build.start_seconds,
            {"TERM": "xterm", "PATH": path, **build.environment, **environment},
            case.typed,
            case.input_ends,
            progress=folder / TRACE_FILE,
            readable=[self._folder],
        )
        ending = run_limited(program, self._tools.confinement, self._cancelled)
        trace = _trace_of(_read(folder / TRACE_FILE) or "")
        report = _read(folder / REPORT_FILE)
        shutil.rmtree(folder, ignore_errors=True)
        if build in (
            OFFICIAL,
            self.checker,
        ):  # one slow game under valgrind says nothing of the rest
            self._shorten_time_limit(ending)
        findings = findings_in(plain_text(ending.output) if build != OFFICIAL else "")
        # Every run is remembered, and only the screens of plain games are read whole.
        if build != OFFICIAL or not case.shots:
            ending = ending._replace(output=ending.output[-_SCREEN_END:])
        return Run(ending, trace, report, findings)

    def _shorten_time_limit(self, ending: Ending) -> None:
        """Each time that a program runs out of time it gets a third as long, so no class waits."""
        self._spent += ending.seconds
        if ending.stopped and ending.stopped.kind in ("loop", "waiting"):
            self._time_limit = max(self._time_limit / 3, _LEAST_TIME_LIMIT)
        if self._spent > _TOTAL_SECONDS:
            self._time_limit = _LEAST_TIME_LIMIT


def _trace_of(text: str) -> tuple[Call, ...]:
    r"""The calls in the opponent's notes.

    >>> _trace_of("recibe 120 2;1\n")
    (Call(name='recibe', screen_size=120, cells=(Cell(row=2, column=1),)),)
    """

    def cell(pair: str) -> Cell:
        return Cell(*map(int, pair.split(";")))

    return tuple(
        Call(name, int(size), tuple(map(cell, pairs.split())))
        for name, size, pairs in _NOTE.findall(text)
    )


def _read(path: Path) -> str | None:
    """The start of a file that the program has left, with its line ends as they are."""
    if path.is_symlink() or not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            return file.read(_LONGEST_FILE).decode(errors="replace")
    except OSError:
        return None
