"""Bytes become text. chardet tells the encoding."""

import re
from contextlib import suppress
from itertools import islice

from returns.result import Failure, Result, Success

from escuadra_io.problems import Notify, Problem, quoted
from escuadra_io.words import N_

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_ENCODINGS += ["iso8859-1"]  # Windows-1252 has no letter for five bytes, such as MS-DOS's É and ü
_WORD = re.compile(r"[A-Za-z\x80-\uffff]+")
_NOT_TEXT = N_("is not text; save it as UTF-8 text or, if it is a workbook, as CSV")


def decode(data: bytes, notify: Notify = lambda notes: None) -> Result[str, Problem]:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252. `notify` hears if it is the last.

    >>> decode("Año;1".encode("utf-16")), decode("Año;1".encode("cp1252"))
    (<Success: Año;1>, <Success: Año;1>)
    """
    encoding = encoding_of(data)
    if encoding:
        with suppress(UnicodeError):  # as in a file that was cut short inside a letter
            text = data.decode(encoding)
            if not encoding.startswith("utf") and not text.isascii():
                notify([_not_unicode(text)])
            return Success(_unfenced(text))
    return Failure(Problem.of("not_text", _NOT_TEXT))


def encoding_of(data: bytes) -> str | None:
    r"""Python's name for the encoding, or None if the bytes are not text.

    >>> encoding_of("Año".encode("utf-8-sig")), encoding_of(b"\x89PNG\r\n\x1a\n")
    ('utf-8-sig', None)
    """
    import chardet  # here, so that a command that reads no file does not wait for it

    whole = max(len(data), 1)  # left alone, it would miss an accent late in a long file
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=whole, compat_names=False)
    return found["encoding"]


def _not_unicode(text: str) -> Problem:
    """Excel's CSV for a Mac or for MS-DOS passes for Windows-1252. Only a person can tell."""
    words = (word.group() for word in _WORD.finditer(text))
    accented = (word for word in words if not word.isascii())
    shown = max(islice(accented, 100), key=lambda word: bool(re.search("[A-Za-z]{2}", word)))
    message = N_(
        "is not Unicode, and was read as Windows-1252; if {text} looks wrong, save it as UTF-8"
    )
    return Problem.of("not_unicode", message, text=quoted(shown))


def _unfenced(text: str) -> str:
    """Text pasted with its Markdown fence, less the fence. The lines keep their numbers."""
    fence = re.match(r"```\w*", text)
    if not fence:
        return text
    return text[fence.end() :].rstrip().removesuffix("```")
