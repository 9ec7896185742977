"""Whose files are whose, in a folder, a zip or a .c file, of one student or of a whole class.

There is one rule. An entry of a class belongs to the student whom its name names. If it names
nobody, and is a folder, an archive or a program, it is a student of its own. Any other file goes
with the programs that include it, or is listed as not used.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from escuadra_io.problems import Problem
from naval.grader.archives import (
    CLASS_MEGABYTES,
    DEEPEST_ZIP,
    File,
    Files,
    check_size,
    files_at,
    files_in_zip,
    inside,
    is_c,
    is_source,
    is_zip,
    under,
)
from naval.grader.labels import (
    Label,
    Student,
    has_sure_label,
    labels_of,
    latest_attempts,
    moodle_folder,
    names_nobody,
    shown_names,
)
from naval.grader.sources import ASIDE, COPY, MAIN, is_other_format, is_program

# Blackboard's note of an attempt, and the text typed into Moodle, are no part of the work.
_RECEIPTS = (".txt", "onlinetext.html")

Places = dict[PurePosixPath, PurePosixPath]  # from a path among a student's files to the class's


class Submission(NamedTuple):
    """One student's files, not yet read, and the name of the folder that Moodle gave them."""

    name: str
    files: Files
    moodle_folder: str = ""


class Intake(NamedTuple):
    """Every file that was handed in is in a submission, or is named in `unused`."""

    submissions: list[Submission]
    unused: list[str]


def find_submissions(paths: Sequence[str], single: bool) -> Intake:
    """One for each path or, unless `single`, for each student in a path that holds a class."""
    names = {path: normalize("NFC", Path(path).name) for path in paths}
    # With `folder/*`, one student's files may come as several paths.
    files_listed = [name for path, name in names.items() if Path(path).is_file()]
    labelled = labels_of(files_listed, files_listed) if len(paths) > 1 and not single else {}
    listed: defaultdict[str, Files] = defaultdict(dict)
    found = []
    for path in paths:
        files = files_at(Path(path))
        name = names[path]
        intake = None if single or has_sure_label(name) else _class_in(files)
        if intake:
            found.append((path, intake))
        elif has_sure_label(name) or name in labelled:
            listed[str(Path(path).parent)] |= files if name in files_listed else under(name, files)
        else:
            found.append(("", Intake([Submission(path, files)], [])))
    found += [(folder, _students(files)) for folder, files in listed.items()]
    return _joined(found)


def _joined(found: Sequence[tuple[str, Intake]]) -> Intake:
    """Each comes with the place where it was found, which tells namesakes apart."""
    times = Counter(each.name for place, intake in found for each in intake.submissions)
    submissions = [
        each._replace(name=f"{place}/{each.name}") if place and times[each.name] > 1 else each
        for place, intake in found
        for each in intake.submissions
    ]
    unused = [str(PurePosixPath(place, name)) for place, intake in found for name in intake.unused]
    return Intake(submissions, unused)


# Whether it is a class.


def _class_in(files: Files, depth: int = 0) -> Intake | None:
    """A class, inside whatever folders and zips wrap it. One student's files give None."""
    try:
        check_size(CLASS_MEGABYTES, files)
    except Problem:  # it is told when the files are read as one student's
        return None
    works = _works(files)
    tops = {path.parts[0] for path in files}
    if any(map(has_sure_label, tops)) or _are_several_students(works):
        return _students(files)
    if depth > 2 * DEEPEST_ZIP:
        return None
    if len(works) > 1:
        return _students(files) if _downloads(works, files) else None
    if works and (intake := _class_in(_contents(works[0], files), depth + 1)):
        beside = [str(path) for path in sorted(files) if path.parts[0] != works[0]]
        return Intake(intake.submissions, [*intake.unused, *beside])
    return None


def _works(files: Files) -> list[str]:
    """The names at the top that are a program or an archive, or hold one."""
    tops = {path.parts[0] for path, file in files.items() if _is_work(path, file)}
    spare = {f"{top}.zip" for top in tops}  # a zip beside its own folder is the same work
    return sorted(top for top in tops - spare if not ASIDE.fullmatch(top))


