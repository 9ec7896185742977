"""The record of games played, and whether `expert` may remember the player's fleets."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from returns.result import Result, Success

from escuadra_io.edge.files import read_text, write_file
from escuadra_io.problems import Problem
from naval.edge.locks import under_lock
from naval.edge.stored import Contents, Format
from naval.play.state import Played

PATIENCE = 3  # seconds; another game holds a file only for as long as one write takes
_MEGABYTES = 20  # some 200,000 games
_RECORD = Format("record", newest=1)


class Record(NamedTuple):
    games: tuple[Played, ...] = ()
    closing: tuple[str, ...] = ()  # games that are counted, but whose saves may not say so yet
    remembers: bool = True


def read_record(path: Path) -> Result[Record, Problem]:
    """The record, which is empty if there is no file."""
    if not os.path.lexists(path):
        return Success(Record())
    return read_text(path, _MEGABYTES).bind(_RECORD.opened).bind(_record)


def change_record(path: Path, change: Callable[[Record], Record]) -> Result[None, Problem]:
    """Read, change and write under one lock, so that two games at once lose nothing."""

    def rewrite() -> Result[None, Problem]:
        return read_record(path).map(change).bind(lambda new: write_file(path, _bytes(new)))

    return under_lock(path, PATIENCE, rewrite)


def counted(name: str, game: Played, record: Record) -> Record:
    """The record with this game. If a crash has the game end twice, the first end stands.

    >>> game = Played("easy", won=True, shots=40, hinted=False)
    >>> len(counted("a", game, counted("a", game, Record())).games)
    1
    """
    if name in record.closing:
        return record
    return record._replace(games=(*record.games, game), closing=(*record.closing, name))


def closed(name: str, record: Record) -> Record:
    """The record once this game can no longer be resumed, so that its name is free."""
    return record._replace(closing=tuple(other for other in record.closing if other != name))


def _bytes(record: Record) -> bytes:
    games = [game._asdict() for game in record.games]
    return _RECORD.sealed(1, record._asdict() | {"games": games})


def _record(contents: Contents) -> Result[Record, Problem]:
    match contents:
        case {"games": list(entries), "remembers": bool(remembers)}:
            games = tuple(filter(None, map(_played, entries)))
            if len(games) == len(entries):
                closing = _RECORD.texts(contents, "closing")
                return closing.map(lambda names: Record(games, tuple(names), remembers))
    return _RECORD.damaged("games")


def _played(entry: object) -> Played | None:
    match entry:
        case {"level": str(level), "won": bool(won), "shots": int(shots), "hinted": bool(hinted)}:
            return Played(level, won, shots, hinted)
    return None
