"""Lines as they are typed, and output to a terminal that lacks some letters or has gone."""

import codecs
import io
import locale
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, BinaryIO

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem
from escuadra_io.tables.rows import LONGEST_LINE, long_line
from escuadra_io.tables.text import BOM, stream_encoding


def typed_lines() -> Iterator[Result[str, Problem]]:
    """Stdin, one stripped line at a time. A line past the limit is a Failure, and the last item."""
    if not sys.stdin:
        return
    source = sys.stdin.buffer
    stream = io.TextIOWrapper(source, stream_encoding(_waiting(source)), errors="replace")
    try:
        while line := stream.readline(LONGEST_LINE + 1):
            if len(line.rstrip("\n")) > LONGEST_LINE:
                yield Failure(long_line(None))
                return
            # UTF-16 with no BOM arrives with a zero beside each letter, even between CR and LF.
            if line not in ("\0", "\0\n"):
                yield Success(line.replace("\0", "").removeprefix(BOM).strip())
    finally:
        if not stream.closed:
            stream.detach()  # or collecting the wrapper would close stdin


def prepare_streams() -> None:
    """Make both streams write the nearest ASCII for what they lack, rather than fail."""
    codecs.register(_plain_ascii)
    codecs.register_error("nearest_ascii", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "plain_ascii" if _shows_only_ascii(stream) else None
            stream.reconfigure(encoding=encoding, errors="nearest_ascii")


def abandon(stream: IO[str]) -> None:
    """Send a stream that failed to the null device, or Python's flush at exit would fail again."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _waiting(source: BinaryIO) -> bytes:
    """The first bytes of a pipe or a file, left unread. At a terminal, that would lose a Ctrl-D."""
    if isinstance(source, io.BufferedReader) and not source.isatty():
        return source.peek()
    return b""


def _shows_only_ascii(stream: io.TextIOWrapper) -> bool:
    # Python writes UTF-8 even under LC_ALL=C, so the locale is asked too, unless the user chose.
    chosen = os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8")
    names = [stream.encoding] if chosen else [stream.encoding, locale.getencoding()]
    return any(codecs.lookup(name).name == "ascii" for name in names)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """Accents and opening marks are dropped, and what has no likeness in ASCII becomes `?`."""
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end].replace("±", "+-")
    parts = unicodedata.normalize("NFKD", lost)
    kept = "".join(char for char in parts if not unicodedata.combining(char) and char not in "¡¿")
    return kept.encode("ascii", "replace").decode(), error.end


def _plain_ascii(name: str) -> codecs.CodecInfo | None:
    """ASCII under another name, as click takes a stream called ASCII to be UTF-8 by mistake."""
    if name != "plain_ascii":
        return None
    real = codecs.lookup("ascii")
    return codecs.CodecInfo(
        real.encode,
        real.decode,
        incrementalencoder=real.incrementalencoder,
        incrementaldecoder=real.incrementaldecoder,
        name=name,
    )
