"""Submissions as they arrive: a folder, a zip or a .c file, of one student or of a whole class.

`find_submissions` says whose files are whose, and `sources_of` which of them are the program.
A zip is taken as a folder. Nothing is written there.
"""

import io
import os
import re
import stat
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple
from unicodedata import normalize

from returns.result import Failure, Result, Success

from escuadra_io.edge.files import too_big, unreadable
from escuadra_io.problems import Problem, a_few, quoted
from escuadra_io.words import N_

_MAIN = "batalla_naval.c"
_MEGABYTES = 20  # of one student's sources and zips
_CLASS_MEGABYTES = 1000
_MOST_FILES = 10_000
_DEEPEST_ZIP = 4
_SOURCES = (".c", ".h", ".inc", ".def")
_UNREAD_FORMS = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".c.txt", ".cpp")
_COMPRESSIONS = {9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "xz", 98: "PPMd"}
_HAS_MAIN = re.compile(rb"\bmain\s*\(")
_NOT_CODE = re.compile(rb'//.*|/\*(?s:.*?)(\*/|\Z)|"(\\.|[^"\\\n])*"?')  # comments and strings
_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext|comments)_?(.*)")
_DRIVE_COPY = re.compile(r" ?\(\d+\)(?=\.\w+$)")  # batalla_naval(1).c
_OF_THE_TASK = re.compile(r"batalla|naval|oponente|entrega|trabajo|\btp", re.I)
_ASIDE = re.compile(r"tests?|pruebas?|viej[oa]s?|old|backups?|build|ejemplos?", re.I)


class _File(NamedTuple):
    size: int
    read: Callable[[], bytes] | None  # None for a link, which is not followed


_Files = dict[PurePosixPath, _File]


class Submission(NamedTuple):
    """One student's files, not yet read."""

    name: str
    files: _Files


class Sources(NamedTuple):
    """What gcc needs, by paths from the program's folder, and advice on how it came."""

    files: dict[str, bytes]
    notes: list[Problem]


def find_submissions(paths: Sequence[str], single: bool) -> list[Submission]:
    """One for each path or, unless `single`, for each student in a path that holds a class."""
    found: list[tuple[Submission, str]] = []  # each with a longer name, in case of namesakes
    moodle: _Files = {}  # with `folder/*`, one student's files may come as several paths
    for path in paths:
        files = _listed(Path(path))
        name = Path(path).resolve().name
        if _MOODLE.match(name):
            moodle |= _under(name, files) if Path(path).is_dir() else files
        else:
            students = [] if single else _students(files, path)
            found += students or [(Submission(path, files), path)]
    found += _moodle_students(moodle)
    times = Counter(each.name for each, longer in found)
    return [each._replace(name=longer) if times[each.name] > 1 else each for each, longer in found]


def sources_of(submission: Submission) -> Result[Sources, Problem]:
    """The files that gcc needs, less any oponente.c, or why there is no one program to grade."""
    try:
        files, closed = _unzipped(submission.files)
        return Success(_sources_in(files, closed))
    except Problem as problem:
        return Failure(problem)
    except OSError as error:
        return Failure(unreadable(error))


# Whose files are whose.


def _students(files: _Files, where: str, depth: int = 0) -> list[tuple[Submission, str]]:
    """Those of a class, inside whatever wraps it. One student's files give none."""
    with suppress(Problem, OSError):  # it is told when the files are read as one student's
        _within(_CLASS_MEGABYTES, files)
        if students := _moodle_students(files):
            return students
        works = _works(files)
        if len(works) == 1 and depth <= 2 * _DEEPEST_ZIP:
            path = PurePosixPath(works[0])
            if path not in files:
                return _students(_inside(works[0], files), where, depth + 1)
            if _is_zip(path):
                return _students(_members(path, files[path]), where, depth + 1)
        named = _classroom_students(files, works)
        if named or _is_class(works):
            each = named | _unnamed_students(files, works, bool(named))
            return [(Submission(name, each[name]), f"{where}/{name}") for name in sorted(each)]
    return []


