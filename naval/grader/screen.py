"""What can be told from a program's screen, whose design the text leaves to the student.

No wording is required. What a program says for a result is found by comparing its replies to the
same shot, answered Agua, Tocado and Hundido: legends, prompts and titles then cancel out.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations
from operator import ne

from naval.board import SIZE, Cell, Outcome

WORDS = {Outcome.MISS: "Agua", Outcome.HIT: "Tocado", Outcome.SUNK: "Hundido"}
_STEMS = {Outcome.MISS: "agua", Outcome.HIT: "toc", Outcome.SUNK: "hund"}
_DENIED = re.compile(r"\b(no|ni|sin|ning[uú]n\w*|nada)\b[^.,;:!\n]*", re.I)
_WORD = re.compile(r"\b(?![ATHBOXathbox]+\b)[^\W\d_]{3,}")
_SHOT = re.compile(r"#[;,]#")  # once its numbers are out; no row of a map has one
_VICTORY = re.compile(r"gan|victoria|felici|\bfin\b|termin|reporte", re.I)
_OF_SHIPS = re.compile(r"barco|flota|nav[eí]|destru", re.I)
_OF_THE_ENEMY = re.compile(r"rival|oponente|enemig|contrincante|comput|cpu|m[aá]quina", re.I)
_OF_FIRING = re.compile(r"dispar[oóa]\b|atac|tir[oóa]\b", re.I)
_QUESTION = re.compile(r"\b(enter|intro|tecla|opci\w+|men[uú]|nombre|jugar|s/n)\b", re.I)
_COLOURS = re.compile(r"\x1b\[[0-9;:]*m")
_OTHER_ESCAPES = re.compile(r"\x1b(\[(?![0-9;:]*m)[0-?]*[ -/]*[@-~]|c)")
_CLEAR = re.compile(rb"\x1b\[2J|\x1b\[[01;]*[Hf]\x1b\[0?J|\x1bc")
PAUSE = b"\x1b[0z"  # where the program paused, as c/harness.h marks it
_MOST_MARKS = 4  # that the shot changes in a row of the maps

Replies = Mapping[Outcome, str]


def confused(replies: Replies) -> tuple[Outcome, Outcome] | None:
    """A result that is not said, and the one that a player would take it for.

    >>> print(*confused({"A": "Agua", "T": "Tocado", "H": "Tocado"}))
    H T
    """
    for outcome, other in permutations(reversed(Outcome), 2):
        follows = (outcome, other) == (Outcome.HIT, Outcome.SUNK)  # "Tocado", and then "Hundido"
        if not follows and not _extra_lines(replies[outcome], replies[other]):
            return outcome, other
    swapped = [
        (outcome, other)
        for outcome, other in permutations(Outcome, 2)
        if names(other, wording(replies, outcome)) and not names(outcome, wording(replies, outcome))
    ]
    # Unless words change places, they may be turns of phrase: "Le diste, falta para hundirlo".
    is_swap = all(other in dict(swapped) for outcome, other in swapped)
    return swapped[0] if swapped and is_swap else None


def wording(replies: Replies, outcome: Outcome) -> str:
    """The lines that come with this result, and not with every result."""
    extra = {line for other in replies.values() for line in _extra_lines(replies[outcome], other)}
    lines = dict.fromkeys(replies[outcome].splitlines())
    return "\n".join(line for line in lines if _without_numbers(line) in extra)


def names(outcome: Outcome, text: str) -> bool:
    """In any tense or letter case, even spaced out or drawn out, but not denied.

    >>> [names(Outcome.SUNK, text) for text in ("¡H U N D I D O!", "Lo hundió", "No está hundido")]
    [True, True, False]
    """
    stem = "+ ?".join(_STEMS[outcome])
    return bool(re.search(rf"\b{stem}", _DENIED.sub("", text), re.I))


def says(replies: Replies, outcome: Outcome, reply: str) -> bool | None:
    """Whether a reply in a game has that result. None: it has other words, which may mean it."""
    lines = _line_counts(reply).keys()
    if names(outcome, reply) or _line_counts(wording(replies, outcome)).keys() <= lines:
        return True
    of_others = "\n".join(text for other, text in replies.items() if other != outcome)
    new = lines - _line_counts(of_others).keys()
    but_victory = [line for line in new if _OF_SHIPS.search(line) or not _VICTORY.search(line)]
    return None if any(map(_WORD.search, but_victory)) else False


def has_map(text: str) -> bool:
    """Without its words and ruled lines, there is still room in it for a hundred cells."""
    return len(re.sub(r"[^\W\d_]{2,}[a-zá-ú]\W? ?|([^\w .~])\1{20,}|\n", "", text)) >= 100


def announces(shot: Cell, text: str) -> bool:
    """Whether a line has the numbers of the opponent's shot, or says that it fired."""
    for line in text.splitlines():
        numbers = [int(number) for number in re.findall(r"\d{1,3}", line)]
        if len(numbers) < 10 and set(shot) <= set(numbers):  # ten are a map's heading
            return True
        if _OF_THE_ENEMY.search(line) and _OF_FIRING.search(line):
            return True
    return False


