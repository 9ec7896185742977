"""A submission's sources, from a folder, a zip or one .c file. Nothing is written there."""

import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.edge.files import reason
from escuadra_io.problems import Problem, quoted
from escuadra_io.words import N_

MEGABYTES = 20
MOST_FILES = 10_000
MAIN = "batalla_naval.c"
_SOURCES = (".c", ".h", ".inc", ".def")
_MOST_BYTES = MEGABYTES * 1_000_000


class Submission(NamedTuple):
    """The sources by their paths from the program's folder, and advice on how they came."""

    files: dict[str, bytes]
    notes: list[Problem]


class _File(NamedTuple):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes] | None  # None for a link, which is not followed


def read_submission(path: Path) -> Result[Submission, Problem]:
    """The files that gcc needs, less any oponente.c: ours takes its place."""
    try:
        if path.is_dir():
            return _from_folder(path)
        if not path.exists():
            return Failure(
                Problem.of("missing", N_("the file does not exist; check its name and folder"))
            )
        if path.is_file() and path.suffix == ".c":
            only = _File(PurePosixPath(path.name), path.stat().st_size, path.read_bytes)
            return _gathered([only])
        if path.is_file() and path.suffix.lower() == ".zip":
            return _unzipped(path)
        return Failure(Problem.of("submission_kind", N_("it is not a folder, a .zip or a .c file")))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError):
        return Failure(
            Problem.of(
                "submission_bad_zip",
                N_("the zip is damaged, has a password or uses an unusual compression"),
            )
        )
    except (OSError, ValueError) as error:
        return Failure(
            Problem.of("unreadable", N_("cannot be read ({reason})"), reason=reason(error))
        )


def _from_folder(folder: Path) -> Result[Submission, Problem]:
    """A folder may hold just the zip, as when a course's site exports one for each student."""
    entries = list(islice(_walk(folder), MOST_FILES + 1))
    files = [entry.path for entry in entries if entry.read and not _is_litter(entry.path.name)]
    zips = [path for path in files if path.suffix.lower() == ".zip"]
    if len(zips) == 1 and not any(map(_is_source, files)):
        return _unzipped(folder / zips[0])
    return _gathered(entries)


def _walk(root: Path) -> Iterator[_File]:
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not _is_litter(name)]
        for path in (Path(folder, name) for name in (*folders, *files)):
            inside = Path(os.path.realpath(path)).is_relative_to(root.resolve())
            name = PurePosixPath(path.relative_to(root))
            if inside and path.is_file():
                yield _File(name, path.stat().st_size, path.read_bytes)
            else:
                yield _File(name, 0, None)


def _unzipped(path: Path) -> Result[Submission, Problem]:
    too_big = Failure(
        Problem.of(
            "submission_unpacks", N_("the zip unpacks to over {megabytes} MB"), megabytes=MEGABYTES
        )
    )
    if path.stat().st_size > _MOST_BYTES:
        return too_big
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        for member in members:
            name = PureWindowsPath(member.filename)  # which knows both kinds of slash
            if name.anchor or ".." in name.parts:
                return Failure(
                    Problem.of(
                        "submission_climbs",
                        N_("the zip has a path that climbs out of its folder: {name}"),
                        name=quoted(member.filename),
                    )
                )
            # Only these two are unpacked a little at a time, so that the limit can hold.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                return Failure(
                    Problem.of(
                        "submission_bad_zip",
                        N_("the zip is damaged, has a password or uses an unusual compression"),
                    )
                )
        if sum(member.file_size for member in members) > _MOST_BYTES:
            return too_big
        files = [member for member in members if not member.filename.endswith("/")]
        return _gathered([_zipped(archive, member) for member in files])


def _zipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> _File:
    name = PurePosixPath(*PureWindowsPath(member.filename).parts)
    is_link = stat.S_ISLNK(member.external_attr >> 16)
    return _File(name, member.file_size, None if is_link else partial(_unpack, archive, member))


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # a zip may lie about its sizes


def _gathered(entries: list[_File]) -> Result[Submission, Problem]:
    if len(entries) > MOST_FILES:
        return Failure(
            Problem.of("submission_files", N_("it has over {most:,} files"), most=MOST_FILES)
        )
    sources = [entry for entry in entries if _is_source(entry.path)]
    if sum(entry.size for entry in sources) > _MOST_BYTES:
        return Failure(
            Problem.of("too_big", N_("is over the limit of {megabytes} MB"), megabytes=MEGABYTES)
        )
    return _home([entry.path for entry in sources]).map(partial(_sources_in, sources))


def _home(paths: list[PurePosixPath]) -> Result[PurePosixPath, Problem]:
    """The program's folder: the outermost with batalla_naval.c, or failing that with any .c."""
    programs = [path for path in paths if path.name == MAIN]
    programs = programs or [path for path in paths if path.suffix == ".c"]
    if not programs:
        return Failure(
            Problem.of(
                "submission_empty",
                N_("it has no .c file of its own (if it is a whole class, use folder/*)"),
            )
        )
    depth = min(len(path.parts) for path in programs)
    home, *others = sorted({path.parent for path in programs if len(path.parts) == depth})
    if others:
        return Failure(
            Problem.of(
                "submission_several",
                N_("there are programs in {one} and in {other}; for a whole class, use folder/*"),
                one=quoted(str(home)),
                other=quoted(str(others[0])),
            )
        )
    return Success(home)


def _sources_in(sources: list[_File], home: PurePosixPath) -> Submission:
    named = {
        str(entry.path.relative_to(home)): entry.read
        for entry in sources
        if entry.path.is_relative_to(home)
    }
    files = {name: read() for name, read in named.items() if read}
    links = [name for name in named if name not in files]
    notes = [
        Problem.of(
            "submission_link",
            N_("{name} is a link or a special file, and was not used"),
            name=quoted(name),
        )
        for name in links[:3]
    ]
    if home.parts:
        notes.append(
            Problem.of(
                "submission_inner",
                N_("the program is in {name}; AlgoTrón asks for a zip with no inner folders"),
                name=quoted(str(home)),
            )
        )
    if MAIN not in named:
        notes.append(
            Problem.of(
                "submission_name", N_("the assignment asks for a file named batalla_naval.c")
            )
        )
    return Submission(files, notes)


def _is_source(path: PurePosixPath) -> bool:
    wanted = path.suffix in _SOURCES and path.name.lower() != "oponente.c"
    return wanted and not any(map(_is_litter, path.parts))


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"