def _moodle_students(files: _Files) -> list[tuple[Submission, str]]:
    """Moodle names a folder `Ana_101_assignsubmission_file`, or puts that before each file."""
    students: dict[tuple[str, str], _Files] = {}
    for path, file in files.items():
        if match := _MOODLE.match(path.parts[0]):
            name, number, rest = match.groups()
            students.setdefault((name, number), {})[PurePosixPath(rest, *path.parts[1:])] = file
    return [
        (Submission(name, students[name, number]), f"{name} ({number})")
        for name, number in sorted(students)
    ]


def _classroom_students(files: _Files, works: Sequence[str]) -> dict[str, _Files]:
    """Google writes `Ana - batalla_naval.c` or `batalla_naval - Ana.c`, all in one folder."""
    named = [PurePosixPath(work).stem.split(" - ") for work in works if " - " in work]

    def like_names(side: int) -> tuple[int, int]:
        """Students' names do not speak of the task, and they repeat less than those of files."""
        words = [parts[side] for parts in named]
        return sum(not _OF_THE_TASK.search(word) for word in words), len(set(words))

    side = max(0, -1, key=like_names)
    if len({parts[side] for parts in named}) < 2:
        return {}
    students: dict[str, _Files] = {}
    for path, file in files.items():
        if len(path.parts) == 1 and " - " in path.stem:
            parts = path.stem.split(" - ")
            student = parts.pop(side)
            students.setdefault(student, {})[PurePosixPath(" - ".join(parts) + path.suffix)] = file
    return students


def _unnamed_students(files: _Files, works: Sequence[str], but_named: bool) -> dict[str, _Files]:
    """Each folder of a class, even one with no program, and each loose archive or program."""
    folders = {path.parts[0] for path in files if len(path.parts) > 1}
    students = {folder: _inside(folder, files) for folder in folders}
    for work in set(works) - folders:
        if not (but_named and " - " in work):
            path = PurePosixPath(work)
            helpers = _helpers(files[path], files) if _is_c(path) else {}
            students[work] = helpers | {PurePosixPath(_DRIVE_COPY.sub("", work)): files[path]}
    return students


def _helpers(program: _File, files: _Files) -> _Files:
    """Among the loose files of a class, the headers that a program includes, and their .c."""
    text = program.read().decode(errors="replace") if program.read else ""
    return {
        path: file
        for path, file in files.items()
        if len(path.parts) == 1 and f'"{path.stem}.h"' in text and not _is_program(path, file)
    }


def _works(files: _Files) -> list[str]:
    """The names at the top that are a program or an archive, or hold one."""
    tops = {
        path.parts[0]
        for path, file in files.items()
        if _is_zip(path) or _is_unread_form(path) or _is_program(path, file)
    }
    unzipped = {f"{top}.zip" for top in tops}  # a zip beside its own folder is the same work
    return sorted(top for top in tops - unzipped if not _ASIDE.fullmatch(top))


def _is_class(works: Sequence[str]) -> bool:
    """Two works may be one student's: two archives, or the program beside an older one."""
    if len(works) != 2:
        return len(works) > 2
    if _MAIN in map(str.lower, works):
        return any(map(_DRIVE_COPY.search, works))
    return not all(_is_zip(path) or _is_unread_form(path) for path in map(PurePosixPath, works))


# Which files are the program.


def _sources_in(files: _Files, closed: dict[PurePosixPath, Problem]) -> Sources:
    programs = [path for path, file in files.items() if _is_program(path, file)]
    homes = {path.parent for path in programs or filter(_is_c, files)}
    places = homes | closed.keys() | set(filter(_is_unread_form, files))
    home = _home(places, files)
    if home in closed:
        raise closed[home]
    if home not in homes:
        message = N_("{name} is in a form that is not read; hand in a zip with batalla_naval.c")
        raise Problem.of("submission_form", message, name=quoted(home.name))
    # In a zip, two mains are what the text's gcc line would get. Loose, they may be two hand-ins.
    mains = [path for path in programs if path.parent == home and _has_main(files[path])]
    if len(mains) > 1 and not any(map(_is_zip, mains[0].parents)):
        raise _several(mains)
    elsewhere = [other for other in places if other != home and other.is_relative_to(home)]
    own = {
        path: file
        for path, file in _inside(home, files).items()
        if _is_source(path) and not any(map(_is_zip, path.parents))
    }
    sources = {
        name: file.read() for path, file in own.items() if file.read for name in _spellings(path)
    }
    return Sources(sources, list(_notes(home, own, files, sorted(elsewhere))))


