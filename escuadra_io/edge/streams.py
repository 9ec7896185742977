"""Lines as they are typed, and output to a terminal that lacks some letters or has gone."""

import codecs
import io
import os
import select
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, BinaryIO

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem
from escuadra_io.tables.rows import LONGEST_LINE, long_line
from escuadra_io.tables.text import encoding_of

_PATIENCE = 2  # seconds


def typed_lines() -> Iterator[Result[str, Problem]]:
    """Stdin, one stripped line at a time. A line past the limit is a Failure, and the last item."""
    if not sys.stdin:
        return
    source = sys.stdin.buffer
    encoding = encoding_of(_waiting(source))
    stream = io.TextIOWrapper(source, encoding, errors="replace")  # a stray byte is a typo
    try:
        while line := stream.readline(LONGEST_LINE + 1):
            if len(line.rstrip("\n")) > LONGEST_LINE:
                yield Failure(long_line(None))
                return
            yield Success(line.strip())
    finally:
        if not stream.closed:
            stream.detach()  # or collecting the wrapper would close stdin


@contextmanager
def brief_wait() -> Iterator[None]:
    """Inside the block, a pipe that is left open with nothing more in it seems to have ended."""
    with ExitStack() as afterwards:
        with suppress(OSError):  # stdin is in memory, or this is Windows
            select.select([sys.stdin], [], [], _PATIENCE)
            os.set_blocking(sys.stdin.fileno(), False)
            afterwards.callback(os.set_blocking, sys.stdin.fileno(), True)
        yield


def prepare_streams() -> None:
    """Make both streams write the nearest ASCII for what they lack, rather than fail."""
    codecs.register_error("nearest_ascii", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest_ascii")


def notice(text: str) -> None:
    """Words on stderr in the middle of long work. One that is broken must not cost the work."""
    with suppress(OSError, ValueError):
        if sys.stderr:
            print(text, file=sys.stderr, flush=True)


def abandon(stream: IO[str]) -> None:
    """Send a stream that failed to the null device, or Python's flush at exit would fail again."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _waiting(source: BinaryIO) -> bytes:
    """The first bytes of a pipe or a file, left unread. At a terminal, that would lose a Ctrl-D."""
    if isinstance(source, io.BufferedReader) and not source.isatty():
        return source.peek()
    return b""


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """Accents and opening marks are dropped, and what has no likeness in ASCII becomes `?`."""
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end].replace("±", "+-")
    parts = unicodedata.normalize("NFKD", lost)
    kept = "".join(char for char in parts if not unicodedata.combining(char) and char not in "¡¿")
    return kept.encode("ascii", "replace").decode(), error.end
