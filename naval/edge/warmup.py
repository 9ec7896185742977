"""Loads the solver while the player thinks. On first use, other processes compile it.

A need is the name of a shooter, or that of a prior whose odds will be asked for. Any other name
needs nothing, and is always ready. Until its code is compiled a shooter runs as plain Python, with
the same shots. That is too slow for the exact count, so a prior is not ready until then.

>>> with warming() as warmup:
...     warmup.start("greedy", "uniform")
...     warmup.wait("greedy")
...     warmup.ready("greedy", "hunt")
True
"""

import atexit
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from random import Random
from threading import Condition, Thread, Timer

from escuadra_io.edge.commands import fail
from escuadra_io.edge.signals import INTERRUPTED
from escuadra_io.words import _
from naval.board import Cell, Outcome, Shot
from naval.players.shooters import NEED_NUMBA, SHOOTERS
from naval.solver.machine_code import COMPILERS, NumbaMissing, Order, has_numba
from naval.solver.odds import posterior
from naval.solver.priors import PRIORS

Need = str | None

_HEAD_START = 0.05  # seconds, in which a prompt is drawn with nothing to compete with
_PATIENCE = 1.5  # seconds; loading from the cache takes less, and needs no notice

# A position that calls for every kernel, under any prior, and is quick even in plain Python.
_ONE_SHIP_LEFT = tuple(
    Shot(Cell(row, column), Outcome.SUNK if column == last else Outcome.HIT)
    for row, first, last in [(1, 1, 5), (1, 7, 10), (10, 1, 3), (10, 5, 7)]
    for column in range(first, last + 1)
)


class Warmup:
    """Meets needs in the background, in the order asked. Any thread may call any method.

    Each need is tried once. Every kernel that it finds missing becomes an order for a compiler.
    """

    def __init__(self) -> None:
        self._changed = Condition()  # guards all of these
        self._asked: list[str] = []
        self._awaits: dict[str, list[Order]] = {}  # for each need that has been tried
        self._errors: dict[str, Exception] = {}
        self._done: dict[Order, bool] = {}
        self._queue: list[Order] = []
        self._threads: list[Thread] = []
        self._compilers = 0  # those of the threads that still take orders

    def start(self, *needs: Need) -> None:
        """Returns at once. Asking again for the same thing costs nothing."""
        with self._changed:
            new = [need for need in _compiled(needs) if need not in self._asked]
            self._asked += new
        if new:
            COMPILERS.append(self._take)
            thread = Timer(_HEAD_START, self._work, new)
            thread.daemon = True
            thread.start()

    def ready(self, *needs: Need) -> bool:
        """Whether `wait` would be over at once."""
        with self._changed:
            awaited = [self._awaits.get(need) for need in _compiled(needs)]
            return all(each is not None and all(map(self._done.get, each)) for each in awaited)

    def wait(self, *needs: Need, aloud: bool = False) -> None:
        """Until they are met; `aloud` shows a long wait on stderr. May raise NumbaMissing."""
        with ExitStack() as shown:
            report = None
            for _notice in self.notices(*needs):
                if aloud and self.progress() is not None:
                    from escuadra_io.edge.progress import progress_bar

                    label = _("Compiling, only the first time")
                    report = report or shown.enter_context(progress_bar(label))
                    report(*self._parts())

    def notices(self, *needs: Need) -> Iterator[str]:
        """As `wait`, with a `notice` now and then. Ctrl-C is prompt, as the caller only sleeps."""
        self.start(*needs)
        while not self._met_soon(_compiled(needs)):
            yield self.notice()
        for need in self._errors.keys() & needs:
            raise self._errors[need]

    def progress(self) -> float | None:
        """How far the first use's compiling has got, from 0 to 1. None if there is none to do."""
        done, parts = self._parts()
        return done / parts if done < parts else None

    def notice(self) -> str:
        """One line for someone who is waiting."""
        return notice_of(self.progress())

    def _parts(self) -> tuple[int, int]:
        with self._changed:
            return sum(self._done.values()), len(self._done)

    def _met_soon(self, needs: list[str]) -> bool:
        def met() -> bool:
            urgent = [order for need in needs for order in self._awaits.get(need, ())]
            self._queue.sort(key=lambda order: order not in urgent)
            return self.ready(*needs)

        with self._changed:
            return self._changed.wait_for(met, _PATIENCE)

    def _work(self, *needs: str) -> None:
        for need in needs:
            orders: list[Order] = []
            COMPILERS.append(orders.append)
            try:
                _use(need)
            except Exception as error:
                self._errors[need] = error
            COMPILERS.remove(orders.append)
            with self._changed:
                self._awaits[need] = orders if need in PRIORS else []
                self._changed.notify_all()
        self._finish()
        COMPILERS.remove(self._take)

    def _finish(self) -> None:
        for thread in self._threads:
            thread.join()

    def _take(self, order: Order) -> None:
        from escuadra_io.edge.child import cores

        with self._changed:
            if order in self._done:
                return
            self._done[order] = False
            self._queue.append(order)
            if self._compilers < cores():
                self._compilers += 1
                thread = Thread(target=self._compile, daemon=True)
                thread.start()
                self._threads.append(thread)

    def _compile(self) -> None:
        """One child, for as long as there are orders. What it fails at is compiled on use."""
        from naval.edge.links import Foul, Server  # a game's first prompt must not wait for it

        with ExitStack() as children:
            child = cache(lambda: children.enter_context(closing(Server.start())))
            while order := self._next_order():
                with suppress(OSError, Foul):
                    child().ask("call", _fill, order)
                with self._changed:
                    self._done[order] = True
                    self._changed.notify_all()

    def _next_order(self) -> Order | None:
        with self._changed:
            if self._queue:
                return self._queue.pop(0)
            self._compilers -= 1
            return None

    def _leave(self, code: int) -> None:
        """At exit: tearing LLVM down under a thread that is still using it can crash."""
        if "numba" in sys.modules and self._take in COMPILERS:
            for stream in (sys.stdout, sys.stderr):
                with suppress(OSError, ValueError, AttributeError):
                    stream.flush()
            os._exit(code)