def _home(places: set[PurePosixPath], files: _Files) -> PurePosixPath:
    """The one place that may hold the program, with old copies and tests set aside."""
    if not places:
        message = N_("it has no .c file of its own; what it has is: {names}")
        raise Problem.of("submission_empty", message, names=_some(files) or "-")
    current = {place for place in places if not any(map(_ASIDE.fullmatch, place.parts))} or places
    outermost = [place for place in current if current.isdisjoint(place.parents)]
    if len(outermost) > 1:
        raise _several(outermost)
    return outermost[0]


def _several(candidates: Iterable[PurePosixPath]) -> Problem:
    message = N_(
        "there is more than one candidate: {names}; leave one or, if they are different "
        "students', name each on the command line"
    )
    return Problem.of("submission_several", message, names=_some(candidates))


def _spellings(path: PurePosixPath) -> set[str]:
    """`gcc *.c` needs a small c. A header is also found as Windows or a Mac would find it."""
    if _is_c(path):
        return {str(path.with_suffix(".c"))}
    small = str(path).lower() if path.suffix.isupper() else str(path)
    return {str(path), small, normalize("NFD", str(path))}


def _notes(
    home: PurePosixPath, own: _Files, files: _Files, elsewhere: Sequence[PurePosixPath]
) -> Iterator[Problem]:
    if links := [path for path, file in own.items() if not file.read]:
        message = N_("{name} is a link or a special file, and was not used")
        yield Problem.of("submission_link", message, name=_some(links))
    outer_zip = next(filter(_is_zip, [*reversed(home.parents), home]), PurePosixPath())
    if home != outer_zip:
        message = N_(
            "the program is in {name}; AlgoTrón asks for a zip with no inner folders or zips"
        )
        yield Problem.of("submission_inner", message, name=_some([home.relative_to(outer_zip)]))
    if beside := [
        path for path in files if files[path].read and not path.is_relative_to(outer_zip)
    ]:
        message = N_("{name} came outside the zip, and was not used; hand in the zip alone")
        yield Problem.of("submission_beside", message, name=_some(beside))
    if elsewhere:
        message = N_("{name} may hold another program, which was not graded")
        yield Problem.of("submission_other", message, name=_some(elsewhere))
    if PurePosixPath(_MAIN) not in own:
        message = N_("the assignment asks for a file named batalla_naval.c, in small letters")
        yield Problem.of("submission_name", message)


def _some(paths: Iterable[PurePosixPath]) -> str:
    return a_few([quoted(str(path), 60) for path in sorted(paths)])


# Folders and zips, as their files by path.


def _listed(root: Path) -> _Files:
    if root.is_dir():
        return dict(islice(_walk(root), _MOST_FILES + 1))
    read = root.read_bytes if root.is_file() else None
    return {PurePosixPath(normalize("NFC", root.name)): _File(root.stat().st_size, read)}


def _walk(root: Path) -> Iterator[tuple[PurePosixPath, _File]]:
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not _is_litter(name)]
        if not folders and not files:  # a student with an empty folder is still listed
            yield PurePosixPath(Path(folder).relative_to(root), "-"), _File(0, None)
        for path in (Path(folder, name) for name in files if not _is_litter(name)):
            name = PurePosixPath(normalize("NFC", str(path.relative_to(root))))
            inside = Path(os.path.realpath(path)).is_relative_to(root.resolve())
            if inside and path.is_file():
                yield name, _File(path.stat().st_size, path.read_bytes)
            else:
                yield name, _File(0, None)


