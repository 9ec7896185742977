"""Bytes become text. chardet tells the encoding."""

import codecs
import re

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem
from escuadra_io.words import N_

BOM = "\ufeff"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_END_OF_FILE = "\x1a"  # DOS ends a file with Ctrl-Z
_BARE_UTF_16 = re.compile(rb"(?s).{0,40}?[ -~]\0[ -~]\0[ -~]")  # a zero beside each letter


def decode(data: bytes) -> Result[str, Problem]:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252.

    >>> decode("Año;1".encode("utf-16")), decode("Año;1".encode("cp1252"))
    (<Success: Año;1>, <Success: Año;1>)
    """
    import chardet  # here, so that a command that reads no file does not wait for it

    if data.startswith(_WORKBOOKS):
        return Failure(Problem.of("workbook", N_("is a workbook or a ZIP; save it as CSV")))
    if not data:
        return Success("")
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))
    encoding = found["encoding"] or "utf-8"  # one control character is enough to get no answer
    try:
        text = data.decode(encoding)
    except UnicodeError:
        return Failure(_not_text(data))
    wrong_way_round = encoding in ("utf-16-le", "utf-16-be") and not any(map(str.isascii, text))
    if "\0" in text or wrong_way_round:
        return Failure(_not_text(data))
    return Success(_unfenced(text.removeprefix(BOM).removesuffix(_END_OF_FILE)))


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
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf_32"
    return "utf_16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf_8"


def _not_text(data: bytes) -> Problem:
    if _BARE_UTF_16.match(data):
        return Problem.of("not_text", N_("is UTF-16 with no BOM; save it as UTF-8 text"))
    return Problem.of("not_text", N_("is not text; save it as UTF-8 text"))


def _unfenced(text: str) -> str:
    """Text pasted with its Markdown fence, less the fence. The lines keep their numbers."""
    fence = re.match(r"```\w*", text)
    if not fence:
        return text
    return text[fence.end() :].rstrip().removesuffix("```")
