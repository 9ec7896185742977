"""A child process that can be stopped together with everything that it started.

Its descendants are found in three ways: by process group, by parentage, and by a mark in the
environment that they inherit. Only one that sheds all three is lost, so this is no sandbox.
"""

import atexit
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from psutil import Process

if sys.platform == "win32":
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP: dict[str, Any] = {"start_new_session": True}
POLL_SECONDS = 0.1  # the longest wait for a child, as Windows hears Ctrl-C only between waits
_PIDS_KEPT = 0 if sys.platform == "win32" else 5  # seconds in which no pid is used again
_telling = threading.Lock()


class Child(subprocess.Popen[bytes]):
    """A `Popen` that Ctrl-C does not reach, and whose whole tree ends with `stop` or its `with`.

    The tree also ends if this process does, even by `kill -9`.

    >>> with Child([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as child:
    ...     child.poll() is None
    True
    >>> child.poll() is None
    False
    """

    def __init__(self, command: Sequence[str] | str, **options: Any) -> None:
        import psutil

        self._older = frozenset(psutil.pids())
        self._born = time.monotonic()
        self._mark = f"ESCUADRA_CHILD_{os.urandom(8).hex().upper()}"
        self._stopped = False
        environment = {**(options.pop("env", None) or os.environ), self._mark: "1"}
        _tell_watcher(self._mark, "starting")
        try:
            super().__init__(command, env=environment, **_OWN_GROUP, **options)
        except OSError:
            _tell_watcher(self._mark, "stopped")
            raise
        _tell_watcher(self._mark, str(self.pid))

    def family(self) -> set["Process"]:
        """The live processes of the tree that carry its mark, and their descendants."""
        return _family(self._mark, self._strangers())

    def stop(self) -> None:
        """Kills what is left of the tree and closes the pipes. It may be called again."""
        if self._stopped:
            return
        _kill_tree(self._mark, self.pid, self._strangers())
        self.kill()
        self.wait()
        for pipe in filter(None, (self.stdin, self.stdout, self.stderr)):
            with suppress(OSError):
                pipe.close()
        self._stopped = True
        _tell_watcher(self._mark, "stopped")

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _strangers(self) -> Collection[int]:
        """Pids that need no look, which makes stopping a brief child cheap."""
        return self._older if time.monotonic() - self._born < _PIDS_KEPT else ()


def cores() -> int:
    """How many children can work at once: the cores that are ours, or a container's share."""
    ours = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    try:
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
    except (OSError, ValueError):  # there is no container, or its quota is "max"
        return ours
    return min(ours, ceil(quota / period))


def python_calling(function: Callable[..., object], *arguments: object) -> list[str]:
    """The command of a Python that calls one of our functions, with arguments that are literals."""
    root = str(Path(__file__).parents[2])  # for a checkout that is used without being installed
    code = (
        f"import sys; sys.path.append({root!a});"
        f"from {function.__module__} import {function.__name__} as main; main(*{arguments!a})"
    )
    # -u unbuffers C's stdout too, so that what it printed before a crash is not lost.
    return [sys.executable, "-P", "-u", "-c", code]


def python_environment() -> dict[str, str]:
    """Ours, with defaults for such a Python: one core each, and sets in an order that repeats."""
    return {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0"} | os.environ


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """In that Python: its stdin and stdout, out of the reach of `input` and `print`."""
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _kill_tree(mark: str, group: int | None, strangers: Collection[int] = ()) -> None:
    import psutil

    # All are frozen before any is killed: none can then start another, or lose its parent.
    frozen: set[Process] = set()
    while found := _family(mark, strangers) - frozen:
        for process in found:
            with suppress(psutil.Error):
                process.suspend()
        frozen |= found
    for process in frozen:
        with suppress(psutil.Error):
            process.kill()
    if group and sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)


def _family(mark: str, strangers: Collection[int]) -> set["Process"]:
    """The processes that carry the mark, and their descendants."""
    import psutil

    family: set[Process] = set()
    for pid in sorted(set(psutil.pids()).difference(strangers)):  # parents mostly come first
        # It has ended, or is someone else's. On macOS, `environ` may say so with a SystemError.
        with suppress(psutil.Error, OSError, SystemError):
            process = psutil.Process(pid)
            if process not in family and mark in process.environ():
                family |= {process, *process.children(recursive=True)}
    return family


def _tell_watcher(mark: str, state: str) -> None:
    with _telling, suppress(OSError):
        pipe = _watcher().stdin
        assert pipe
        pipe.write(f"{mark} {state}\n".encode())


@cache
def _watcher() -> subprocess.Popen[bytes]:
    """This file as a program. Its input ends when we do, however that happens."""
    watcher = subprocess.Popen(
        [sys.executable, "-P", __file__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=os.sep,  # Windows cannot delete a folder that a process is in
        **_OWN_GROUP,
    )
    atexit.register(_dismiss, watcher)
    return watcher


def _dismiss(watcher: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
        watcher.communicate(timeout=2)


def _watch() -> None:
    running = {}
    for mark, state in map(str.split, sys.stdin):
        running[mark] = state
        if state == "stopped":
            del running[mark]
    for mark, state in running.items():
        _kill_tree(mark, int(state) if state.isdigit() else None)


if __name__ == "__main__":
    _watch()
