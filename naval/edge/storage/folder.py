"""The player's data folder: the record, the memory of fleets, and the games that were left."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from escuadra_io.edge.files import AnyPath, reason, remove_abandoned
from escuadra_io.problems import Problem
from naval.edge.locks import claim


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

    def new_save(self) -> str:
        """A name of its own for each game, so that none can overwrite another."""
        return str(self.games / f"{os.urandom(6).hex()}.json")

    def saves(self) -> list[str]:
        """The saves that no running game holds, the latest first."""
        written = {}
        for path in self.games.glob("*.json"):
            with suppress(OSError):  # its game may have just ended
                written[str(path)] = path.stat().st_mtime_ns
        return sorted(filter(_is_free, written), key=written.__getitem__, reverse=True)


def data_folder() -> Folder:
    """The platform's place for it. If it cannot be made, each write will say so."""
    folder = Folder(user_data_path("escuadra", appauthor=False))
    with suppress(OSError):
        folder.games.mkdir(parents=True, exist_ok=True)
        remove_abandoned(folder.record)
        remove_abandoned(folder.memory)
    return folder


def erase(path: AnyPath, patience: float = 0) -> Result[None, Problem]:
    """Remove a file, unless another game is using it."""
    claimed = claim(path, patience)
    if isinstance(claimed, Failure):
        return claimed
    with claimed.unwrap():
        return remove(path)


def remove(path: AnyPath) -> Result[None, Problem]:
    """Remove a file that is already claimed."""
    try:
        Path(path).unlink(missing_ok=True)
    except OSError as error:
        return Failure(Problem("unwritable", details={"reason": reason(error)}))
    return Success(None)


def _is_free(path: str) -> bool:
    claimed = claim(path)
    if not is_successful(claimed):
        return claimed.failure().kind != "in_use"
    claimed.unwrap().close()
    return True
