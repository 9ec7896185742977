"""Saved games, each with one owner at a time. Every later release must open these formats."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from escuadra_io.edge.files import AnyPath
from escuadra_io.problems import Problem
from escuadra_io.words import N_, _
from naval.board import Cell, Outcome, Shot, Shots
from naval.edge.reading import parse_layout
from naval.edge.storage.files import (
    Contents,
    Done,
    Format,
    claim,
    one_line,
    remove,
    store,
    under_lock,
)
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.sitting.match import NO_SHIPS, OTHER, SIDES, Match, alone_after, replayed, resign
from naval.sitting.rules import Rules, allowed, in_order

_SAVE = Format(
    "save",
    newest=4,
    if_foreign=N_("is not a saved game and was left as it is"),
    if_damaged=N_("the saved game is damaged ({part}) and was left as it is"),
)


class Save(NamedTuple):
    """A file that is this game's alone until `close`."""

    path: str
    found: Match | None  # what it held when it was opened; None if it is new
    lock: ExitStack

    def write(self, match: Match) -> Done:
        return store(self.path, save_bytes(match))

    def close(self) -> None:
        self.lock.close()


def open_save(path: str) -> Result[Save, Problem]:
    """Become the one owner of a save, and read it if it exists."""

    def opened(lock: ExitStack) -> Result[Save, Problem]:
        found: Result[Match | None, Problem] = _SAVE.load(path, _match, None)
        if not is_successful(found):
            lock.close()
        return found.map(lambda match: Save(path, match, lock))

    return claim(path).bind(opened)


def agreeing(
    saved: Match,
    layout: Layout | None = None,
    level: str | None = None,
    seed: int | None = None,
    rules: Rules | None = None,
) -> Result[Match, Problem]:
    """The saved match, if it is the one that a command line asks for. None asks for nothing."""
    if saved.day and (layout, level, seed) != (None, None, None):
        why = N_("is a try at the day's board, which takes no ships, level or seed")
        return Failure(Problem.of("other_option", why))
    if layout and _ships(saved.layout) != _ships(layout):
        why = N_("the game was saved with other ships; use that ships file or another --save")
        return Failure(Problem.of("other_ships", why))
    why = N_("the game was saved with --{name} {value}; drop that option or use another save")
    if level not in (None, saved.level):
        title = LEVELS[saved.level].title
        return Failure(Problem.of("other_option", why, name="level", value=title))
    if seed not in (None, saved.seed):
        return Failure(Problem.of("other_option", why, name="seed", value=saved.seed))
    if rules not in (None, saved.rules):
        names = ",".join(rule.label for rule in in_order(saved.rules)) or _("none")
        return Failure(Problem.of("other_option", why, name="rules", value=names))
    return Success(saved)


def discard(path: AnyPath) -> Done:
    """Remove a save, unless a game is using it."""
    return under_lock(path, lambda: remove(path), patience=0)


def read_save(path: AnyPath) -> Result[Match, Problem]:
    """As `parse_save`, from a file."""
    return _SAVE.read(path).bind(_match)


def parse_save(text: str) -> Result[Match, Problem]:
    """The match in the text of a save, or why it is not one that can be trusted.

    >>> parse_save("[]").failure().kind, parse_save("{").failure().kind
    ('not_save', 'damaged_save')
    """
    return _SAVE.opened(text).bind(_match)


def save_bytes(match: Match) -> bytes:
    """The match as a file, which `parse_save` turns back into it.

    >>> from naval.players.levels import hide
    >>> from naval.sitting.match import new_match
    >>> match = new_match(hide("easy", 0), "easy", seed=1)
    >>> parse_save(save_bytes(match).decode()).unwrap() == match
    True
    """
    return _SAVE.sealed(stored_match(match))


