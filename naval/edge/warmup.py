"""Loads the solver, or compiles it on first use, while the player thinks.

A need is the name of a shooter, or that of a prior whose odds will be asked for. Any other name
needs nothing, and is always ready.

>>> with warming() as warmup:
...     warmup.start("greedy", "uniform")
...     warmup.wait("greedy")
...     warmup.ready("greedy", "hunt")
True
"""

import atexit
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from random import Random
from threading import Event, Lock, Timer

import click

from escuadra_io.edge.commands import fail
from escuadra_io.edge.signals import INTERRUPTED
from escuadra_io.words import _
from naval.players.shooters import NEED_NUMBA, SHOOTERS
from naval.solver.machine_code import NumbaMissing, first_compile, has_numba
from naval.solver.odds import posterior
from naval.solver.priors import BIASES

Need = str | None

_HEAD_START = 0.05  # seconds, in which a prompt is drawn with nothing to compete with
_PATIENCE = 1.5  # seconds; loading from the cache takes less, and needs no notice


class Warmup:
    """Meets needs in the background, in the order asked. Any thread may call any method."""

    def __init__(self) -> None:
        self._tried: dict[str, Event] = {}
        self._lock = Lock()

    def start(self, *needs: Need) -> None:
        """Returns at once. Asking again for the same thing costs nothing."""
        with self._lock:
            new = [need for need in _compiled(needs) if need not in self._tried]
            self._tried |= {need: Event() for need in new}
        if new:
            thread = Timer(_HEAD_START, self._work, new)
            thread.daemon = True
            thread.start()

    def ready(self, *needs: Need) -> bool:
        """Whether `wait` would be over at once."""
        return all(need in self._tried and self._tried[need].is_set() for need in _compiled(needs))

    def wait(self, *needs: Need, aloud: bool = False) -> None:
        """Until they are met; `aloud` explains a long wait on stderr. May raise NumbaMissing."""
        for notice in self.notices(*needs):
            if aloud:
                click.echo(notice, err=True)

    def notices(self, *needs: Need) -> Iterator[str]:
        """As `wait`, giving each new `notice`. Ctrl-C is prompt, as the caller only sleeps."""
        self.start(*needs)
        said = ""
        for need in _compiled(needs):
            while not self._tried[need].wait(_PATIENCE):
                notice = self.notice()
                if notice != said:
                    yield notice
                said = notice
        load(*needs)  # what failed in the background fails again here

    def progress(self) -> float | None:
        """How far the first use's compiling has got, from 0 to 1. None if there is none to do."""
        done = [event.is_set() for event in list(self._tried.values())]
        return sum(done) / len(done) if first_compile() and not all(done) else None

    def notice(self) -> str:
        """One line for someone who is waiting."""
        return notice_of(self.progress())

    def _work(self, *needs: str) -> None:
        for need in needs:
            with suppress(Exception):
                load(need)
            self._tried[need].set()

    def _leave(self, code: int) -> None:
        """At exit: tearing LLVM down under a thread that is still compiling can crash."""
        if "numba" in sys.modules and not self.ready(*self._tried):
            for stream in (sys.stdout, sys.stderr):
                with suppress(OSError, ValueError, AttributeError):
                    stream.flush()
            os._exit(code)


def notice_of(progress: float | None) -> str:
    """What to say of a wait, given `Warmup.progress`."""
    if progress is None:
        return _("Preparing the exact count...")
    return _("Compiling the exact count; it is slow only the first time...")


@contextmanager
def warming(*needs: Need) -> Iterator[Warmup]:
    """A command's warm-up, not yet started. Leaving in the middle of it keeps the exit code.

    With no numba, a command that has these needs ends at once; with a broken one, when it is used.
    """
    warmup = Warmup()
    code = 1
    try:
        if _compiled(needs) and not has_numba():
            raise NumbaMissing
        yield warmup
        code = 0
    except NumbaMissing as missing:
        fail(missing.problem)
    except KeyboardInterrupt:
        code = INTERRUPTED
        raise
    finally:
        atexit.register(warmup._leave, code)


@contextmanager
def solver_ready(*needs: Need) -> Iterator[None]:
    """For a command that has nothing to do until the solver is there."""
    with warming(*needs) as warmup:
        warmup.wait(*needs, aloud=True)
        yield


def load(*needs: Need) -> None:
    """Meets the needs here and now, as a worker does before its clock starts."""
    for need in _compiled(needs):
        _use_once(need)


@cache
def _use_once(need: str) -> None:
    if need in SHOOTERS:
        SHOOTERS[need]((), Random(0))
    else:
        posterior((), need)


def _compiled(needs: Iterable[Need]) -> list[str]:
    return [need for need in dict.fromkeys(needs) if need in NEED_NUMBA or need in BIASES]