def closing_lines(replies: Sequence[str]) -> set[str]:
    """What is said after the last shot of a game, and was never said before."""
    *earlier, last = replies
    return set(_extra_lines(last, "\n".join(earlier))) - _line_counts("\n".join(earlier)).keys()


def lines_with_words(text: str) -> str:
    """The first lines that have words in them. Most of a screen is maps."""
    lines = text.splitlines()
    return "\n".join(([line for line in lines if _WORD.search(line)] or lines)[:5])


def questions(text: str) -> str:
    """The first lines that look like a pause or a menu."""
    lines = dict.fromkeys(line.strip() for line in text.splitlines() if _QUESTION.search(line))
    return "\n".join(list(lines)[:3])


def plain_text(output: bytes) -> str:
    r"""A screen without its colours and cursor moves.

    >>> plain_text(b"\x1b[1;31mTocado\x1b[0m")
    'Tocado'
    """
    return _COLOURS.sub("", only_colours(output.replace(PAUSE, b"").decode(errors="replace")))


def readable(page: bytes) -> str:
    r"""A screen less what was cleared with no pause in which to read it.

    >>> readable(b"Agua" + PAUSE + b"Tocado\x1b[2JDisparo:").split()
    ['Agua', 'Disparo:']
    """
    *cleared, left = _CLEAR.split(page)
    paused_on = [part.rpartition(PAUSE)[0] for part in cleared]
    return plain_text(b"\n".join([*paused_on, left]))


def only_colours(text: str) -> str:
    """A screen whose cursor moves are line ends, or spaces where they stay on a line."""
    moved = re.sub(r"\x1b\[[0-9;]*[Hf]", "\n", text.replace("\x1b(B", ""))
    return _OTHER_ESCAPES.sub(lambda move: " " * move[0].endswith("C"), moved)


def _line_counts(text: str) -> Counter[str]:
    return Counter(filter(None, map(_without_numbers, text.splitlines())))


def _without_numbers(line: str) -> str:
    """Each number becomes #, as a count that goes up is no way to say a result."""
    return re.sub(r" *\d+", "#", line).strip()


def _extra_lines(text: str, other: str) -> list[str]:
    """The lines that one screen has and another lacks, but for a map's rows with a new mark."""
    theirs = _line_counts(other)

    def is_mark(line: str) -> bool:
        if _WORD.search(line) or _SHOT.search(line) or len(line) < SIZE:
            return False
        same_length = (old for old in theirs if len(old) == len(line))
        return any(sum(map(ne, line, old)) <= _MOST_MARKS for old in same_length)

    return [line for line in _line_counts(text) - theirs if not is_mark(line)]
