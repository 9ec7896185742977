"""A line typed at a terminal, which the arrow keys edit."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

with suppress(ImportError):  # Windows has none, and its console edits lines by itself
    import readline  # noqa: F401  (importing it is what changes `input`)

if isinstance(sys.stdin, io.TextIOWrapper):
    sys.stdin.reconfigure(errors="replace")  # a key in another encoding is a typo like any other

_TICK = 0.2  # seconds


def edited_line(prompt: str) -> str | None:
    """None at the end of the input."""
    try:
        with _waking():
            return input(prompt)
    except EOFError:
        return None


@contextmanager
def _waking() -> Iterator[None]:
    """readline misses a Ctrl-C that comes while it draws, until another signal wakes it."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
