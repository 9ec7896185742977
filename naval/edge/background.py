"""The computer's shots, hints and reviews, worked out while a screen goes on.

Each job names its need: the built-in shooter that it asks, or the prior under which it counts.
On first use the solver must be compiled, which other workers do. Meanwhile it runs as plain Python,
with the same results. That is too slow only for the exact count, so a job that needs a prior waits.

>>> with Background() as background:
...     background.odds("uniform", posterior, ()).result().unwrap().layouts
30093975536
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from random import Random
from threading import Lock, Thread
from typing import Any, Self, TypeVar

import click

from escuadra_io.edge.child import cores
from escuadra_io.words import _
from naval.board import Cell, Outcome, Shot
from naval.edge.needs import Need, needing_numba, require_numba
from naval.edge.pool import Pool, WorkerDied, finishes
from naval.players.shooters import SHOOTERS
from naval.solver.machine_code import Order, postponing
from naval.solver.odds import posterior
from naval.solver.priors import PRIORS

T = TypeVar("T")

_COUNTING = "naval.solver.kernel.counting"
_PATIENCE = 2  # seconds; a shorter wait needs no explaining

# A position that calls for every kernel, under any prior, and is quick even in plain Python.
_ONE_SHIP_LEFT = tuple(
    Shot(Cell(row, column), Outcome.SUNK if column == last else Outcome.HIT)
    for row, first, last in [(1, 1, 5), (1, 7, 10), (10, 1, 3), (10, 5, 7)]
    for column in range(first, last + 1)
)


class Background:
    """Shots and odds each have a worker, so that neither waits for the other.

    Any thread may call any method. Cancelling a job's future drops the job.
    """

    def __init__(self) -> None:
        self._shots = Pool(1)
        self._odds = Pool(1)
        self._compiler = _Compiler()
        self._prepared: set[str] = set()
        self._pending: set[Future[Any]] = set()

    def prepare(self, *needs: Need) -> None:
        """Loads or compiles what later jobs will need. Asking again costs nothing."""
        for need in needing_numba(needs):
            if need not in self._prepared:
                self._prepared.add(need)
                submit = self.odds if need in PRIORS else self.shot
                submit(need, _use, need)

    def shot(self, need: Need, function: Callable[..., T], *arguments: object) -> Future[T]:
        """The computer's shot: `function(*arguments)`. The call and its result must pickle."""
        return self._submit(self._shots, need, partial(function, *arguments))

    def odds(self, need: Need, function: Callable[..., T], *arguments: object) -> Future[T]:
        """The same for a hint or a review."""
        return self._submit(self._odds, need, partial(function, *arguments))

    def wait(self, future: Future[T]) -> T:
        """Its result. A long wait for the compiler is explained on stderr."""
        while not finishes(future, _PATIENCE):
            if self.compiling():
                click.echo(self.notice(), err=True)
                finishes(future)
        return future.result()

    def compiling(self) -> bool:
        """Whether this is the first use, and the solver is still being compiled."""
        return self._compiler.busy()

    def notice(self) -> str:
        """One line for someone who is waiting."""
        return notice_of(self.compiling())

    def close(self) -> None:
        """Drops every job and stops the workers, even in the middle of a compile."""
        for future in self._pending.copy():
            future.cancel()
        self._shots.close()
        self._odds.close()
        self._compiler.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _submit(self, pool: Pool, need: Need, job: Callable[[], T]) -> Future[T]:
        answer: Future[T] = Future()
        if not need or not needing_numba([need]):  # it is quicker than starting a worker
            _settle(answer, job)
            return answer
        self._pending.add(answer)
        answer.add_done_callback(self._pending.discard)
        in_worker = partial(self._in_worker, pool, need, job, answer)
        Thread(target=_settle, args=[answer, in_worker], daemon=True).start()
        return answer

    def _in_worker(self, pool: Pool, need: str, job: Callable[[], T], answer: Future[T]) -> T:
        def ask(function: Callable[..., Any], *arguments: object) -> Any:
            asked = pool.submit(function, *arguments)
            answer.add_done_callback(lambda _: asked.cancel())
            return asked.result()

        def attempt() -> T:
            if need in PRIORS or pool is self._odds:  # too much work for plain Python
                self._compiler.finish(ask(_not_compiled, need))
            result: T
            result, orders = ask(_without_compiling, need, job)
            self._compiler.start(orders)
            return result

        try:
            return attempt()
        except WorkerDied:
            return attempt()


def notice_of(compiling: bool) -> str:
    """What to say of a wait, given `Background.compiling`."""
    return (
        _("Compiling, only the first time...") if compiling else _("Preparing the exact count...")
    )


@contextmanager
def solver_ready(*needs: Need) -> Iterator[None]:
    """For a command that has nothing to do until the solver is there, and then uses it itself."""
    with require_numba(*needs):
        orders = [order for need in needing_numba(needs) for order in _not_compiled(need)]
        if orders:
            click.echo(notice_of(compiling=True), err=True)
            with closing(_Compiler()) as compiler:
                compiler.finish(orders)
        yield


def is_compiled(need: Need) -> bool:
    """Whether `load` will be quick."""
    return not any(map(_not_compiled, needing_numba([need])))


def load(*needs: Need) -> None:
    """Loads or compiles them in this process, as the arena does before it times a move."""
    for need in needing_numba(needs):
        _use_once(need)


class _Compiler:
    """Fills numba's cache from workers that last only while there is something to compile."""

    def __init__(self) -> None:
        self._for_count = Pool(2)  # jobs wait for these kernels, so they have their own queue
        self._for_rest = Pool(max(1, cores() - 1))
        self._lock = Lock()
        self._jobs: dict[Order, Future[None]] = {}

    def start(self, orders: list[Order]) -> None:
        with self._lock:
            for order in orders:
                if order not in self._jobs:
                    pool = self._for_count if order.module == _COUNTING else self._for_rest
                    self._jobs[order] = pool.submit(order.compile)
                    self._jobs[order].add_done_callback(self._rest_if_done)

    def finish(self, orders: list[Order]) -> None:
        """Returns when each has been tried."""
        self.start(orders)
        for order in orders:
            finishes(self._jobs[order])

    def busy(self) -> bool:
        return not all(job.done() for job in self._jobs.copy().values())

    def close(self) -> None:
        self._for_count.close()
        self._for_rest.close()

    def _rest_if_done(self, _job: object) -> None:
        if not self.busy():
            self._for_count.dismiss_idle()
            self._for_rest.dismiss_idle()


def _settle(answer: Future[T], job: Callable[[], T]) -> None:
    with suppress(InvalidStateError):  # the job has been dropped
        try:
            result = job()
        except Exception as error:
            answer.set_exception(error)
        else:
            answer.set_result(result)


def _without_compiling(need: str, job: Callable[[], T]) -> tuple[T, list[Order]]:
    """In a worker: the job's result, and the kernels that it had to run as plain Python."""
    if need in PRIORS:
        load(need)  # if the compiler failed, the count is compiled here after all
    with postponing() as orders:
        return job(), orders


@cache
def _not_compiled(need: str) -> list[Order]:
    with postponing() as orders:
        _use(need)
    return orders


def _use(need: str) -> None:
    if need in SHOOTERS:
        SHOOTERS[need](_ONE_SHIP_LEFT, Random(0))
    else:
        posterior(_ONE_SHIP_LEFT, need)


_use_once = cache(_use)
