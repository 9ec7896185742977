"""Text for people: a table for the terminal, the REPL and notebooks, and a command to paste."""

import re
import shlex
import sys
from collections.abc import Collection, Iterable, Sequence
from html import escape
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from escuadra_io.problems import printable
from escuadra_io.words import _


class Table(NamedTuple):
    """Rows under a header, with words to the left of their column and numbers to the right.

    A column of ints is known for numbers; one of formatted numbers is named in `numbers`.
    The footer is a line or a sequence of lines. An empty title or line is left out.

    >>> rows = [("master", 1000, "44.01 ± 0.10"), ("hunt", 9, "-")]
    >>> table = Table("Arena", ("bot", "games", "shots"), rows, ["One.", "Two."], {"shots"})
    >>> print(table.text())
    Arena
    bot     games         shots
    master  1,000  44.01 ± 0.10
    hunt        9             -
    One.
    Two.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    footer: str | Sequence[str] = ""
    numbers: Collection[str] = ()

    def text(self) -> str:
        """Plain lines, with no newline at the end. A table with no rows shows no header."""
        columns = zip(self.header, *self.rows, strict=True) if self.rows else ()
        padded = map(_padded, columns, self._sides())
        body = ("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))
        lines = [_text(self.title), *body, *self._footer_lines()]
        return "\n".join(line for line in lines if line)

    def html(self) -> str:
        """The same table for a notebook."""
        sides = self._sides()
        header = _html_row(self.header, sides, "th")
        body = "".join(_html_row(row, sides, "td") for row in self.rows)
        footer = "<br>".join(map(escape, self._footer_lines()))
        # These classes keep Jupyter from reading a name with $ as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(_text(self.title))}</b>'
            f"<table>{header}{body}</table>{footer}</div>"
        )

    def _sides(self) -> list[str]:
        first_row = self.rows[0] if self.rows else self.header
        return [
            "right" if isinstance(cell, int) or heading in self.numbers else "left"
            for heading, cell in zip(self.header, first_row, strict=True)
        ]

    def _footer_lines(self) -> list[str]:
        lines = [self.footer] if isinstance(self.footer, str) else self.footer
        return [_text(line) for line in lines if line]


class Tabular:
    """A record that shows as its table, in the REPL and in a notebook."""

    __slots__ = ()

    def _table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()


def command_line(words: Iterable[object]) -> str:
    """The words as this system's shell takes them, ready to paste.

    >>> command_line(["naval", "play", "--seed", 1])
    'naval play --seed 1'
    """
    quote = _windows_word if sys.platform == "win32" else shlex.quote
    return printable(" ".join(quote(str(word)) for word in words))


def _windows_word(word: str) -> str:
    """Double quotes are the ones that both cmd and PowerShell take."""
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    return '"' + word.replace('"', '\\"') + '"'


def _text(cell: object) -> str:
    if isinstance(cell, int):
        return _("{:,}").format(cell)
    return "".join(char if char.isprintable() else " " for char in str(cell))


def _width(text: str) -> int:
    """The cells of a terminal that a text takes: none for an accent, two for a wide letter."""
    letters = (char for char in text if not combining(char))
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in letters)


def _padded(column: Sequence[object], side: str) -> list[str]:
    texts = [_text(cell) for cell in column]
    widest = max(map(_width, texts))

    def pad(text: str) -> str:
        spaces = " " * (widest - _width(text))
        return spaces + text if side == "right" else text + spaces

    return [pad(text) for text in texts]


def _html_row(row: Sequence[object], sides: Sequence[str], tag: str) -> str:
    cells = (
        f'<{tag} style="text-align: {side}">{escape(_text(cell))}</{tag}>'
        for cell, side in zip(row, sides, strict=True)
    )
    return f"<tr>{''.join(cells)}</tr>"
