"""One writer for a file. The system frees the lock of a process that dies, so none goes stale."""

import os
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from returns.result import Failure, Result, Success

from escuadra_io.edge.files import AnyPath, reason
from escuadra_io.problems import Problem


def claim(path: AnyPath, patience: float = 0) -> Result[ExitStack, Problem]:
    """The sole right to write the file, which need not exist; or `in_use`, or `unwritable`.

    It lasts until its `with` block ends, or its `close()`. `patience` is the seconds to wait.
    """
    try:
        marker = _marker(Path(os.path.realpath(path)))
        marker.parent.stat()  # filelock would create a folder that is missing
        lock = FileLock(marker, timeout=patience, thread_local=False)
        lock.acquire()
    except Timeout:
        return Failure(Problem("in_use"))
    except (OSError, ValueError) as error:
        return Failure(Problem("unwritable", details={"reason": reason(error)}))
    held = ExitStack()
    held.callback(lock.release)
    held.callback(_remove, marker)  # while still held, or it could be the next owner's
    return Success(held)


def under_lock(
    path: AnyPath, patience: float, change: Callable[[], Result[None, Problem]]
) -> Result[None, Problem]:
    """Make a change to the file while holding its `claim`."""
    claimed = claim(path, patience)
    if isinstance(claimed, Failure):
        return claimed
    with claimed.unwrap():
        return change()


def _marker(target: Path) -> Path:
    """The lock is on a file beside the target, as each write replaces the target itself."""
    whole_name = zlib.crc32(os.fsencode(target.name.lower()))
    return target.parent / f".{target.name[:40]}.{whole_name:08x}.lock"


def _remove(marker: Path) -> None:
    with suppress(OSError):  # Windows refuses, and there filelock removes it on release
        marker.unlink()
