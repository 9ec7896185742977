"""A user's shooter, packed to travel and played in a keeper process of its own."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from types import ModuleType
from typing import Any, NamedTuple
from uuid import uuid4

import cloudpickle

from naval.edge.arena.keeper import IDLE_SECONDS
from naval.edge.arena.rounds import Deal, Score, forfeit
from naval.edge.plugins import summary
from naval.players.shooters import Shooter

# The folder is passed along for a checkout that is used without being installed.
_START = "import sys; sys.path += sys.argv[1:]; from naval.edge.arena.keeper import main; main()"
_DIED = (EOFError, OSError, pickle.UnpicklingError)
_keepers: dict[tuple[int, str], "_Keeper"] = {}  # by thread and by the token of the bot


class ArenaError(ValueError):
    """A tournament cannot start or go on; the message says why."""


class Bot(NamedTuple):
    name: str
    pickled: bytes
    path: tuple[str, ...]
    limit: float
    token: str  # new for each tournament, so that no keeper holds on to an edited bot


def pack(name: str, shooter: Shooter, limit: float, remote: bool) -> Bot:
    """The shooter as a bot that any process can load."""
    module = sys.modules.get(getattr(shooter, "__module__", ""))
    by_value = remote and _is_users_own(module)
    if by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        return Bot(name, cloudpickle.dumps(shooter), tuple(sys.path), limit, uuid4().hex)
    except Exception as error:
        raise ArenaError(f"{name} cannot be sent to another process: {summary(error)}") from error
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)


def play_bot(bot: Bot, deals: Sequence[Deal]) -> Iterator[Score]:
    """The bot's score in each game. A keeper that dies forfeits one, and a new one goes on."""
    stop_keepers(idle_for=IDLE_SECONDS / 2)  # well before they would leave by themselves
    while deals:
        keeper = _keeper(bot)
        try:
            keeper.send(deals)
            while deals:
                yield keeper.receive()
                deals = deals[1:]
        except _DIED:
            late = monotonic() - keeper.used >= 0.9 * bot.limit
            _keepers.pop((threading.get_ident(), bot.token)).stop()
            yield forfeit(f"hung past the limit of {bot.limit:g} s" if late else "crashed")
            deals = deals[1:]


def stop_keepers(idle_for: float = 0) -> None:
    """Stop those of this thread that have not been used for so many seconds."""
    for (thread, token), keeper in list(_keepers.items()):
        if thread == threading.get_ident() and monotonic() - keeper.used >= idle_for:
            _keepers.pop((thread, token)).stop()


def _is_users_own(module: ModuleType | None) -> bool:
    """A cluster's workers have the installed packages; any other module must travel to them."""
    file = getattr(module, "__file__", None)
    if module is None or file is None:
        return False
    return "-packages" not in file and not module.__name__.startswith("naval.")


def _keeper(bot: Bot) -> "_Keeper":
    key = threading.get_ident(), bot.token
    if key not in _keepers:
        keeper = _Keeper()
        _keepers[key] = keeper
        try:
            keeper.send((bot.path, bot.pickled, bot.limit))
            failure = keeper.receive()
        except _DIED:
            failure = "its process ended"
        if failure:
            raise ArenaError(f"{bot.name} cannot be loaded in another process: {failure}")
    return _keepers[key]


class _Keeper:
    """The arena's end of a keeper process."""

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
