"""Words on stderr in the middle of a run."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Timer

_PATIENCE_SECONDS = 12
_STILL_STARTING = "Still at the first game. If the solver must be compiled, that takes a minute."


def notice(text: str) -> None:
    """A stderr that is broken or closed must not cost the games."""
    with suppress(OSError, ValueError):
        if sys.stderr:
            print(text, file=sys.stderr, flush=True)


@contextmanager
def slow_start() -> Iterator[Timer]:
    """Says why nothing happens, unless the block ends or the timer is cancelled in time."""
    timer = Timer(_PATIENCE_SECONDS, notice, [_STILL_STARTING])
    timer.daemon = True
    timer.start()
    try:
        yield timer
    finally:
        timer.cancel()