def _is_work(path: PurePosixPath, file: File) -> bool:
    try:
        return is_zip(path) or is_other_format(path) or is_program(path, file)
    except (Problem, OSError):  # its own row will say why it cannot be read
        return True


def _are_several_students(works: Sequence[str]) -> bool:
    """Two works may be one student's: two archives, or the program beside an older one."""
    if len({label.student for label in labels_of(works, works).values()}) > 1:
        return True
    distinct = set(map(_original, works))
    if len(distinct) != 2:
        return len(distinct) > 2
    if MAIN in map(str.lower, distinct):
        return any(map(COPY.search, distinct))
    return not all(is_zip(path) or is_other_format(path) for path in map(PurePosixPath, distinct))


def _downloads(works: Iterable[str], files: Files) -> dict[str, Files]:
    """The folders and zips that are a platform's whole class, as when each group has its own."""
    contents = {work: _contents(work, files) for work in works if not has_sure_label(work)}
    return {
        work: inner
        for work, inner in contents.items()
        if any(has_sure_label(path.parts[0]) for path in inner)
    }


def _contents(top: str, files: Files) -> Files:
    """Of a folder or a zip. Anything else has none, and nor has a zip that cannot be opened."""
    path = PurePosixPath(top)
    if path not in files:
        return inside(top, files)
    with suppress(Problem, OSError):
        if is_zip(path):
            return files_in_zip(path, files[path])
    return {}


# The rule.


def _students(files: Files) -> Intake:
    works = _works(files)
    downloads = _downloads(works, files)
    files = {path: file for path, file in files.items() if path.parts[0] not in downloads}
    owners = _owners(files, works)
    placed: defaultdict[Student, Places] = defaultdict(dict)
    for path in sorted(files):
        top, *rest = path.parts
        if top in owners:
            placed[owners[top].student][PurePosixPath(owners[top].file, *rest)] = path
    loose = [path for path in files if path.parts[0] not in owners]
    places = {student: _helpers(own, loose, files) | own for student, own in placed.items()}
    names = shown_names(places)
    submissions = [_submission(names[each], places[each], files) for each in sorted(places)]
    used = {path for own in places.values() for path in own.values()}
    here = Intake(submissions, sorted(map(str, files.keys() - used)))
    return _joined([("", here), *((top, _students(inner)) for top, inner in downloads.items())])


def _owners(files: Files, works: Sequence[str]) -> dict[str, Label]:
    """For each entry at the top that is somebody's: whose, and what it is called among theirs."""
    folders = {path.parts[0] for path in files if len(path.parts) > 1}
    loose = {path.name for path in files if len(path.parts) == 1}
    own_student = {folder: Label(Student(folder), "") for folder in folders}
    for name in loose:
        if name in works:
            own_student[name] = Label(Student(_original(name)), name)
        elif name.endswith(".zip") and name.removesuffix(".zip") in folders:
            own_student[name] = Label(Student(name.removesuffix(".zip")), name)
    named = labels_of([*loose, *filter(has_sure_label, folders)], works)
    return latest_attempts(own_student | named, works)


def _original(entry: str) -> str:
    """`ana(1).zip` is a later copy of `ana.zip`, but `tp(1).zip` may be anybody's."""
    original = COPY.sub("", entry)
    return entry if names_nobody(PurePosixPath(original).stem) else original


def _helpers(own: Places, loose: Iterable[PurePosixPath], files: Files) -> Places:
    """For a program that lies loose in a class: the loose headers it includes, and their .c."""
    programs = [files[path] for path in own.values() if is_c(path) and len(path.parts) == 1]
    try:
        text = b"".join(program.read() for program in programs)
    except (Problem, OSError):
        return {}
    included = (path for path in loose if os.fsencode(f'"{path.stem}.h"') in text)
    return {path: path for path in included if is_source(path)}


def _submission(name: str, own: Places, files: Files) -> Submission:
    work = {place: path for place, path in own.items() if str(place) not in _RECEIPTS} or own
    folder = moodle_folder(path.parts[0] for path in own.values())
    return Submission(name, {place: files[path] for place, path in work.items()}, folder)
