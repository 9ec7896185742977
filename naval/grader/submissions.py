"""Submissions as they arrive: a folder, a zip or a .c file, of one student or of a whole class.

`find_submissions` says whose files are whose, and `sources_of` which of them are the program.
"""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from returns.result import Failure, Result, Success

from escuadra_io.edge.files import unreadable
from escuadra_io.problems import Problem, a_few, quoted
from escuadra_io.words import N_
from naval.grader.archives import (
    CLASS_MEGABYTES,
    DEEPEST_ZIP,
    STUDENT_MEGABYTES,
    File,
    Files,
    check_size,
    files_at,
    files_in_zip,
    inside,
    is_source,
    is_zip,
    under,
    unzipped,
)

_MAIN = "batalla_naval.c"
_OTHER_FORMATS = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".c.txt", ".cpp")
_HAS_MAIN = re.compile(rb"\bmain\s*\(")
_NOT_CODE = re.compile(rb'//.*|/\*(?s:.*?)(\*/|\Z)|"(\\.|[^"\\\n])*+"?')  # comments and strings
_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext|comments)_?(.*)")
_DRIVE_COPY = re.compile(r" ?\(\d+\)(?=\.\w+$)")  # batalla_naval(1).c
_OF_THE_TASK = re.compile(r"batalla|naval|oponente|entrega|trabajo|\btp", re.I)
_ASIDE = re.compile(r"tests?|pruebas?|viej[oa]s?|old|backups?|build|ejemplos?", re.I)


class Submission(NamedTuple):
    """One student's files, not yet read."""

    name: str
    files: Files


class Sources(NamedTuple):
    """What gcc needs, by paths from the program's folder, and advice on how it came."""

    files: dict[str, bytes]
    notes: list[Problem]


def find_submissions(paths: Sequence[str], single: bool) -> list[Submission]:
    """One for each path or, unless `single`, for each student in a path that holds a class."""
    found: list[tuple[Submission, str]] = []  # each with a longer name, in case of namesakes
    moodle: Files = {}  # with `folder/*`, one student's files may come as several paths
    for path in paths:
        files = files_at(Path(path))
        name = Path(path).resolve().name
        if _MOODLE.match(name):
            moodle |= under(name, files) if Path(path).is_dir() else files
        else:
            students = [] if single else _students(files, path)
            found += students or [(Submission(path, files), path)]
    found += _moodle_students(moodle)
    times = Counter(each.name for each, longer in found)
    return [each._replace(name=longer) if times[each.name] > 1 else each for each, longer in found]


def sources_of(submission: Submission) -> Result[Sources, Problem]:
    """The files that gcc needs, less any oponente.c, or why there is no one program to grade."""
    try:
        files, closed = unzipped(submission.files)
        return Success(_sources_in(files, closed))
    except Problem as problem:
        return Failure(problem)
    except OSError as error:
        return Failure(unreadable(error))


# Whose files are whose.


def _students(files: Files, where: str, depth: int = 0) -> list[tuple[Submission, str]]:
    """Those of a class, inside whatever wraps it. One student's files give none."""
    with suppress(Problem, OSError):  # it is told when the files are read as one student's
        check_size(CLASS_MEGABYTES, files)
        if students := _moodle_students(files):
            return students
        works = _works(files)
        if len(works) == 1 and depth <= 2 * DEEPEST_ZIP:
            path = PurePosixPath(works[0])
            if path not in files:
                return _students(inside(works[0], files), where, depth + 1)
            if is_zip(path):
                return _students(files_in_zip(path, files[path]), where, depth + 1)
        named = _classroom_students(files, works)
        if named or _is_class(works):
            each = named | _unnamed_students(files, works, bool(named))
            return [(Submission(name, each[name]), f"{where}/{name}") for name in sorted(each)]
    return []


def _moodle_students(files: Files) -> list[tuple[Submission, str]]:
    """Moodle names a folder `Ana_101_assignsubmission_file`, or puts that before each file."""
    students: dict[tuple[str, str], Files] = {}
    for path, file in files.items():
        if match := _MOODLE.match(path.parts[0]):
            name, number, rest = match.groups()
            students.setdefault((name, number), {})[PurePosixPath(rest, *path.parts[1:])] = file
    return [
        (Submission(name, students[name, number]), f"{name} ({number})")
        for name, number in sorted(students)
    ]


def _classroom_students(files: Files, works: Sequence[str]) -> dict[str, Files]:
    """Google writes `Ana - batalla_naval.c` or `batalla_naval - Ana.c`, all in one folder."""
    named = [PurePosixPath(work).stem.split(" - ") for work in works if " - " in work]

    def like_names(side: int) -> tuple[int, int]:
        """Students' names do not speak of the task, and they repeat less than those of files."""
        words = [parts[side] for parts in named]
        return sum(not _OF_THE_TASK.search(word) for word in words), len(set(words))

    side = max(0, -1, key=like_names)
    if len({parts[side] for parts in named}) < 2:
        return {}
    students: dict[str, Files] = {}
    for path, file in files.items():
        if len(path.parts) == 1 and " - " in path.stem:
            parts = path.stem.split(" - ")
            student = parts.pop(side)
            students.setdefault(student, {})[PurePosixPath(" - ".join(parts) + path.suffix)] = file
    return students


