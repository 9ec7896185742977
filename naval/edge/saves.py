"""Saved games. docs/naval.md describes the formats, which every later release must open."""

from returns.pipeline import is_successful
from returns.result import Result, Success

from escuadra_io.edge.files import AnyPath, read_text, write_file
from escuadra_io.problems import Problem
from naval.board import Cell, Outcome, Shot
from naval.edge.reading import MEGABYTES, parse_layout
from naval.edge.stored import Contents, Format, one_line
from naval.game import Game, play
from naval.layout import Layout
from naval.play.match import Match
from naval.players.levels import LEVELS
from naval.referee import aim, answer

_SAVE = Format("save", newest=2)
_FORMAT_1_LEVELS = ("easy", "medium", "hard")  # so that the first release opens these games too


def read_save(path: AnyPath) -> Result[Match, Problem]:
    """As `parse_save`, from a file."""
    return read_text(path, MEGABYTES).bind(parse_save)


def write_save(path: AnyPath, match: Match) -> Result[None, Problem]:
    """Whole or not at all. The game that calls this holds `locks.claim(path)`."""
    return write_file(path, save_bytes(match))


def parse_save(text: str) -> Result[Match, Problem]:
    """The match in the text of a save, or why it is not one that can be trusted.

    >>> parse_save("[]").failure().kind, parse_save("{").failure().kind
    ('not_save', 'damaged_save')
    """
    return _SAVE.opened(text).bind(_match)


def save_bytes(save: Match) -> bytes:
    """The match as a file, which `parse_save` turns back into it.

    >>> from naval.players.levels import hide
    >>> from naval.play.match import new_match
    >>> match = new_match(hide("easy", 0), "easy", seed=1)
    >>> parse_save(save_bytes(match).decode()).unwrap() == match
    True
    """
    fields: dict[str, object] = {
        "level": save.level,
        "seed": save.seed,
        "player": str(save.game.layout).splitlines(),
        "enemy": str(save.enemy).splitlines(),
        "shots": [str(shot) for shot in save.game.shots],
    }
    if save.hinted:
        fields["hinted"] = True
    if save.level in _FORMAT_1_LEVELS:
        return _SAVE.sealed(1, fields)
    return _SAVE.sealed(2, {**fields, "seen": [one_line(layout) for layout in save.seen]})


def _match(contents: Contents) -> Result[Match, Problem]:
    level = contents.get("level")
    if not isinstance(level, str) or level not in LEVELS:
        return _SAVE.damaged("level")
    seed = contents.get("seed")
    if not isinstance(seed, int):
        return _SAVE.damaged("seed")
    return Result.do(
        Match(game, enemy, level, seed, seen, hinted=contents.get("hinted") is True)
        for ours in _layout(contents, "player")
        for enemy in _layout(contents, "enemy")
        for seen in _seen(contents)
        for shots in _SAVE.texts(contents, "shots")
        for game in _replayed(ours, enemy, shots)
    )


def _layout(contents: Contents, part: str) -> Result[Layout, Problem]:
    text = _SAVE.texts(contents, part).map("\n".join)
    return text.bind(parse_layout).lash(lambda _: _SAVE.damaged(part))


def _seen(contents: Contents) -> Result[tuple[Layout, ...], Problem]:
    return Success(()) if contents["version"] == 1 else _SAVE.layouts(contents, "seen")


def _replayed(ours: Layout, enemy: Layout, texts: list[str]) -> Result[Game, Problem]:
    """The saved shots go through the same fold as a live game, and past the same referee."""
    try:
        shots = tuple(map(_shot, texts))
    except ValueError:
        return _SAVE.damaged("shots")
    game = play(Game(ours), shots).value_or(Game(ours))
    fired = game.player_shots
    honest = all(shot == answer(enemy, fired[:n], shot.cell) for n, shot in enumerate(fired))
    # The fold lets an opponent repeat a cell, which the built-in one never does.
    received = game.enemy_shots
    fresh = all(is_successful(aim(received[:n], shot.cell)) for n, shot in enumerate(received))
    return Success(game) if game.shots == shots and honest and fresh else _SAVE.damaged("shots")


def _shot(text: str) -> Shot:
    row, column, outcome = text.split(";")
    return Shot(Cell(int(row), int(column)), Outcome(outcome))
