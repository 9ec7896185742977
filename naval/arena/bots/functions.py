"""A user's Python function, run in a keeper process. keeper.py is the other end."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from random import Random
from typing import Any
from uuid import uuid4

from naval.arena.bots.keeper import WANTS_SOLVER, Loaded
from naval.arena.bots.packing import pack
from naval.arena.children import shelf
from naval.arena.children.links import GRACE_SECONDS, Link
from naval.arena.children.serving import request, start_server
from naval.arena.faults import Foul, foul
from naval.arena.rounds import Deal, Score, forfeit
from naval.board import Cell, Shots
from naval.layout import Layout

_LEAST_TO_LOAD = 3.0  # seconds; a tight limit on games must still let a bot import its libraries


@dataclass(frozen=True)
class Bot:
    """All that any process needs to start a keeper for the function."""

    source: str | bytes  # module:function, or a pickle
    path: tuple[str, ...]
    limit: float
    token: str  # new for each tournament, so that no keeper holds on to an edited bot
    learns: bool = False
    files: tuple[str, ...] = ()

    def scores(self, deals: Sequence[Deal]) -> list[Score]:
        """A keeper that dies or hangs forfeits one game, and a new one goes on."""
        scores: list[Score] = []
        while left := deals[len(scores) :]:
            try:
                for score in self._each("play", left):
                    scores.append(score)
            except Foul as fault:
                if fault.problem.kind not in ("bot_crashed", "bot_hung"):
                    raise  # it did not load
                scores.append(forfeit(str(fault)))
        return scores

    def layouts(self, seeds: Sequence[int]) -> Iterator[Layout]:
        """What the function, as a hider, draws for each seed. Raises Foul."""
        return self._each("hide", seeds)

    def guest(self, seed: int, earlier: tuple[Layout, ...]) -> "BotGuest":
        return BotGuest(self, seed, earlier)

    def _each(self, method: str, items: Sequence[object], solver: bool = False) -> Iterator[Any]:
        """A keeper's reply for each item."""
        done = 0
        try:
            with shelf.borrowed(self.token, lambda: _start(self, solver)[0]) as keeper:
                if solver:  # it may be one that was waiting
                    _ask(keeper, inf, "load_solver")
                request(keeper, method, items, replies=len(items))
                for _ in items:
                    keeper.patience = self.limit
                    yield _reply(keeper, self.limit)
                    done += 1
        except Foul as fault:
            if solver or not _wants_solver(fault):
                raise
            yield from self._each(method, items[done:], solver=True)


class BotGuest:
    """The function as a shooter for one game, a shot at a time. Raises Foul."""

    def __init__(self, bot: Bot, seed: int, earlier: tuple[Layout, ...]) -> None:
        self.files = bot.files
        self._bot = bot
        self._keeper = shelf.take(bot.token) or _start(bot)[0]
        self._keeper.patience = bot.limit
        self._requests: list[tuple[Any, ...]] = [("begin", seed, earlier)]
        self._answered = 0

    def __call__(self, shots: Shots, rng: Random) -> Cell:
        self._requests.append(("shoot", shots, rng.getstate()))
        try:
            cell, state = self._catch_up()
        except Foul as fault:
            if not _wants_solver(fault):
                raise
            self._keeper, _ = _start(self._bot, solver=True)
            self._keeper.patience = self._bot.limit
            self._answered = 0
            cell, state = self._catch_up()
        rng.setstate(state)
        return Cell(*cell)

    def close(self, shots: Shots = ()) -> None:
        self._keeper.close(GRACE_SECONDS)

    def _catch_up(self) -> Any:
        """Makes the requests that this keeper has not answered, and returns the last reply."""
        for each in self._requests[self._answered :]:
            request(self._keeper, *each)
            reply = _reply(self._keeper, self._bot.limit)
            self._answered += 1
        return reply


def load_bot(code: str | Callable[..., Any], limit: float, remote: bool) -> Bot:
    """`module:function` or a function, tried in a keeper that then waits for work. Raises Foul."""
    source = code if isinstance(code, str) else pack(code, remote)
    bot = Bot(source, tuple(sys.path), limit, uuid4().hex)
    keeper, loaded = _start(bot)
    if remote and isinstance(code, str):
        source = _ask(keeper, inf, "pack")
    shelf.put(bot.token, keeper)
    return replace(bot, source=source, learns=loaded.learns, files=loaded.files)


def _start(bot: Bot, solver: bool = False) -> tuple[Link, Loaded]:
    keeper = start_server("naval.arena.bots.keeper")
    seconds = max(bot.limit, _LEAST_TO_LOAD)
    _ask(keeper, inf, "load_solver" if solver else "greet")
    try:
        return keeper, _ask(keeper, seconds, "load", bot.source, bot.path)
    except Foul as fault:
        if _wants_solver(fault) and not solver:
            return _start(bot, solver=True)
        if fault.problem.kind == "bot_hung":
            raise foul("bot_slow_to_load", seconds=seconds) from None
        if fault.problem.kind == "bot_crashed":
            raise foul("not_loaded", reason="its process ended") from None
        raise


def _wants_solver(fault: Foul) -> bool:
    """keeper.py says why a keeper leaves when its function first needs the solver."""
    return fault.problem.details.get("code") == WANTS_SOLVER


def _ask(keeper: Link, limit: float, method: str, *arguments: object) -> Any:
    request(keeper, method, *arguments)
    keeper.patience = limit
    return _reply(keeper, limit)


def _reply(keeper: Link, limit: float) -> Any:
    """The keeper's next reply, within what is left of its patience. A Foul stops it."""
    try:
        reply = keeper.receive()
    except TimeoutError:
        reply = foul("bot_hung", seconds=limit)
    except EOFError:
        reply = foul("bot_crashed", code=keeper.close(GRACE_SECONDS))
    except KeyboardInterrupt as interruption:
        reply = interruption
    if isinstance(reply, BaseException):
        keeper.close()
        raise reply
    return reply
