"""Bytes in, text out: files of bounded size and lines as they are typed."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from returns.result import Failure, Result, Success

from escuadra_io.pure.problems import Problem

AnyPath = str | PathLike[str]
LONGEST_LINE = 10_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no BOM, UTF-16 shows in the zero byte of every Latin letter.
    even, odd = (half.count(0) > len(half) / 2 for half in (start[0:64:2], start[1:64:2]))
    return "utf-8-sig" if even == odd else "utf-16-be" if even else "utf-16-le"


def _unfenced(text: str) -> str:
    """Text pasted with its Markdown fence, less the fence. The lines keep their numbers."""
    fence = re.match(r"```\w*", text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def decode(data: bytes) -> Result[str, Problem]:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252.

    >>> decode("año".encode("utf-16")), decode("año".encode("cp1252"))
    (<Success: año>, <Success: año>)
    """
    if data.startswith(_WORKBOOKS):
        return Failure(Problem("workbook"))
    likely = _encoding(data)
    unmarked = likely == "utf-8-sig" and not data.startswith(codecs.BOM_UTF8)
    for encoding in (likely, "cp1252") if unmarked else (likely,):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return Success(_unfenced(text.removesuffix("\x1a")))  # DOS ends a file with Ctrl-Z
    return Failure(Problem("not_text"))


def read_text(path: AnyPath, megabytes: int) -> Result[str, Problem]:
    """The text of a file, or of stdin for `-`. No more than the limit is ever read."""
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
    return decode(data)


def reason(error: Exception) -> str:
    """The system's words for an error, without its number and path."""
    return getattr(error, "strerror", None) or str(error)


def typed_lines() -> Iterator[Result[str, Problem]]:
    """Stdin, one stripped line at a time. A line past the limit is a Failure, and the last item."""
    if not sys.stdin:
        return
    source = sys.stdin.buffer
    # A peek at a terminal would swallow the first Ctrl-D.
    start = (
        source.peek(64) if isinstance(source, io.BufferedReader) and not source.isatty() else b""
    )
    lines = io.TextIOWrapper(source, _encoding(start), errors="replace")
    try:
        while line := lines.readline(LONGEST_LINE + 1):
            if len(line.rstrip("\n")) > LONGEST_LINE:
                yield Failure(Problem("long_line", details={"most": LONGEST_LINE}))
                return
            yield Success(line.strip())
    finally:
        if not lines.closed:
            lines.detach()  # or collecting the wrapper would close stdin
