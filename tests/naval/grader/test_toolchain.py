"""A memory checker is trusted only if it works here, and a check without one is never passed."""

import json
import os
import shutil
from threading import Event

import pytest

from naval.grader.builds import SANITIZER, VALGRIND
from naval.grader.checks.memory import no_bad_access, no_leak
from naval.grader.games import WIN
from naval.grader.grading import grade_one
from naval.grader.telling import gradescope_json, student_text
from naval.grader.toolchain import prepare
from tests.naval.grader.support import PROGRAMS, changed, mistaken
from tests.support import linux_only, posix_only

BLIND = SANITIZER._replace(in_a_hurry={"ASAN_OPTIONS": "detect_leaks=0"})


@linux_only
def test_a_sanitizer_that_sees_no_leaks_gives_way_to_valgrind(tools, tmp_path_factory, trial_of):
    if not shutil.which("valgrind"):
        pytest.skip("needs valgrind")
    fallback = prepare(tmp_path_factory.mktemp("tools"), [BLIND, VALGRIND]).unwrap()
    assert fallback.checker == VALGRIND
    # A file left open is no leak, for either checker.
    source = mistaken("a leak on a bad file").replace("fclose(archivo);", "")
    program = trial_of(source, fallback)
    assert no_leak(program, WIN).status == no_bad_access(program, WIN).status == "passed"
    too_few = WIN._replace(ships="2;2;E;5\n", typed="7;8\n", shots=())
    assert "agregar (batalla_naval.c:" in no_leak(program, too_few).evidence


def test_a_leak_is_shown_with_the_line_that_allocated_it(trial_of, checker):
    program = trial_of(changed("liberar(&juego); /* after the game */", ""))
    assert "agregar" in no_leak(program, WIN).evidence


def test_with_no_checker_the_memory_checks_are_skipped_and_not_passed(tools, tmp_path):
    absent = VALGRIND._replace(launcher=("no-such-valgrind",))
    grade = grade_one(str(PROGRAMS / "plain"), prepare(tmp_path, [absent]).unwrap(), Event())
    assert grade.named("skipped") == ["memory_errors", "leaks", "error_leaks"]
    assert not grade.passed
    assert "SKIPPED: neither AddressSanitizer nor valgrind" in student_text(grade, "en")
    leaks = json.loads(gradescope_json([grade], "en"))["tests"][-1]
    assert (leaks["status"], leaks["score"], leaks["max_score"]) == ("failed", 0, 0)
    assert leaks["output"].startswith("SKIPPED")


@posix_only
def test_with_no_gcc_or_a_broken_one_it_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert prepare(tmp_path).failure().kind == "grade_no_gcc"
    (tmp_path / "gcc").write_text("#!/bin/sh\necho no developer tools; exit 1")
    (tmp_path / "gcc").chmod(0o755)
    assert prepare(tmp_path).failure().details == {"said": "'no developer tools'"}


def test_on_windows_it_says_what_is_needed(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        refusal = prepare(tmp_path)
    assert refusal.failure().kind == "grade_windows"
