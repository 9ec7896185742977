"""Talking with a child process, and never waiting for it longer than allowed."""

import io
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import IO, Any

from escuadra_io.edge.child import Child

POLL_SECONDS = 0.1  # Windows hears Ctrl-C only between waits
GRACE_SECONDS = 1  # for a child to leave by itself
Inbox = SimpleQueue[tuple["Link", Any]]


class Link:
    """A child's stdin and stdout, served by a thread, as either pipe may block for ever.

    `read` takes one reply from the child's output. Several links may share an `inbox`, which
    gets each reply with its link, and an EOFError in place of one that will never come.
    """

    def __init__(
        self,
        command: Sequence[str] | str,
        read: Callable[[IO[bytes]], Any],
        inbox: Inbox | None = None,
        **options: Any,
    ) -> None:
        self.inbox: Inbox = inbox or SimpleQueue()
        self.patience = inf  # the seconds that `receive` may still spend
        self.stopped = False
        self._outbox: SimpleQueue[tuple[bytes, int] | None] = SimpleQueue()
        pipe = subprocess.PIPE
        self._child = Child(command, stdin=pipe, stdout=pipe, stderr=pipe, **options)
        self._relay = Thread(target=_relay, args=[self._take("stderr")], daemon=True)
        self._relay.start()
        pipes = self._take("stdin"), self._take("stdout")
        Thread(target=self._converse, args=[*pipes, read], daemon=True).start()

    def send(self, data: bytes, replies: int = 1) -> None:
        """Returns at once."""
        self._outbox.put((data, replies))

    def receive(self) -> Any:
        """The next reply. Raises EOFError if the child has ended, TimeoutError if patience has."""
        while self.patience > 0:
            ended = self._child.poll() is not None  # a child of its own may keep the pipe open
            start = monotonic()
            try:
                _, reply = self.inbox.get(timeout=min(POLL_SECONDS, self.patience))
            except Empty:
                if ended:
                    raise EOFError from None
                continue
            finally:
                # Time spent under Ctrl-Z, or with the lid closed, is not the child's.
                self.patience -= min(monotonic() - start, 2 * POLL_SECONDS)
            if isinstance(reply, EOFError):
                raise reply
            return reply
        raise TimeoutError

    def hang_up(self) -> None:
        """Ends the child's input."""
        self._outbox.put(None)

    def close(self, grace: float = 0) -> int:
        """Gives the child so many seconds to leave, stops its tree, and returns its exit code."""
        self.stopped = True
        self.hang_up()
        try:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(grace)
        finally:
            self._child.stop()
        self._relay.join(POLL_SECONDS)  # its last words may explain a crash
        return self._child.wait()

    def _take(self, name: str) -> IO[bytes]:
        """One of the pipes, for a thread to use and to close."""
        pipe: IO[bytes] = getattr(self._child, name)
        setattr(self._child, name, None)
        return pipe

    def _converse(
        self, stdin: IO[bytes], stdout: IO[bytes], read: Callable[[IO[bytes]], Any]
    ) -> None:
        with suppress(OSError), stdout, stdin:
            while letter := self._outbox.get():
                data, replies = letter
                with suppress(OSError):  # it may have replied before it left
                    stdin.write(data)
                    stdin.flush()
                try:
                    for _ in range(replies):
                        reply = read(stdout)
                        self.inbox.put((self, reply))
                except Exception:  # a reply that was cut short can raise nearly anything
                    self.inbox.put((self, EOFError()))


def _relay(errors: io.BufferedReader) -> None:
    """A child's stderr goes to ours through here, so that it plays on if ours is broken."""
    with errors:
        while chunk := errors.read1():
            with suppress(OSError):
                if sys.__stderr__:
                    os.write(2, chunk)
