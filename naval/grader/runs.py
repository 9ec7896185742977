"""What one run of a program did, as the opponent's trace and the screen tell it."""

import re
import signal
from itertools import pairwise
from typing import NamedTuple

from escuadra_io.problems import Problem
from naval.board import Cell
from naval.grader.limits import Ending

_NOTE = re.compile(r"^([a-z]+) (-?\d{1,19})((?: -?\d{1,10};-?\d{1,10})*)$", re.M)
_COLOURS = re.compile(r"\x1b(\[[0-9;:]*m|\(B)")
_CURSOR_MOVES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|c)")


class Call(NamedTuple):
    """A line of the trace: the call, the bytes on the screen by then, and its coordinates."""

    name: str
    screen_size: int
    cells: tuple[Cell, ...]


class Run(NamedTuple):
    """How the program ended, what it asked of the TDA, and the report that it left."""

    ending: Ending
    trace: tuple[Call, ...]
    report: str | None

    def calls(self, *names: str) -> list[Call]:
        return [call for call in self.trace if call.name in names]

    @property
    def started(self) -> bool:
        """Whether it created the opponent."""
        return bool(self.calls("crear"))

    @property
    def turns(self) -> list[Call]:
        return self.calls("recibe", "realiza")

    @property
    def aimed(self) -> list[Cell]:
        """The player's shots, as the TDA received them."""
        return [cell for call in self.calls("recibe") for cell in call.cells]

    @property
    def fault(self) -> Problem | None:
        """The limit that stopped it, or its crash."""
        if self.ending.stopped and self.calls("eof"):
            return Problem("got_past_input")
        if self.ending.stopped or self.ending.code >= 0:
            return self.ending.stopped
        number = -self.ending.code
        return Problem("got_crash", details={"signal": signal.strsignal(number) or number})

    @property
    def finished(self) -> bool:
        """Whether it came to an end of its own, and not the script's, a limit's or a crash."""
        return not self.fault and not self.calls("fin")

    @property
    def fate(self) -> Problem:
        """What became of it, for saying what was got."""
        if self.fault:
            return self.fault
        if not self.finished:
            return Problem("got_playing_on")
        code = self.ending.code
        if not self.started:
            return Problem("got_no_game", details={"code": code})
        return Problem("got_exit", details={"code": code, "shots": len(self.turns)})

    @property
    def screen(self) -> str:
        return plain_text(self.ending.output)

    @property
    def last_lines(self) -> str:
        """Of the screen, as a clue to where it was."""
        lines = [line for line in self.screen.splitlines() if line.strip()]
        return "\n".join(lines[-3:])

    @property
    def replies(self) -> list[str]:
        """What it printed after each shot of the player, up to the next or to its own end."""
        if self.ending.stopped:  # most of the screen was not kept
            return []
        marks = [call.screen_size for call in self.calls("recibe")]
        if self.finished:
            marks.append(len(self.ending.output))
        return [plain_text(self.ending.output[start:end]) for start, end in pairwise(marks)]


def trace_of(text: str) -> tuple[Call, ...]:
    r"""The calls in the opponent's notes.

    >>> trace_of("recibe 120 2;1\n")
    (Call(name='recibe', screen_size=120, cells=(Cell(row=2, column=1),)),)
    """

    def cell(pair: str) -> Cell:
        return Cell(*map(int, pair.split(";")))

    return tuple(
        Call(name, int(size), tuple(map(cell, pairs.split())))
        for name, size, pairs in _NOTE.findall(text)
    )


def plain_text(output: bytes) -> str:
    r"""A screen without its colours and cursor moves.

    >>> plain_text(b"\x1b[1;31mTocado\x1b[0m")
    'Tocado'
    """
    colourless = _COLOURS.sub("", output.decode(errors="replace"))
    return _CURSOR_MOVES.sub(" ", colourless)
