"""Loads the solver in the background, or compiles it on first use, while the player thinks."""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from threading import Event, Timer

import click

from escuadra_io.edge.signals import INTERRUPTED
from escuadra_io.legacy import Voice
from naval.players.shooters import SHOOTERS
from naval.solver.availability import NumbaMissing, has_numba
from naval.solver.odds import posterior
from naval.views.phrases import PHRASES, Phrases

_HEAD_START = 0.05  # seconds, in which a prompt is drawn with nothing to compete with
_PATIENCE = 1.5  # seconds; loading from the cache takes less, and needs no notice


class Warmup:
    """The thread that loads a shooter and the odds for a way of hiding. None is not wanted.

    It starts when first asked to, or waited for.
    """

    def __init__(self, shooter: str | None, layouts: str | None) -> None:
        self._shooter = shooter
        self._layouts = layouts
        self._done = Event()
        self._thread = Timer(_HEAD_START, self._work)
        self._thread.daemon = True

    @property
    def needed(self) -> bool:
        return bool(self._shooter or self._layouts)

    def start(self) -> None:
        if not self.needed:
            self._done.set()
        elif not self._thread.ident:
            self._thread.start()

    def wait(self, say: Phrases | None = None) -> None:
        """Until the solver is ready. Ctrl-C is prompt, as the main thread only sleeps."""
        for notice in self.notices():
            if say:
                click.echo(say[notice], err=True)

    def notices(self) -> Iterator[str]:
        """Waits, and gives the name of the phrase that explains a long wait, when that changes."""
        self.start()
        said = ""
        while not self._done.wait(_PATIENCE):
            from naval.edge.cache import first_compile  # hashlib would slow the first prompt

            notice = "compiling" if first_compile() else "preparing"
            if notice != said:
                yield notice
            said = notice

    def leave(self, code: int) -> None:
        """At exit: tearing LLVM down under a thread that is still compiling can crash."""
        if self._thread.is_alive() and not self._done.is_set():
            for stream in (sys.stdout, sys.stderr):
                with suppress(OSError, ValueError, AttributeError):
                    stream.flush()
            os._exit(code)

    def _work(self) -> None:
        # Whatever fails here fails again in the main thread, which reports it.
        with suppress(Exception):
            if self._layouts:
                posterior((), self._layouts)
            if self._shooter:
                SHOOTERS[self._shooter]((), Random(0))
        self._done.set()


@contextmanager
def warming(shooter: str | None = "master", layouts: str | None = None) -> Iterator[Warmup]:
    """A warm-up that, if the command ends in the middle of it, keeps the command's exit code."""
    warmup = Warmup(shooter, layouts)
    code = 1
    try:
        yield warmup
        code = 0
    except KeyboardInterrupt:
        code = INTERRUPTED
        raise
    finally:
        atexit.register(warmup.leave, code)


@contextmanager
def solver(voice: Voice, shooter: str | None, layouts: str | None) -> Iterator[Warmup]:
    """As `warming`, but with no numba the command ends at once; with a broken one, when used."""
    try:
        with warming(shooter, layouts) as warmup:
            if warmup.needed and not has_numba():
                raise NumbaMissing
            yield warmup
    except NumbaMissing as missing:
        voice.fail(missing.problem)


@contextmanager
def solver_ready(voice: Voice, layouts: str, shooter: str | None = None) -> Iterator[None]:
    """For a command that has nothing to do until the solver is there."""
    with solver(voice, shooter, layouts) as warmup:
        warmup.wait(PHRASES[voice.lang])
        yield
