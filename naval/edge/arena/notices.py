"""Words on stderr in the middle of a run."""

import sys
from contextlib import suppress


def notice(text: str) -> None:
    """A stderr that is broken or closed must not cost the games."""
    with suppress(OSError, ValueError):
        if sys.stderr:
            print(text, file=sys.stderr, flush=True)
