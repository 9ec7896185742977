"""`naval grade` as a student and a teacher use it, on machines with more or less to check with."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from naval.grader.cases import WIN, Case
from naval.grader.checks import no_leak
from naval.grader.toolchain import VALGRIND, prepare
from tests.naval.grader.support import (
    CORRECT,
    MEMORY,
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
    source = changed(SAYING, r'printf("\033]0;titulo\a\377\n");').replace('"w"', '"a"')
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


def test_a_correct_program_passes_everything_in_gradescopes_results(checker):
    done = naval_grade(handed_in(Path("tp"), CORRECT), "--json")
    tests = json.loads(done.stdout)["tests"]
    assert "Consejo" not in done.stdout
    assert (done.exit_code, len(tests)) == (0, 32)
    assert {(test["status"], test["score"], test["max_score"]) for test in tests} == {
        ("passed", 1, 1)
    }
    assert all(test["name"] and test["output"] for test in tests)


def test_a_class_gives_one_table_and_a_csv_in_which_names_stay_text(no_checker):
    names = [
        handed_in(Path("=1+1"), mistaken("an unused variable")),
        handed_in(Path("ana"), "#include <stdlib.h>\nint main(void) { abort(); }"),
        "nadie.zip",
    ]
    done = naval_grade(*names, "--csv", "notas.csv", "--lang", "en", "--jobs", 2)
    assert done.exit_code == 1
    lines = done.stdout.splitlines()
    assert max(map(len, lines)) < 80
    assert "it crashed (Abort" in unfolded(done.stdout)
    assert [line.split()[:5] for line in lines if not line.startswith(" ")][1:4] == [
        ["=1+1", "0", "1", "31", "gcc"],
        ["ana", "1", "14", "17", "Too"],
        ["nadie.zip", "0", "1", "31", "the"],
    ]
    rows = csv.DictReader(Path("notas.csv").read_text("utf-8-sig").splitlines())
    assert [(row["submission"], row["compiles"], row["overlap"]) for row in rows] == [
        ("'=1+1", "failed", "skipped"),
        ("ana", "passed", "failed"),
        ("nadie.zip", "failed", "skipped"),
    ]


@pytest.mark.parametrize("option", ["--csv", "--keep"])
@pytest.mark.parametrize("output", ["tp", "tp/batalla_naval.c", "tp/nuevo", "enlace/x", "otro.zip"])
def test_no_output_may_overwrite_a_submission(option, output):
    handed_in(Path("tp"), CORRECT)
    Path("enlace").symlink_to("tp")
    done = naval_grade("tp", option, output)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "entrega" in done.stderr
    assert [path.read_text("utf-8") for path in Path("tp").iterdir()] == [CORRECT]


def test_keep_takes_a_new_folder_even_beside_the_submission(no_checker):
    handed_in(Path("tp"), "no compila")
    assert "sh tp-2/compiles/repetir.sh" in naval_grade("tp", "--keep", ".").stdout
    assert list(Path("tp").iterdir()) == [Path("tp", "batalla_naval.c")]


def test_with_long_names_what_fails_goes_under_the_row(no_checker):
    lines = naval_grade("a.c", "Apellido Nombre_1234567_assignsubmission_file").stdout.split("\n")
    assert max(map(len, lines)) < 80
    assert lines[lines.index("") - 1].startswith("  el archivo no existe")


def test_json_for_a_class_is_a_list_with_names(no_checker):
    results = json.loads(naval_grade("a.c", "b.c", "--json").stdout)
    assert [(each["submission"], len(each["tests"])) for each in results] == [
        ("a.c", 32),
        ("b.c", 32),
    ]


def test_ctrl_c_leaves_no_process_and_no_scratch_folder(tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    handed_in(Path("tp"), "#include <unistd.h>\nint main(void) { fork(); pause(); }")
    command = [script("naval"), "grade", "tp", "tp", "tp"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with interruptible(command, env=environment, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not list(scratch.glob("*/*/oponente.guion")):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert running(scratch) == list(scratch.iterdir()) == []


@linux_only
def test_a_sanitizer_that_sees_no_leaks_gives_way_to_valgrind(
    trial_of, tmp_path_factory, monkeypatch
):
    """On two cases alone, as a whole grade under valgrind takes 20 s."""
    if not shutil.which("valgrind"):
        pytest.skip("needs valgrind")
    blind = tmp_path_factory.mktemp("bin") / "blind.c"
    blind.write_text("int __lsan_is_turned_off(void) { return 1; }")
    linked = f'case "$*" in *-no-pie*) set -- "$@" {blind} ;; esac'
    monkeypatch.setenv("PATH", machine(blind.parent, linked, valgrind=True))
    fallback = prepare(tmp_path_factory.mktemp("tools")).unwrap()
    assert fallback.checker == VALGRIND
    # A file left open is no leak, for either checker.
    source = mistaken("a leak on a bad file").replace("fclose(archivo);", "")
    program = trial_of(source, fallback)
    assert no_leak(program, WIN).status == "passed"
    assert not program.checked(WIN).findings.errors
    assert "agregar (batalla_naval.c:" in no_leak(program, Case("2;2;E;5\n")).evidence


def test_with_no_checker_the_memory_checks_are_skipped_and_not_passed(no_checker):
    (grade,) = graded(handed_in(Path("tp"), CORRECT))
    assert (grade.failed, grade.skipped) == ([], MEMORY)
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
