"""A mistake that would fail many checks is named once, and other wordings fail none."""

from pathlib import Path

import pytest

from tests.naval.grader.support import (
    END,
    MEMORY,
    SAYING,
    changed,
    graded,
    handed_in,
    naval_grade,
)
from tests.support import shared

pytestmark = pytest.mark.usefixtures("short_floods")
START = "    while (juego->perdidos"
TURN = "    mostrar(juego);"
SHOT = 'sscanf(linea, "%d;%d", &c.fila, &c.columna)'
ENTER = 'puts("Presiona Enter"); for (int k = 0; k != 10 && k != EOF;) { k = getchar(); }\n'
MENU = 'int op; puts("1) Jugar"); if (scanf("%d", &op) != 1 || op != 1) { return 1; }\n'
NOTICE = (
    'printf("El oponente dispara a %d;%d: %s\\n", c.fila + 1, c.columna + 1, nombre(resultado));'
)
# What is replaced, by what; the checks that it fails; and part of the sentence that says so.
CAUSES = {
    "a pause at the start": (START, ENTER + START, "ends", "Remove that pause"),
    "a pause at each sinking": (
        SAYING,
        f"{SAYING} if (resultado == 'H') {{ {ENTER} }}",
        "ends",
        "Remove that pause",
    ),
    "a menu before the file": ("    juego_t juego", MENU + "juego_t juego", "ends", "shows a menu"),
    "a menu at each turn": (TURN, MENU + TURN, "ends", "shows a menu"),
    "a menu of its own kind": (
        START,
        MENU.replace("op != 1", "op != 55") + START,
        "ends",
        "shows a menu",
    ),
    "row and column apart": (
        SHOT,
        'sscanf(linea, "%d", &c.fila) + scanf("%d ", &c.columna)',
        "coordinates",
        "apart",
    ),
    "a comma": (SHOT, SHOT.replace(";", ","), "coordinates", "wants a comma"),
    "shots from 1": (
        "(oponente, c);",
        "(oponente, (coordenada_t){c.fila + 1, c.columna + 1});",
        "coordinates",
        "Subtract 1 in each shot",
    ),
    "the opponent's from 1": (
        "realiza_disparo(oponente);",
        "realiza_disparo(oponente); c.fila -= c.fila > 0; c.columna -= c.columna > 0;",
        "loss",
        "going from 0 to 9",
    ),
}


@pytest.mark.parametrize("name", CAUSES)
def test_a_cause_is_found_and_says_what_to_change(name, graded_on):
    old, new, blamed, remedy = CAUSES[name]
    grade = graded_on(changed(old, new), blamed)
    assert grade.failed == [blamed]
    assert grade.summary.count("CAUSE") == 1
    assert remedy in grade.cause


def test_a_cause_comes_first_and_once_and_fails_its_own_rule_alone(no_checker):
    text = naval_grade(handed_in(Path("tp"), changed(START, MENU + START))).stdout
    assert text.startswith("CAUSA: El programa muestra un menú")
    assert (text.count("un menú"), text.count("FALLA:")) == (1, 1)
    assert "FALLA: Final" in text
    assert "| 1) Jugar" in text
    assert text.split("\n\n")[-1].startswith("No se revisó, y queda para el docente")


def test_a_last_pause_is_named(no_checker):
    (grade,) = graded(handed_in(Path("tp"), changed(END, ENTER + END)))
    assert (grade.failed, grade.skipped) == (["ends"], MEMORY)
    assert "Remove that last pause" in grade.cause


def test_a_program_that_counts_from_one_fails_and_is_shown_one_shot(no_checker):
    (grade,) = graded(shared("faults/c/bad_mixed_origin.c"))
    assert grade.failed == ["ship_cells", "coordinates"]
    assert "Subtract 1 in the ships" in grade.summary
    assert "Shot: number 1, the player's, at 10;1" in grade.said["coordinates"]
    assert "1;10" not in grade.said["coordinates"]


def test_a_check_that_could_not_be_finished_is_not_passed(graded_on, checker):
    flood = 'while (!strchr("NSEO", sentido)) printf("%9999s", "");'
    source = changed('if (!strchr("NSEO", sentido)) return false;', flood)
    assert graded_on(source, "error_leaks").skipped == ["error_leaks"]


def test_a_leak_is_found_among_cases_that_hang(graded_on, checker):
    source = shared("faults/c/bad_leak_hidden.c").read_text()
    grade = graded_on(source, "wrong_mix", "error_leaks")
    assert (grade.failed, grade.skipped) == (["error_leaks"], [])


def test_a_crash_fails_the_memory_check_even_with_no_checker(graded_on):
    crash = "if (juego.errados_rival == 6) { *(volatile int *)0 = 1; }\n"
    grade = graded_on(changed(END, crash + END), "memory_errors")
    assert "it crashed" in grade.said["memory_errors"]


STREAK = """static int n; n = resultado == 'A' ? 0 : n + 1; if (n > 1) { puts("En racha"); }"""


def saying(miss, hit, sunk):
    return f"""puts(resultado == 'A' ? "{miss}" : resultado == 'T' ? "{hit}" : "{sunk}");"""


@pytest.mark.parametrize(
    ("words", "results", "advice"),
    [
        (saying("Cayó al agua", "Tocó un barco", "Lo hundió"), "passed", False),
        (SAYING + """if (resultado != 'H') puts("Ningún barco hundido");""", "passed", False),
        (saying("Fallaste", "Le diste, falta poco para hundirlo", "Destruido"), "passed", True),
        (saying("Casi lo tocas", "Falta para hundirlo", "Destruido"), "passed", True),
        (saying("Nada", "Le diste", "Destruido") + STREAK, "passed", True),
        ('printf(">>> (%d;%d) -> %c\\n", c.fila, c.columna, resultado);', "passed", True),
        (saying("~~~", "💥", "☠"), "passed", True),
        (saying("", "Tocado", "Hundido"), "failed", False),
        ('printf("Agua: %d, hundido: %d\\n", juego->errados, resultado);', "failed", False),
        (f"if (juego->hundidos < 4 || resultado != 'H') {{ {SAYING} }}", "failed", False),
    ],
)
def test_results_fails_only_if_it_is_not_said_and_doubt_is_advice(
    words, results, advice, graded_on
):
    source = changed(SAYING, words + "\n").replace('puts("A: Agua   T: Tocado   H: Hundido");', "")
    source = source.replace(NOTICE, 'printf("Rival: %d\\n", *nombre(0));')
    grade = graded_on(source, "results", "result_words")
    assert "results" in getattr(grade, results)
    assert ("result_words" in grade.advice) == advice


def test_a_shot_that_wins_by_being_repeated_is_told_so(graded_on):
    grade = graded_on(changed(" && !juego->enemigo[c.fila][c.columna]", ""), "repeated_shot")
    assert "repeating one shot wins the game" in grade.summary
