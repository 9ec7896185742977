"""A bad program is stopped and named, and nothing of it is left."""

from pathlib import Path

import pytest

from tests.naval.grader.support import END, changed, graded, handed_in, running

pytestmark = pytest.mark.usefixtures("no_causes")
HEADERS = """#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
"""
RUNAWAYS = {
    "an endless loop?": "for (;;) continue;",
    "writing over 16 MB": 'for (;;) printf("%5000s", "");',
    "past the end of input": 'for (;;) if (getchar() == EOF) printf("%5000s", "");',
    "over 256 MB of memory": "for (int i = 0; i < 70000; i++) *(char *)malloc(4096) = 1; pause();",
    "over 32 processes": "for (int i = 0; i < 40 && fork(); i++) setsid(); pause();",
}


def with_no_arguments(body):
    """A program that runs this in the first case of `few_arguments`, and ends at once in others."""
    return f"{HEADERS}int main(int argc, char **argv) {{\nif (argc > 1) return 1;\n{body}\n}}"


@pytest.mark.parametrize("limit", RUNAWAYS)
def test_a_runaway_is_stopped_and_named(limit, graded_on, tmp_path, monkeypatch):
    if "loop" not in limit:  # time must not be the first to run out
        monkeypatch.setattr("naval.grader.trial._TIME_LIMIT", 3)
    source = with_no_arguments(RUNAWAYS[limit].replace("; ", ";\n"))
    assert limit in graded_on(source, "few_arguments").said["few_arguments"]
    assert running(tmp_path) == []


def test_forking_in_a_loop_is_held_back_from_inside(graded_on, tmp_path):
    """Unchecked, this would make 256 processes. Each one prints a letter."""
    body = """
        for (int i = 0; i < 8; i++)
            if (!fork() && write(1, "~", 1) < 0) return 1;
        pause();
    """
    grade = graded_on(with_no_arguments(body), "few_arguments")
    assert "over 32 processes" in grade.cause
    assert 32 <= grade.said["few_arguments"].count("~") <= 64
    assert running(tmp_path) == []


def test_pauses_for_effect_take_no_time(graded_on):
    """Really waited for, each of them would be past the time limit."""
    pauses = """
        sleep(5);
        usleep(5000000);
        if (system("sleep 5")) return 1;
        for (clock_t start = clock(); clock() - start < 5 * CLOCKS_PER_SEC;) continue;
        for (time_t start = time(NULL); time(NULL) - start < 5;) continue;
    """
    grade = graded_on(with_no_arguments(pauses), "few_arguments")
    assert "it ended with code 0" in grade.said["few_arguments"]


def test_a_child_that_leaves_the_group_is_stopped_and_named(graded_on, tmp_path):
    daemon = "if (!fork()) { setsid(); close(1); close(2); pause(); }\n"
    grade = graded_on(HEADERS + changed(END, daemon + END), "ends")
    assert "left child processes" in grade.said["ends"]
    assert running(tmp_path) == []


def test_a_program_that_hangs_is_given_less_and_less_time(graded_on, tmp_path, monkeypatch):
    monkeypatch.setattr("naval.grader.trial._TIME_LIMIT", 0.9)
    limits = {"position": 0.9, "direction": 0.3, "length": 0.2}
    source = HEADERS + changed("liberar(&juego);\n        return 1;", "sleep(1000);")
    grade = graded_on(source, *limits, "destroyed")
    for name, seconds in limits.items():
        assert f"after waiting for {seconds} s" in grade.said[name]
    assert grade.skipped == ["destroyed"]
    assert running(tmp_path) == []


def test_a_compiler_that_is_stopped_fails_the_build_and_leaves_nothing(
    no_checker, tmp_path, monkeypatch
):
    monkeypatch.setattr("naval.grader.toolchain._COMPILE_SECONDS", 0.3)
    (grade,) = graded(handed_in(Path("tp"), '#include "/dev/zero"'))
    assert "it was stopped" in grade.cause
    assert grade.passed == running(tmp_path) == []
    assert [path.name for path in tmp_path.iterdir()] == ["tp"]
