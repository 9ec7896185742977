"""A case is everything that one run of a program is given."""

from functools import cache
from typing import NamedTuple

from naval.board import Cell, Shots
from naval.edge.reading import parse_layout
from naval.game import Game, play
from naval.layout import Layout

# Not the usual names, which a program could have written into its source.
SHIPS_FILE = "mis_barcos.csv"
REPORT_FILE = "mi_reporte.txt"
SCRIPT_FILE = "oponente.guion"
TRACE_FILE = "oponente.traza"

# Typed after every script, so that a program which plays on is seen to, and meets no end of input.
# The opponent has it too after losing, so a program that lets it reply can still come to its end.
SPARE = Cell(7, 8)


class Case(NamedTuple):
    """The ships file (None: absent), what is typed, and the shots of both sides in turn.

    The opponent ends the run when it runs out of `shots`, so a file is tried without a game.
    """

    ships: str | None
    typed: str = f"{SPARE}\n"
    shots: Shots = ()
    arguments: tuple[str, ...] = (SHIPS_FILE, REPORT_FILE)
    old_report: str | None = None
    input_ends: bool = True  # at a terminal it does not

    @property
    def layout(self) -> Layout:
        return parse_layout(self.ships or "").unwrap()

    @property
    def game(self) -> Game:
        return _played(self)

    def files(self, origin: int) -> dict[str, str]:
        """What the program's folder starts with, for a TDA that counts from `origin`."""
        answers = "".join(outcome for _, outcome in self.shots[0::2])
        cells = [cell for cell, _ in self.shots[1::2]]
        if self.shots and self.game.winner == "player":
            cells.append(SPARE)
        fired = "".join(f"{counted_from(origin, cell)}\n" for cell in cells)
        files = {
            SHIPS_FILE: self.ships,
            REPORT_FILE: self.old_report,
            SCRIPT_FILE: f"{answers}.\n{fired}",
        }
        return {name: text for name, text in files.items() if text is not None}


@cache  # every submission is put through the same few games
def _played(case: Case) -> Game:
    return play(Game(case.layout), case.shots).unwrap()


def counted_from(origin: int, cell: Cell) -> Cell:
    """A cell of the board as the TDA sees it.

    >>> print(counted_from(0, Cell(3, 2)), counted_from(1, Cell(3, 2)))
    2;1 3;2
    """
    return Cell(cell.row - 1 + origin, cell.column - 1 + origin)


def lines(words: str) -> str:
    r"""A file, or what is typed, with each word on a line.

    >>> lines("3;2 5;5")
    '3;2\n5;5\n'
    """
    return "".join(f"{word}\n" for word in words.split())
