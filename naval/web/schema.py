"""The tables of serve.sqlite3, and how a file of an earlier version is brought up to them."""

import json
import secrets
import sqlite3
import zlib
from typing import Any

VERSION = 2
MARK = 0x4E41564C  # "NAVL", in the file's header

# By version: the tables with JSON in them. Each row has its CRC-32 in `checksum`.
JSON_COLUMNS = {1: {"rooms": "room"}, 2: {"rooms": "room", "matches": "match", "results": "game"}}

_TABLES = [
    """CREATE TABLE rooms (
        link TEXT PRIMARY KEY,
        created REAL NOT NULL,  -- every date is in seconds since 1970
        changed REAL NOT NULL,
        played INTEGER NOT NULL,  -- whether a shot was ever fired in it
        room TEXT NOT NULL,  -- the rules, the score and the seats
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE matches (
        link TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        number INTEGER NOT NULL,  -- from 1 in each room; version 1 kept only the latest
        created REAL NOT NULL,
        changed REAL NOT NULL,
        match TEXT NOT NULL,  -- as in a save
        checksum INTEGER NOT NULL,
        PRIMARY KEY (link, number)
    )""",
    """CREATE TABLE browsers (
        link TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        browser TEXT NOT NULL,  -- a digest of its cookie
        side TEXT NOT NULL,  -- the seat that it has; several browsers may have the same
        listed INTEGER NOT NULL DEFAULT 1,  -- whether the room is among its games
        PRIMARY KEY (link, browser)
    )""",
    """CREATE TABLE results (
        link TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        number INTEGER NOT NULL,  -- of a match that is over
        side TEXT NOT NULL,
        day TEXT,  -- of a try at the day's board that counts
        game TEXT NOT NULL,  -- as in the record of naval play
        checksum INTEGER NOT NULL,
        PRIMARY KEY (link, number, side)
    )""",
    "CREATE INDEX by_browser ON browsers (browser)",
    "CREATE INDEX by_day ON results (day)",
]


def upgrade(connection: sqlite3.Connection, version: int) -> None:
    """From that version, or from 0 for a new file. It is done whole or not at all."""
    if version == VERSION:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if version == 1:
            connection.execute("ALTER TABLE rooms RENAME TO rooms_1")
        for statement in _TABLES:
            connection.execute(statement)
        if version == 1:
            for link, changed, room in connection.execute(
                "SELECT link, changed, room FROM rooms_1"
            ):
                _insert_from_1(connection, link, changed, json.loads(room))
            connection.execute("DROP TABLE rooms_1")
        connection.execute(f"PRAGMA application_id = {MARK}")
        connection.execute(f"PRAGMA user_version = {VERSION}")


def sealed(fields: object) -> tuple[str, int]:
    """As JSON, and its checksum."""
    text = json.dumps(fields)
    return text, zlib.crc32(text.encode())


def _insert_from_1(connection: sqlite3.Connection, link: str, date: float, room: Any) -> None:
    """Version 1 had the match and the browsers inside the room, and only one date."""
    match = room.pop("match")
    browsers = [(link, player.pop("key"), side) for side, player in room["players"].items()]
    for player in room["players"].values():
        player["ticket"] = secrets.token_urlsafe(16)
    earlier = len(room["winners"])
    played = bool(earlier or (match and match["shots"]))
    row = link, date, date, played, *sealed(room)
    connection.execute("INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?)", row)
    connection.executemany("INSERT INTO browsers (link, browser, side) VALUES (?, ?, ?)", browsers)
    if match:
        match["player"] = match["player"].split()
        match["enemy"] = match["enemy"].split()
        match["shots"] = [";".join(map(str, shot)) for shot in match["shots"]]
        match["rules"] = room["rules"]
        match["level"] = room["level"]
        match["first"] = "enemy" if earlier % 2 else "player"
        latest = link, earlier + 1, date, date, *sealed(match)
        connection.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)", latest)
