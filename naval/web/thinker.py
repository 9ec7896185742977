"""The slow work, in a child process, so that no shot waits for it.

The child answers each question in a thread of its own, so a long review holds up no reply.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Lock, Thread
from typing import IO, Any, NamedTuple

from escuadra_io.edge.child import Child
from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.edge.warmup import Warmup
from naval.solver.machine_code import NumbaMissing

_NICENESS = 5  # where the cores are few, the server goes first


class Question(NamedTuple):
    """What `function(subject)` is."""

    need: str  # the shooter or prior that has to be warm first
    function: Callable[[Any], Any]
    subject: Any


class Warming(NamedTuple):
    """Not yet the answer, as the solver is being loaded."""

    progress: float | None


class Thinker:
    """The child starts with the first question, and starts again if it is ever lost."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._numbers = count()
        self._inboxes: dict[int, asyncio.Queue[Any]] = {}
        self._sender = ThreadPoolExecutor(1)  # a pipe that is full blocks

    async def answer(self, question: Question, meanwhile: Callable[[Warming], object]) -> Any:
        """The answer, or the Problem that kept it from coming."""
        number = next(self._numbers)
        inbox = self._inboxes[number] = asyncio.Queue()
        try:
            self._sender.submit(_send, self._running().stdin, (number, question))
            while isinstance(reply := await inbox.get(), Warming):
                meanwhile(reply)
            return reply
        finally:
            del self._inboxes[number]

    def warm(self, need: str) -> None:
        """Loads what a later question will need, while the players are busy."""
        question = Question(need, bool, None)
        self._sender.submit(_send, self._running().stdin, (next(self._numbers), question))

    def stop(self) -> None:
        """Whoever is waiting for an answer is told that none will come."""
        if self._child:
            self._child.stop()
        self._child = None
        for inbox in self._inboxes.values():
            inbox.put_nowait(_failed())

    def _running(self) -> Child:
        if not self._child:
            command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
            settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
            pipe = subprocess.PIPE
            self._child = Child(command, stdin=pipe, stdout=pipe, env=os.environ | settings)
            Thread(target=self._listen, args=[self._child, asyncio.get_running_loop()]).start()
        return self._child

    def _listen(self, child: Child, loop: asyncio.AbstractEventLoop) -> None:
        assert child.stdout
        with suppress(RuntimeError):  # the loop has closed
            with suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
                while True:
                    loop.call_soon_threadsafe(self._deliver, *pickle.load(child.stdout))
            loop.call_soon_threadsafe(lambda: self.stop() if child is self._child else None)

    def _deliver(self, number: int, reply: object) -> None:
        if number in self._inboxes:
            self._inboxes[number].put_nowait(reply)


def serve() -> None:
    """The child's whole life."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    replies = sys.stdout.buffer
    sys.stdout = sys.stderr  # what a library prints is no reply
    warmup = Warmup()
    turn = Lock()

    def reply(number: int, value: object) -> None:
        with turn, suppress(OSError):  # the server may have been killed
            _send(replies, (number, value))

    def work(number: int, question: Question) -> None:
        answer = _failed()
        try:
            for _ in warmup.notices(question.need):
                reply(number, Warming(warmup.progress()))
            answer = question.function(question.subject)
        except NumbaMissing as missing:
            answer = missing.problem
        finally:
            reply(number, answer)

    with suppress(EOFError):
        while True:
            Thread(target=work, args=pickle.load(sys.stdin.buffer), daemon=True).start()
    os._exit(0)  # nobody wants what is still being worked out


def _send(pipe: IO[bytes] | None, message: object) -> None:
    assert pipe
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _failed() -> Problem:
    return Problem.of("not_answered", N_("the computer could not think; it will try again"))
