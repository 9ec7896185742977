"""`--keep`: for each failure, its files and a script that repeats it. Nothing is overwritten."""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from naval.grader.cases import REPORT_FILE, TRACE_FILE
from naval.grader.toolchain import gcc_line, write_files
from naval.grader.verdicts import Grade, Verdict

_SCRIPT = "repetir.sh"
_TYPED = "disparos.txt"
_OLD_REPORT = "reporte_anterior.txt"


def keep(grade: Grade, sources: Mapping[str, bytes], origin: int, kept: Path) -> dict[str, str]:
    """Writes a new folder in `kept`, and returns the command for each failure and each advice."""
    verdicts = {**grade.verdicts, **grade.advice}
    failures = {name: each for name, each in verdicts.items() if each.status == "failed"}
    if not failures:
        return {}
    home = _new_folder(kept, Path(grade.submission).resolve().name[:100])
    write_files(home / "source", sources)
    for name, verdict in failures.items():
        files = _inputs(verdict, origin) | {_SCRIPT: _script(verdict, sources)}
        encoded = {file: text.encode(errors="surrogateescape") for file, text in files.items()}
        write_files(home / name, encoded)
    return {name: shlex.join(["sh", str(home / name / _SCRIPT)]) for name in failures}


def _new_folder(kept: Path, name: str) -> Path:
    """`name`, or the first of `name-2`, `name-3`... that is free."""
    for attempt in count(1):
        folder = kept / (name if attempt == 1 else f"{name}-{attempt}")
        with suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


def _inputs(verdict: Verdict, origin: int) -> dict[str, str]:
    if not verdict.case:
        return {}
    files = verdict.case.files(origin) | {_TYPED: verdict.case.typed}
    return {_OLD_REPORT if name == REPORT_FILE else name: text for name, text in files.items()}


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
