"""Files: read up to a limit, checked before the work starts, and replaced whole or not at all."""

import csv
import errno
import glob
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from returns.result import Failure, Result, Success

from escuadra_io.edge.signals import put_off
from escuadra_io.fields import FORMULA_STARTS
from escuadra_io.figures import rendered
from escuadra_io.problems import Notify, Problem, quoted
from escuadra_io.tables.text import decode
from escuadra_io.words import N_, _

if TYPE_CHECKING:
    from matplotlib.figure import Figure

AnyPath = str | PathLike[str]
_SHARING_VIOLATION = 32  # Windows's error for a file that another program holds
# How a stored file of any version starts, even a damaged one: as our JSON, or as a database.
_STORED = re.compile(rb'"format"\s*:\s*"escuadra-|^SQLite format 3')
_HEAD = 100_000  # bytes
_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
# Python has the system's words in English alone. These are the ones that people meet.
_USUAL_REASONS = (
    N_("Broken pipe"),
    N_("Is a directory"),
    N_("No space left on device"),
    N_("No such file or directory"),
    N_("Not a directory"),
    N_("Permission denied"),
    N_("Read-only file system"),
)


def read_text(
    path: AnyPath, megabytes: int, notify: Notify = lambda notes: None
) -> Result[str, Problem]:
    """The text of a file, or of stdin for `-`."""
    return read_bytes(path, megabytes).bind(lambda data: decode(data, notify))


def read_bytes(path: AnyPath, megabytes: int) -> Result[bytes, Problem]:
    """No more than the limit is ever read."""
    most = megabytes * 1_000_000
    try:
        if path == "-":
            data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = file.read(most + 1)
    except FileNotFoundError:
        return Failure(missing())
    except (OSError, ValueError) as error:
        return Failure(unreadable(error))
    return Failure(too_big(megabytes)) if len(data) > most else Success(data)


def write_file(path: AnyPath, data: bytes) -> Result[None, Problem]:
    """Replace a file atomically, through links and keeping its mode."""
    try:
        if _is_stream(Path(path)):
            with Path(path).open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        return Failure(unwritable(error))
    return Success(None)


def check_output(
    path: AnyPath, *others: AnyPath | None, stored: bool = False
) -> Result[None, Problem]:
    """Whether `write_file` will work and spare the `others`, stdin's file and any saved game.

    `stored` is for a save's or a memory's own path. The file itself is not touched.
    """
    try:
        if _is_stream(Path(path)):
            return Success(None)
        if _is_stdin(Path(path)):
            return Failure(_would_lose("stdin"))
        for other in others:
            if other and _same_file(path, other):
                return Failure(_would_lose(other))
        if not stored and _holds_stored_data(Path(path)):
            message = N_(
                "holds a saved game or other stored data, which would be lost; choose another "
                "path, or give this one to --save if you meant to resume its game"
            )
            return Failure(Problem.of("stored_file", message))
        if os.fspath(path).endswith(("/", os.sep)):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        target = Path(os.path.realpath(path))
        remove_abandoned(target)
        with _draft_of(target):
            return Success(None)
    except (OSError, ValueError) as error:
        return Failure(unwritable(error))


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


def free_name(path: Path) -> Path:
    """The path if nothing has it; or else games-2.csv for games.csv, and so on."""
    copies = (path.with_stem(f"{path.stem}-{copy}") for copy in count(2))
    return next(name for name in chain([path], copies) if not os.path.lexists(name))


def picture_format(path: AnyPath) -> Result[str, Problem]:
    """The format that the path's suffix names; PNG if it has none."""
    suffix = Path(path).suffix
    form = suffix.removeprefix(".").lower() or "png"
    if form in _FORMATS:
        return Success(form)
    message = N_("pictures are not saved as {suffix}; use .png, .svg, .pdf or .jpg")
    return Failure(Problem.of("picture_format", message, suffix=quoted(suffix)))


def save_picture(figure: "Figure", path: AnyPath) -> Result[None, Problem]:
    """Write the figure to the path, whole or not at all."""
    return picture_format(path).bind(lambda form: write_file(path, rendered(figure, form)))


def missing() -> Problem:
    return Problem.of("missing", N_("the file does not exist; check its name and folder"))


def unreadable(error: Exception) -> Problem:
    return Problem.of("unreadable", N_("cannot be read ({reason})"), reason=reason(error))


def too_big(megabytes: int) -> Problem:
    return Problem.of("too_big", N_("is over the limit of {megabytes} MB"), megabytes=megabytes)


def unwritable(error: Exception) -> Problem:
    """For a path that the user chose."""
    message = N_("cannot be written ({reason}); choose another path")
    if getattr(error, "winerror", None) == _SHARING_VIOLATION:
        message = N_("is open in another program, such as a spreadsheet; close it there")
    return Problem.of("unwritable", message, reason=reason(error))


def reason(error: Exception) -> str:
    """The system's words for an error, without its number and path."""
    words = getattr(error, "strerror", None) or str(error)
    return _(words) if words in _USUAL_REASONS else words


def _replace(target: Path, data: bytes) -> None:
    with _draft_of(target) as file:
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


def _holds_stored_data(path: Path) -> bool:
    head = b""
    with suppress(OSError), path.open("rb") as file:
        head = file.read(_HEAD)
    return bool(_STORED.search(head.replace(b"\0", b"")))  # an editor may have saved it as UTF-16


def _would_lose(other: AnyPath) -> Problem:
    message = N_("is the same file as {other}, which would be lost; choose another path")
    return Problem.of("same_file", message, other=other)


def _same_file(one: AnyPath, other: AnyPath) -> bool:
    if Path(one).exists() and Path(other).exists():
        return Path(one).samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    """A new file beside the target, removed on the way out unless it has been renamed."""
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    with suppress(FileNotFoundError):
        target.rename(target)  # this changes nothing, but Windows refuses it for an open file
    draft = target.with_name(f"{_prefix(target)}.{os.getpid()}-{os.urandom(4).hex()}.tmp")
    with put_off():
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
