"""`naval grade` as a student and a teacher use it, on machines with more or less to check with."""

import csv
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import openpyxl
import pytest

from naval.grader.toolchain import SANITIZER, VALGRIND, prepare
from tests.naval.grader.support import (
    CORRECT,
    MEMORY,
    NO_SANITIZER,
    SAYING,
    changed,
    graded,
    handed_in,
    machine,
    mistaken,
    naval_grade,
    running,
    unfolded,
)
from tests.support import interruptible, linux_only, script


def test_a_failure_gives_rule_input_expected_got_and_a_command_that_repeats_it(no_checker):
    source = changed(
        SAYING, r'printf("\033]0;titulo\a\377%s\n", nombre(resultado == 72 ? 84 : resultado));'
    ).replace('"w"', '"a"')
    done = naval_grade(handed_in(Path("mi tp"), source), "--keep", "mis fallas")
    assert done.exit_code == 1
    failure = done.stdout.split("FALLA: Reporte anterior: si ya existía, se sobreescribe")[1]
    assert "Barcos:    2;2;E;5" in failure
    assert "Esperado:  solo el reporte de esta partida" in failure
    assert "Obtenido:  queda texto del reporte anterior" in failure
    assert r"| \x1b]0;titulo\x07" in done.stdout
    assert "OMITIDA: aquí no funcionan AddressSanitizer ni valgrind" in done.stdout
    assert all(line.isprintable() for line in done.stdout.split("\n"))
    command = re.search(r"Repetir: +(.*)", failure)[1]
    repeated = subprocess.check_output(command, shell=True)
    assert b"anterior\nBalas aliadas acertadas: 17" in repeated
    assert list(Path("mi tp").iterdir()) == [Path("mi tp", "batalla_naval.c")]


def test_a_class_gives_one_table_and_a_csv_and_a_workbook_in_which_names_stay_text(no_checker):
    names = [
        handed_in(Path("=1+1"), mistaken("an unused variable")),
        handed_in(Path("ana"), "#include <stdlib.h>\nint main(void) { abort(); }"),
        "luis.rar",
    ]
    Path("luis.rar").touch()
    done = naval_grade(
        *names, "--csv", "notas.csv", "--lang", "en", "--jobs", 2, "--xlsx", "notas.xlsx"
    )
    assert done.exit_code == 1
    lines = done.stdout.splitlines()
    assert max(map(len, lines)) < 80
    assert "it crashed (Abort" in unfolded(done.stdout)
    assert [line.split()[:5] for line in lines if not line.startswith(" ")][1:4] == [
        ["=1+1", "0", "1", "31", "gcc:"],
        ["ana", "1", "15", "16", "Too"],
        ["luis.rar", "-", "-", "-", "not"],
    ]
    rows = csv.DictReader(Path("notas.csv").read_text("utf-8-sig").splitlines())
    assert [(row["submission"], row["compiles"], row["overlap"]) for row in rows] == [
        ("'=1+1", "failed", "skipped"),
        ("ana", "passed", "failed"),
        ("luis.rar", "skipped", "skipped"),
    ]
    assert "error: unused variable 'sobra'" in unfolded(done.stdout)
    assert done.stdout.split("\n\n")[-1].startswith("Not checked, and left to the teacher")
    sheet = openpyxl.load_workbook("notas.xlsx").active
    assert [row[:4] for row in sheet.values][1:] == [
        ("=1+1", 0, 1, 31),
        ("ana", 1, 15, 16),
        ("luis.rar", None, None, None),
    ]
    assert (sheet["A2"].data_type, sheet["G1"].value, sheet["G2"].value) == ("s", "Build", "FAILED")


def test_each_student_gets_a_page_with_failures_advice_and_a_game(no_checker):
    loud = r'printf("\033[2J\033[31m<b>%s\033[0m\n", nombre(resultado));'
    source = changed(SAYING, loud).replace('"w"', '"a"').replace("fclose(archivo);", "")
    handed_in(Path("curso", "Ana <i>_1_assignsubmission_file"), source)
    handed_in(Path("curso", "Luis_2_assignsubmission_file"), "no compila")
    table = naval_grade("curso", "--feedback", "paginas").stdout
    assert "consejos: Archivo abierto" in unfolded(table)
    ana, luis = (page.read_text("utf-8") for page in sorted(Path("paginas").iterdir()))
    assert "<h1>Ana &lt;i&gt;</h1>" in ana
    assert "queda texto del reporte anterior" in ana
    assert "un fclose por cada fopen" in ana
    assert ana.count("<figure>") == 22
    assert re.search(r'<span style="color: #\w+[^>]*>&lt;b&gt;Hundido</span>', ana)
    assert "\x1b" not in ana
    assert "error:" in luis
    assert "queda para el docente" in luis


