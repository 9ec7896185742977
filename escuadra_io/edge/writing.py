"""Output files: checked before the work starts, and replaced whole or not at all."""

import csv
import errno
import io
import os
from collections.abc import Iterable
from pathlib import Path

from returns.result import Failure, Result, Success

from escuadra_io.edge.drafts import draft_of, remove_abandoned
from escuadra_io.edge.sources import AnyPath, reason
from escuadra_io.pure.fields import FORMULA_STARTS
from escuadra_io.pure.problems import Problem


def write_file(path: AnyPath, data: bytes) -> Result[None, Problem]:
    """Replace a file atomically, through links and keeping its mode."""
    try:
        if _is_stream(Path(path)):
            with Path(path).open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        return _unwritable(error)
    return Success(None)


def check_output(path: AnyPath, *others: AnyPath | None) -> Result[None, Problem]:
    """Whether `write_file` will work and spare the `others` and stdin's file.

    The file itself is not touched.
    """
    try:
        if _is_stream(Path(path)):
            return Success(None)
        if _is_stdin(Path(path)):
            return Failure(Problem("same_file", details={"other": "stdin"}))
        for other in others:
            if other and _same_file(path, other):
                return Failure(Problem("same_file", details={"other": other}))
        if os.fspath(path).endswith(os.sep):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        target = Path(os.path.realpath(path))
        remove_abandoned(target)
        with draft_of(target):
            return Success(None)
    except (OSError, ValueError) as error:
        return _unwritable(error)


def csv_bytes(
    rows: Iterable[Iterable[object]], separator: str = ",", encoding: str = "utf_8"
) -> bytes:
    r"""A table as a file. Text that a spreadsheet would run as a formula gets an apostrophe.

    >>> csv_bytes([("=1+1", -2)])
    b"'=1+1,-2\n"
    """

    def guarded(value: object) -> object:
        risky = isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS)
        return f"'{value}" if risky else value

    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerows(map(guarded, row) for row in rows)
    return out.getvalue().encode(encoding, errors="replace")


def _replace(target: Path, data: bytes) -> None:
    with draft_of(target) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        file.close()  # Windows cannot rename an open file
        draft = Path(file.name)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)


def _is_stream(path: Path) -> bool:
    """A device or a pipe, such as /dev/stdout: it is written to, never replaced."""
    standard = path.as_posix().startswith(("/dev/std", "/dev/fd/"))
    return standard or path.is_char_device() or path.is_fifo()


def _is_stdin(path: Path) -> bool:
    """Whether the shell has put this file on stdin, with `<`."""
    try:
        return os.path.samestat(path.stat(), os.fstat(0))
    except OSError:  # the file is new, or stdin is closed
        return False


def _unwritable(error: Exception) -> Failure[Problem]:
    return Failure(Problem("unwritable", details={"reason": reason(error)}))


def _same_file(one: AnyPath, other: AnyPath) -> bool:
    if Path(one).exists() and Path(other).exists():
        return Path(one).samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)
