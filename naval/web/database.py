"""The rooms, in SQLite. Every later release must open version 1 of this schema."""

import json
import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from returns.result import Failure, Result, Success

from escuadra_io.edge.files import reason
from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.board import Cell, Outcome, Shot
from naval.edge.storage.files import claim, from_one_line, newer, not_written, one_line
from naval.layout import Entry, Layout
from naval.sitting.match import Match, replayed
from naval.sitting.placing import Placing
from naval.sitting.rules import in_order, rules_named
from naval.web.rooms import Player, Room

FILE = "serve.sqlite3"
_VERSION = 1
_MARK = 0x4E41564C  # "NAVL", in the file's header
_SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (
    link TEXT PRIMARY KEY,
    host TEXT NOT NULL,  -- the keys of the seats
    guest TEXT,
    changed REAL NOT NULL,  -- seconds since 1970
    room TEXT NOT NULL,  -- JSON
    checksum INTEGER NOT NULL  -- its CRC-32
);
CREATE INDEX by_host ON rooms (host);
CREATE INDEX by_guest ON rooms (guest);
PRAGMA application_id = {_MARK};
PRAGMA user_version = {_VERSION};
COMMIT;
"""
_WRITE = """
INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (link) DO UPDATE
SET guest = excluded.guest, changed = excluded.changed, room = excluded.room,
    checksum = excluded.checksum
"""


class Database:
    """Each write is whole and outlives the process when it returns. A failure raises a Problem."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def write(self, room: Room) -> None:
        text = json.dumps(_stored(room))
        host, guest = room.players["player"], room.players.get("enemy")
        keys = host.key, guest and guest.key
        self._run(_WRITE, room.link, *keys, time.time(), text, zlib.crc32(text.encode()))

    def read(self, link: str) -> Room | None:
        rows = self._run("SELECT room FROM rooms WHERE link = ?", link)
        return _room(link, json.loads(rows[0][0])) if rows else None

    def links_of(self, key: str, most: int) -> list[str]:
        """The rooms in which someone has a seat, the latest first."""
        query = "SELECT link FROM rooms WHERE host = ? OR guest = ? ORDER BY changed DESC LIMIT ?"
        return [link for (link,) in self._run(query, key, key, most)]

    def count(self) -> int:
        return int(self._run("SELECT count(*) FROM rooms")[0][0])

    def drop_idle(self, seconds: float) -> None:
        self._run("DELETE FROM rooms WHERE changed < ?", time.time() - seconds)

    def _run(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            why = N_("the server cannot store its games ({reason}), so nothing has changed")
            raise Problem.of("not_stored", why, reason=str(error)) from error


@contextmanager
def opened(folder: Path) -> Iterator[Result[Database, Problem]]:
    """The folder's database, for this process alone. One that is refused is left as it is."""
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            database = (
                claim(folder / FILE)
                .alt(_as_a_folder)
                .map(held.enter_context)
                .bind(lambda lock: _version(folder / FILE))
                .map(lambda version: _connect(folder / FILE, version, held))
            )
        except (OSError, sqlite3.Error) as error:
            database = not_written(reason(error))
        yield database


def _as_a_folder(problem: Problem) -> Problem:
    why = N_("another naval serve is using this folder; stop it, or give another --data")
    return replace(problem, message=why) if problem.kind == "in_use" else problem


def _version(path: Path) -> Result[int, Problem]:
    """0 for a new file. It is a copy that is checked, as SQLite writes to what it opens."""
    with TemporaryDirectory() as scratch:
        for part in path, path.with_name(f"{FILE}-wal"):
            if os.path.lexists(part):
                shutil.copyfile(part, Path(scratch, part.name))
        try:
            with closing(sqlite3.connect(Path(scratch, FILE))) as copy:
                return _checked(copy)
        except (sqlite3.Error, UnicodeError) as error:
            return _damaged(str(error))


def _checked(copy: sqlite3.Connection) -> Result[int, Problem]:
    def value(query: str) -> Any:
        return copy.execute(query).fetchone()[0]

    if not value("PRAGMA schema_version"):  # nothing was ever created in it
        return Success(0)
    if value("PRAGMA application_id") != _MARK:
        return _damaged("application_id")
    version = value("PRAGMA user_version")
    if version > _VERSION:
        return newer("games", version)
    if version < 1 or value("PRAGMA integrity_check") != "ok":
        return _damaged("integrity_check")
    rows = copy.execute("SELECT CAST(room AS BLOB), checksum FROM rooms")
    intact = all(zlib.crc32(room) == checksum for room, checksum in rows)
    return Success(version) if intact else _damaged("checksum")


def _damaged(part: str) -> Failure[Problem]:
    why = N_("{name} is damaged ({part}) and was left as it is; move it, or give another --data")
    return Failure(Problem.of("damaged_games", why, name=FILE, part=part))


def _connect(path: Path, version: int, held: ExitStack) -> Database:
    # SQLite would quietly open a file read-only. A new one is private: it holds hidden layouts.
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    connection = sqlite3.connect(path, timeout=0, isolation_level=None)
    held.callback(connection.close)
    # A write reaches the system at once and the disk soon after, so no game waits for the disk.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    if not version:
        connection.executescript(_SCHEMA)
    return Database(connection)


# A room as JSON, and back


def _stored(room: Room) -> dict[str, object]:
    match = room.match
    return {
        "rules": in_order(room.rules),
        "level": room.level,
        "winners": room.winners,
        "seen": [one_line(layout) for layout in room.seen],
        "players": {
            side: {
                "key": player.key,
                "name": player.name,
                "ships": [
                    [*each.start, each.direction, each.length] for each in player.placing.ships
                ],
                "ready": player.ready,
                "again": player.again,
            }
            for side, player in room.players.items()
        },
        "match": match and _stored_match(match),
    }


def _stored_match(match: Match) -> dict[str, object]:
    return {
        "player": one_line(match.layout),
        "enemy": one_line(match.enemy),
        "shots": [[*cell, outcome] for cell, outcome in match.shots],
        "resigned": match.resigned,
        "seed": match.seed,
        "seen": [one_line(layout) for layout in match.seen],
        "hinted": match.hinted,
    }


def _room(link: str, stored: Any) -> Room:
    room = Room(
        link,
        rules=rules_named(stored["rules"]).unwrap(),
        level=stored["level"],
        players={side: _player(each) for side, each in stored["players"].items()},
        winners=tuple(stored["winners"]),
        seen=tuple(map(_layout, stored["seen"])),
    )
    return replace(room, match=_match(room, stored["match"])) if stored["match"] else room


def _player(stored: Any) -> Player:
    ships = tuple(
        Entry(line, Cell(row, column), direction, length)
        for line, (row, column, direction, length) in enumerate(stored["ships"], 1)
    )
    return Player(stored["key"], stored["name"], Placing(ships), stored["ready"], stored["again"])


def _match(room: Room, stored: Any) -> Match:
    """The shots go through the same fold as a live game."""
    start = Match(
        layout=_layout(stored["player"]),
        enemy=_layout(stored["enemy"]),
        rules=room.rules,
        level=room.level,
        seed=stored["seed"],
        seen=tuple(map(_layout, stored["seen"])),
        hinted=stored["hinted"],
        first=room.first,
    )
    shots = (Shot(Cell(row, column), Outcome(answer)) for row, column, answer in stored["shots"])
    return replace(replayed(start, tuple(shots)).unwrap(), resigned=stored["resigned"])


def _layout(line: str) -> Layout:
    return from_one_line(line).unwrap()
