"""A bad program is stopped and named, and nothing of it is left."""

import os
from threading import Event

import pytest

from naval.grader import limits, toolchain, trial
from naval.grader.grading import grade_one
from naval.grader.ships import PLAIN
from tests.naval.grader.support import END, changed, handed_in, running, verdict

HEADERS = "#define _DEFAULT_SOURCE\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
RUNAWAYS = {
    "got_loop": "for (;;) continue;",
    "got_waiting": "sleep(1000);",
    "got_flood": 'for (;;) printf("%5000s", "");',
    "got_past_input": 'for (;;) if (getchar() == EOF) printf("%5000s", "");',
    "got_memory": "for (int i = 0; i < 30000; i++) *(char *)malloc(4096) = 1; pause();",
    "got_processes": "for (int i = 0; i < 40 && fork(); i++) setsid(); pause();",
}


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_runaway_is_stopped_and_named(kind, trial_of, tmp_path, monkeypatch):
    if kind in ("got_loop", "got_waiting"):
        monkeypatch.setattr(trial, "PATIENCE", 0.3)
    monkeypatch.setattr(limits, "MEMORY_MEGABYTES", 100)
    body = RUNAWAYS[kind].replace("; ", ";\n")
    run = trial_of(f"{HEADERS}int main(void) {{\n{body}\n}}").run(PLAIN)
    assert run.fault.kind == kind
    assert running(tmp_path) == []


def test_forking_in_a_loop_is_held_back_from_inside(trial_of, tmp_path):
    """Unchecked, this would make 256 processes."""
    body = f"""
        FILE *born = fopen("{tmp_path}/born", "a");
        for (int i = 0; i < 8; i++)
            if (!fork() && fputc('x', born)) fflush(born);
        pause();
    """
    run = trial_of(f"{HEADERS}int main(void) {{{body}}}").run(PLAIN)
    assert run.fault.kind == "got_processes"
    assert (tmp_path / "born").stat().st_size <= 64
    assert running(tmp_path) == []


def test_pauses_for_effect_take_no_time(trial_of):
    """Really waited for, each of them would be past the program's patience."""
    pauses = """
        sleep(5);
        usleep(5000000);
        if (system("sleep 5")) return 1;
        for (clock_t start = clock(); clock() - start < 5 * CLOCKS_PER_SEC;) continue;
        for (time_t start = time(NULL); time(NULL) - start < 5;) continue;
    """
    run = trial_of(f"{HEADERS}#include <time.h>\nint main(void) {{{pauses}}}").run(PLAIN)
    assert (run.fault, run.ending.code) == (None, 0)


def test_a_child_that_leaves_the_group_is_stopped_and_named(trial_of, tmp_path):
    daemon = "if (!fork()) { setsid(); close(1); close(2); pause(); }\n"
    program = trial_of(HEADERS + changed(END, daemon + END))
    assert verdict(program, "ends").got.kind == "got_children"
    assert running(tmp_path) == []


def test_a_program_that_always_hangs_is_given_less_and_less_time(trial_of, monkeypatch):
    monkeypatch.setattr(trial, "PATIENCE", 0.9)
    program = trial_of(f"{HEADERS}int main(void) {{ pause(); }}")
    checks = "position", "direction", "length", "overlap"
    waits = [verdict(program, name).got.details["seconds"] for name in checks]
    assert waits == [0.9, 0.3, 0.2, 0.2]
    assert len(program.runs) == len(checks)
    assert verdict(program, "destroyed").status == "skipped"
    assert len(program.runs) == len(checks) + 3  # two games, and one to find its origin


def test_a_compiler_that_hangs_is_stopped(tools, tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "never")
    monkeypatch.setattr(toolchain, "COMPILE_SECONDS", 0.3)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    grade = grade_one(handed_in(tmp_path / "tp", f'#include "{tmp_path}/never"'), tools, Event())
    assert grade.verdicts["compiles"].got.kind in ("got_waiting", "got_loop")
    assert grade.named("passed") == running(tmp_path) == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["never", "tp"]
