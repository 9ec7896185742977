"""Bytes in, text out: files of bounded size and lines as they are typed."""

import io
import sys
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from returns.result import Failure, Result, Success

from escuadra_io.pure.problems import Problem
from escuadra_io.reading.lines import LONGEST_LINE
from escuadra_io.reading.text import BOM, decode, stream_encoding

AnyPath = str | PathLike[str]


def read_text(path: AnyPath, megabytes: int) -> Result[str, Problem]:
    """The text of a file, or of stdin for `-`."""
    return read_bytes(path, megabytes).bind(decode)


def read_bytes(path: AnyPath, megabytes: int) -> Result[bytes, Problem]:
    """No more than the limit is ever read."""
    most = megabytes * 1_000_000
    try:
        if path == "-":
            data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = file.read(most + 1)
    except FileNotFoundError:
        return Failure(Problem("missing"))
    except (OSError, ValueError) as error:
        return Failure(Problem("unreadable", details={"reason": reason(error)}))
    if len(data) > most:
        return Failure(Problem("too_big", details={"megabytes": megabytes}))
    return Success(data)


def typed_lines() -> Iterator[Result[str, Problem]]:
    """Stdin, one stripped line at a time. A line past the limit is a Failure, and the last item."""
    if not sys.stdin:
        return
    source = sys.stdin.buffer
    stream = io.TextIOWrapper(source, stream_encoding(_waiting(source)), errors="replace")
    try:
        while line := stream.readline(LONGEST_LINE + 1):
            if len(line.rstrip("\n")) > LONGEST_LINE:
                yield Failure(Problem("long_line", details={"most": LONGEST_LINE}))
                return
            # UTF-16 with no BOM arrives with a zero beside each letter, even between CR and LF.
            if line not in ("\0", "\0\n"):
                yield Success(line.replace("\0", "").removeprefix(BOM).strip())
    finally:
        if not stream.closed:
            stream.detach()  # or collecting the wrapper would close stdin


def reason(error: Exception) -> str:
    """The system's words for an error, without its number and path."""
    return getattr(error, "strerror", None) or str(error)


def _waiting(source: BinaryIO) -> bytes:
    """The first bytes of a pipe or a file, left unread. At a terminal, that would lose a Ctrl-D."""
    if isinstance(source, io.BufferedReader) and not source.isatty():
        return source.peek()
    return b""
