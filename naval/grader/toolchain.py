"""gcc and the memory checkers: how a program is built, what works here, and what they report."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources
from pathlib import Path, PurePosixPath
from threading import Event
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, quoted
from escuadra_io.words import N_, _
from naval.grader.limits import Ending, Invocation, run_limited
from naval.grader.screen import plain_text

_COMPILE_SECONDS = 15
_LIBRARY_LINE = re.compile(r"\b(_start|__libc_start|_IO_|__asan::|__sanitizer::)|^==\d+==")
_NOISE = re.compile(
    r" 0x\w+ in| on (unknown )?address .*| at 0x\w+ thread .*|__interceptor_| \S*libsanitizer/\S*"
)
_HEADER = "oponente.h"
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
    compiler: str = "gcc"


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
    environment={"ASAN_OPTIONS": _ASAN, "LSAN_OPTIONS": ""},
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
    environment={"VALGRIND_OPTS": "", "DEBUGINFOD_URLS": ""},
    start_seconds=5,
)
_NEWER_GCCS = [FILLING_SANITIZER._replace(compiler=f"gcc-{version}") for version in range(12, 20)]
_CHECKERS = (FILLING_SANITIZER, *_NEWER_GCCS, SANITIZER, VALGRIND)


class Toolchain(NamedTuple):
    """The files that join each submission, and the memory checker, if one works."""

    files: Mapping[str, bytes]
    checker: Build | None
    is_clang: bool

    @property
    def warnings(self) -> Iterator[str]:
        """Where this machine may give another grade than the teacher's."""
        if self.checker == SANITIZER:
            yield _(
                "Unset variables were not checked, as that takes gcc 12 or later; "
                "install gcc-12 beside this gcc."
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


def prepare(folder: Path) -> Result[Toolchain, Problem]:
    """Compiles the opponent in this empty folder, and tries each checker on known faults."""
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
    plain = _build_probe(folder, OFFICIAL)
    if plain.code == 0:
        plain = _run(folder, f"./{OFFICIAL.program}")
    if plain.code != 0:
        said = quoted(plain_text(plain.output).strip(), 200)
        message = N_(
            "gcc cannot build and run a minimal program ({said}); install build-essential "
            "(macOS: xcode-select --install), or choose another scratch folder with TMPDIR"
        )
        return Failure(Problem.of("bad_gcc", message, said=said))
    checker = next((each for each in _CHECKERS if _works(folder, each)), None)
    names = {_HEADER, *OFFICIAL.objects, *(checker.objects if checker else ())}
    files = {name: (folder / name).read_bytes() for name in names}
    is_clang = b"clang" in _run(folder, "gcc", "--version").output
    return Success(Toolchain(files, checker, is_clang))


def gcc_line(build: Build, sources: Iterable[str]) -> list[str]:
    """The command, with `*.c` spelled out so that no file's name can pass for an option.

    >>> print(*gcc_line(OFFICIAL, ["mapa.h", "mapa.c", "viejo/mapa.c"]))
    gcc ./mapa.c oponente.o -o batalla_naval -std=c99 -Wall -Wconversion -Werror -lm
    """
    programs = sorted(f"./{name}" for name in sources if name.endswith(".c") and "/" not in name)
    return [build.compiler, *programs, *build.objects, "-o", build.program, *build.flags]


def compilation(folder: Path, command: list[str]) -> Invocation:
    """gcc speaks English whatever the locale, so that its errors can be told from the rest."""
    return Invocation(command, folder, _COMPILE_SECONDS, {"LC_ALL": "C"})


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


def _build_probe(folder: Path, build: Build) -> Ending:
    """The end of the first step that fails, or of the last."""
    for name in build.objects:
        ending = _run(folder, build.compiler, "-c", "-g", "-w", *_OBJECTS[name], "-o", name)
        if ending.code != 0:
            return ending
    return _run(folder, *gcc_line(build, ["probe.c"]))


def _works(folder: Path, checker: Build) -> bool:
    """A sanitizer may compile and yet not start, or not look for leaks, as in many containers."""
    if not shutil.which(checker.compiler) or _build_probe(folder, checker).code != 0:
        return False

    def found(*fault: str) -> Findings:
        command = [*checker.launcher, f"./{checker.program}", *fault]
        environment = {**checker.environment, **checker.quick_environment}
        probe = Invocation(command, folder, _COMPILE_SECONDS, environment)
        return findings_in(plain_text(run_limited(probe, Event()).output))

    nothing = Findings([], [], broke_down=False)
    return bool(found("leak").leaks and found("overflow").errors) and found() == nothing


def _run(folder: Path, *command: str) -> Ending:
    return run_limited(compilation(folder, list(command)), Event())
