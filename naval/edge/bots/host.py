"""The child in which a user's Python code or C library lives, trusted with nothing it returns."""

import faulthandler
import os
import pickle
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from time import perf_counter
from typing import Any, BinaryIO, NamedTuple, TypeVar

from escuadra_io.edge.child import private_streams, python_calling, python_environment
from escuadra_io.edge.streams import notice
from escuadra_io.problems import Problem
from escuadra_io.words import N_, _, language, speak
from naval.board import Cell, Outcome, Ship, Shots
from naval.edge.bots.calls import (
    as_cell,
    as_layout,
    chooser,
    is_learner,
    is_shooter,
    seed_globals,
    shown,
)
from naval.edge.bots.link import Clock, Foul, Link
from naval.edge.bots.rounds import Deal, Round, play_round
from naval.edge.bots.sources import imported, pack, summary, their_traceback, users_files
from naval.layout import Layout
from naval.players.hiders import hiding_rng
from naval.solver.machine_code import ON_LOADING

T = TypeVar("T")
Source = str | bytes  # module:function, or a pickle

NOT_LOADED = N_("cannot be loaded: {reason}")
_FAILED = N_("the opponent failed: {reason}")


class Loaded(NamedTuple):
    """What a function turned out to be."""

    shoots: bool  # or else it is, perhaps, an opponent's factory
    learns: bool
    files: tuple[str, ...]


def start_host(token: str, terminal: bool) -> Link:
    """A new child that serves a Host. It may be lent our `terminal`."""
    lent = [os.dup(0), os.dup(1)] if terminal and sys.platform != "win32" else []
    command = python_calling(serve, lent, language())
    try:
        return Link(token, command, pickle.load, env=python_environment(), pass_fds=lent)
    finally:
        for descriptor in lent:
            os.close(descriptor)


def serve(lent: Sequence[int], lang: str) -> None:
    """In the child: answers until its input ends. A Problem that is raised is a reply."""
    requests, replies = private_streams()
    speak(lang)
    host = Host(replies, lent)
    ON_LOADING.append(host.solver_loading)
    with suppress(EOFError, BrokenPipeError), requests, replies:
        host.say("started")
        while True:
            method, arguments = pickle.load(requests)
            try:
                for reply in getattr(host, method)(*arguments):
                    host.say(reply)
            except Problem as problem:
                host.say(problem)


