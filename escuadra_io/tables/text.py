"""Bytes become text. charset-normalizer tells the encoding."""

import math
import re

from charset_normalizer import from_bytes
from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem
from escuadra_io.words import N_

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_MARKED = ["utf_16", "utf_32"]  # the library takes these only after their BOM
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_END_OF_FILE = "\x1a"  # DOS ends a file with Ctrl-Z
BOM = "\ufeff"


def decode(data: bytes) -> Result[str, Problem]:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252.

    >>> decode("Año;1".encode("utf-16")), decode("Año;1".encode("cp1252"))
    (<Success: Año;1>, <Success: Año;1>)
    """
    if data.startswith(_WORKBOOKS):
        return Failure(Problem.of("workbook", N_("is a workbook or a ZIP; save it as CSV")))
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,  # a table is not prose, and may not be refused for looking odd
        steps=1,  # an encoding must fit every byte, but is judged on the first 32 alone,
        chunk_size=32,  # so that an odd name further down cannot count against UTF-8
        preemptive_behaviour=False,  # a title that mentions an encoding does not declare it
    ).best()
    if match is None or "\0" in str(match):
        return Failure(Problem.of("not_text", N_("is not text; save it as UTF-8 text")))
    text = str(match).removeprefix(BOM).removesuffix(_END_OF_FILE)
    return Success(_unfenced(text))


def encoding_to_write(start: bytes) -> str:
    """For a copy of the file that starts so: one that writes its BOM again, and with none UTF-8.

    >>> encoding_to_write("a".encode("utf-8-sig")), encoding_to_write("ñ".encode("cp1252"))
    ('utf_8_sig', 'utf_8')
    """
    return "utf_8_sig" if start.startswith(BOM.encode()) else stream_encoding(start)


def stream_encoding(start: bytes) -> str:
    """The encoding of a stream that starts so: what its BOM says, and with none UTF-8.

    A first typed line is too short to guess from: `?` and a newline are also a Chinese letter.

    >>> stream_encoding("3".encode("utf-16")), stream_encoding(b"3;2")
    ('utf_16', 'utf_8')
    """
    match = from_bytes(start[:4], cp_isolation=_MARKED).best()
    return match.encoding if match else "utf_8"


def _unfenced(text: str) -> str:
    """Text pasted with its Markdown fence, less the fence. The lines keep their numbers."""
    fence = re.match(r"```\w*", text)
    if not fence:
        return text
    return text[fence.end() :].rstrip().removesuffix("```")
