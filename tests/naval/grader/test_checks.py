"""Correct programs pass everything, and each mistake fails the check that names it."""

import zipfile

import pytest

from naval.edge.reading import parse_layout
from naval.grader.cases import CLOSE_WIN, LOSS, SURVIVORS, WIN
from naval.grader.checks import CHECKS
from naval.grader.toolchain import FILLING_SANITIZER
from naval.report import report_text
from tests.naval.grader.support import (
    END,
    MEMORY,
    MISTAKES,
    PROGRAMS,
    SAYING,
    changed,
    graded,
    handed_in,
    mistaken,
)

pytestmark = pytest.mark.usefixtures("short_floods")
# The checks that each of these fails, when it is put through them all.
GRADED_WHOLE = {
    "a sinking is no hit": ["report"],
    "a last shot back": ["win", "close_win", "turns"],
    "no ship ends on row 10": ["valid_files"],
}

TRIED_APART = {"an unused variable", "a missing else", "it waits for a key", "ships never freed"}
TRIED_APART |= GRADED_WHOLE.keys()


def test_the_screen_and_the_packaging_are_not_judged(no_checker, tmp_path):
    path = tmp_path / "Ana María.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for file in (PROGRAMS / "flashy").iterdir():
            archive.writestr(f"mi tp/{file.name}", file.read_text("utf-8").encode("latin-1"))
        for name in "oponente.h", "oponente.c", "oponente.o", "._flota.c":
            archive.writestr(f"mi tp/{name}", "#error this one must not be used")
        archive.writestr("__MACOSX/mi tp/._batalla_naval.c", b"\0\5")
    (grade,) = graded(path)
    assert (grade.failed, grade.skipped) == ([], MEMORY)
    assert grade.advice == [
        "enemy_notice",
        "closing_message",
        "repeated_shot",
        "end_of_input",
        "submission_inner",
    ]
    assert "past the end of input" in grade.summary


def test_what_the_text_leaves_open_is_advice_and_never_a_failure(checker):
    (grade,) = graded(PROGRAMS / "terse" / "tp2.c")
    marks = [(test["status"], test["score"], test["max_score"]) for test in grade.tests.values()]
    assert marks == [("passed", 1, 1)] * 32
    assert grade.advice == [
        "maps",
        "enemy_notice",
        "closing_message",
        "final_newline",
        "crlf",
        "open_files",
        "report_newlines",
        "exit_code",
        "reads_ahead",
        "repeated_shot",
        "malformed_shot",
        "submission_name",
    ]


@pytest.mark.parametrize("name", [name for name in MISTAKES if name not in TRIED_APART])
def test_a_mistake_fails_the_check_that_names_it(name, graded_on, request):
    check = MISTAKES[name][0]
    if check in MEMORY:
        request.getfixturevalue("checker")
    assert graded_on(mistaken(name), check).failed == [check]


@pytest.mark.parametrize("name", GRADED_WHOLE)
def test_a_mistake_costs_only_the_checks_that_it_breaks(name, no_checker, tmp_path):
    (grade,) = graded(handed_in(tmp_path / "tp", mistaken(name)))
    assert (grade.failed, grade.skipped) == (GRADED_WHOLE[name], MEMORY)


def test_a_program_that_does_not_compile_fails_that_alone(no_checker, tmp_path):
    (grade,) = graded(handed_in(tmp_path / "tp", mistaken("an unused variable")))
    assert (grade.passed, grade.failed) == ([], ["compiles"])


def test_a_good_shot_that_is_refused_is_not_told_as_a_wrong_cell(graded_on):
    source = changed("if (dentro(c) && !juego", "if (dentro(c) && c.columna < 9 && !juego")
    assert "taken for invalid" in graded_on(source, "coordinates").said["coordinates"]


def test_a_wrong_result_is_shown_without_the_maps(graded_on):
    said = graded_on(mistaken("a missing else"), "results").said["results"]
    assert said.split(" | ")[1:] == ["Hundido"]


def test_a_sinking_may_be_said_as_a_hit_as_well(graded_on):
    source = changed(SAYING, f"if (resultado == 'H') {{ puts(nombre('T')); }} {SAYING}")
    assert "results" in graded_on(source, "results").passed


def test_a_report_that_differs_from_run_to_run_is_still_overwritten(graded_on):
    source = "#include <unistd.h>\n" + changed("juego->errados);", "(int)getpid());")
    assert "report_overwritten" in graded_on(source, "report_overwritten").passed


def test_an_unset_variable_is_not_zero_by_luck(tools, checker, graded_on):
    if tools.checker != FILLING_SANITIZER:
        pytest.skip("needs AddressSanitizer and gcc 12")
    source = changed("int a_flote = 0;", "int unset[1], *p = unset, a_flote = *p;")
    assert "never set" in graded_on(source, "memory_errors").said["memory_errors"]


def test_valgrind_sees_a_branch_on_an_unset_row(tools, checker, machine_with, graded_on):
    if not tools.has_valgrind:
        pytest.skip("needs valgrind")
    machine_with(tools)
    unset = "char notas[2][10]; notas[0][0] = 0; for (int y = 0; y < 2; y++) {"
    source = changed(SAYING, f"{SAYING} {unset} if (notas[y][0] == 'X') puts(\"Nota\"); }}")
    grade = graded_on(source, "memory_errors")
    assert "depends on uninitialised value" in grade.said["memory_errors"]
    assert "not looked for" not in grade.summary


