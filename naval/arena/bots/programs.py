"""A bot in any language, `exec:COMMAND`, which plays over stdin and stdout a line at a time.

arena:  new 1234
bot:    5;5
arena:  A           or T or H; after the fifth H comes `new`, or the end of input
"""

import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os.path import lexists  # unlike pathlib, it takes a word of any length
from pathlib import Path
from random import Random
from typing import IO
from uuid import uuid4

from escuadra_io.edge.files import reason
from escuadra_io.problems import quoted
from naval.arena.children import shelf
from naval.arena.children.links import GRACE_SECONDS, Link
from naval.arena.faults import foul
from naval.arena.rounds import Deal, Score, play_round
from naval.board import Cell, Outcome, Shots
from naval.layout import Layout
from naval.referee import fleet_sunk

PREFIX = "exec:"
_CELL = re.compile(r"(-?[0-9]+)\s*;\s*(-?[0-9]+)")
_LONGEST_LINE = 200
_SEED_BITS = 31  # fits an int in any language


@dataclass(frozen=True)
class Program:
    """All that any process needs to start it."""

    command: tuple[str, ...]
    folder: str
    limit: float
    token: str
    files: tuple[str, ...]
    learns = False

    def scores(self, deals: Sequence[Deal]) -> list[Score]:
        """One process plays game after game. After a forfeit, a new one goes on."""
        scores: list[Score] = []
        while left := deals[len(scores) :]:
            with shelf.borrowed(self.token, self._start) as link:
                for deal in left:
                    score = play_round(partial(_shoot, link, self.limit), deal)
                    scores.append(score)
                    if score.foul:
                        link.close()
                        break
                    _tell(link, Outcome.SUNK)
        return scores

    def guest(self, seed: int, earlier: tuple[Layout, ...]) -> "ProgramGuest":
        return ProgramGuest(self._start(), self.limit, self.files)

    def _start(self) -> Link:
        folder = self.folder if lexists(self.folder) else None  # a cluster may not share it
        try:
            return Link(self.command, _read_line, cwd=folder)
        except OSError as error:
            raise foul("not_loaded", reason=reason(error)) from error


@dataclass(frozen=True)
class ProgramGuest:
    """The program as a shooter for one game. Raises Foul."""

    link: Link
    limit: float
    files: tuple[str, ...]

    def __call__(self, shots: Shots, rng: Random) -> Cell:
        return _shoot(self.link, self.limit, shots, rng)

    def close(self, shots: Shots = ()) -> None:
        if fleet_sunk(shots):
            _tell(self.link, Outcome.SUNK)
        self.link.close(GRACE_SECONDS)


def find_program(spec: str, limit: float) -> Program:
    """The program of `exec:COMMAND`, which no shell reads. Raises Foul if there is none."""
    words = _words(spec.removeprefix(PREFIX).strip())
    name = words[0] if words else ""
    path = str(Path(name).expanduser()) if name.startswith("~/") else name
    program = shutil.which(path) or shutil.which(f"{path}.exe")
    if not program:
        raise foul("bot_not_found", program=quoted(name, most=200))
    command = (program, *words[1:])
    # `python -m bot` and `--script=bot.js` name a file as well.
    named = (each for word in command for each in (word, f"{word}.py", word.partition("=")[2]))
    return Program(command, str(Path.cwd()), limit, uuid4().hex, tuple(filter(lexists, named)))


def _shoot(link: Link, limit: float, shots: Shots, rng: Random) -> Cell:
    number = len(shots) + 1
    news = shots[-1].outcome if shots else f"new {rng.getrandbits(_SEED_BITS)}"
    _tell(link, news, replies=1)
    link.patience = limit
    try:
        line = link.receive()
    except TimeoutError:
        raise foul("bot_silent", seconds=limit, shot=number) from None
    except EOFError:
        raise foul("bot_exited", code=link.close(GRACE_SECONDS), shot=number) from None
    found = _CELL.fullmatch(line)
    if not found:
        raise foul("bot_junk", text=quoted(line), shot=number)
    return Cell(*map(int, found.groups()))


def _tell(link: Link, line: str, replies: int = 0) -> None:
    link.send(f"{line}\n".encode(), replies)


def _words(command: str) -> list[str]:
    if lexists(command):  # its name may have spaces
        return [command]
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash is part of a path there
    try:
        return list(lexer)
    except ValueError as error:
        raise foul("not_loaded", reason=str(error)) from error


def _read_line(output: IO[bytes]) -> str:
    line = output.readline(_LONGEST_LINE)
    if not line:
        raise EOFError
    return line.decode("utf_8_sig", errors="replace").strip()
