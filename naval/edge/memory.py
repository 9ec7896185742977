"""The player's past fleets, which `expert` learns from. docs/naval.md describes the format."""

import os
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from returns.result import Result, Success

from escuadra_io.edge.files import AnyPath, read_text, write_file
from escuadra_io.problems import Problem
from naval.edge.locks import under_lock
from naval.edge.reading import MEGABYTES
from naval.edge.saves import save_bytes
from naval.edge.stored import Contents, Format, one_line
from naval.layout import Layout
from naval.play.match import Match

MOST_LAYOUTS = 100
MOST_GAMES = 10_000
_PATIENCE = 10  # seconds; another game holds the file only for as long as one write takes
_MEMORY = Format("memory", newest=1)


class _Memory(NamedTuple):
    layouts: tuple[Layout, ...] = ()
    games: tuple[str, ...] = ()  # the fingerprints of the games that have been entered


def recall(path: AnyPath) -> Result[tuple[Layout, ...], Problem]:
    """The layouts for a new match's `seen`, the oldest first. With no file, there are none."""
    return _read(path).map(lambda memory: memory.layouts)


def remember(path: AnyPath, match: Match, resumed: bool = False) -> Result[None, Problem]:
    """Add the player's layout, if the game is over. Call it after the last save is written.

    A match that was `resumed` from a save may have been entered before, and is then left out.
    """
    if not match.game.winner:
        return Success(None)
    game = sha256(save_bytes(match)).hexdigest()[:16]

    def add(memory: _Memory) -> Result[None, Problem]:
        if resumed and game in memory.games:
            return Success(None)
        return _write(path, _Memory((*memory.layouts, match.game.layout), (*memory.games, game)))

    return under_lock(path, _PATIENCE, lambda: _read(path).bind(add))


def _read(path: AnyPath) -> Result[_Memory, Problem]:
    if not os.path.lexists(path):
        return Success(_Memory())
    return read_text(Path(path), MEGABYTES).bind(_MEMORY.opened).bind(_memory)


def _memory(contents: Contents) -> Result[_Memory, Problem]:
    return Result.do(
        _Memory(layouts, tuple(games))
        for layouts in _MEMORY.layouts(contents, "layouts")
        for games in _MEMORY.texts(contents, "games")
    )


def _write(path: AnyPath, memory: _Memory) -> Result[None, Problem]:
    fields = {
        "layouts": [one_line(layout) for layout in memory.layouts[-MOST_LAYOUTS:]],
        "games": memory.games[-MOST_GAMES:],
    }
    return write_file(path, _MEMORY.sealed(1, fields))
