"""Our own slow work, in other processes. Other people's code goes to bots/ instead.

>>> from contextlib import closing
>>> with closing(Pool(2)) as pool:
...     pool.submit(pow, 2, 10).result()
1024

A `ProcessPoolExecutor` would not do: it cannot stop a busy worker, runs the user's script again in
each one, and fails every job when one worker dies. So each thread here drives a `Child`.
"""

import pickle
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from math import inf
from subprocess import PIPE, TimeoutExpired
from threading import Lock
from time import monotonic
from typing import Any, TypeVar

from escuadra_io.edge.child import (
    POLL_SECONDS,
    Child,
    private_streams,
    python_calling,
    python_environment,
)
from escuadra_io.problems import Problem
from escuadra_io.words import N_

T = TypeVar("T")


class WorkerDied(Problem):
    """It was killed, or crashed, before it answered."""


class Pool:
    """At most `size` workers, each started when a job first finds no other free."""

    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size)
        self._lock = Lock()  # guards the next three
        self._idle: list[Child] = []
        self._busy: set[Child] = set()
        self._closed = False

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """The call and its result must pickle. Cancelling drops a job that has not begun."""
        return self._threads.submit(self._run, pickle.dumps((function, arguments)))

    def dismiss_idle(self, grace: float = 0) -> None:
        """Ends the workers that have no job, giving them so many seconds to leave."""
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            assert worker.stdin
            worker.stdin.close()  # all are told before any is waited for
        for worker in idle:
            with worker, suppress(TimeoutExpired):
                worker.wait(grace)

    def close(self) -> None:
        """Stops every worker at once, and drops the jobs that are left."""
        with self._lock:
            self._closed = True
            workers = [*self._idle, *self._busy]
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.stop()

    def _run(self, job: bytes) -> Any:
        worker = self._free_worker()
        assert worker.stdin
        assert worker.stdout
        try:
            worker.stdin.write(job)
            worker.stdin.flush()
            result, error = pickle.load(worker.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            worker.stop()
            message = N_("a worker died with code {code}")
            raise WorkerDied.of("worker_died", message, code=worker.returncode) from None
        finally:
            with self._lock:
                self._busy.remove(worker)
                if worker.returncode is None:
                    self._idle.append(worker)
        if error is not None:
            raise error
        return result

    def _free_worker(self) -> Child:
        with self._lock:
            if self._closed:
                raise CancelledError
            if self._idle:
                worker = self._idle.pop()
            else:
                command = python_calling(work)
                worker = Child(command, stdin=PIPE, stdout=PIPE, env=python_environment())
            self._busy.add(worker)
            return worker


def finishes(future: Future[Any], seconds: float = inf) -> bool:
    """Waits at most so long for it to be done or cancelled, and says whether it is."""
    deadline = monotonic() + seconds
    while not future.done() and monotonic() < deadline:
        with suppress(TimeoutError, CancelledError):
            future.exception(POLL_SECONDS)
    return future.done()


def work() -> None:
    """In a worker: one job after another, until the input ends."""
    jobs, answers = private_streams()
    with suppress(EOFError, BrokenPipeError), jobs, answers:
        while True:
            function, arguments = pickle.load(jobs)
            answer: tuple[object, Exception | None]
            try:
                answer = function(*arguments), None
            except Exception as error:
                if not isinstance(error, Problem):  # a bug, whose traceback would not travel
                    error.add_note(traceback.format_exc())
                answer = None, error
            answers.write(pickle.dumps(answer))
            answers.flush()
