"""Loads the solver in the background, or compiles it on first use, while the player thinks."""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from threading import Event, Thread

import click

from escuadra_io.edge.commands import INTERRUPTED
from naval.players.shooters import SHOOTERS

_PATIENCE = 1.5  # seconds; loading from the cache takes less, and needs no notice


class Warmup:
    """The thread that loads the solver. It starts when first asked to, or waited for."""

    def __init__(self) -> None:
        self._done = Event()
        self._thread = Thread(target=self._work, daemon=True)

    def start(self) -> None:
        if not self._thread.ident:
            self._thread.start()

    def wait(self, notice: str = "") -> None:
        """Until the solver is ready. Ctrl-C is prompt, as the main thread only sleeps."""
        self.start()
        if not self._done.wait(_PATIENCE) and notice:
            click.echo(notice, err=True)
        while not self._done.wait(_PATIENCE):
            pass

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
            SHOOTERS["master"]((), Random(0))
        self._done.set()


@contextmanager
def warming() -> Iterator[Warmup]:
    """A warm-up that, if the command ends in the middle of it, keeps the command's exit code."""
    warmup = Warmup()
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
def solver_ready(notice: str) -> Iterator[None]:
    """For a command that has nothing to do until the solver is there."""
    with warming() as warmup:
        warmup.wait(notice)
        yield
