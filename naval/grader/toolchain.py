"""gcc and the memory checkers: how a program is built, what works here, and what they report."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib import resources
from pathlib import Path, PurePosixPath
from threading import Event
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.edge.files import reason
from escuadra_io.problems import Problem, quoted
from escuadra_io.words import N_, _
from naval.grader.confinement import Confinement, has_landlock, system_paths, tools_path
from naval.grader.limits import Ending, Invocation, run_limited
from naval.grader.screen import plain_text

_COMPILE_SECONDS = 15
_LIBRARY_LINE = re.compile(r"\b(_start|__libc_start|_IO_|__asan::|__sanitizer::)|^==\d+==")
_NOISE = re.compile(
    r" 0x\w+ in| on (unknown )?address .*| at 0x\w+ thread .*|__interceptor_| \S*libsanitizer/\S*"
)
_HEADER = "oponente.h"
# The probe: it tries to read and to write the file that it is given, and then shows that it ran.
_TRESPASS = 'cat "$0"; echo changed >> "$0"; echo done > own && cat own'
_OBJECTS = {
    "oponente.o": ("oponente.c",),
    "oponente_asan.o": ("oponente.c", "-fsanitize=address"),
    "roots.o": ("roots.c",),
}


class Build(NamedTuple):
    """One way to compile a program and to start it."""

    program: str
    objects: tuple[str, ...]
    flags: tuple[str, ...]
    launcher: tuple[str, ...] = ()
    environment: Mapping[str, str] = {}
    quick_environment: Mapping[str, str] = {}  # added for a report that nobody will read
    start_seconds: float = 0


_DEBUG = ("-std=c99", "-g", "-w", "-lm")

# Section 5: gcc *.c oponente.o -o batalla_naval -std=c99 -Wall -Wconversion -Werror -lm
OFFICIAL = Build(
    "batalla_naval", ("oponente.o",), ("-std=c99", "-Wall", "-Wconversion", "-Werror", "-lm")
)
_ASAN = "detect_leaks=1:allocator_may_return_null=1:detect_stack_use_after_return=1"
SANITIZER = Build(
    "batalla_naval_asan",
    ("oponente_asan.o", "roots.o"),
    # Without -no-pie, older sanitizers crash at random on kernels that scatter addresses widely.
    (*_DEBUG, "-fsanitize=address", "-no-pie"),
    environment={"ASAN_OPTIONS": _ASAN},
    quick_environment={"ASAN_OPTIONS": f"{_ASAN}:symbolize=0"},  # a tenth of the time
    start_seconds=1,
)
# From gcc 12 on, unset variables can be filled with rubbish, so that none is zero by luck.
FILLING_SANITIZER = SANITIZER._replace(flags=(*SANITIZER.flags, "-ftrivial-auto-var-init=pattern"))
VALGRIND = Build(
    "batalla_naval_valgrind",
    ("oponente.o",),
    _DEBUG,
    launcher=(
        "valgrind",
        "--quiet",
        "--vgdb=no",
        "--read-inline-info=no",  # a quicker start
        "--leak-check=full",
        "--show-leak-kinds=all",
        "--child-silent-after-fork=yes",
        "--error-markers=VALGRIND-BEGIN,VALGRIND-END",
    ),
    start_seconds=5,
)
_CHECKERS = (FILLING_SANITIZER, SANITIZER, VALGRIND)


class Toolchain(NamedTuple):
    """The files that join each submission, and the memory checker, if one works.

    Only valgrind sees unset variables, so where it works it is used too, whichever the checker.
    """

    files: Mapping[str, bytes]
    confinement: Confinement
    checker: Build | None
    has_valgrind: bool
    is_clang: bool

    @property
    def warnings(self) -> Iterator[str]:
        """Where this machine may give another grade than the teacher's."""
        if not self.has_valgrind:
            yield _(
                "Unset variables were not looked for, as that takes valgrind, "
                "which is not installed or does not work here."
            )
        if self.is_clang:
            yield _(
                "Here gcc is clang, as on a Mac, and the teacher's gcc may differ: getline and "
                "strdup compile on a Mac under the text's flags, and not on Linux."
            )

    def added_to(self, sources: Mapping[str, bytes]) -> dict[str, bytes]:
        """The sources with our files, which replace any of the same name."""
        own_headers = [name for name in sources if PurePosixPath(name).name.lower() == _HEADER]
        return {**sources, **dict.fromkeys(own_headers, self.files[_HEADER]), **self.files}


