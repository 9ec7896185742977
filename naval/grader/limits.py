"""Runs a command within limits of time, memory and output, and leaves nothing of it running.

`run_limited` starts every process of the grader, confined: gcc, the probes and the programs.
Time counts only while a program computes or waits of its own accord, never while it waits for a
core, so a loaded machine fails nobody.
"""

import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

import psutil

from escuadra_io.edge.child import Child
from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.grader.confinement import Confinement

_OUTPUT_MEGABYTES = 16  # the screen, and each file
_MEMORY_MEGABYTES = 256
_MOST_PROCESSES = 32
_MOST_BYTES = _OUTPUT_MEGABYTES * 2**20
_MEASURE_SECONDS = 0.05
_LONGEST_WAIT = 120  # by the clock, for whatever the count of time cannot see
_KEPT_BYTES = 4000  # of a stopped program's output, which may be a flood


class Invocation(NamedTuple):
    """A command, which may take `time_limit` seconds each time that the file `progress` grows.

    It may write in its `folder`, and read there and in `readable`.
    """

    command: Sequence[str]
    folder: Path
    time_limit: float
    environment: Mapping[str, str] = {}
    typed: str = ""
    input_ends: bool = True
    progress: Path | None = None
    readable: Sequence[Path] = ()


class Ending(NamedTuple):
    """The exit code, negative for a signal; the limit that stopped it; and stdout with stderr."""

    code: int
    stopped: Problem | None
    output: bytes
    left_children: bool
    seconds: float


def run_limited(invocation: Invocation, confinement: Confinement, cancelled: Event) -> Ending:
    """Raises CancelledError, with everything stopped, once `cancelled` is set."""
    screen = invocation.folder / ".screen"
    home = str(invocation.folder)
    bare = {"PATH": confinement.path, "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"}
    with (
        screen.open("w+b") as output,
        confinement.to(invocation.folder, invocation.readable, _MOST_BYTES) as launch,
        Child(
            [*launch.prefix, *invocation.command],
            cwd=invocation.folder,
            env={**bare, **invocation.environment},
            pass_fds=launch.files,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
        ) as child,
    ):
        screen.unlink()
        assert child.stdin
        with suppress(BrokenPipeError):
            child.stdin.write(invocation.typed.encode())  # it fits in the pipe, so this never waits
        if invocation.input_ends:
            child.stdin.close()
        meter = _Meter(invocation)
        stopped = _watch(child, meter, cancelled)
        left_children = not stopped and bool(child.family())
        child.stop()
        size = output.seek(0, os.SEEK_END)
        if size >= _MOST_BYTES or child.returncode == -signal.SIGXFSZ:
            message = N_("it was stopped for writing over {megabytes} MB: endless output")
            stopped = Problem.of("flood", message, megabytes=_OUTPUT_MEGABYTES)
        output.seek(0)
        shown = output.read(_KEPT_BYTES if stopped else size)
    return Ending(child.returncode, stopped, shown, left_children, meter.total)


def _watch(child: Child, meter: "_Meter", cancelled: Event) -> Problem | None:
    """Waits for the end, or for a limit to be passed. Most runs are over before any measure."""
    start = measured = time.monotonic()
    while child.poll() is None:
        now = time.monotonic()
        if now - measured >= _MEASURE_SECONDS:
            measured = now
            passed_limit = meter.measure({*child.family(), psutil.Process(child.pid)})
            if passed_limit:
                child.send_signal(signal.SIGXCPU)  # the opponent then notes an end of input
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_MEASURE_SECONDS * 4)
                return passed_limit
        if cancelled.wait(min(0.001 + (now - start) / 10, _MEASURE_SECONDS / 2)):
            raise CancelledError
    return None


class _Meter:
    """The seconds that a command has used, in all and since it last made progress."""

    def __init__(self, invocation: Invocation) -> None:
        self.total = 0.0
        self._invocation = invocation
        self._cpu = 0.0
        self._progress_size = 0
        self._since_progress = 0.0
        self._deadline = time.monotonic() + _LONGEST_WAIT

    def measure(self, family: set[psutil.Process]) -> Problem | None:
        """Takes one measure, and returns the limit that is passed, if any."""
        if len(family) > _MOST_PROCESSES:
            message = N_("it was stopped for starting over {most} processes")
            return Problem.of("processes", message, most=_MOST_PROCESSES)
        cpu, memory, busy = _usage(family)
        if memory > _MEMORY_MEGABYTES * 2**20:
            message = N_("it was stopped for using over {megabytes} MB of memory")
            return Problem.of("memory", message, megabytes=_MEMORY_MEGABYTES)
        computed = max(cpu - self._cpu, 0)
        # Only Linux tells a process that waits for a core from one that sleeps.
        used = computed if busy and psutil.LINUX else max(computed, _MEASURE_SECONDS)
        self._cpu = cpu
        self.total += used
        self._since_progress += used
        if self._progressed():
            self._since_progress = 0
            self._deadline = time.monotonic() + _LONGEST_WAIT
        if self._since_progress < self._invocation.time_limit and time.monotonic() < self._deadline:
            return None
        seconds = round(self._invocation.time_limit, 1)
        if busy and self._cpu > self._since_progress / 2:
            message = N_(
                "it was stopped after computing for {seconds} s with no progress: an endless loop?"
            )
            return Problem.of("loop", message, seconds=seconds)
        message = N_(
            "it was stopped after waiting for {seconds} s with no progress: "
            "asleep, or asking for more input?"
        )
        return Problem.of("waiting", message, seconds=seconds)

    def _progressed(self) -> bool:
        before = self._progress_size
        if self._invocation.progress:
            with suppress(OSError):
                self._progress_size = self._invocation.progress.stat().st_size
        return self._progress_size > before


def _usage(family: set[psutil.Process]) -> tuple[float, int, bool]:
    """CPU seconds, bytes of memory, and whether any of them has work to do."""
    cpu = 0.0
    memory = 0
    busy = False
    for process in family:
        with suppress(psutil.Error), process.oneshot():
            times = process.cpu_times()
            cpu += times.user + times.system + times.children_user + times.children_system
            memory += process.memory_info().rss
            busy |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return cpu, memory, busy
