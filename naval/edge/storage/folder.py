"""The player's data folder: the record, the memory, the settings, and games left or finished."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path
from returns.pipeline import is_successful
from returns.result import Failure, Success

from escuadra_io.edge.files import remove_abandoned
from escuadra_io.problems import Problem
from naval.edge.storage.files import Done, remove, store, under_lock
from naval.edge.storage.memory import remember
from naval.edge.storage.record import change_record, closed, counted, read_record
from naval.edge.storage.saves import Save, read_save, save_bytes
from naval.sitting.match import Match
from naval.sitting.progress import Played, fingerprint, played

MOST_RECENT = 20


class Loss(NamedTuple):
    """A file that a finished game did not reach, and why."""

    what: str  # "recent", "memory", "record" or "save"
    path: str
    problem: Problem


class Folder(NamedTuple):
    root: Path

    @property
    def record(self) -> Path:
        return self.root / "record.json"

    @property
    def memory(self) -> Path:
        return self.root / "memory.json"

    @property
    def games(self) -> Path:
        return self.root / "games"

    @property
    def settings(self) -> Path:
        return self.root / "settings.json"

    @property
    def finished(self) -> Path:
        return self.root / "finished"

    def new_save(self) -> str:
        """A name of its own for each game, so that none can overwrite another."""
        return str(self.games / f"{os.urandom(6).hex()}.json")

    def day_save(self, day: date) -> str:
        """That of the first try at a day's board. It has one owner at a time, and it stays."""
        days = self.root / "days"
        with suppress(OSError):  # opening it will say why
            days.mkdir(exist_ok=True)
        return str(days / f"{day}.json")

    def saves(self) -> list[str]:
        """The saves that no running game holds, the latest first."""
        return list(filter(_is_free, _latest_first(self.games)))

    def recent(self) -> list[str]:
        """The saves of the last games that were finished, the latest first."""
        return _latest_first(self.finished)

    def unscored(self, games: Sequence[Played]) -> tuple[Match, ...]:
        """The recent ones among these games that were left before the solver had their figures."""
        waiting = (game for game in games[-MOST_RECENT:] if game.awaits_score)
        found = (read_save(self.finished / f"{game.game}.json") for game in waiting)
        return tuple(filter(None, (match.value_or(None) for match in found)))

    def finish(self, match: Match, save: Save | None, keep: bool = False) -> list[Loss]:
        """Count, remember and file a game that is over. Its save goes, unless it is to `keep`.

        The save ends last, so a crash between any two writes loses and doubles nothing.
        """
        place = save.path if save else self.new_save()
        name = _name(match, place)
        recorded = change_record(self.record, partial(counted, name, played(match)))
        remembered = self._remember(match, resumed=bool(save and save.found))
        filed = self.file(match)
        ended = _end(save, match, keep)
        if is_successful(recorded) and is_successful(ended):
            change_record(self.record, partial(closed, name))
        writes = [
            ("recent", self.finished, filed),
            ("memory", self.memory, remembered),
            ("record", self.record, recorded),
            ("save", place, ended),
        ]
        return [
            Loss(what, str(path), done.failure())
            for what, path, done in writes
            if not is_successful(done)
        ]

    def file(self, match: Match) -> Done:
        """Among the recent games, from which the oldest drop out."""
        with suppress(OSError):  # the write will say why
            self.finished.mkdir(exist_ok=True)
        path = str(self.finished / f"{fingerprint(match)}.json")
        for old in [other for other in self.recent() if other != path][MOST_RECENT - 1 :]:
            remove(old)
        return store(path, save_bytes(match))

    def _remember(self, match: Match, resumed: bool) -> Done:
        """A record that cannot be read may be one in which the player turned the memory off."""
        allowed = read_record(self.record).map(lambda record: record.remembers).value_or(False)
        return (
            remember(self.memory, match, resumed) if allowed and not match.alone else Success(None)
        )


def data_folder() -> Folder:
    """The platform's place for it. If it cannot be made, each write will say so."""
    folder = Folder(user_data_path("escuadra", appauthor=False))
    with suppress(OSError):
        folder.games.mkdir(parents=True, exist_ok=True)
        remove_abandoned(folder.record)
        remove_abandoned(folder.memory)
        remove_abandoned(folder.settings)
    return folder


def _latest_first(folder: Path) -> list[str]:
    written = {}
    for path in folder.glob("*.json"):
        with suppress(OSError):  # another game may have just removed it
            written[str(path)] = path.stat().st_mtime_ns
    return sorted(written, key=written.__getitem__, reverse=True)


def _name(match: Match, place: str) -> str:
    """The same each time that this game is resumed, and no other unfinished game's."""
    return sha256(os.fsencode(f"{match.seed} {os.path.realpath(place)}")).hexdigest()[:16]


def _end(save: Save | None, match: Match, keep: bool) -> Done:
    if not save:
        return Success(None)
    return save.write(match) if keep else remove(save.path)


def _is_free(path: str) -> bool:
    tried = under_lock(path, lambda: Success(None), patience=0)
    return not (isinstance(tried, Failure) and tried.failure().kind == "in_use")
