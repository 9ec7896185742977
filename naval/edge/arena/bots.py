"""A user's shooter, packed to travel and played in a keeper process of its own."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple
from uuid import uuid4

import cloudpickle

from naval.board import Shooter
from naval.edge.arena.keeper import IDLE_SECONDS
from naval.edge.arena.rounds import Score, forfeit
from naval.edge.plugins import summary
from naval.layout import Layout

# The folder is passed along for a checkout that is used without being installed.
_START = "import sys; sys.path += sys.argv[1:]; from naval.edge.arena.keeper import main; main()"

Games = Sequence[tuple[Layout, int]]


class ArenaError(ValueError):
    """A tournament cannot start or go on; the message says why."""


class Bot(NamedTuple):
    name: str
    pickled: bytes
    path: tuple[str, ...]
    limit: float
    token: str  # new for each tournament, so that no keeper holds on to an edited bot


def pack(name: str, shooter: Shooter, limit: float, remote: bool) -> Bot:
    """For a cluster, the bot's module travels with it unless it is an installed package."""
    module = sys.modules.get(getattr(shooter, "__module__", ""))
    file = getattr(module, "__file__", None) or "-packages"
    own = remote and "-packages" not in file and not shooter.__module__.startswith("naval.")
    if own:
        cloudpickle.register_pickle_by_value(module)
    try:
        return Bot(name, cloudpickle.dumps(shooter), tuple(sys.path), limit, uuid4().hex)
    except Exception as error:
        raise ArenaError(f"{name} cannot be sent to another process: {summary(error)}") from error
    finally:
        if own:
            cloudpickle.unregister_pickle_by_value(module)


class _Keeper:
    def __init__(self) -> None:
        self.used = monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _START, str(Path(__file__).parents[3])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the arena, which then stops its keepers
        )

    def send(self, message: object) -> None:
        assert self.process.stdin
        self.process.stdin.write(pickle.dumps(message))
        self.process.stdin.flush()
        self.used = monotonic()

    def receive(self) -> Any:
        assert self.process.stdout
        message = pickle.load(self.process.stdout)
        self.used = monotonic()
        return message

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # closes the pipes and waits
            pass


_keepers: dict[tuple[int, str], _Keeper] = {}
_DIED = (EOFError, OSError, pickle.UnpicklingError)


def _keeper(bot: Bot) -> _Keeper:
    key = threading.get_ident(), bot.token
    if key not in _keepers:
        keeper = _keepers[key] = _Keeper()
        try:
            keeper.send((bot.path, bot.pickled, bot.limit))
            failure = keeper.receive()
        except _DIED:
            failure = "its process ended"
        if failure:
            raise ArenaError(f"{bot.name} cannot be loaded in another process: {failure}")
    return _keepers[key]


def stop_keepers(idle_for: float = 0) -> None:
    """Stop those of this thread that have not been used for so many seconds."""
    for (thread, token), keeper in list(_keepers.items()):
        if thread == threading.get_ident() and monotonic() - keeper.used >= idle_for:
            _keepers.pop((thread, token)).stop()


def play_bot(bot: Bot, games: Games) -> Iterator[Score]:
    """The bot's score in each game. A keeper that dies forfeits one, and a new one goes on."""
    stop_keepers(idle_for=IDLE_SECONDS / 2)  # well before they would leave by themselves
    while games:
        keeper = _keeper(bot)
        try:
            keeper.send(games)
            while games:
                yield keeper.receive()
                games = games[1:]
        except _DIED:
            late = monotonic() - keeper.used >= 0.9 * bot.limit
            _keepers.pop((threading.get_ident(), bot.token)).stop()
            yield forfeit(f"hung past the limit of {bot.limit:g} s" if late else "crashed")
            games = games[1:]