def notice_of(progress: float | None) -> str:
    """What to say of a wait, given `Warmup.progress`."""
    if progress is None:
        return _("Preparing the exact count...")
    return _("Compiling, only the first time: {progress:.0%}").format(progress=progress)


@contextmanager
def warming(*needs: Need) -> Iterator[Warmup]:
    """A command's warm-up, not yet started. Leaving in the middle of it keeps the exit code.

    With no numba, a command that has these needs ends at once; with a broken one, when it is used.
    """
    warmup = Warmup()
    code = 1
    try:
        if _compiled(needs) and not has_numba():
            raise NumbaMissing
        yield warmup
        code = 0
    except NumbaMissing as missing:
        fail(missing.problem)
    except KeyboardInterrupt:
        code = INTERRUPTED
        raise
    finally:
        atexit.register(warmup._leave, code)


@contextmanager
def solver_ready(*needs: Need) -> Iterator[None]:
    """For a command that has nothing to do until the solver is there."""
    with warming(*needs) as warmup:
        warmup.wait(*needs, aloud=True)
        yield
        warmup._finish()  # or a brief command would leave the same parts undone every time


def load(*needs: Need) -> None:
    """Meets the needs here and now, as a worker does before its clock starts."""
    for need in _compiled(needs):
        _use_once(need)


def _fill(order: Order) -> None:
    """In a child."""
    with suppress(Exception):  # it will fail again on use, where that can be told
        order.compile()


def _use(need: str) -> None:
    if need in SHOOTERS:
        SHOOTERS[need](_ONE_SHIP_LEFT, Random(0))
    else:
        posterior(_ONE_SHIP_LEFT, need)


_use_once = cache(_use)


def _compiled(needs: Iterable[Need]) -> list[str]:
    return [need for need in dict.fromkeys(needs) if need in NEED_NUMBA or need in PRIORS]