@pytest.mark.parametrize("option", ["--csv", "--keep", "--xlsx", "--feedback"])
@pytest.mark.parametrize("output", ["tp", "tp/batalla_naval.c", "tp/nuevo", "enlace/x", "otro.zip"])
def test_no_output_may_overwrite_a_submission(option, output):
    handed_in(Path("tp"), CORRECT)
    Path("enlace").symlink_to("tp")
    shutil.make_archive("otro", "zip", "tp")
    done = naval_grade("tp", option, output)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "entrega" in done.stderr
    assert [path.read_text("utf-8") for path in Path("tp").iterdir()] == [CORRECT]


def test_keep_takes_a_new_folder_even_beside_the_submission(no_checker):
    handed_in(Path("tp"), "no compila")
    assert "sh tp-2/compiles/repetir.sh" in naval_grade("tp", "--keep", ".").stdout
    assert list(Path("tp").iterdir()) == [Path("tp", "batalla_naval.c")]


def test_with_long_names_what_fails_goes_under_the_row(no_checker):
    names = [handed_in(Path(name), "no compila") for name in ("a", "b" * 45)]
    lines = naval_grade(*names).stdout.split("\n")
    assert max(map(len, lines)) < 80
    assert lines[3].startswith("  gcc: batalla_naval.c:1:")


def test_ctrl_c_leaves_no_process_and_no_scratch_folder(confining, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    handed_in(Path("tp"), "#include <unistd.h>\nint main(void) { fork(); pause(); }")
    command = [script("naval"), "grade", "tp", "tp", "tp"]
    environment = os.environ | {"TMPDIR": str(scratch), "PATH": machine(tmp_path, NO_SANITIZER)}
    with interruptible(command, env=environment, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not list(scratch.glob("*/*/oponente.guion")):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert running(scratch) == list(scratch.iterdir()) == []


@linux_only
def test_a_sanitizer_that_sees_no_leaks_gives_way_to_valgrind(
    confining, graded_on, machine_with, tmp_path_factory, monkeypatch
):
    """On one check alone, as a whole grade under valgrind takes 20 s."""
    if not shutil.which("valgrind"):
        pytest.skip("needs valgrind")
    blind = {"ASAN_OPTIONS": "detect_leaks=0"}
    checkers = (SANITIZER._replace(quick_environment=blind), VALGRIND)
    monkeypatch.setattr("naval.grader.toolchain._CHECKERS", checkers)
    fallback = prepare(tmp_path_factory.mktemp("tools")).unwrap()
    assert fallback.checker == VALGRIND
    machine_with(fallback)
    # The first game is won, and only leaves a file open, which is no leak. The second is lost.
    source = changed("liberar(&juego); /*", "if (juego.perdidos < 5) { liberar(&juego); } /*")
    said = graded_on(source.replace("fclose(archivo);", ""), "leaks").said["leaks"]
    assert "agregar (batalla_naval.c:" in said
    assert "the opponent wins" in said


def test_on_a_mac_memory_is_skipped_and_it_says_that_gcc_may_differ(
    confining, tmp_path, monkeypatch
):
    clang = f'[ "$1" = --version ] && exec echo Apple clang version 17\n{NO_SANITIZER}'
    monkeypatch.setenv("PATH", machine(tmp_path, clang))
    (grade,) = graded(handed_in(Path("tp"), CORRECT))
    assert (grade.failed, grade.skipped) == ([], MEMORY)
    assert grade.advice == []
    assert "getline and strdup" in grade.summary
    assert "Unset variables were not looked for" in grade.summary
    leaks = grade.tests["error_leaks"]
    assert (leaks["status"], leaks["score"], leaks["max_score"]) == ("failed", 0, 0)
    assert leaks["output"].startswith("SKIPPED: neither AddressSanitizer nor valgrind")


def test_with_no_gcc_or_a_broken_one_it_says_how_to_get_one(tmp_path, monkeypatch):
    handed_in(Path("tp"), CORRECT)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "no se encuentra gcc" in naval_grade("tp").stderr
    Path("gcc").write_text("#!/bin/sh\necho no developer tools; exit 1")
    Path("gcc").chmod(0o755)
    assert "('no developer tools'); instala build-essential" in naval_grade("tp").stderr


def test_on_windows_it_says_what_is_needed(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        refusal = prepare(tmp_path)
    assert "wsl --install" in str(refusal.failure())
