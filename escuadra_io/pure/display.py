"""Tables for the REPL and for notebooks."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from unicodedata import combining, east_asian_width


def _text(cell: object) -> str:
    if isinstance(cell, int):
        return f"{cell:,}"
    return "".join(char if char.isprintable() else " " for char in str(cell))


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(char) in "WF") for char in text if not combining(char))


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    footer: str = ""

    def text(self) -> str:
        """Numbers go to the right of their column, and words to the left."""
        lines = [list(map(_text, row)) for row in (self.header, *self.rows)] if self.rows else []
        for column in range(len(self.header) if lines else 0):
            width = max(_width(line[column]) for line in lines)
            for line in lines:
                cell, padding = line[column], " " * (width - _width(line[column]))
                line[column] = padding + cell if self._numeric(column) else cell + padding
        body = ("  ".join(line).rstrip() for line in lines)
        return "\n".join(filter(None, [_text(self.title), *body, _text(self.footer)]))

    def html(self) -> str:
        def line(row: Sequence[object], tag: str) -> str:
            sides = ("right" if self._numeric(column) else "left" for column in range(len(row)))
            return "".join(
                f'<{tag} style="text-align: {side}">{escape(_text(cell))}</{tag}>'
                for cell, side in zip(row, sides, strict=True)
            )

        lines = [line(self.header, "th"), *(line(row, "td") for row in self.rows)]
        table = f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"
        # These classes keep Jupyter from reading a name with $ as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(self.title)}</b>'
            f"{table}{escape(self.footer)}</div>"
        )

    def _numeric(self, column: int) -> bool:
        return bool(self.rows) and isinstance(self.rows[0][column], int)


class Tabular:
    """Shows as its table."""

    __slots__ = ()

    def _table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()
