"""Talking with a bot's process, and never waiting for it longer than allowed.

Starting one costs more than a batch of games, so between batches it is kept idle.
"""

import atexit
import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from math import inf
from queue import Empty, SimpleQueue
from threading import Lock, Thread, Timer
from time import monotonic
from typing import IO, Any, NamedTuple

from escuadra_io.edge.child import POLL_SECONDS, Child
from escuadra_io.problems import Problem
from escuadra_io.words import N_

GRACE_SECONDS = 1  # for a child to leave by itself
_IDLE_SECONDS = 30  # nobody tells a worker of a cluster that the arena was killed
_MOST_UNREAD = 10_000  # replies; a child that floods us is no longer listened to


class Foul(Problem):
    """What a bot did wrong. It reads after the bot's name, or after "game 3"."""


class Clock(Enum):
    """A child says these around the loading of our solver, which is not the bot's time."""

    STOP = auto()
    GO = auto()


class Link:
    """A child's stdin and stdout, each served by a thread, as either may block for ever.

    `read` takes one reply from the child's output.
    """

    def __init__(
        self, command: Sequence[str], read: Callable[[IO[bytes]], Any], **options: Any
    ) -> None:
        self.closed = False
        self.replies = 0  # so far
        self._clock = Clock.GO
        self.allow(inf)
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        pipe = subprocess.PIPE
        self._child = Child(command, stdin=pipe, stdout=pipe, stderr=pipe, **options)
        stdin, stdout, stderr = map(self._take, ("stdin", "stdout", "stderr"))
        Thread(target=self._write, args=[stdin], daemon=True).start()
        Thread(target=self._read, args=[stdout, read], daemon=True).start()
        self._relay = Thread(target=_relay, args=[stderr], daemon=True)
        self._relay.start()
        atexit.register(self.close, GRACE_SECONDS)

    def allow(self, seconds: float) -> None:
        """From now on, the waits for replies may add up to this."""
        self._limit = seconds
        self._spent = 0.0

    def send(self, data: bytes) -> None:
        """Returns at once."""
        self._outbox.put(data)

    def request(self, method: str, *arguments: object) -> None:
        """Asks for a method of a Host."""
        self.send(pickle.dumps((method, arguments)))

    def ask(self, method: str, *arguments: object) -> Any:
        """A request, and its one reply."""
        self.request(method, *arguments)
        return self.reply()

    def reply(self) -> Any:
        """The next reply, which is raised if it is a Problem.

        A child that ends or hangs instead is closed, and that is a Foul.
        """
        try:
            reply = self._wait()
        except EOFError:
            code = self.close(GRACE_SECONDS)
            raise Foul.of("crashed", N_("crashed"), code=code) from None
        except TimeoutError:
            self.close()
            message = N_("hung past the limit of {seconds:g} s")
            raise Foul.of("hung", message, seconds=self._limit) from None
        except KeyboardInterrupt:
            self.close()
            raise
        self.replies += 1
        if isinstance(reply, Problem):
            raise reply
        return reply

    def overhear(self, seconds: float) -> Any:
        """A reply that was not asked for, or None if there is none in so long."""
        self.allow(seconds)
        try:
            return self._wait()
        except EOFError:
            self.close(GRACE_SECONDS)
        except TimeoutError:
            pass
        return None

    def close(self, grace: float = 0) -> int:
        """Ends its input, gives it so many seconds to leave, and returns its exit code."""
        atexit.unregister(self.close)
        self.closed = True
        self._outbox.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(grace)
        finally:
            self._child.stop()
        self._relay.join(GRACE_SECONDS)  # its last words may explain a crash
        return self._child.wait()

    def _wait(self) -> Any:
        while self._spent < self._limit:
            ended = self._child.poll() is not None  # a child of its own may keep the pipe open
            start = monotonic()
            try:
                reply = self._inbox.get(timeout=min(POLL_SECONDS, self._limit - self._spent))
            except Empty:
                if ended:
                    raise EOFError from None
                continue
            finally:
                if self._clock is Clock.GO:
                    # Time spent under Ctrl-Z, or with the lid closed, is not the child's.
                    self._spent += min(monotonic() - start, 2 * POLL_SECONDS)
            if isinstance(reply, EOFError):
                raise reply
            if not isinstance(reply, Clock):
                return reply
            self._clock = reply
        raise TimeoutError

    def _take(self, name: str) -> IO[bytes]:
        """One of the pipes, for a thread to use and to close."""
        pipe: IO[bytes] = getattr(self._child, name)
        setattr(self._child, name, None)
        return pipe

    def _write(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:
            while data := self._outbox.get():
                stdin.write(data)
                stdin.flush()

    def _read(self, stdout: IO[bytes], read: Callable[[IO[bytes]], Any]) -> None:
        with suppress(Exception), stdout:  # a reply that was cut short can raise nearly anything
            while self._inbox.qsize() < _MOST_UNREAD:
                self._inbox.put(read(stdout))
        self._inbox.put(EOFError())


def _relay(errors: io.BufferedReader) -> None:
    """A child's stderr goes to ours through here, so that it plays on if ours is broken."""
    with errors:
        while chunk := errors.read1():
            with suppress(OSError):
                if sys.__stderr__:
                    os.write(2, chunk)


class _Idle(NamedTuple):
    token: str  # says which bot the child runs, so any child with the right one will do
    timer: Timer


_lock = Lock()
_idle: dict[Link, _Idle] = {}
_finished: set[str] = set()


@contextmanager
def borrowed(token: str, start: Callable[[], Link]) -> Iterator[Link]:
    """An idle child or a new one. It is idle again afterwards, unless an exception stops it."""
    with _lock:
        link = next((link for link, idle in _idle.items() if idle.token == token), None)
        if link:
            _idle.pop(link).timer.cancel()
    link = link or start()
    try:
        yield link
    except BaseException:
        link.close()
        raise
    keep_idle(token, link)


def keep_idle(token: str, link: Link) -> None:
    """Leaves the child to wait for more games, for a while."""
    if link.closed or token in _finished:
        link.close(GRACE_SECONDS)
        return
    timer = Timer(_IDLE_SECONDS, _close_idle, [link])
    timer.daemon = True
    with _lock:
        _idle[link] = _Idle(token, timer)
        timer.start()


def dismiss(*tokens: str) -> None:
    """Ends these bots' idle children now, and any that are playing when they finish."""
    _finished.update(tokens)
    for link, idle in _idle.copy().items():
        if idle.token in tokens:
            _close_idle(link)


def _close_idle(link: Link) -> None:
    with _lock:
        idle = _idle.pop(link, None)
    if idle:
        idle.timer.cancel()
        link.close(GRACE_SECONDS)