def prepare(
    folder: Path, closed: Sequence[str] = (), confined: bool = True
) -> Result[Toolchain, Problem]:
    """In this empty folder, compiles the opponent, and proves the confinement and the checkers.

    `closed` are the paths that no program may read, even inside a folder of the system.
    """
    if os.name != "posix":
        message = N_(
            "naval grade needs Linux or macOS. On Windows, run `wsl --install`, and "
            "inside WSL install gcc (sudo apt install build-essential) and Escuadra"
        )
        return Failure(Problem.of("windows", message))
    if not shutil.which("gcc"):
        message = N_(
            "gcc was not found. Debian, Ubuntu or WSL: sudo apt install build-essential. "
            "Fedora: sudo dnf install gcc libasan. macOS: xcode-select --install"
        )
        return Failure(Problem.of("no_gcc", message))
    ours = resources.files(__package__) / "c"
    write_files(folder, {file.name: file.read_bytes() for file in ours.iterdir()})
    unconfined = Confinement(tools_path())
    if trouble := _trouble_with_gcc(folder, unconfined):
        message = N_(
            "gcc cannot build and run a minimal program ({said}); install build-essential "
            "(macOS: xcode-select --install), or choose another scratch folder with TMPDIR"
        )
        return Failure(Problem.of("bad_gcc", message, said=trouble))
    if not confined:
        return Success(_toolchain(folder, unconfined))
    proved = _confinement(folder, unconfined, closed).bind(partial(_proved, folder))
    return proved.map(partial(_toolchain, folder)).alt(_not_confined)


def gcc_line(build: Build, sources: Iterable[str]) -> list[str]:
    """The command, with `*.c` spelled out so that no file's name can pass for an option.

    >>> print(*gcc_line(OFFICIAL, ["mapa.h", "mapa.c", "viejo/mapa.c"]))
    gcc ./mapa.c oponente.o -o batalla_naval -std=c99 -Wall -Wconversion -Werror -lm
    """
    programs = sorted(f"./{name}" for name in sources if name.endswith(".c") and "/" not in name)
    return ["gcc", *programs, *build.objects, "-o", build.program, *build.flags]


def compile_in(
    folder: Path, build: Build, sources: Iterable[str], confinement: Confinement, cancelled: Event
) -> Ending:
    """gcc speaks English whatever the locale, so that its errors can be told from the rest."""
    gcc = Invocation(gcc_line(build, sources), folder, _COMPILE_SECONDS, {"LC_ALL": "C"})
    ending = run_limited(gcc, confinement, cancelled)
    if ending.code == 0:
        (folder / build.program).chmod(0o700)  # a confined linker may change no file's mode
    return ending


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class Findings(NamedTuple):
    """The checker's own words for each fault, and whether it gave up."""

    errors: list[str]
    leaks: list[str]
    broke_down: bool


def findings_in(output: str) -> Findings:
    r"""What either checker reported, among the program's own output.

    >>> findings_in("Agua\nDirect leak of 16 byte(s)\n    #1 in main\n\nSUMMARY").leaks
    ['Direct leak of 16 byte(s)\n    #1 in main']
    """
    errors = re.findall(r"ERROR: AddressSanitizer.*?(?=\n\n|\Z)", output, re.S)
    leaks = re.findall(r"(?:Direct|Indirect) leak of \d.*?(?=\n\n|\Z)", output, re.S)
    for block in re.findall(r"VALGRIND-BEGIN\n(.*?)==\d+== VALGRIND-END", output, re.S):
        report = re.sub(r"==\d+== ", "", block).strip()
        # The sanitizer minds neither a file left open nor a malloc of an absurd size.
        if not re.search(r"still reachable.*(fopen|_IO_file_doallocate)|fishy", report, re.S):
            (leaks if "in loss record" in report else errors).append(report)
    broke_down = re.search(r"Sanitizer has encountered a fatal error|^valgrind: ", output, re.M)
    return Findings(errors, leaks, bool(broke_down))


def short_report(report: str) -> str:
    r"""A checker's report without its addresses, or the insides of the C library.

    >>> short_report("Direct leak\n #1 0x40d8 in main tp.c:9\n #2 0x7f49 in __libc_start_main")
    'Direct leak\n #1 main tp.c:9'
    """
    lines = [line for line in report.splitlines() if not _LIBRARY_LINE.search(line)]
    return _NOISE.sub("", "\n".join(lines[:12]))


