"""Where a ships file that our reader takes departs from the assignment's format (section 3.1.1)."""

import re
from collections.abc import Iterator

from toolz import unique

from escuadra_io.problems import Problem, quoted
from escuadra_io.words import N_

_NUMBER = "[1-9][0-9]?"
_EXACT = re.compile(f"{_NUMBER};{_NUMBER};[NSEO];{_NUMBER}")
_BOM = b"\xef\xbb\xbf"
_FIELDS = 4


def departures(data: bytes) -> list[Problem]:
    r"""Each form that a C program need not accept, at the first line that has it.

    >>> print(*departures(b"1;1;E;5\n2;1;e;4\n3;1;e;3\n"))
    line 2: a C program need not accept a direction in lower case: '2;1;e;4'
    """
    return list(unique(_in_file(data), key=lambda problem: problem.message))


def doubts(data: bytes) -> Iterator[Problem]:
    r"""What the text is silent on, and some programs trip over. It is advice, never a refusal.

    >>> [found.kind for found in doubts(b"1;1;E;5\r\n2;1;E;4")]
    ['crlf', 'no_newline']
    """
    if b"\r\n" in data:
        why = N_("advice: the lines end in CRLF; the text does not forbid it, but LF is safer")
        yield Problem.of("crlf", why)
    if not data.rstrip(b"\0").endswith((b"\n", b"\r")):
        why = N_(
            "advice: there is no final newline; the text does not require one, but it is safer"
        )
        yield Problem.of("no_newline", why)


def _in_file(data: bytes) -> Iterator[Problem]:
    if b"\0" in data:  # C would find no line to judge
        yield Problem.of("strict", N_("a C program need not accept text in UTF-16 or UTF-32"), 1)
        return
    if data.startswith(_BOM):
        why = N_("a C program need not accept an (invisible) byte order mark")
        yield Problem.of("strict", why, 1)
    for number, raw in enumerate(data.removeprefix(_BOM).splitlines(keepends=True), 1):
        if raw.endswith(b"\r"):
            why = N_("a C program need not accept lines that end in CR alone")
            yield Problem.of("strict", why, number)
        line = raw.rstrip(b"\r\n").decode(errors="replace")
        for why in _on_line(line):
            yield Problem.of("strict", why, number, text=quoted(line))


def _on_line(line: str) -> list[str]:
    """A message for each form that the line has."""
    if _EXACT.fullmatch(line):
        return []
    words = re.findall(r"[^\s;,|\"']+", line)
    if not words:
        return [N_("a C program need not accept an empty row")]
    if not _is_ship(line, words):
        return [N_("a C program need not accept a header or a title: {text}")]
    other = N_("a C program need not accept anything but fila;columna;direccion;largo: {text}")
    return list(_in_ship(line, words)) or [other]


def _is_ship(line: str, words: list[str]) -> bool:
    has_direction = any(word.upper() in ("N", "S", "E", "O") for word in words)
    return has_direction and len(re.findall(r"\d+", line)) >= _FIELDS - 1


def _in_ship(line: str, words: list[str]) -> Iterator[str]:
    if ";" not in line:
        yield N_("a C program need not accept commas, tabs or spaces in place of ';': {text}")
    if any(word in ("n", "s", "e", "o") for word in words):
        yield N_("a C program need not accept a direction in lower case: {text}")
    if '"' in line or "'" in line:
        yield N_("a C program need not accept quotes: {text}")
    if re.search(r"^\s|\s$|\s[;,]|[;,]\s", line):
        yield N_("a C program need not accept spaces around a field: {text}")
    if line.count(";") >= _FIELDS:
        yield N_("a C program need not accept more than four fields: {text}")
    if re.search(r"\d\.\d|;\d+,\d|\+\d|(?<![\d.,])0\d", line):
        yield N_("a C program need not accept decimals, signs or leading zeros: {text}")
    if len(words) == _FIELDS and not words[2].isalpha():
        yield N_("a C program need not accept the fields in another order: {text}")
