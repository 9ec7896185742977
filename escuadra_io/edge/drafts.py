"""The file in which an output is written before it takes its name. None is left behind."""

import errno
import glob
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def draft_of(target: Path) -> Iterator[BinaryIO]:
    """A new file beside the target, removed on the way out unless it has been renamed."""
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f"{_prefix(target)}.{os.getpid()}-{os.urandom(4).hex()}.tmp")
    with _ending_put_off():
        try:
            with draft.open("xb") as file:
                yield file
        finally:
            draft.unlink(missing_ok=True)


def remove_abandoned(target: Path) -> None:
    """Remove the target's drafts whose writer is gone: kill -9 and a power cut allow no tidying."""
    for draft in target.parent.glob(f"{glob.escape(_prefix(target))}.*-{'[0-9a-f]' * 8}.tmp"):
        import psutil  # slow to load, and hardly ever needed

        writer = draft.suffixes[-2].removeprefix(".").partition("-")[0]
        with suppress(OSError, ValueError, OverflowError):
            if not psutil.pid_exists(int(writer)):
                draft.unlink()


def _prefix(target: Path) -> str:
    return f".{target.name[:40]}"


@contextmanager
def _ending_put_off() -> Iterator[None]:
    """A signal that would end the process on the spot waits until the block is over."""
    may_handle = threading.current_thread() is threading.main_thread()
    fatal = [each for each in _ENDINGS if may_handle and signal.getsignal(each) == signal.SIG_DFL]
    received: list[int] = []
    for each in fatal:
        signal.signal(each, lambda number, _: received.append(number))
    try:
        yield
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)
        for number in received:
            signal.raise_signal(number)
