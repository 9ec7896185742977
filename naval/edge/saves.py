"""Saved games. docs/formats.md describes the format, which every later release must open."""

import json
import zlib
from collections.abc import Mapping

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from escuadra_io.edge.sources import AnyPath, read_text
from escuadra_io.pure.problems import Problem
from naval.board import Cell, Outcome, Shot
from naval.edge.reading import MEGABYTES, parse_layout
from naval.game import Game, play
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.players.matches import Match
from naval.referee import aim, answer

FORMAT = "escuadra-naval-save"
VERSION = 1


def read_save(path: AnyPath) -> Result[Match, Problem]:
    """As `parse_save`, from a file."""
    return read_text(path, MEGABYTES).bind(parse_save)


def parse_save(text: str) -> Result[Match, Problem]:
    """The match in the text of a save, or why it is not one that can be trusted.

    >>> parse_save("[]").failure().kind, parse_save("{").failure().kind
    ('not_save', 'damaged_save')
    """
    try:
        contents = json.loads(text)
        if not isinstance(contents, dict) or contents.get("format") != FORMAT:
            return Failure(Problem("not_save"))
        intact = contents.pop("checksum", None) == checksum(contents)
    except (ValueError, RecursionError) as error:
        return _damaged("JSON", getattr(error, "lineno", None))
    match contents.get("version"):
        case 1:
            return _version_1(contents) if intact else _damaged("checksum")
        case int(version) if version > VERSION:
            return Failure(Problem("newer_save", details={"version": version}))
    return _damaged("version")


def save_bytes(save: Match) -> bytes:
    """The match as a file, which `parse_save` turns back into it.

    >>> from naval.players.levels import hide
    >>> from naval.players.matches import new_match
    >>> match = new_match(hide("easy", 0), "easy", seed=1)
    >>> parse_save(save_bytes(match).decode()).unwrap() == match
    True
    """
    contents = {
        "format": FORMAT,
        "version": VERSION,
        "level": save.level,
        "seed": save.seed,
        "player": str(save.game.layout).splitlines(),
        "enemy": str(save.enemy).splitlines(),
        "shots": [str(shot) for shot in save.game.shots],
    }
    return (json.dumps(contents | {"checksum": checksum(contents)}, indent=1) + "\n").encode()


def checksum(contents: Mapping[str, object]) -> int:
    """Of a save's other fields, in any order.

    >>> checksum({"level": "easy", "seed": 1}) == checksum({"seed": 1, "level": "easy"})
    True
    """
    return zlib.crc32(json.dumps(contents, sort_keys=True).encode())


def _version_1(contents: Mapping[str, object]) -> Result[Match, Problem]:
    level = contents.get("level")
    if not isinstance(level, str) or level not in LEVELS:
        return _damaged("level")
    seed = contents.get("seed")
    if not isinstance(seed, int):
        return _damaged("seed")
    lines = {}
    for part in ("player", "enemy", "shots"):
        texts = contents.get(part)
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            return _damaged(part)
        lines[part] = texts

    def layout(part: str) -> Result[Layout, Problem]:
        return parse_layout("\n".join(lines[part])).lash(lambda _: _damaged(part))

    return Result.do(
        Match(game, enemy, level, seed)
        for ours in layout("player")
        for enemy in layout("enemy")
        for game in _replayed(ours, enemy, lines["shots"])
    )


def _replayed(ours: Layout, enemy: Layout, texts: list[str]) -> Result[Game, Problem]:
    """The saved shots go through the same fold as a live game, and past the same referee."""
    try:
        shots = tuple(map(_shot, texts))
    except ValueError:
        return _damaged("shots")
    game = play(Game(ours), shots).value_or(Game(ours))
    fired = game.player_shots
    honest = all(shot == answer(enemy, fired[:n], shot.cell) for n, shot in enumerate(fired))
    # The fold lets an opponent repeat a cell, which the built-in one never does.
    received = game.enemy_shots
    fresh = all(is_successful(aim(received[:n], shot.cell)) for n, shot in enumerate(received))
    return Success(game) if game.shots == shots and honest and fresh else _damaged("shots")


def _shot(text: str) -> Shot:
    row, column, outcome = text.split(";")
    return Shot(Cell(int(row), int(column)), Outcome(outcome))


def _damaged(part: str, line: int | None = None) -> Failure[Problem]:
    return Failure(Problem("damaged_save", line, {"part": part}))
