"""The player's past fleets, which `expert` learns from."""

from hashlib import sha256
from typing import NamedTuple

from returns.result import Result, Success

from escuadra_io.edge.files import AnyPath
from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.edge.storage.files import Contents, Done, Format, one_line, remove, store, under_lock
from naval.edge.storage.saves import save_bytes
from naval.layout import Layout
from naval.sitting.match import Match

MOST_LAYOUTS = 100
MOST_GAMES = 10_000
_MEMORY = Format(
    "memory",
    newest=1,
    if_foreign=N_("is not a memory of fleets and was left as it is"),
    if_damaged=N_(
        "the memory is damaged ({part}) and was left as it is; move it away to start anew"
    ),
)


class _Memory(NamedTuple):
    layouts: tuple[Layout, ...] = ()
    games: tuple[str, ...] = ()  # the fingerprints of the games that have been entered


def recall(path: AnyPath) -> Result[tuple[Layout, ...], Problem]:
    """The layouts for a new match's `seen`, the oldest first. With no file, there are none."""
    return _read(path).map(lambda memory: memory.layouts)


def remember(path: AnyPath, match: Match, resumed: bool = False, as_saved: bytes = b"") -> Done:
    """Add the player's layout, if the game is over.

    A match that was `resumed` from a save may have been entered before, and is then left out.
    If an earlier release entered it, that was by the bytes of its own format, `as_saved`.
    """
    if not match.winner:
        return Success(None)
    game = _fingerprint(save_bytes(match))

    def add(memory: _Memory) -> Done:
        if resumed and (game in memory.games or _fingerprint(as_saved) in memory.games):
            return Success(None)
        return _write(path, _Memory((*memory.layouts, match.layout), (*memory.games, game)))

    return under_lock(path, lambda: _read(path).bind(add))


def forget(path: AnyPath) -> Done:
    """Remove the memory."""
    return under_lock(path, lambda: remove(path))


def _fingerprint(save: bytes) -> str:
    return sha256(save).hexdigest()[:16]


def _read(path: AnyPath) -> Result[_Memory, Problem]:
    return _MEMORY.load(path, _memory, _Memory())


def _memory(contents: Contents) -> Result[_Memory, Problem]:
    return Result.do(
        _Memory(layouts, tuple(games))
        for layouts in _MEMORY.layouts(contents, "layouts")
        for games in _MEMORY.texts(contents, "games")
    )


def _write(path: AnyPath, memory: _Memory) -> Done:
    fields = {
        "layouts": [one_line(layout) for layout in memory.layouts[-MOST_LAYOUTS:]],
        "games": memory.games[-MOST_GAMES:],
    }
    return store(path, _MEMORY.sealed(fields))
