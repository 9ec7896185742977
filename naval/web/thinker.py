"""The slow work, in a child process, so that no shot waits for it.

The child does each job in a thread of its own, so a long review holds up no reply.
"""

import asyncio
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from threading import Thread
from typing import Any, NamedTuple

from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.edge.links import Foul, Link, Server
from naval.edge.warmup import Warmup
from naval.sitting.jobs import Job
from naval.solver.machine_code import NumbaMissing

_NICENESS = 15  # where the cores are few, the server goes first


class Warming(NamedTuple):
    """Not yet the answer, as the solver is being loaded."""

    progress: float | None


class Thinker:
    """The child starts with the first job, and starts again if it is ever lost."""

    def __init__(self) -> None:
        self._child: Link | None = None
        self._numbers = count()
        self._inboxes: dict[int, asyncio.Queue[Any]] = {}

    async def answer(self, job: Job, meanwhile: Callable[[Warming], object]) -> Any:
        """The answer, or the Problem that kept it from coming."""
        number = next(self._numbers)
        inbox = self._inboxes[number] = asyncio.Queue()
        try:
            self._running().request("think", number, job)
            while isinstance(reply := await inbox.get(), Warming):
                meanwhile(reply)
            return reply
        finally:
            del self._inboxes[number]

    def warm(self, need: str) -> None:
        """Loads what a later job will need, while the players are busy."""
        self._running().request("think", next(self._numbers), Job(need, bool, None))

    def stop(self) -> None:
        """Whoever is waiting for an answer is told that none will come."""
        if self._child:
            self._child.close()
        self._child = None
        for inbox in self._inboxes.values():
            inbox.put_nowait(_failed())

    def _running(self) -> Link:
        if not self._child:
            self._child = Mind.start()
            Thread(target=self._listen, args=[self._child, asyncio.get_running_loop()]).start()
        return self._child

    def _listen(self, child: Link, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(Foul):  # the child has ended
                while True:
                    loop.call_soon_threadsafe(self._deliver, *child.reply())
            loop.call_soon_threadsafe(lambda: self.stop() if child is self._child else None)

    def _deliver(self, number: int, reply: object) -> None:
        if number in self._inboxes:
            self._inboxes[number].put_nowait(reply)


class Mind(Server):
    """The child. Its replies come in any order, each with the number of its job."""

    def __init__(self) -> None:
        if sys.platform != "win32":
            os.nice(_NICENESS)
        self._warmup = Warmup()

    def think(self, number: int, job: Job) -> Iterable[object]:
        Thread(target=self._work, args=[number, job], daemon=True).start()
        return ()

    def _work(self, number: int, job: Job) -> None:
        answer = _failed()
        try:
            for _ in self._warmup.notices(job.need):
                self._say((number, Warming(self._warmup.progress())))
            answer = job.work()
        except NumbaMissing as missing:
            answer = missing.problem
        finally:
            self._say((number, answer))


def _failed() -> Problem:
    return Problem.of("not_answered", N_("the computer could not think; it will try again"))