def _unnamed_students(files: Files, works: Sequence[str], but_named: bool) -> dict[str, Files]:
    """Each folder of a class, even one with no program, and each loose archive or program."""
    folders = {path.parts[0] for path in files if len(path.parts) > 1}
    students = {folder: inside(folder, files) for folder in folders}
    for work in set(works) - folders:
        if not (but_named and " - " in work):
            path = PurePosixPath(work)
            helpers = _helpers(files[path], files) if _is_c(path) else {}
            students[work] = helpers | {PurePosixPath(_DRIVE_COPY.sub("", work)): files[path]}
    return students


def _helpers(program: File, files: Files) -> Files:
    """Among the loose files of a class, the headers that a program includes, and their .c."""
    text = program.read()
    return {
        path: file
        for path, file in files.items()
        if len(path.parts) == 1
        and os.fsencode(f'"{path.stem}.h"') in text
        and not _is_program(path, file)
    }


def _works(files: Files) -> list[str]:
    """The names at the top that are a program or an archive, or hold one."""
    tops = {
        path.parts[0]
        for path, file in files.items()
        if is_zip(path) or _is_other_format(path) or _is_program(path, file)
    }
    spare = {f"{top}.zip" for top in tops}  # a zip beside its own folder is the same work
    return sorted(top for top in tops - spare if not _ASIDE.fullmatch(top))


def _is_class(works: Sequence[str]) -> bool:
    """Two works may be one student's: two archives, or the program beside an older one."""
    if len(works) != 2:
        return len(works) > 2
    if _MAIN in map(str.lower, works):
        return any(map(_DRIVE_COPY.search, works))
    return not all(is_zip(path) or _is_other_format(path) for path in map(PurePosixPath, works))


# Which files are the program.


def _sources_in(files: Files, closed: dict[PurePosixPath, Problem]) -> Sources:
    programs = [path for path, file in files.items() if _is_program(path, file)]
    homes = {path.parent for path in programs or filter(_is_c, files)}
    places = homes | closed.keys() | set(filter(_is_other_format, files))
    home = _program_folder(places, files)
    if home in closed:
        raise closed[home]
    if home not in homes:
        message = N_("{name} is in a form that is not read; hand in a zip with batalla_naval.c")
        raise Problem.of("submission_form", message, name=quoted(home.name))
    # In a zip, two mains are what the text's gcc line would get. Loose, they may be two hand-ins.
    mains = [path for path in programs if path.parent == home and _has_main(files[path])]
    if len(mains) > 1 and not any(map(is_zip, mains[0].parents)):
        raise _several(mains)
    elsewhere = [other for other in places if other != home and other.is_relative_to(home)]
    own = {
        path: file
        for path, file in inside(home, files).items()
        if is_source(path) and not any(map(is_zip, path.parents))
    }
    sources = {
        name: file.read() for path, file in own.items() if file.open for name in _spellings(path)
    }
    return Sources(sources, list(_notes(home, own, files, sorted(elsewhere))))


def _program_folder(places: set[PurePosixPath], files: Files) -> PurePosixPath:
    """The one place that may hold the program, with old copies and tests set aside."""
    if not places:
        message = N_("it has no .c file of its own; what it has is: {names}")
        raise Problem.of("submission_empty", message, names=_a_few_paths(files) or "-")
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
    return Problem.of("submission_several", message, names=_a_few_paths(candidates))


def _spellings(path: PurePosixPath) -> set[str]:
    """`gcc *.c` needs a small c. A header is also found as Windows or a Mac would find it."""
    if _is_c(path):
        return {str(path.with_suffix(".c"))}
    small = str(path).lower() if path.suffix.isupper() else str(path)
    return {str(path), small, normalize("NFD", str(path))}


def _notes(
    home: PurePosixPath, own: Files, files: Files, elsewhere: Sequence[PurePosixPath]
) -> Iterator[Problem]:
    if links := [path for path, file in own.items() if not file.open]:
        message = N_("{name} is a link or a special file, and was not used")
        yield Problem.of("submission_link", message, name=_a_few_paths(links))
    outer_zip = next(filter(is_zip, [*reversed(home.parents), home]), PurePosixPath())
    if home != outer_zip:
        message = N_(
            "the program is in {name}; AlgoTrón asks for a zip with no inner folders or zips"
        )
        yield Problem.of(
            "submission_inner", message, name=_a_few_paths([home.relative_to(outer_zip)])
        )
    if beside := [
        path for path in files if files[path].open and not path.is_relative_to(outer_zip)
    ]:
        message = N_("{name} came outside the zip, and was not used; hand in the zip alone")
        yield Problem.of("submission_beside", message, name=_a_few_paths(beside))
    if elsewhere:
        message = N_("{name} may hold another program, which was not graded")
        yield Problem.of("submission_other", message, name=_a_few_paths(elsewhere))
    if PurePosixPath(_MAIN) not in own:
        message = N_("the assignment asks for a file named batalla_naval.c, in small letters")
        yield Problem.of("submission_name", message)


def _a_few_paths(paths: Iterable[PurePosixPath]) -> str:
    return a_few([quoted(str(path), 60) for path in sorted(paths)])


def _is_program(path: PurePosixPath, file: File) -> bool:
    if not _is_c(path) or not file.open:
        return False
    unread = file.size > STUDENT_MEGABYTES * 1_000_000  # it is refused later, as too big
    return unread or path.name.lower() == _MAIN or _has_main(file)


def _has_main(file: File) -> bool:
    return bool(_HAS_MAIN.search(_NOT_CODE.sub(b"", file.read())))


def _is_c(path: PurePosixPath) -> bool:
    return is_source(path) and path.suffix.lower() == ".c"


def _is_other_format(path: PurePosixPath) -> bool:
    return path.name.lower().endswith(_OTHER_FORMATS)