def _confinement(
    folder: Path, unconfined: Confinement, closed: Sequence[str]
) -> Result[Confinement, str]:
    """This system's way of confining, or why it has none."""
    if sys.platform == "darwin":
        launcher = Path("/usr/bin/sandbox-exec")
    elif has_landlock():
        launcher = folder / "confine"
        built = _run(folder, unconfined, "gcc", "confine.c", "-o", launcher.name)
        if built.code != 0:
            return Failure(_said(built))
    else:
        return Failure(_("this system has no Landlock, which comes with Linux 5.13 or later"))
    return Success(Confinement(unconfined.path, launcher, system_paths(closed)))


def _proved(folder: Path, confinement: Confinement) -> Result[Confinement, str]:
    """A confined command must fail to read or write a file beside its folder, and gcc must work."""
    secret = os.urandom(8).hex().encode()
    canary = folder / "canary"
    canary.write_bytes(secret)
    (folder / "cell").mkdir()
    try:
        probe = _run(folder / "cell", confinement, "sh", "-c", _TRESPASS, str(canary))
    except OSError as error:
        return Failure(reason(error))
    if secret in probe.output or canary.read_bytes() != secret:
        return Failure(_("a trial program could use a file outside its folder"))
    trouble = _said(probe) if probe.code != 0 else _trouble_with_gcc(folder, confinement)
    return Failure(trouble) if trouble else Success(confinement)


def _not_confined(why: str) -> Problem:
    message = N_(
        "nothing was graded, as the programs cannot be confined here ({why}). If the program is "
        "your own, or this is a container with nothing to lose, add --unconfined"
    )
    return Problem.of("unconfined", message, why=why)


def _toolchain(folder: Path, confinement: Confinement) -> Toolchain:
    checker = next((each for each in _CHECKERS if _works(folder, confinement, each)), None)
    has_valgrind = checker == VALGRIND or _valgrind_sees_unset(folder, confinement)
    names = {_HEADER, *OFFICIAL.objects, *(checker.objects if checker else ())}
    files = {name: (folder / name).read_bytes() for name in names}
    is_clang = b"clang" in _run(folder, confinement, "gcc", "--version").output
    return Toolchain(files, confinement, checker, has_valgrind, is_clang)


def _trouble_with_gcc(folder: Path, confinement: Confinement) -> str | None:
    ending = _build_probe(folder, confinement, OFFICIAL)
    if ending.code == 0:
        ending = _run(folder, confinement, f"./{OFFICIAL.program}")
    return _said(ending) if ending.code != 0 else None


def _works(folder: Path, confinement: Confinement, checker: Build) -> bool:
    """A sanitizer may compile and yet not start, or not look for leaks, as in many containers."""
    if _build_probe(folder, confinement, checker).code != 0:
        return False
    found = partial(_found, folder, confinement, checker)
    nothing = Findings([], [], broke_down=False)
    return bool(found("leak").leaks and found("overflow").errors) and found("none") == nothing


def _valgrind_sees_unset(folder: Path, confinement: Confinement) -> bool:
    """That fault and no other: one that finds fault with the C library would fail everyone."""
    if not shutil.which("valgrind") or _build_probe(folder, confinement, VALGRIND).code != 0:
        return False
    return len(_found(folder, confinement, VALGRIND, "unset").errors) == 1


def _build_probe(folder: Path, confinement: Confinement, build: Build) -> Ending:
    """The end of the first step that fails, or of the last."""
    for name in build.objects:
        if not (folder / name).exists():
            ending = _run(folder, confinement, "gcc", "-c", "-g", "-w", *_OBJECTS[name], "-o", name)
            if ending.code != 0:
                return ending
    return compile_in(folder, build, ["probe.c"], confinement, Event())


def _found(folder: Path, confinement: Confinement, checker: Build, fault: str) -> Findings:
    command = [*checker.launcher, f"./{checker.program}", fault]
    environment = {**checker.environment, **checker.quick_environment}
    probe = Invocation(command, folder, _COMPILE_SECONDS, environment)
    return findings_in(plain_text(run_limited(probe, confinement, Event()).output))


def _run(folder: Path, confinement: Confinement, *command: str) -> Ending:
    return run_limited(Invocation(command, folder, _COMPILE_SECONDS), confinement, Event())


def _said(ending: Ending) -> str:
    return quoted(plain_text(ending.output).strip(), 200)
