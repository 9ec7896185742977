"""Folders and zips, as their files by path, within the limits of size. Nothing is unpacked."""

import os
import shutil
import stat
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple
from unicodedata import normalize

from escuadra_io.edge.files import too_big
from escuadra_io.problems import Problem, quoted
from escuadra_io.words import N_

STUDENT_MEGABYTES = 20  # of one student's sources and zips
CLASS_MEGABYTES = 1000
_MOST_FILES = 10_000
DEEPEST_ZIP = 4
_IN_UTF_8 = 0x800  # a flag of a zip's member
_SOURCES = (".c", ".h", ".inc", ".def")


class File(NamedTuple):
    """A file on disk or in a zip, which is read only if it is needed."""

    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]] | None  # None for a link: not followed

    def read(self) -> bytes:
        if not self.open:
            return b""
        with self.open() as stream:
            return stream.read(self.size + 1)  # a zip may lie about its sizes


Files = dict[PurePosixPath, File]
UNREAD = File(0, None)
_NOTHING = "-"  # stands in an empty folder, so that its student is still listed


def files_at(root: Path) -> Files:
    """Those of a folder, or the one file. A zip is not opened yet."""
    if root.is_dir():
        return dict(islice(_walk(root, root), _MOST_FILES + 1))
    return {PurePosixPath(normalize("NFC", root.name)): _on_disk(root)}


def unzipped(files: Files) -> tuple[Files, dict[PurePosixPath, Problem]]:
    """The files with each zip as a folder, and why any zip could not be opened."""
    files = dict(files)
    closed = {}
    while zips := [path for path in files if is_zip(path)]:
        path = zips[0]
        archive = files.pop(path)
        is_spare = any(is_c(other) and path.with_suffix("") in other.parents for other in files)
        try:
            if sum(map(is_zip, path.parents)) == DEEPEST_ZIP:
                message = N_("{name} is inside {most} other zips; hand in a single zip")
                name = quoted(path.name)
                raise Problem.of("submission_deep", message, name=name, most=DEEPEST_ZIP)
            files |= {} if is_spare else under(path, files_in_zip(path, archive))
        except Problem as problem:
            closed[path] = problem
        check_size(STUDENT_MEGABYTES, files)
    check_size(STUDENT_MEGABYTES, files)
    return files, closed


def files_in_zip(path: PurePosixPath, file: File) -> Files:
    check_size(CLASS_MEGABYTES, {path: file})
    archive = _opened_zip(path, file)
    files = {}
    folders = set()
    for member in archive.infolist():
        name = PureWindowsPath(_name_of(member))  # which knows both kinds of slash
        if name.anchor or ".." in name.parts:
            message = N_("the zip has a path that climbs out of its folder: {name}")
            raise Problem.of("submission_climbs", message, name=quoted(member.filename))
        if not name.parts or any(map(_is_hidden, name.parts)):
            continue
        if member.is_dir():
            folders.add(PurePosixPath(*name.parts))
        else:
            is_link = stat.S_ISLNK(member.external_attr >> 16)
            opener = None if is_link else partial(_open_member, path, archive, member)
            files[PurePosixPath(*name.parts)] = File(member.file_size, opener)
        if len(files) > _MOST_FILES:  # enough to have it refused
            break
    empty = folders.difference(*(each.parents for each in [*files, *folders]))
    return files | {folder / _NOTHING: UNREAD for folder in empty}


def check_size(megabytes: int, files: Files) -> None:
    """Only what may be read counts towards the size: a video beside the program does not."""
    if len(files) > _MOST_FILES:
        raise Problem.of("submission_files", N_("it has over {most:,} files"), most=_MOST_FILES)
    size = sum(file.size for path, file in files.items() if is_source(path) or is_zip(path))
    for limit in (CLASS_MEGABYTES, megabytes):  # a class that is too big is read as one student
        if size > limit * 1_000_000:
            raise too_big(limit)


def inside(folder: str | PurePosixPath, files: Files) -> Files:
    start = PurePosixPath(folder).parts  # for a large class, is_relative_to is too slow
    return {
        path.relative_to(folder): file
        for path, file in files.items()
        if path.parts[: len(start)] == start
    }


def under(folder: str | PurePosixPath, files: Files) -> Files:
    return {folder / path: file for path, file in files.items()}


def is_source(path: PurePosixPath) -> bool:
    return path.suffix.lower() in _SOURCES and path.name.lower() != "oponente.c"


def is_c(path: PurePosixPath) -> bool:
    return is_source(path) and path.suffix.lower() == ".c"


def is_zip(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".zip"


def _walk(root: Path, folder: Path) -> Iterator[tuple[PurePosixPath, File]]:
    """A link is followed only to a file within the root."""

    def name(path: Path) -> PurePosixPath:
        return PurePosixPath(normalize("NFC", str(path.relative_to(root))))

    try:
        paths = [path for path in folder.iterdir() if not _is_hidden(path.name)]
    except OSError:
        paths = []
    if not paths:
        yield name(folder / _NOTHING), UNREAD
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            yield from _walk(root, path)
        elif Path(os.path.realpath(path)).is_relative_to(root.resolve()):
            yield name(path), _on_disk(path)
        else:
            yield name(path), UNREAD


def _on_disk(path: Path) -> File:
    if not path.is_file():
        return UNREAD
    return File(path.stat().st_size, lambda: path.open("rb"))


def _opened_zip(path: PurePosixPath, file: File) -> zipfile.ZipFile:
    """A zip inside another cannot be read out of order, so a copy is read: on disk, if large."""
    with ExitStack() as on_failure:
        copy = on_failure.enter_context(SpooledTemporaryFile(STUDENT_MEGABYTES * 1_000_000))
        if file.open:
            with file.open() as stream:
                shutil.copyfileobj(stream, copy)
        try:
            archive = zipfile.ZipFile(copy)
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
            raise _damaged(path) from None
        weakref.finalize(archive, on_failure.pop_all().close)
        return archive


def _name_of(member: zipfile.ZipInfo) -> str:
    """Unless the zip says otherwise, a name is UTF-8 or, from Spanish Windows, code page 850."""
    name = member.filename
    if not member.flag_bits & _IN_UTF_8 and name == member.orig_filename:
        written = name.encode("cp437")  # as zipfile read it
        try:
            name = written.decode()
        except UnicodeError:
            name = written.decode("cp850")
    return normalize("NFC", name)


@contextmanager
def _open_member(
    path: PurePosixPath, archive: zipfile.ZipFile, member: zipfile.ZipInfo
) -> Iterator[IO[bytes]]:
    if member.flag_bits & 1:
        message = N_("{name} has a password; zip it again with none")
        raise Problem.of("submission_password", message, name=quoted(path.name))
    # Only these two are unpacked a little at a time, so that the limit can hold.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        message = N_("{name} has an unusual compression; zip it again with Deflate")
        raise Problem.of("submission_compression", message, name=quoted(path.name))
    try:
        with archive.open(member) as stream:
            yield stream
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise _damaged(path) from None


def _damaged(path: PurePosixPath) -> Problem:
    message = N_("{name} is damaged, or is not a zip")
    return Problem.of("submission_bad_zip", message, name=quoted(path.name))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"
