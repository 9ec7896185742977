"""Which of one student's files are the program, and advice on how it came."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from returns.result import Failure, Result, Success

from escuadra_io.edge.files import unreadable
from escuadra_io.problems import Problem, a_few, quoted
from escuadra_io.words import N_
from naval.grader.archives import (
    STUDENT_MEGABYTES,
    File,
    Files,
    inside,
    is_c,
    is_source,
    is_zip,
    unzipped,
)

MAIN = "batalla_naval.c"
ASIDE = re.compile(r"tests?|pruebas?|viej[oa]s?|old|backups?|build|ejemplos?", re.I)
COPY = re.compile(r" ?\((\d{1,3})\)(?=\.\w+$)")  # tp(1).zip
_OTHER_FORMATS = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".c.txt", ".cpp")
_HAS_MAIN = re.compile(rb"\bmain\s*\(")
_NOT_CODE = re.compile(rb'//.*|/\*(?s:.*?)(\*/|\Z)|"(\\.|[^"\\\n])*+"?')  # comments and strings


class Sources(NamedTuple):
    """What gcc needs, by paths from the program's folder, and advice on how it came."""

    files: dict[str, bytes]
    notes: list[Problem]


def sources_of(handed_in: Files) -> Result[Sources, Problem]:
    """The files that gcc needs, less any oponente.c, or why there is no one program to grade."""
    latest, earlier = _latest_copies(handed_in)
    try:
        sources = _sources_in(*unzipped(latest))
    except Problem as problem:
        return Failure(problem)
    except OSError as error:
        return Failure(unreadable(error))
    if earlier:
        message = N_("{name} has a later copy, and was not used")
        sources.notes.append(Problem.of("submission_copy", message, name=_a_few_paths(earlier)))
    return Success(sources)


def is_program(path: PurePosixPath, file: File) -> bool:
    if not is_c(path) or not file.open:
        return False
    unread = file.size > STUDENT_MEGABYTES * 1_000_000  # it is refused later, as too big
    return unread or path.name.lower() == MAIN or _has_main(file)


def is_other_format(path: PurePosixPath) -> bool:
    return path.name.lower().endswith(_OTHER_FORMATS)


def _latest_copies(files: Files) -> tuple[Files, list[PurePosixPath]]:
    """`tp(2).zip` takes the place of `tp(1).zip` and `tp.zip`. Those are returned apart."""

    def number(path: PurePosixPath) -> int:
        copy = COPY.search(path.name)
        return int(copy[1]) if copy else 0

    latest = {path.parent / COPY.sub("", path.name): path for path in sorted(files, key=number)}
    earlier = sorted(files.keys() - latest.values())
    return {name: files[path] for name, path in latest.items()}, earlier


def _sources_in(files: Files, closed: dict[PurePosixPath, Problem]) -> Sources:
    programs = [path for path, file in files.items() if is_program(path, file)]
    homes = {path.parent for path in programs or filter(is_c, files)}
    places = homes | closed.keys() | set(filter(is_other_format, files))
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
    current = {place for place in places if not any(map(ASIDE.fullmatch, place.parts))} or places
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
    if is_c(path):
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
    if PurePosixPath(MAIN) not in own:
        message = N_("the assignment asks for a file named batalla_naval.c, in small letters")
        yield Problem.of("submission_name", message)


def _a_few_paths(paths: Iterable[PurePosixPath]) -> str:
    return a_few([quoted(str(path), 60) for path in sorted(paths)])


def _has_main(file: File) -> bool:
    return bool(_HAS_MAIN.search(_NOT_CODE.sub(b"", file.read())))
