"""Talking with a child process, and never waiting for it longer than allowed.

A `Link` is the parent's end. A `Server` is the child's, where the child is a Python of ours.
Starting one costs more than a batch of games, so between batches it waits on a shelf.
"""

import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread, Timer
from time import monotonic
from typing import IO, Any

from escuadra_io.edge.child import Child
from escuadra_io.problems import Problem
from escuadra_io.words import N_

POLL_SECONDS = 0.1  # Windows hears Ctrl-C only between waits
GRACE_SECONDS = 1  # for a child to leave by itself
_IDLE_SECONDS = 30  # nobody tells a worker of a cluster that the arena was killed
_MOST_UNREAD = 10_000  # replies; a child that floods us is no longer listened to
_DEFAULTS = {
    "OPENBLAS_NUM_THREADS": "1",  # the cores are for the workers
    "OMP_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # a bot that goes through a set of shots repeats as well
}


class Foul(Problem):
    """What a bot did wrong. It reads after the bot's name, or after "game 3"."""


class Link:
    """A child's stdin and stdout, each served by a thread, as either may block for ever.

    `read` takes one reply from the child's output.
    """

    def __init__(
        self, command: Sequence[str], read: Callable[[IO[bytes]], Any], **options: Any
    ) -> None:
        self.closed = False
        self.replies = 0  # so far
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

    def allow(self, seconds: float) -> None:
        """From now on, the waits for replies may add up to this."""
        self._limit = seconds
        self._spent = 0.0

    def send(self, data: bytes) -> None:
        """Returns at once."""
        self._outbox.put(data)

    def request(self, method: str, *arguments: object) -> None:
        """Asks for a method of a Server."""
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

    def hang_up(self) -> None:
        """Ends the child's input."""
        self._outbox.put(None)

    def close(self, grace: float = 0) -> int:
        """Gives the child so many seconds to leave, stops its tree, and returns its exit code."""
        self.closed = True
        self.hang_up()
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
                # Time spent under Ctrl-Z, or with the lid closed, is not the child's.
                self._spent += min(monotonic() - start, 2 * POLL_SECONDS)
            if isinstance(reply, EOFError):
                raise reply
            return reply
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


class Server:
    """An object in a child. Each public method after `serve` is a request, and yields replies."""

    @classmethod
    def start(cls, terminal: bool = False) -> Link:
        """In the parent: a new child that serves one of these. It may be lent our `terminal`."""
        lent = [os.dup(0), os.dup(1)] if terminal and sys.platform != "win32" else []
        root = str(Path(__file__).parents[2])  # for a checkout that is used without being installed
        code = (
            f"import sys; sys.path.append({root!a});"
            f"from {cls.__module__} import {cls.__name__}; {cls.__name__}().serve({lent})"
        )
        # -u unbuffers C's stdout too, so that what it printed before a crash is not lost.
        command = [sys.executable, "-P", "-u", "-c", code]
        try:
            return Link(command, pickle.load, env=_DEFAULTS | os.environ, pass_fds=lent)
        finally:
            for descriptor in lent:
                os.close(descriptor)

    def serve(self, lent: Sequence[int]) -> None:
        """In the child: answers until its input ends. A Problem that is raised is a reply."""
        self._lent = lent
        requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        self._turn = Lock()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # or a bot that reads would eat a request
        os.dup2(2, 1)  # what a bot prints must not fall among the replies
        with suppress(EOFError, BrokenPipeError), requests, self._replies:
            while True:
                for reply in self._answers(*pickle.load(requests)):
                    self._say(reply)
        clear_shelf()

    def call(self, function: Callable[..., object], *arguments: object) -> Iterator[object]:
        """The one request of a child that keeps nothing from one to the next."""
        yield function(*arguments)

    def _say(self, reply: object) -> None:
        """Any thread may."""
        with self._turn:
            self._replies.write(pickle.dumps(reply))
            self._replies.flush()

    def _answers(self, method: str, arguments: Sequence[object]) -> Iterator[object]:
        try:
            yield from getattr(self, method)(*arguments)
        except Problem as problem:
            yield problem

    def _borrow(self, stream: int) -> None:
        """Takes the parent's stdin (0) or stdout (1). Windows lends only its console's keyboard."""
        if self._lent:
            os.dup2(self._lent[stream], stream)
        elif stream == 0 and sys.platform == "win32":
            with suppress(OSError):
                os.dup2(os.open("CONIN$", os.O_RDWR), 0)
                sys.stdin = os.fdopen(0, closefd=False)


# The shelf. A token says what a child runs, so any child with the right one will do.
_lock = Lock()
_idle: dict[Link, tuple[str, Timer]] = {}
_lent: dict[Link, str] = {}
_retired: set[str] = set()


@contextmanager
def borrowed(token: str, start: Callable[[], Link]) -> Iterator[Link]:
    """An idle child or a new one. It goes back to the shelf, unless an exception stops it."""
    link = unshelve(token) or start()
    _lent[link] = token
    try:
        if token in _retired:
            raise InterruptedError
        yield link
    except BaseException:
        link.close()
        raise
    else:
        if not link.closed:
            shelve(token, link)
    finally:
        del _lent[link]


def shelve(token: str, link: Link) -> None:
    """Leaves the child to wait, for a while."""
    timer = Timer(_IDLE_SECONDS, _expire, [link])
    timer.daemon = True
    with _lock:
        _idle[link] = token, timer
        timer.start()


def unshelve(token: str) -> Link | None:
    """A child that waits under this token, if there is one."""
    with _lock:
        for link, (its_token, timer) in _idle.items():
            if its_token == token:
                timer.cancel()
                del _idle[link]
                return link
    return None


def clear_shelf(*tokens: str, grace: float = GRACE_SECONDS) -> None:
    """Ends the children that wait under these tokens, or all if none is given."""
    with _lock:
        links = [link for link, (token, _) in _idle.items() if token in tokens or not tokens]
        for link in links:
            _, timer = _idle.pop(link)
            timer.cancel()
            link.hang_up()  # all are told before any is waited for
    for link in links:
        link.close(grace)


def retire(*tokens: str) -> None:
    """As `clear_shelf`, for good, and those at work too: a cluster cannot interrupt its tasks."""
    _retired.update(tokens)
    for link, token in _lent.copy().items():
        if token in tokens:
            link.close()
    clear_shelf(*tokens)


def _expire(link: Link) -> None:
    with _lock:
        waiting = _idle.pop(link, None)
    if waiting:
        link.close(GRACE_SECONDS)
