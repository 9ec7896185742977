"""`--keep`: for each failure, its files and a script that repeats it. Nothing is overwritten."""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from escuadra_io.display import command_line
from escuadra_io.edge.files import free_name
from naval.grader.cases import REPORT_FILE, TRACE_FILE
from naval.grader.checks import Check, Verdict
from naval.grader.toolchain import gcc_line, write_files

_SCRIPT = "repetir.sh"
_TYPED = "disparos.txt"
_OLD_REPORT = "reporte_anterior.txt"


def keep(
    failures: Mapping[Check, Verdict], sources: Mapping[str, bytes], folder: Path
) -> dict[Check, str]:
    """Fills a new folder, named like this one, and returns the command for each failure."""
    home = _new_folder(folder)
    write_files(home / "source", sources)
    for check, verdict in failures.items():
        files = {_SCRIPT: _script(verdict, sources)}
        if verdict.case:
            files |= verdict.case.files() | {_TYPED: verdict.case.typed}
        if REPORT_FILE in files:
            files[_OLD_REPORT] = files.pop(REPORT_FILE)
        encoded = {name: text.encode(errors="surrogateescape") for name, text in files.items()}
        write_files(home / check.name, encoded)
    return {check: command_line(["sh", home / check.name / _SCRIPT]) for check in failures}


def _new_folder(wanted: Path) -> Path:
    while True:
        folder = free_name(wanted)
        with suppress(FileExistsError):  # another worker has just taken the name
            folder.mkdir()
            return folder


def _script(verdict: Verdict, sources: Mapping[str, bytes]) -> str:
    """It compiles the copy in ../source, so a change can be tried there."""
    build = verdict.build
    steps = [
        'cd "$(dirname "$0")" || exit',
        f"(cd ../source && {shlex.join(gcc_line(build, sources))}) || exit",
    ]
    if verdict.case:
        settings = [f"{name}={value}" for name, value in build.environment.items()]
        program = [*build.launcher, f"../source/{build.program}", *verdict.case.arguments]
        typing = f"cat {_TYPED}" if verdict.case.input_ends else f"cat {_TYPED} -"
        steps += [
            f": > {TRACE_FILE}",
            f"cp {_OLD_REPORT} {REPORT_FILE}"
            if verdict.case.old_report
            else f"rm -f {REPORT_FILE}",
            f"{typing} | {shlex.join([*settings, *program])}",
            'echo "exit: $?"',
            f"[ ! -f {REPORT_FILE} ] || cat {REPORT_FILE}",
        ]
    return "\n".join(steps) + "\n"
