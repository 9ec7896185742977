"""The text's own build, the two builds that check memory, and what their reports say."""

import re
from collections.abc import Mapping
from typing import NamedTuple


class Build(NamedTuple):
    """One way to compile a program and to start it."""

    program: str
    objects: tuple[str, ...]
    flags: tuple[str, ...]
    launcher: tuple[str, ...] = ()
    environment: Mapping[str, str] = {}
    in_a_hurry: Mapping[str, str] = {}  # the environment for a report that nobody will read
    start_seconds: float = 0


_LIBRARY_LINE = re.compile(r"\b(_start|__libc_start|_IO_|__asan::|__sanitizer::)|^==\d+==")
_NOISE = re.compile(
    r" 0x\w+ in| on (unknown )?address .*| at 0x\w+ thread .*|__interceptor_| \S*libsanitizer/\S*"
)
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
    in_a_hurry={"ASAN_OPTIONS": f"{_ASAN}:symbolize=0"},  # a tenth of the time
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
CHECKERS = (FILLING_SANITIZER, SANITIZER, VALGRIND)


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


def abridged(report: str) -> str:
    r"""A checker's report without its addresses, or the insides of the C library.

    >>> abridged("Direct leak\n #1 0x40d8 in main tp.c:9\n #2 0x7f49 in __libc_start_main")
    'Direct leak\n #1 main tp.c:9'
    """
    lines = [line for line in report.splitlines() if not _LIBRARY_LINE.search(line)]
    return _NOISE.sub("", "\n".join(lines[:12]))