def test_a_program_that_forks_still_has_its_memory_checked(checker, graded_on):
    child = "if (!fork()) { exit(0); } wait(NULL);"
    source = "#include <sys/wait.h>\n#include <unistd.h>\n" + changed(END, child + END)
    assert "leaks" in graded_on(source, "leaks").passed


def test_a_bare_letter_is_a_result_that_the_teacher_judges(graded_on):
    grade = graded_on(changed(SAYING, r'printf("%c\n", resultado);'), "results", "result_words")
    assert (grade.failed, grade.skipped, grade.advice) == ([], [], ["result_words"])


CLEAR = r'printf("\033[H\033[J");'
CLEARING = {
    f"{SAYING} {CLEAR}": True,
    f"{SAYING} if (system(\"printf '\\\\033[2J'\")) return 1;": True,
    f"sleep(1); {SAYING} if (resultado == 'H') {CLEAR}": True,
    f"{CLEAR} {SAYING}": False,
    f"{SAYING} sleep(1); {CLEAR}": False,
    f'{SAYING} if (!system("sleep 1")) {CLEAR}': False,
}


@pytest.mark.parametrize("saying", CLEARING)
def test_a_result_that_is_cleared_with_no_pause_gets_advice(saying, graded_on):
    source = "#include <unistd.h>\n" + changed(SAYING, saying)
    grade = graded_on(source, "result_cleared")
    assert (grade.advice == ["result_cleared"]) == CLEARING[saying]


def test_a_crash_is_told_with_its_place(checker, graded_on):
    source = changed("free(posiciones);", "free(posiciones + largo - 1);")
    said = graded_on(source, "overlap").said["overlap"]
    assert "agregar" in said
    assert "libsanitizer" not in said


def test_a_leak_is_shown_with_the_line_that_allocated_it(checker, graded_on):
    assert "agregar" in graded_on(mistaken("ships never freed"), "leaks").said["leaks"]


def test_a_crash_after_creating_the_opponent_is_no_late_error(graded_on):
    crash = "if (juego.cantidad < 5) { abort(); } bool bien = jugar("
    source = mistaken("four ships").replace("bool bien = jugar(", crash)
    grade = graded_on(source, "few_ships", "early_opponent")
    assert "and then crashed" in grade.said["few_ships"]
    assert grade.advice == []


def test_every_check_has_a_mistake():
    names = {"compiles", *(check.name for check in CHECKS)}
    assert {check for check, _, _ in MISTAKES.values()} == names


def test_a_program_that_rejects_every_file_gets_no_marks_for_it(no_checker, tmp_path):
    (grade,) = graded(handed_in(tmp_path / "tp", "int main(void) { return 1; }"))
    assert (grade.passed, grade.failed) == (["compiles"], ["valid_files"])


def test_a_file_that_is_refused_after_the_opponent_is_created_is_still_refused(graded_on):
    late = "tarde |= sale || barco_en(juego, c) >= 0; if (!juego) {"
    source = changed("bool bien = jugar(", "bool bien = !tarde && jugar(")
    source = source.replace("#define LADO", "static bool tarde;\n#define LADO")
    source = source.replace("if (sale || barco_en(juego, c) >= 0) {", late)
    grade = graded_on(source, "overlap", "overboard", "ship_cells", "early_opponent")
    assert (grade.failed, grade.skipped) == (["ship_cells"], [])
    assert "only then returned the error" in grade.summary


def test_a_bad_file_that_is_accepted_is_not_rejected_by_a_later_error(graded_on):
    source = mistaken("a sixth ship").replace("bool bien = jugar(", "bool bien = !argc && jugar(")
    assert "it accepted it" in graded_on(source, "many_ships").said["many_ships"]


def test_a_crash_is_no_error_return_and_is_told_with_the_flaw_of_the_file(graded_on):
    said = graded_on(changed("return 1;", "abort();"), "overlap").said["overlap"]
    assert "it crashed" in said
    assert "line 5: the ship overlaps the one on line 1 at 2;4" in said


def test_the_games_are_those_that_their_names_promise():
    def numbers(case):
        return [int(line.split()[-1]) for line in report_text(case.game).splitlines()]

    assert numbers(WIN) == [17, 4, 6, 14, 5, 3]
    assert numbers(LOSS) == [7, 13, 17, 3, 2, 0]
    assert numbers(CLOSE_WIN) == [17, 2, 16, 2, 5, 1]
    assert numbers(SURVIVORS) == [17, 1, 11, 6, 5, 4]


# How our own reader names the flaws of each check's files: by the field, or else by the kind.
FLAWS = {
    "position": {"fila", "columna", "position"},
    "direction": {"direccion", "direction", "west"},
    "length": {"length", "no_value", "field_count"},
    "few_ships": {"incomplete"},
    "many_ships": {"sixth_ship"},
    "wrong_mix": {"surplus"},
    "overboard": {"overboard"},
    "overlap": {"overlap"},
}


def test_each_ships_file_has_the_flaw_that_it_was_written_for():
    files = {check.name: [case.ships for case in check.cases] for check in CHECKS}
    for name, flaws in FLAWS.items():
        for problem in (parse_layout(ships).failure() for ships in files[name]):
            assert {problem.details.get("field"), problem.kind} & flaws, (name, problem)
    assert all(parse_layout(ships).unwrap() for ships in files["valid_files"])
