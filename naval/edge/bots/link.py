"""Talking with a bot's process, and holding it to its limits of time, memory and stderr.

Starting one costs more than a batch of games, so between batches it is kept idle.
"""

import atexit
import io
import os
import pickle
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from math import inf
from queue import Empty, SimpleQueue
from threading import Lock, Thread, Timer
from time import monotonic
from typing import IO, Any

from escuadra_io.edge.child import POLL_SECONDS, Child
from escuadra_io.edge.streams import notice
from escuadra_io.problems import Problem
from escuadra_io.words import N_, _

GRACE_SECONDS = 1  # for a child to leave by itself
_IDLE_SECONDS = 30  # nobody tells a worker of a cluster that the arena was killed
_MOST_UNREAD = 10_000  # replies; a child that floods us is no longer listened to
_MOST_STDERR = 1_000_000  # bytes
_MEMORY_SETTING = "NAVAL_BOT_MB"
_MEGABYTES = "2000"
_WEIGHING_SECONDS = 0.25  # between looks at its memory
_PATIENCE_SECONDS = 10  # a shorter wait for the solver needs no explaining


class Foul(Problem):
    """What a bot did wrong. It reads after the bot's name, or after "game 3"."""


class Clock(Enum):
    """A child says these around the loading of our solver, which is not the bot's time."""

    STOP = auto()
    GO = auto()


class Link:
    """A child's stdin and stdout, each served by a thread, as either may block for ever.

    `token` says which bot the child runs, and `read` takes one reply from its output.
    """

    def __init__(
        self, token: str, command: Sequence[str], read: Callable[[IO[bytes]], Any], **options: Any
    ) -> None:
        self.token = token
        self.closed = False
        self.replies = 0  # so far
        self._clock = Clock.GO
        self._patience: float = _PATIENCE_SECONDS
        self._megabytes = _memory_limit()
        self._weighed = monotonic()
        self.allow(inf)
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        pipe = subprocess.PIPE
        self._child = Child(command, stdin=pipe, stdout=pipe, stderr=pipe, **options)
        stdin, stdout, stderr = map(self._take, ("stdin", "stdout", "stderr"))
        Thread(target=self._write, args=[stdin], daemon=True).start()
        Thread(target=self._read, args=[stdout, read], daemon=True).start()
        cut = _("A bot has written 1 MB to stderr; the rest is not shown.")
        self._relay = Thread(target=_relay, args=[stderr, token, cut], daemon=True)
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

        A child that ends or passes a limit instead is closed, and that is a Foul.
        """
        try:
            reply = self._wait()
        except EOFError:
            raise _ending(self.close(GRACE_SECONDS)) from None
        except MemoryError:
            self.close()
            message = N_("used over {megabytes:,} MB of memory")
            raise Foul.of("memory", message, megabytes=self._megabytes) from None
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
        except (EOFError, MemoryError):
            self.close(GRACE_SECONDS)
        except TimeoutError:
            pass
        return None

    def close(self, grace: float = 0) -> int | None:
        """Ends its input, and gives it so many seconds to leave. Returns its code, if it did."""
        atexit.unregister(self.close)
        self.closed = True
        self._outbox.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(grace)
        finally:
            code = self._child.poll()
            self._child.stop()
        self._relay.join(GRACE_SECONDS)  # its last words may explain a crash
        return code

    def _wait(self) -> Any:
        while self._spent < self._limit:
            self._weigh()
            ended = self._child.poll() is not None  # a child of its own may keep the pipe open
            start = monotonic()
            try:
                reply = self._inbox.get(timeout=min(POLL_SECONDS, self._limit - self._spent))
            except Empty:
                if ended:
                    raise EOFError from None
                continue
            finally:
                # Time spent under Ctrl-Z, or with the lid closed, is not the child's.
                self._count(min(monotonic() - start, 2 * POLL_SECONDS))
            if isinstance(reply, EOFError):
                raise reply
            if not isinstance(reply, Clock):
                return reply
            self._clock = reply
        raise TimeoutError

    def _count(self, seconds: float) -> None:
        if self._clock is Clock.GO:
            self._spent += seconds
            return
        self._patience -= seconds
        if self._patience < 0:
            self._patience = inf
            notice(_("Preparing the exact count..."))

    def _weigh(self) -> None:
        """Raises MemoryError if the child, or a process that it started, holds too much.

        A limit on addresses would not do: node, Java and sanitizers reserve more than they use.
        """
        import psutil

        if monotonic() - self._weighed < _WEIGHING_SECONDS:
            return
        with suppress(psutil.Error):
            child = psutil.Process(self._child.pid)
            for process in child, *child.children(recursive=True):
                if process.memory_info().rss > self._megabytes * 1_000_000:
                    raise MemoryError
        self._weighed = monotonic()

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


def _memory_limit() -> int:
    megabytes = os.environ.get(_MEMORY_SETTING) or _MEGABYTES
    if not megabytes.isdecimal():
        message = N_("{name} must be a whole number of megabytes")
        raise Foul.of("setting", message, name=_MEMORY_SETTING)
    return int(megabytes)


def _ending(code: int | None) -> Foul:
    """Why a child's output ended.

    >>> print(_ending(3), _ending(-signal.SIGSEGV), _ending(None), sep=", ")
    exited with code 3, crashed (SIGSEGV), closed its output
    """
    if code is None:
        return Foul.of("closed", N_("closed its output"))
    # POSIX gives a crash as minus its signal; Windows, as a code far above any of exit's.
    if 0 <= code <= 255:
        return Foul.of("exited", N_("exited with code {code}"), code=code)
    how = {-each.value: each.name for each in signal.Signals}.get(code, hex(code))
    return Foul.of("crashed", N_("crashed ({how})"), how=how)


_relayed: Counter[str] = Counter()  # bytes by token, as a bot that fouls gets a new child


def _relay(errors: io.BufferedReader, token: str, cut: str) -> None:
    """A child's stderr goes to ours through here, so that it plays on if ours is broken."""
    with errors:
        while chunk := errors.read1():
            room = _MOST_STDERR - _relayed[token]
            _relayed[token] += len(chunk)
            if 0 <= room < len(chunk):
                chunk = chunk[:room] + f"\n{cut}\n".encode()
            if room >= 0 and sys.__stderr__:
                with suppress(OSError):
                    os.write(2, chunk)


_lock = Lock()
_idle: dict[Link, Timer] = {}
_finished: set[str] = set()


@contextmanager
def borrowed(token: str, start: Callable[[], Link]) -> Iterator[Link]:
    """An idle child or a new one. It is idle again afterwards, unless an exception stops it."""
    with _lock:
        link = next((link for link in _idle if link.token == token), None)
        if link:
            _idle.pop(link).cancel()
    link = link or start()
    try:
        yield link
    except BaseException:
        link.close()
        raise
    keep_idle(link)


def keep_idle(link: Link) -> None:
    """Leaves the child to wait for more games, for a while."""
    if link.closed or link.token in _finished:
        link.close(GRACE_SECONDS)
        return
    timer = Timer(_IDLE_SECONDS, _close_idle, [link])
    timer.daemon = True
    with _lock:
        _idle[link] = timer
        timer.start()


def dismiss(*tokens: str) -> None:
    """Ends these bots' idle children now, and any that are playing when they finish."""
    _finished.update(tokens)
    for link in _idle.copy():
        if link.token in tokens:
            _close_idle(link)


def _close_idle(link: Link) -> None:
    with _lock:
        timer = _idle.pop(link, None)
    if timer:
        timer.cancel()
        link.close(GRACE_SECONDS)
