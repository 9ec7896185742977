"""The rooms, all their matches and their results, in SQLite. The tables are in schema.py."""

import json
import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from returns.result import Failure, Result, Success

from escuadra_io.edge.files import reason
from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.board import Cell
from naval.edge.storage.files import claim, from_one_line, newer, not_written, one_line
from naval.edge.storage.record import game_from, stored_game
from naval.edge.storage.saves import match_from, stored_match
from naval.game import Side
from naval.layout import Entry
from naval.sitting.flow import Seat, Sitting, sitting_of
from naval.sitting.match import Match
from naval.sitting.placing import Placing
from naval.sitting.progress import Played, played
from naval.sitting.rules import in_order, rules_named
from naval.web.rooms import Player, Room
from naval.web.schema import JSON_COLUMNS, MARK, VERSION, sealed, upgrade

FILE = "serve.sqlite3"

_WRITE_ROOM = """
INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (link) DO UPDATE
SET changed = excluded.changed, played = played OR excluded.played,
    room = excluded.room, checksum = excluded.checksum
"""
_WRITE_MATCH = """
INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (link, number) DO UPDATE
SET changed = excluded.changed, match = excluded.match, checksum = excluded.checksum
WHERE match != excluded.match
"""
_WRITE_BROWSER = "INSERT OR IGNORE INTO browsers (link, browser, side) VALUES (?, ?, ?)"
_LINKS = """
SELECT link, changed FROM browsers JOIN rooms USING (link)
WHERE browser = ? AND listed ORDER BY changed DESC
"""
_MATCHES = "SELECT link, number, match FROM matches ORDER BY changed"
_TRIES = """
SELECT link FROM browsers JOIN matches USING (link)
WHERE browser = ? AND json_extract(match, '$.day') = ? ORDER BY created
"""
_GAMES = """
SELECT game FROM results JOIN browsers USING (link, side) WHERE browser = ? ORDER BY results.rowid
"""
_DAYS_GAMES = """
SELECT link, json_extract(room, '$.players.player.name'), game
FROM results JOIN rooms USING (link) WHERE day = ?
"""
_UNSCORED = """
SELECT link, number, side FROM results
WHERE json_extract(game, '$.shots') AND json_extract(game, '$.accuracy') IS NULL
ORDER BY rowid DESC LIMIT 1
"""


