"""A user's Python function, run in a keeper process. keeper.py is the other end."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from math import inf
from random import Random
from typing import Any
from uuid import uuid4

from naval.board import Cell, Shots
from naval.edge.arena import shelf
from naval.edge.arena.faults import Foul, foul
from naval.edge.arena.keeper import WANTS_SOLVER, Loaded
from naval.edge.arena.links import Link
from naval.edge.arena.packing import pack
from naval.edge.arena.rounds import Deal, Score, forfeit
from naval.edge.arena.serving import request, start_server
from naval.layout import Layout
from naval.players.shooters import Shooter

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
            with self._keeper() as keeper:
                _prepare(keeper)
                request(keeper, "play", left, replies=len(left))
                try:
                    for _ in left:
                        scores.append(_reply(keeper, self.limit))
                except Foul as fault:
                    scores.append(forfeit(str(fault)))
        return scores

    def layouts(self, seeds: Sequence[int]) -> Iterator[Layout]:
        """What the function, as a hider, draws for each seed. Raises Foul."""
        with self._keeper() as keeper:
            request(keeper, "hide", seeds, replies=len(seeds))
            for _ in seeds:
                yield _reply(keeper, self.limit)

    def begin(self, seed: int, earlier: tuple[Layout, ...]) -> tuple[Shooter, Link]:
        """A shooter for one game, which raises Foul, and its process."""
        keeper = shelf.take(self.token) or _start(self)[0]
        _prepare(keeper)

        def shooter(shots: Shots, rng: Random) -> Cell:
            if not shots:
                request(keeper, "begin", seed, earlier)
                _reply(keeper, self.limit)
            request(keeper, "shoot", shots, rng.getstate())
            cell, state = _reply(keeper, self.limit, renewed=False)
            rng.setstate(state)
            return Cell(*cell)

        return shooter, keeper

    def _keeper(self) -> AbstractContextManager[Link]:
        return shelf.borrowed(self.token, lambda: _start(self)[0])


def load_bot(code: str | Callable[..., Any], limit: float, remote: bool) -> Bot:
    """`module:function` or a function, tried in a keeper that then waits for work. Raises Foul."""
    source = code if isinstance(code, str) else pack(code, remote)
    bot = Bot(source, tuple(sys.path), limit, uuid4().hex)
    keeper, loaded = _start(bot)
    if remote and isinstance(code, str):
        request(keeper, "pack")
        source = _reply(keeper, inf)
    shelf.put(bot.token, keeper)
    return replace(bot, source=source, learns=loaded.learns, files=loaded.files)


def _start(bot: Bot, solver_first: bool = False) -> tuple[Link, Loaded]:
    keeper = start_server("naval.edge.arena.keeper")
    seconds = max(bot.limit, _LEAST_TO_LOAD)
    request(keeper, "prepare" if solver_first else "greet")
    _reply(keeper, inf)
    request(keeper, "load", bot.source, bot.path)
    try:
        return keeper, _reply(keeper, seconds)
    except Foul as fault:
        if keeper.close() == WANTS_SOLVER and not solver_first:
            return _start(bot, solver_first=True)
        if fault.problem.kind == "bot_hung":
            raise foul("bot_slow_to_load", seconds=seconds) from None
        if fault.problem.kind == "bot_crashed":
            raise foul("not_loaded", reason="its process ended") from None
        raise


def _prepare(keeper: Link) -> None:
    request(keeper, "prepare")
    _reply(keeper, inf)


def _reply(keeper: Link, limit: float, renewed: bool = True) -> Any:
    """The keeper's next reply, in the whole limit or in what is left of it. A Foul stops it."""
    if renewed:
        keeper.patience = limit
    try:
        reply = keeper.receive()
    except TimeoutError:
        reply = foul("bot_hung", seconds=limit)
    except EOFError:
        reply = foul("bot_crashed")
    except KeyboardInterrupt as interruption:
        reply = interruption
    if isinstance(reply, BaseException):
        keeper.close()
        raise reply
    return reply
