"""A bad program is stopped and named, and nothing of it is left."""

import os
from threading import Event

import pytest

from naval.grader.cases import PLAIN
from naval.grader.limits import Invocation, run_limited
from naval.grader.toolchain import compilation
from tests.naval.grader.support import END, changed, graded, handed_in, running, verdict

HEADERS = "#define _DEFAULT_SOURCE\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
RUNAWAYS = {
    "writing over 16 MB": 'for (;;) printf("%5000s", "");',
    "past the end of input": 'for (;;) if (getchar() == EOF) printf("%5000s", "");',
    "over 256 MB of memory": "for (int i = 0; i < 70000; i++) *(char *)malloc(4096) = 1; pause();",
    "over 32 processes": "for (int i = 0; i < 40 && fork(); i++) setsid(); pause();",
}


@pytest.mark.parametrize("limit", RUNAWAYS)
def test_a_runaway_is_stopped_and_named(limit, trial_of, tmp_path):
    body = RUNAWAYS[limit].replace("; ", ";\n")
    assert limit in trial_of(f"{HEADERS}int main(void) {{\n{body}\n}}").run(PLAIN).fault
    assert running(tmp_path) == []


def test_an_endless_loop_is_told_from_a_wait(tmp_path):
    loop = Invocation(["sh", "-c", "while :; do :; done"], tmp_path, time_limit=0.3)
    assert "an endless loop" in str(run_limited(loop, Event()).stopped)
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
    assert "over 32 processes" in run.fault
    assert (tmp_path / "born").stat().st_size <= 64
    assert running(tmp_path) == []


def test_pauses_for_effect_take_no_time(trial_of):
    """Really waited for, each of them would be past the program's time limit."""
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
    assert "left child processes" in verdict(program, "ends").got
    assert running(tmp_path) == []


def test_a_program_that_always_hangs_is_given_less_and_less_time(trial_of, tmp_path, monkeypatch):
    monkeypatch.setattr("naval.grader.trial._TIME_LIMIT", 0.9)
    program = trial_of(f"{HEADERS}int main(void) {{ sleep(1000); }}")
    checks = "position", "direction", "length"
    for name, seconds in zip(checks, [0.9, 0.3, 0.2], strict=True):
        assert f"after waiting for {seconds} s" in verdict(program, name).got
    assert running(tmp_path) == []
    assert len(program.runs) == len(checks)
    assert verdict(program, "destroyed").status == "skipped"
    assert len(program.runs) == len(checks) + 2  # two games


def test_a_compiler_that_hangs_is_stopped(tmp_path):
    os.mkfifo("never")
    (tmp_path / "tp.c").write_text('#include "never"')
    gcc = compilation(tmp_path, ["gcc", "tp.c"])._replace(time_limit=0.3)
    assert run_limited(gcc, Event()).stopped.kind in ("waiting", "loop")
    assert running(tmp_path) == []


def test_a_compiler_that_is_stopped_fails_the_build_and_leaves_nothing(
    no_checker, tmp_path, monkeypatch
):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (grade,) = graded(handed_in(tmp_path / "tp", '#include "/dev/zero"'))
    assert "it was stopped" in grade.cause
    assert grade.passed == running(tmp_path) == []
    assert [path.name for path in tmp_path.iterdir()] == ["tp"]
