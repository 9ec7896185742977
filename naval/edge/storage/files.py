"""What the stored files share: JSON with a version and a checksum, and one writer at a time."""

import json
import os
import zlib
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeVar

from filelock import FileLock, Timeout
from returns.result import Failure, Result, Success

from escuadra_io.edge.files import AnyPath, read_text, reason, write_file
from escuadra_io.problems import Problem, collect
from escuadra_io.words import N_
from naval.edge.reading import MEGABYTES, parse_layout
from naval.layout import Layout
from naval.sitting.rules import NO_RULES, Rules, rules_named

T = TypeVar("T")
Contents = Mapping[str, object]
Done = Result[None, Problem]

_PATIENCE = 10  # seconds; a change holds its file only for as long as one write takes


class Format(NamedTuple):
    """A kind of stored file. Its failures are not_NAME, damaged_NAME and newer_NAME.

    >>> notes = Format("notes", newest=2, if_foreign="no notes", if_damaged="bad {part}")
    >>> notes.opened(notes.sealed({"seed": 7}).decode()).unwrap()
    {'format': 'escuadra-naval-notes', 'version': 2, 'seed': 7}
    >>> notes.opened(notes._replace(newest=3).sealed({}).decode()).failure().kind
    'newer_notes'
    """

    name: str
    newest: int
    if_foreign: str  # the messages
    if_damaged: str
    megabytes: int = MEGABYTES

    @property
    def label(self) -> str:
        return f"escuadra-naval-{self.name}"

    def sealed(self, fields: Contents) -> bytes:
        """The file that holds these fields, in the newest version."""
        contents = {"format": self.label, "version": self.newest, **fields}
        return (json.dumps(contents | {"checksum": checksum(contents)}, indent=1) + "\n").encode()

    def read(self, path: AnyPath) -> Result[Contents, Problem]:
        """As `opened`, from a file. One called - is a file like any other."""
        return read_text(Path(path), self.megabytes).bind(self.opened)

    def load(
        self, path: AnyPath, parse: Callable[[Contents], Result[T, Problem]], if_absent: T
    ) -> Result[T, Problem]:
        """What a file holds that need not exist yet."""
        return self.read(path).bind(parse) if os.path.lexists(path) else Success(if_absent)

    def opened(self, text: str) -> Result[Contents, Problem]:
        """The fields of a file, if it is whole and of a version that this release knows."""
        try:
            contents = json.loads(text)
            if not isinstance(contents, dict) or contents.get("format") != self.label:
                return Failure(Problem.of(f"not_{self.name}", self.if_foreign))
            intact = contents.pop("checksum", None) == checksum(contents)
        except (ValueError, RecursionError) as error:
            return self.damaged("JSON", getattr(error, "lineno", None))
        version = contents.get("version")
        if not isinstance(version, int) or version < 1:
            return self.damaged("version")
        if version > self.newest:
            return newer(self.name, version)
        return Success(contents) if intact else self.damaged("checksum")

    def texts(self, contents: Contents, part: str) -> Result[list[str], Problem]:
        """A field that must be a list of strings."""
        found = contents.get(part)
        if isinstance(found, list) and all(isinstance(text, str) for text in found):
            return Success(found)
        return self.damaged(part)

    def layouts(self, contents: Contents, part: str) -> Result[tuple[Layout, ...], Problem]:
        """A field that must be a list of layouts, each as `one_line` writes it."""
        return (
            self.texts(contents, part)
            .bind(lambda lines: collect(map(from_one_line, lines)))
            .map(tuple)
            .lash(lambda problem: self.damaged(part))
        )

    def rules(self, contents: Contents) -> Result[Rules, Problem]:
        """The field `rules`, a list of names. The versions that lack it are of no rules."""
        if "rules" not in contents:
            return Success(NO_RULES)
        named = self.texts(contents, "rules").bind(rules_named)
        return named.lash(lambda problem: self.damaged("rules"))

    def day(self, contents: Contents) -> Result[date | None, Problem]:
        """The field `day`, which only a try at the day's board has."""
        try:
            return Success(date.fromisoformat(str(contents["day"])) if "day" in contents else None)
        except ValueError:
            return self.damaged("day")

    def damaged(self, part: str, line: int | None = None) -> Failure[Problem]:
        return Failure(Problem.of(f"damaged_{self.name}", self.if_damaged, line, part=part))


def one_line(layout: Layout) -> str:
    """Its ships file, with a space between ships."""
    return str(layout).replace("\n", " ")


def from_one_line(line: str) -> Result[Layout, Problem]:
    return parse_layout(line.replace(" ", "\n"))


def newer(name: str, version: int) -> Failure[Problem]:
    why = N_("the file is in the newer format {version}; upgrade Escuadra")
    return Failure(Problem.of(f"newer_{name}", why, version=version))


def not_written(cause: object) -> Failure[Problem]:
    return Failure(Problem.of("unwritable", N_("cannot be written ({reason})"), reason=cause))


def checksum(contents: Contents) -> int:
    """Of a file's other fields, in any order.

    >>> checksum({"level": "easy", "seed": 1}) == checksum({"seed": 1, "level": "easy"})
    True
    """
    return zlib.crc32(json.dumps(contents, sort_keys=True).encode())


def claim(path: AnyPath, patience: float = 0) -> Result[ExitStack, Problem]:
    """The sole right to write the file, which need not exist; or `in_use`, or `unwritable`.

    It lasts until its `with` block ends, or its `close()`. `patience` is the seconds to wait.
    The system frees the lock of a process that dies, so none goes stale.
    """
    try:
        marker = _marker(Path(os.path.realpath(path)))
        marker.parent.stat()  # filelock would create a folder that is missing
        lock = FileLock(marker, timeout=patience, thread_local=False)
        lock.acquire()
    except Timeout:
        why = N_("another game is using this file; close that game first")
        return Failure(Problem.of("in_use", why))
    except (OSError, ValueError) as error:
        return not_written(reason(error))
    held = ExitStack()
    held.callback(lock.release)
    held.callback(remove, marker)  # while still held, or it could be the next owner's
    return Success(held)


def under_lock(path: AnyPath, change: Callable[[], Done], patience: float = _PATIENCE) -> Done:
    """Change the file while holding its `claim`, so that two games at once lose nothing."""

    def holding(held: ExitStack) -> Done:
        with held:
            return change()

    return claim(path, patience).bind(holding)


def store(path: AnyPath, data: bytes) -> Done:
    """Replace a file that is claimed, whole or not at all."""
    return write_file(path, data).lash(lambda problem: not_written(problem.details["reason"]))


def remove(path: AnyPath) -> Done:
    """Remove a file that is claimed."""
    try:
        Path(path).unlink(missing_ok=True)
    except OSError as error:
        return not_written(reason(error))
    return Success(None)


def _marker(target: Path) -> Path:
    """The lock is on a file beside the target, as each write replaces the target itself.

    Windows will not remove it while it is held, and there filelock does so on release.
    """
    whole_name = zlib.crc32(os.fsencode(target.name.lower()))
    return target.parent / f".{target.name[:40]}.{whole_name:08x}.lock"
