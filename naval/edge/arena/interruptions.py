"""Signals that end a run, taken so that none can cost the games that are finished."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four


class Interruptions:
    """Inside `allowed`, the first signal raises KeyboardInterrupt. Any other is only noted."""

    def __init__(self) -> None:
        self.first: signal.Signals | None = None
        self._allowed = False

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._allowed = True
        try:
            self.check()
            yield
        except Exception:
            self.check()  # a library that is interrupted while it loads raises an error of its own
            raise
        finally:
            self._allowed = False

    def check(self) -> None:
        """For a signal that came earlier, or whose exception some library swallowed."""
        if self.first:
            raise KeyboardInterrupt

    def hear(self, number: int, _: Any) -> None:
        if self.first:
            return
        self.first = signal.Signals(number)
        if self._allowed:
            raise KeyboardInterrupt


@contextmanager
def interruptions(*names: str, exiting: bool = False) -> Iterator[Interruptions]:
    """Takes those signals, unless they are ignored, as under nohup, or someone else has them.

    For a program that is then `exiting`, once one has come they stay ignored.
    """
    heard = Interruptions()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    taken = {}
    if threading.current_thread() is threading.main_thread():
        for number in numbers:
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                taken[number] = signal.signal(number, heard.hear)
    try:
        yield heard
    finally:
        for number, before in taken.items():
            signal.signal(number, signal.SIG_IGN if exiting and heard.first else before)