def _unzipped(files: _Files) -> tuple[_Files, dict[PurePosixPath, Problem]]:
    """The files with each zip as a folder, and why any zip could not be opened."""
    files = dict(files)
    closed = {}
    while zips := [path for path in files if _is_zip(path)]:
        path = zips[0]
        archive = files.pop(path)
        is_spare = any(other.is_relative_to(path.with_suffix("")) for other in files)
        try:
            if sum(map(_is_zip, path.parents)) == _DEEPEST_ZIP:
                raise _damaged(path)
            files |= {} if is_spare else _under(path, _members(path, archive))
        except Problem as problem:
            closed[path] = problem
        _within(_MEGABYTES, files)
    _within(_MEGABYTES, files)
    return files, closed


def _members(path: PurePosixPath, file: _File) -> _Files:
    _within(_CLASS_MEGABYTES, {path: file})
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.read() if file.read else b""))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise _damaged(path) from None
    files = {}
    for member in archive.infolist():
        name = PureWindowsPath(_name_of(member))  # which knows both kinds of slash
        if name.anchor or ".." in name.parts:
            message = N_("the zip has a path that climbs out of its folder: {name}")
            raise Problem.of("submission_climbs", message, name=quoted(member.filename))
        if name.parts and not member.is_dir() and not any(map(_is_litter, name.parts)):
            is_link = stat.S_ISLNK(member.external_attr >> 16)
            read = None if is_link else partial(_unpack, path, archive, member)
            files[PurePosixPath(*name.parts)] = _File(member.file_size, read)
    return files


def _name_of(member: zipfile.ZipInfo) -> str:
    """Linux and macOS write names in UTF-8 without saying so, and zipfile reads them as cp437."""
    with suppress(UnicodeError):
        return normalize("NFC", member.filename.encode("cp437").decode())
    return normalize("NFC", member.filename)


def _unpack(path: PurePosixPath, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        message = N_("{name} has a password; zip it again with none")
        raise Problem.of("submission_password", message, name=quoted(path.name))
    # Only these two are unpacked a little at a time, so that the limit can hold.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        message = N_("{name} has an unusual compression ({method}); zip it again with Deflate")
        method = _COMPRESSIONS.get(member.compress_type, member.compress_type)
        raise Problem.of("submission_compression", message, name=quoted(path.name), method=method)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # a zip may lie about its sizes
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise _damaged(path) from None


def _damaged(path: PurePosixPath) -> Problem:
    message = N_("{name} is damaged, or is not a zip")
    return Problem.of("submission_bad_zip", message, name=quoted(path.name))


def _within(megabytes: int, files: _Files) -> None:
    """Only what may be read counts towards the size: a video beside the program does not."""
    if len(files) > _MOST_FILES:
        raise Problem.of("submission_files", N_("it has over {most:,} files"), most=_MOST_FILES)
    sizes = (file.size for path, file in files.items() if _is_source(path) or _is_zip(path))
    if sum(sizes) > megabytes * 1_000_000:
        raise too_big(megabytes)


def _inside(folder: str | PurePosixPath, files: _Files) -> _Files:
    return {
        path.relative_to(folder): file
        for path, file in files.items()
        if path.is_relative_to(folder)
    }


def _under(folder: str | PurePosixPath, files: _Files) -> _Files:
    return {folder / path: file for path, file in files.items()}


def _is_program(path: PurePosixPath, file: _File) -> bool:
    if not _is_c(path) or not file.read:
        return False
    unread = file.size > _MEGABYTES * 1_000_000  # it is refused later, as too big
    return unread or path.name.lower() == _MAIN or _has_main(file)


def _has_main(file: _File) -> bool:
    return bool(file.read and _HAS_MAIN.search(_NOT_CODE.sub(b"", file.read())))


def _is_source(path: PurePosixPath) -> bool:
    return path.suffix.lower() in _SOURCES and path.name.lower() != "oponente.c"


def _is_c(path: PurePosixPath) -> bool:
    return _is_source(path) and path.suffix.lower() == ".c"


def _is_zip(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".zip"


def _is_unread_form(path: PurePosixPath) -> bool:
    return path.name.lower().endswith(_UNREAD_FORMS)


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"