class Database:
    """Each write is whole and on the disk when it returns. A failure raises a Problem."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def write(self, room: Room, before: Room | None = None) -> None:
        """Nothing is written for a change that is not stored, such as a step of the review."""
        if before and _lasting(before) == _lasting(room):
            return
        now = time.time()
        match = room.sitting.match
        begun = bool(match and match.shots)
        run = self._connection.execute
        try:
            with self._connection:
                run("BEGIN IMMEDIATE")
                run(_WRITE_ROOM, (room.link, now, now, begun, *sealed(_stored(room))))
                for browser, side in room.browsers.items():
                    run(_WRITE_BROWSER, (room.link, browser, side))
                if match:
                    stored = sealed(stored_match(match))
                    run(_WRITE_MATCH, (room.link, room.number, now, now, *stored))
                    self.add_results(room.link, room.number, match)
        except sqlite3.Error as error:
            raise _not_stored(error) from error

    def add_results(self, link: str, number: int, match: Match) -> None:
        """One for each person, once the match is over. Its score is added later."""
        if not match.winner:
            return
        day = str(match.day) if match.day and not match.practice else None
        for side in sitting_of(match).seats:
            row = link, number, side, day, *sealed(stored_game(played(match, side)))
            self._run("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)", *row)

    def unscored(self) -> tuple[str, int, Side] | None:
        """The link, number and side of the latest result that lacks its accuracy."""
        return next(iter(self._run(_UNSCORED)), None)

    def set_result(self, link: str, number: int, side: Side, game: Played) -> None:
        change = "UPDATE results SET game = ?, checksum = ? WHERE (link, number, side) = (?, ?, ?)"
        self._run(change, *sealed(stored_game(game)), link, number, side)

    def games_of(self, browser: str) -> list[Played]:
        """Its finished games, the oldest first."""
        return [_game(text) for (text,) in self._run(_GAMES, browser)]

    def games_on(self, day: date) -> list[tuple[str, str, Played]]:
        """The tries at that day's board that count, each after its link and its player's name."""
        return [(link, name, _game(text)) for link, name, text in self._run(_DAYS_GAMES, str(day))]

    def tries(self, browser: str, day: date) -> list[str]:
        """The links of its tries at that day's board, the first one first."""
        return [link for (link,) in self._run(_TRIES, browser, str(day))]

    def read(self, link: str) -> Room | None:
        rows = self._run("SELECT room FROM rooms WHERE link = ?", link)
        if not rows:
            return None
        stored = json.loads(rows[0][0])
        number = len(stored["winners"]) + 1
        [(first_kept,)] = self._run("SELECT min(number) FROM matches WHERE link = ?", link)
        players = stored["players"].items()
        return Room(
            link,
            _sitting(stored, self.match(link, number)),
            players={side: Player(each["name"], each["ticket"]) for side, each in players},
            browsers=dict(self._run("SELECT browser, side FROM browsers WHERE link = ?", link)),
            first_kept=first_kept or number,
        )

    def match(self, link: str, number: int) -> Match | None:
        """One of a room's matches, which count from 1."""
        rows = self._run("SELECT match FROM matches WHERE link = ? AND number = ?", link, number)
        return _match(rows[0][0]) if rows else None

    def links_of(self, browser: str) -> dict[str, float]:
        """The rooms in its list, each with the date of its last change. The latest is first."""
        return dict(self._run(_LINKS, browser))

    def set_listed(self, link: str, browser: str, listed: bool) -> None:
        """A browser keeps its seat in a room that is not in its list."""
        change = "UPDATE browsers SET listed = ? WHERE link = ? AND browser = ?"
        self._run(change, listed, link, browser)

    def count(self) -> int:
        return int(self._run("SELECT count(*) FROM rooms")[0][0])

    def drop_idle(self, seconds: float) -> None:
        """Only rooms in which no shot was ever fired."""
        self._run("DELETE FROM rooms WHERE NOT played AND changed < ?", time.time() - seconds)

    def _run(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise _not_stored(error) from error


def _not_stored(error: sqlite3.Error) -> Problem:
    why = N_("the server cannot store its games ({reason}), so nothing has changed")
    return Problem.of("not_stored", why, reason=str(error))


# Opening the file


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
    if value("PRAGMA application_id") != MARK:
        return _damaged("application_id")
    version = value("PRAGMA user_version")
    if version > VERSION:
        return newer("games", version)
    if version < 1 or value("PRAGMA integrity_check") != "ok":
        return _damaged("integrity_check")
    for table, column in JSON_COLUMNS[version].items():
        rows = copy.execute(f"SELECT CAST({column} AS BLOB), checksum FROM {table}")
        if any(zlib.crc32(text) != checksum for text, checksum in rows):
            return _damaged("checksum")
    return Success(version)


def _damaged(part: str) -> Failure[Problem]:
    why = N_("{name} is damaged ({part}) and was left as it is; move it, or give another --data")
    return Failure(Problem.of("damaged_games", why, name=FILE, part=part))


def _connect(path: Path, version: int, held: ExitStack) -> Database:
    # SQLite would quietly open a file read-only. A new one is private: it holds hidden layouts.
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    connection = sqlite3.connect(path, timeout=0, isolation_level=None)
    held.callback(connection.close)
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # or macOS leaves a write in the drive's cache
    connection.execute("PRAGMA foreign_keys = ON")
    upgrade(connection, version)
    database = Database(connection)
    if version == 1:  # it kept no results
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for link, number, text in connection.execute(_MATCHES).fetchall():
                database.add_results(link, number, _match(text))
    return database


# A room as JSON, and back


def _lasting(room: Room) -> object:
    """All that is stored of it, to compare."""
    return _stored(room), room.sitting.match, room.browsers


def _stored(room: Room) -> dict[str, object]:
    """Its match and its browsers have tables of their own."""
    sitting = room.sitting
    return {
        "rules": in_order(sitting.rules),
        "level": sitting.level,
        "winners": sitting.winners,
        "seen": [one_line(layout) for layout in sitting.seen],
        "players": {
            side: {
                "name": room.players[side].name,
                "ticket": room.players[side].ticket,
                "ships": [
                    [*ship.start, ship.direction, ship.length] for ship in seat.placing.ships
                ],
                "ready": seat.ready,
                "again": seat.again,
            }
            for side, seat in sitting.seats.items()
        },
    }


@lru_cache(maxsize=1024)  # each is replayed shot by shot, and the first page lists them all
def _match(text: str) -> Match:
    return match_from(json.loads(text)).unwrap()


def _game(text: str) -> Played:
    return game_from(json.loads(text)).unwrap()


def _sitting(stored: Any, match: Match | None) -> Sitting:
    return Sitting(
        seats={side: _seat(each) for side, each in stored["players"].items()},
        rules=rules_named(stored["rules"]).unwrap(),
        level=stored["level"],
        match=match,
        winners=tuple(stored["winners"]),
        seen=tuple(from_one_line(line).unwrap() for line in stored["seen"]),
        swaps=True,
    )


def _seat(stored: Any) -> Seat:
    ships = tuple(
        Entry(line, Cell(row, column), direction, length)
        for line, (row, column, direction, length) in enumerate(stored["ships"], 1)
    )
    return Seat(Placing(ships), ready=stored["ready"], again=stored["again"])
