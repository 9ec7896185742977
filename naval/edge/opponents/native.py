"""An opponent in a C library with the course's header, played in a process of its own: host.py."""

import json
import os
import re
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import PIPE, TimeoutExpired
from threading import Thread
from time import monotonic
from typing import Any, NoReturn

import click

from escuadra_io.edge.child import Child
from escuadra_io.problems import Problem
from naval.board import Cell
from naval.layout import Layout

LIMIT = 10.0  # seconds, for each call
_GLANCE = 0.1  # seconds; on Windows, Ctrl-C does not end a longer wait
_HOST = Path(__file__).with_name("host.py")
_SEEDING = re.compile(rb"\0_?(srand|srandom|srand48|arc4random\w*|getrandom|/dev/u?random)[\0@]")


def seeds_itself(path: str) -> bool:
    """Whether the library names a function that overrides our seed, or that takes none."""
    with suppress(OSError):
        return bool(_SEEDING.search(Path(path).read_bytes()))
    return False


class Native:
    """The library as an `Opponent`. C counts rows and columns from 0."""

    def __init__(self, host: "Host", player_ships: Layout) -> None:
        self._host = host
        ships = [[_from_zero(cell) for cell in ship] for ship in player_ships.ships]
        if not host.call("oponente_crear", ships):
            raise MemoryError("oponente_crear returned NULL")

    def receive_shot(self, cell: Cell) -> str:
        return str(self._host.call("oponente_recibe_disparo", _from_zero(cell)))

    def make_shot(self) -> Cell:
        row, column = self._host.call("oponente_realiza_disparo")
        return Cell(row + 1, column + 1)

    def destroy(self) -> None:
        if self._host.idle:
            self._host.call("oponente_destruir")


class Host:
    """The game's end of that process. `fail` is told of a hang, an exit or a crash."""

    def __init__(self, fail: Callable[[Problem], NoReturn]) -> None:
        self.idle = True  # false during a call, and for good after one that did not return
        self._fail = fail
        self._mark = os.urandom(8).hex()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        # -u unbuffers C's stdout too, so that what it printed before a crash is not lost.
        command = [sys.executable, "-I", "-S", "-u", str(_HOST), self._mark]
        self._child = Child(command, stdin=PIPE, stdout=PIPE, bufsize=0)
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def load(self, path: str, seed: int) -> None:
        """docs/naval.md says how to build a library."""
        fault = self.call("dlopen", os.path.realpath(path), seed)
        if "lacking" in fault:
            self._fail(Problem("no_symbol", details={"name": fault["lacking"]}))
        if fault:
            self._fail(Problem("not_library", details=fault))

    def call(self, name: str, *arguments: object) -> Any:
        assert self._child.stdin
        self.idle = False
        with suppress(OSError):  # it has died, as the wait will show
            self._child.stdin.write(json.dumps([name, *arguments]).encode() + b"\n")
        deadline = monotonic() + LIMIT
        while monotonic() < deadline:
            try:
                reply = self._replies.get(timeout=_GLANCE)
            except Empty:
                if self._child.poll() is not None:
                    self._fail(_ended(self._child.returncode, name))
            else:
                self.idle = True
                return json.loads(reply)
        return self._fail(Problem("opponent_hung", details={"name": name, "seconds": LIMIT}))

    def close(self) -> None:
        """A sound host ends by itself, which flushes the library's files."""
        assert self._child.stdin
        with self._child, suppress(OSError, TimeoutExpired):
            if self.idle:
                self._child.stdin.close()
                self._child.wait(LIMIT)
            self._child.kill()
            self._listener.join(1)  # for the last that it printed

    def _listen(self) -> None:
        """Passes on what the library prints, and keeps the replies."""
        assert self._child.stdout
        with suppress(OSError, ValueError):  # `close` has closed the pipe
            for line in self._child.stdout:
                printed, _, reply = line.partition(self._mark.encode())
                with suppress(OSError):  # the game finds out at its own next line
                    click.echo(printed, nl=False)
                if reply:
                    self._replies.put(reply)


def _ended(code: int, name: str) -> Problem:
    """POSIX gives a crash as minus its signal; Windows, as a code far above any of exit's."""
    if 0 <= code <= 255:
        return Problem("opponent_exited", details={"name": name, "code": code})
    signals = {-each.value: each.name for each in signal.Signals}
    return Problem("opponent_crashed", details={"name": name, "how": signals.get(code, hex(code))})


def _from_zero(cell: Cell) -> tuple[int, int]:
    return cell.row - 1, cell.column - 1
