"""Where a ships file that our reader takes departs from the assignment's format (section 3.1.1)."""

import re
from collections.abc import Iterator

from toolz import unique

from escuadra_io.problems import Problem, quoted

_NUMBER = "[1-9][0-9]?"
_EXACT = re.compile(f"{_NUMBER};{_NUMBER};[NSEO];{_NUMBER}")
_BOM = b"\xef\xbb\xbf"
_FIELDS = 4


def departures(data: bytes) -> list[Problem]:
    r"""Each form that a C program need not accept, at the first line that has it.

    >>> [(found.line, found.kind) for found in departures(b"1;1;E;5\n2,1,e,4\n3,1,E,3\n")]
    [(2, 'strict_separator'), (2, 'strict_case')]
    """
    if b"\0" in data:  # UTF-16 or UTF-32, in which C would find no line to judge
        return [Problem("strict_encoding", 1)]
    found = [Problem("strict_bom", 1)] if data.startswith(_BOM) else []
    for number, raw in enumerate(data.removeprefix(_BOM).splitlines(keepends=True), 1):
        if raw.endswith(b"\r"):
            found.append(Problem("strict_cr", number))
        line = raw.rstrip(b"\r\n").decode(errors="replace")
        found.extend(_on_line(line, number))
    return list(unique(found, key=lambda problem: problem.kind))


def doubts(data: bytes) -> list[Problem]:
    r"""What the text is silent on, and some programs trip over. It is advice, never a refusal.

    >>> [found.kind for found in doubts(b"1;1;E;5\r\n2;1;E;4")]
    ['strict_crlf', 'strict_no_newline']
    """
    found = []
    if b"\r\n" in data:
        found.append(Problem("strict_crlf"))
    if not data.rstrip(b"\0").endswith((b"\n", b"\r")):
        found.append(Problem("strict_no_newline"))
    return found


def _on_line(line: str, number: int) -> Iterator[Problem]:
    def form(kind: str) -> Problem:
        return Problem(kind, number, {"text": quoted(line)})

    if _EXACT.fullmatch(line):
        return
    words = re.findall(r"[^\s;,|\"']+", line)
    if not words:
        yield form("strict_blank")
        return
    if not _is_ship(line, words):
        yield form("strict_header")
        return
    found = [form(kind) for kind, present in _forms(line, words).items() if present]
    yield from found or [form("strict_other")]


def _is_ship(line: str, words: list[str]) -> bool:
    has_direction = any(word.upper() in ("N", "S", "E", "O") for word in words)
    return has_direction and len(re.findall(r"\d+", line)) >= _FIELDS - 1


def _forms(line: str, words: list[str]) -> dict[str, bool]:
    semicolons = line.count(";")
    return {
        "strict_separator": not semicolons,
        "strict_case": any(word in ("n", "s", "e", "o") for word in words),
        "strict_quotes": '"' in line or "'" in line,
        "strict_spaces": bool(re.search(r"^\s|\s$|\s[;,]|[;,]\s", line)),
        "strict_columns": semicolons >= _FIELDS,
        "strict_number": bool(re.search(r"\d\.\d|;\d+,\d|\+\d|(?<![\d.,])0\d", line)),
        "strict_order": len(words) == _FIELDS and not words[2].isalpha(),
    }