class Host:
    """Holds one function: a shooter, a learner, a hider or an opponent's factory.

    Each method from `load` on is a request, and yields its replies.
    """

    _function: Callable[..., Any]

    def __init__(self, replies: BinaryIO, lent: Sequence[int]) -> None:
        self._replies = replies
        self._lent = lent
        self._opponent: Any = None
        self._loads: list[float] = []  # when each began; one load may hold others
        self._seconds_loading = 0.0

    def say(self, reply: object) -> None:
        self._replies.write(pickle.dumps(reply))  # in one piece, whatever threads the bot has
        self._replies.flush()

    def solver_loading(self, begins: bool) -> None:
        """The bot's clock stops while our solver is being loaded or compiled."""
        if begins:
            if not self._loads:
                self.say(Clock.STOP)
            self._loads.append(perf_counter())
            return
        start = self._loads.pop()
        if not self._loads:
            self._seconds_loading += perf_counter() - start
            self.say(Clock.GO)

    def load(self, source: Source, path: Sequence[str], seed: int | None) -> Iterator[Loaded]:
        sys.path[:0] = path
        faulthandler.enable()  # so that a crash in a C extension shows where it was
        seed_globals("global")
        if seed is None:
            sys.breakpointhook = _pass_over_breakpoint
        else:  # it is an opponent, which may ask a person what to do
            random.seed(seed)
            self._borrow(0)
        with _their_code("not_loaded", NOT_LOADED):
            function = imported(source) if isinstance(source, str) else pickle.loads(source)
        self._function = function
        yield Loaded(is_shooter(function), is_learner(function), users_files(function))

    def load_library(self, path: str, seed: int) -> Iterator[None]:
        from naval.edge.bots.library import c_factory

        self._function = c_factory(path, seed)
        yield None

    def pack(self) -> Iterator[bytes]:
        """The function, for a cluster."""
        yield pack(self._function, remote=True)

    # As a shooter or a hider.

    def play(self, deals: Sequence[Deal]) -> Iterator[Round]:
        """Whole games, as a request for each shot would cost more than most shots do."""
        for deal in deals:
            choose = partial(_call, chooser(self._function, deal.seed, deal.earlier))
            yield play_round(choose, deal, lambda: perf_counter() - self._seconds_loading)

    def begin(self, seed: int, earlier: tuple[Layout, ...], rng: random.Random) -> Iterator[None]:
        """A game that goes a shot at a time."""
        self._choose = chooser(self._function, seed, earlier)
        self._rng = rng
        yield None

    def shoot(self, shots: Shots, wrecks: Sequence[Ship]) -> Iterator[Cell]:
        yield _call(self._choose, shots, self._rng, wrecks)

    def hide(self, seed: int) -> Iterator[Layout]:
        seed_globals(f"global layout {seed}")
        yield as_layout(_call(self._function, hiding_rng(seed)))

    # As an opponent: the four primitives.

    def create(self, player_ships: Layout) -> Iterator[None]:
        self._borrow(1)
        with _their_code("failed", _FAILED):
            self._opponent = self._function(player_ships)
            for name in "receive_shot", "make_shot", "destroy":
                if not hasattr(self._opponent, name):
                    message = N_("the opponent lacks the primitive {name}")
                    raise Foul.of("no_symbol", message, name=name)
        yield None

    def receive_shot(self, cell: Cell) -> Iterator[Outcome]:
        with _their_code("failed", _FAILED):
            reply = self._opponent.receive_shot(cell)
        if not isinstance(reply, str) or reply not in list(Outcome):
            message = N_(
                "the opponent answered {text} to the shot {cell}; it must answer A, T or H"
            )
            raise Foul.of("unknown_answer", message, text=shown(reply), cell=cell)
        yield Outcome(reply)

    def make_shot(self) -> Iterator[Cell]:
        with _their_code("failed", _FAILED):
            reply = self._opponent.make_shot()
        cell = as_cell(reply)
        if cell is None:
            message = N_("the opponent returned {text} in place of a cell (row, column)")
            raise Foul.of("no_cell", message, text=shown(reply))
        yield cell

    def destroy(self) -> Iterator[None]:
        with _their_code("failed", _FAILED):
            if hasattr(self._opponent, "destroy"):  # `create` may have failed
                self._opponent.destroy()
        yield None

    def _borrow(self, stream: int) -> None:
        """Takes the parent's stdin (0) or stdout (1). Windows lends only its console's keyboard."""
        if self._lent:
            os.dup2(self._lent[stream], stream)
        elif stream == 0 and sys.platform == "win32":
            with suppress(OSError):
                os.dup2(os.open("CONIN$", os.O_RDWR), 0)
                sys.stdin = os.fdopen(0, closefd=False)


def _pass_over_breakpoint(*_arguments: object, **_options: object) -> None:
    """A shooter's process has no keyboard. Says so, once."""
    notice(_("breakpoint() is passed over in the arena; naval.solo stops at it."))
    sys.breakpointhook = lambda *_arguments, **_options: None


def _call(function: Callable[..., T], *arguments: object) -> T:
    with _their_code("raised", N_("raised {reason}")):
        return function(*arguments)


@contextmanager
def _their_code(kind: str, message: str) -> Iterator[None]:
    """Whatever is raised inside, `sys.exit` included, becomes a Foul with this message."""
    try:
        yield
    except Foul:
        raise
    except BaseException as error:
        reason, trace = summary(error), their_traceback(error)
        raise Foul.of(kind, message, reason=reason, traceback=trace) from error
