"""Ctrl-C and the other signals that end a program. Nothing else installs a handler.

Only the standard library is imported, so that `launch` can use this from the first moment.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

BY_SIGNAL = 128  # with the signal's number added, the exit code after it
INTERRUPTED = BY_SIGNAL + signal.SIGINT
ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four
_TICK = 0.2  # seconds


@contextmanager
def handling(handler: Callable[[int], object], *names: str) -> Iterator[list[int]]:
    """Inside the block, these signals call the handler with their number. Yields those it took.

    It leaves a signal that is ignored, as under nohup, or that someone else has.
    """
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    may_handle = threading.current_thread() is threading.main_thread()
    before = {}
    for number in numbers:
        if may_handle and signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
            before[number] = signal.signal(number, lambda heard, frame: handler(heard))
    try:
        yield list(before)
    finally:
        for number, usual in before.items():
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, usual)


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

    def hear(self, number: int) -> None:
        if self.first:
            return
        self.first = signal.Signals(number)
        if self._allowed:
            raise KeyboardInterrupt


@contextmanager
def interruptions(*names: str, exiting: bool = False) -> Iterator[Interruptions]:
    """Takes those signals, so that none can cost work that is finished.

    For a program that is then `exiting`, once one has come they stay ignored.
    """
    heard = Interruptions()
    with handling(heard.hear, *names) as taken:
        try:
            yield heard
        finally:
            if exiting and heard.first:
                for number in taken:
                    signal.signal(number, signal.SIG_IGN)


@contextmanager
def unwinding() -> Iterator[None]:
    """Being killed unwinds as Ctrl-C does, and a second Ctrl-C cannot cut the tidying short."""
    with interruptions(*ENDINGS) as heard:
        try:
            with heard.allowed():
                yield
        except KeyboardInterrupt:
            sys.exit(BY_SIGNAL + (heard.first or signal.SIGINT))


@contextmanager
def put_off() -> Iterator[None]:
    """A signal that would end the process on the spot waits until the block is over."""
    received: list[int] = []
    try:
        with handling(received.append, "SIGTERM", "SIGHUP"):
            yield
    finally:
        for number in received:
            signal.raise_signal(number)


@contextmanager
def waking() -> Iterator[None]:
    """readline misses a Ctrl-C that comes while it draws, until another signal wakes it."""
    with handling(lambda number: None, "SIGALRM") as taken:
        if not taken:
            yield
            return
        signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


def leave_on_ctrl_c() -> None:
    """From now on, Ctrl-C ends the process on the spot."""
    _on_ctrl_c(lambda number, frame: os._exit(INTERRUPTED))


def unwind_on_ctrl_c() -> None:
    """From now on, Ctrl-C raises KeyboardInterrupt, as usual."""
    _on_ctrl_c(signal.default_int_handler)


def _on_ctrl_c(handler: Callable[[int, FrameType | None], object]) -> None:
    """A background job ignores Ctrl-C, and goes on ignoring it."""
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, handler)
