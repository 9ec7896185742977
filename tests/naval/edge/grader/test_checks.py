"""Correct programs pass everything, and each mistake fails the check that names it."""

import zipfile
from threading import Event

import pytest

from naval.edge.grader import trial
from naval.edge.grader.checks import CHECKS
from naval.edge.grader.checks.advice import ADVICE, validates_first
from naval.edge.grader.games import CLOSE_WIN, LOSS, SURVIVORS, WIN
from naval.edge.grader.grading import grade_one
from naval.edge.grader.ships import VALID, breaking
from naval.report import report_text
from naval.views.rubric import RULES
from tests.naval.edge.grader.support import (
    MISTAKES,
    PROGRAMS,
    changed,
    handed_in,
    mistaken,
    verdict,
)

MEMORY = ("memory_errors", "leaks", "error_leaks")
GRADED_WHOLE = ("an unused variable", "a sinking is no hit")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(trial, "PATIENCE", 0.5)


def test_the_screen_and_the_packaging_are_not_judged(tools, checker, tmp_path, impatient):
    path = tmp_path / "Ana María.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for file in (PROGRAMS / "flashy").iterdir():
            archive.writestr(f"mi tp/{file.name}", file.read_text("utf-8").encode("latin-1"))
        for name in "oponente.h", "oponente.c", "oponente.o", "._flota.c":
            archive.writestr(f"mi tp/{name}", "#error this one must not be used")
        archive.writestr("__MACOSX/mi tp/._batalla_naval.c", b"\0\5")
    grade = grade_one(str(path), tools, Event())
    assert grade.passed
    assert list(grade.advice) == ["repeated_shot", "end_of_input"]
    assert grade.advice["end_of_input"].got.kind == "got_past_input"


def test_what_the_text_leaves_open_is_advice_and_never_a_failure(tools, checker, impatient):
    grade = grade_one(str(PROGRAMS / "terse" / "tp2.c"), tools, Event())
    assert grade.passed
    assert set(grade.advice) == {check.name for check in ADVICE} - {
        "end_of_input",
        "early_opponent",
    }


@pytest.mark.parametrize("name", [name for name in MISTAKES if name not in GRADED_WHOLE])
def test_a_mistake_fails_the_check_that_names_it(name, trial_of, request, impatient):
    check = MISTAKES[name][0]
    if check in MEMORY:
        request.getfixturevalue("checker")
    assert verdict(trial_of(mistaken(name)), check).status == "failed"


@pytest.mark.parametrize("name", GRADED_WHOLE)
def test_a_mistake_fails_no_other_check(name, tools, tmp_path):
    grade = grade_one(handed_in(tmp_path, mistaken(name)), tools._replace(checker=None), Event())
    assert grade.named("failed") == [MISTAKES[name][0]]


def test_every_check_has_a_mistake_and_a_sentence():
    names = {"compiles", *(check.name for check in CHECKS)}
    assert {check for check, _, _ in MISTAKES.values()} == names
    assert set(RULES) == names | {check.name for check in ADVICE}


def test_a_program_that_rejects_every_file_gets_no_marks_for_it(tools, tmp_path):
    grade = grade_one(handed_in(tmp_path, "int main(void) { return 1; }"), tools, Event())
    assert (grade.named("passed"), grade.named("failed")) == (["compiles"], ["valid_files"])


def test_a_file_that_is_refused_after_the_opponent_is_created_is_still_refused(trial_of):
    late = "tarde |= sale || barco_en(juego, c) >= 0; if (!juego) {"
    source = changed("bool bien = jugar(", "bool bien = !tarde && jugar(")
    source = source.replace("#define LADO", "static bool tarde;\n#define LADO")
    source = source.replace("if (sale || barco_en(juego, c) >= 0) {", late)
    program = trial_of(source)
    statuses = [verdict(program, name).status for name in ("overlap", "overboard", "ship_cells")]
    assert statuses == ["passed", "passed", "failed"]
    assert validates_first(program, breaking("overlap")[0]).got.kind == "got_late_error"


def test_a_bad_file_that_is_accepted_is_not_rejected_by_a_later_error(trial_of):
    source = mistaken("a sixth ship").replace("bool bien = jugar(", "bool bien = !argc && jugar(")
    assert verdict(trial_of(source), "many_ships").got.kind == "got_game"


def test_a_crash_is_not_an_error_return(trial_of):
    assert verdict(trial_of(changed("return 1;", "abort();")), "overlap").got.kind == "got_crash"


def test_the_games_are_those_that_their_names_promise():
    def numbers(case):
        return [int(line.split()[-1]) for line in report_text(case.game).splitlines()]

    assert numbers(WIN) == [17, 4, 6, 14, 5, 3]
    assert numbers(LOSS) == [7, 13, 17, 3, 2, 0]
    assert numbers(CLOSE_WIN) == [17, 2, 16, 2, 5, 1]
    assert numbers(SURVIVORS) == [17, 1, 11, 6, 5, 4]


def test_the_reader_files_every_case_under_the_rule_that_it_was_written_for():
    rules = "position", "direction", "length", "incomplete", "sixth_ship", "surplus", "overboard"
    assert [len(breaking(rule)) for rule in (*rules, "overlap")] == [9, 6, 8, 6, 4, 8, 8, 7]
    assert len(VALID) == 8
