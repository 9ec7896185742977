"""What fixes every game of a tournament: who plays, on which layouts, and from which seed."""

import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from naval.arena.bots.functions import Bot
from naval.arena.children import shelf
from naval.arena.entrants import BuiltIn, Entrant, Shooters, by_name, entrant, spec_of
from naval.arena.faults import ArenaError, Foul
from naval.arena.hiding import Hiding, Layouts, hiding
from naval.edge.reading import Notify
from naval.views.standings import Replay

LIMIT = 10.0
SERIES = 20
MOST_GAMES = 100_000_000
_MOST_SECONDS = 86_400
_LONGEST_SERIES = 1000


class Setup(NamedTuple):
    entrants: dict[str, Entrant]
    hiding: Hiding
    seed: int
    series: int  # 1 where nobody learns
    replays: dict[str, Replay]

    @property
    def files(self) -> list[str]:
        """The user's files that the games need, which no output may overwrite."""
        return [file for each in (self.hiding, *self.entrants.values()) for file in each.files]


@contextmanager
def prepared(
    shooters: Shooters,
    seed: int,
    layouts: Layouts,
    limit: float,
    series: int | None,
    remote: bool = False,
    notify: Notify = lambda notes: None,
) -> Iterator[Setup]:
    """Checks and loads it all, or raises ArenaError. On the way out, the user's code is stopped."""
    named = by_name(shooters)
    if not named:
        raise ArenaError("a tournament needs at least one shooter")
    check_range("limit", limit, _MOST_SECONDS)
    if series is not None:
        check_range("series", series, _LONGEST_SERIES)
    with ExitStack() as cleanup:
        hidden = hiding(layouts, limit, notify)
        if isinstance(hidden.source, Bot):
            cleanup.callback(shelf.clear, hidden.source.token)
        entrants = {}
        for name, shooter in named.items():
            with blaming(name):
                player = entrant(shooter, limit, remote)
            if not isinstance(player, BuiltIn):
                cleanup.callback(shelf.clear, player.token)
            entrants[name] = player
        length = series or (SERIES if any(each.learns for each in entrants.values()) else 1)
        replays = {
            name: _replay(spec_of(named[name]), player, seed, hidden.spec, limit, length)
            for name, player in entrants.items()
        }
        yield Setup(entrants, hidden, seed, length, replays)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """A foul outside a game, such as failing to load, ends the run."""
    try:
        yield
    except Foul as fault:
        raise ArenaError(f"{name}: {fault}") from None


def check_range(name: str, value: float, most: int) -> None:
    if not 0 < value <= most:
        raise ArenaError(f"{name} must be above 0 and at most {most:,}, not {value}")


def _replay(
    spec: str, player: Entrant, seed: int, layouts: str, limit: float, series: int
) -> Replay:
    flags = []
    if layouts != "uniform":
        flags += ["--layouts", layouts]
    if player.learns:
        flags += ["--series", str(series)]
    if limit != LIMIT:
        flags += ["--limit", f"{limit:g}"]
    start = _typed(["naval", "replay", spec, "--seed", str(seed)])
    return Replay(start, _typed(flags), users_own=not isinstance(player, BuiltIn))


def _typed(words: list[str]) -> str:
    """As this system's shell takes them."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