def stored_match(match: Match) -> dict[str, object]:
    """The match as JSON's values, wherever it is stored."""
    fields: dict[str, object] = {
        "level": match.level,
        "seed": match.seed,
        "player": str(match.layout).splitlines(),
        "enemy": str(match.enemy).splitlines(),
        "shots": [str(shot) for shot in match.shots],
        "seen": [one_line(layout) for layout in match.seen],
        "rules": in_order(match.rules),
        "resigned": match.resigned,
    }
    if match.hinted:
        fields["hinted"] = True
    if match.first != "player":
        fields["first"] = match.first
    if match.overtime:
        fields["overtime"] = [str(shot) for shot in match.overtime]
    if match.day:
        fields["day"] = match.day.isoformat()
        fields["practice"] = match.practice
    return fields


def match_from(fields: Contents) -> Result[Match, Problem]:
    """The match that `stored_match` gave. Each version has only added fields."""
    level = fields.get("level")
    if not isinstance(level, str) or level not in ("", *LEVELS):
        return _SAVE.damaged("level")
    seed = fields.get("seed")
    if not isinstance(seed, int):
        return _SAVE.damaged("seed")
    first = fields.get("first", "player")
    if first not in SIDES:
        return _SAVE.damaged("first")
    hinted = fields.get("hinted") is True
    practice = fields.get("practice") is True
    return Result.do(
        replace(match, level=level, seed=seed, seen=seen, hinted=hinted, day=day, practice=practice)
        for rules in _SAVE.rules(fields)
        for day in _SAVE.day(fields)
        for ours in (Success(NO_SHIPS) if day else _layout(fields, "player", rules))
        for enemy in _layout(fields, "enemy", rules)
        for seen in _SAVE.layouts({"seen": [], **fields}, "seen")
        for shots in _shots(fields, "shots")
        for played in _replayed(Match(ours, enemy=enemy, rules=rules, first=first), shots)
        for ended in _resigned(played, fields.get("resigned"))
        for overtime in _shots({"overtime": [], **fields}, "overtime")
        for match in _gone_on(ended, overtime)
    )


def _match(contents: Contents) -> Result[Match, Problem]:
    """A save is of a game against the computer, or else of the day's board."""
    if bool(contents.get("level")) == ("day" in contents):
        return _SAVE.damaged("level")
    return match_from(contents)


def _resigned(match: Match, side: object) -> Result[Match, Problem]:
    if side is None:
        return Success(match)
    return Success(resign(match, side)) if side in SIDES else _SAVE.damaged("resigned")


def _layout(contents: Contents, part: str, rules: Rules) -> Result[Layout, Problem]:
    text = _SAVE.texts(contents, part).map("\n".join)
    layout = text.bind(parse_layout).bind(partial(allowed, rules))
    return layout.lash(lambda problem: _SAVE.damaged(part))


def _replayed(start: Match, shots: Shots) -> Result[Match, Problem]:
    """The saved shots go through the same fold as a live game, and past the same referee."""
    return replayed(start, shots).lash(lambda illegal: _SAVE.damaged("shots"))


def _gone_on(match: Match, overtime: Shots) -> Result[Match, Problem]:
    if not overtime:
        return Success(match)
    if not match.winner:
        return _SAVE.damaged("overtime")
    loser = OTHER[match.winner]
    alone = alone_after(match, loser, match.shots_by(loser))
    return _replayed(alone, alone.shots + overtime).map(lambda _: replace(match, overtime=overtime))


def _shots(contents: Contents, part: str) -> Result[Shots, Problem]:
    try:
        return _SAVE.texts(contents, part).map(lambda texts: tuple(map(_shot, texts)))
    except ValueError:
        return _SAVE.damaged(part)


def _shot(text: str) -> Shot:
    row, column, outcome = text.split(";")
    return Shot(Cell(int(row), int(column)), Outcome(outcome))


def _ships(layout: Layout) -> set[frozenset[Cell]]:
    """The same whatever the order of the ships, and whichever end of each comes first."""
    return {frozenset(ship) for ship in layout.ships}
