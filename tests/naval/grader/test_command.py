"""`naval grade` as a student and a teacher use it."""

import csv
import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from returns.result import Success

from naval.commands.grade import grade
from naval.grader import toolchain
from tests.naval.edge.support import invoke
from tests.naval.grader.support import CORRECT, SAYING, changed, handed_in, mistaken, running
from tests.support import interruptible, script


@pytest.fixture(autouse=True)
def prepared(tools, tmp_path, monkeypatch):
    """Spares each command the probe of the machine."""
    monkeypatch.setattr(toolchain, "prepare", lambda folder: Success(tools))
    monkeypatch.chdir(tmp_path)


def test_a_failure_gives_rule_input_expected_got_and_a_command_that_repeats_it(tools, monkeypatch):
    monkeypatch.setattr(toolchain, "prepare", lambda _: Success(tools._replace(checker=None)))
    source = changed(SAYING, r'printf("\033]0;titulo\a\377\n");').replace('"w"', '"a"')
    done = invoke(grade, handed_in(Path("mi tp"), source), "--keep", "mis fallas")
    assert done.exit_code == 1
    failure = done.stdout.split("FALLA: Reporte anterior: si ya existía, se sobreescribe")[1]
    assert "Barcos:    2;2;E;5" in failure
    assert "Esperado:  solo el reporte de esta partida" in failure
    assert "Obtenido:  queda texto del reporte anterior" in failure
    assert r"| \x1b]0;titulo\x07" in done.stdout
    assert all(line.isprintable() for line in done.stdout.split("\n"))
    command = re.search(r"Repetir: +(.*)", failure)[1]
    repeated = subprocess.check_output(command, shell=True)
    assert b"anterior\nBalas aliadas acertadas: 17" in repeated
    assert list(Path("mi tp").iterdir()) == [Path("mi tp", "batalla_naval.c")]


def test_a_correct_program_passes_everything_in_gradescopes_results(checker):
    done = invoke(grade, handed_in(Path("tp"), CORRECT), "--json")
    tests = json.loads(done.stdout)["tests"]
    assert "Consejo" not in done.stdout
    assert (done.exit_code, len(tests)) == (0, 32)
    assert {(test["status"], test["score"], test["max_score"]) for test in tests} == {
        ("passed", 1, 1)
    }
    assert all(test["name"] and test["output"] for test in tests)


def test_a_class_gives_one_table_and_a_csv_in_which_names_stay_text(tools, monkeypatch):
    monkeypatch.setattr(toolchain, "prepare", lambda _: Success(tools._replace(checker=None)))
    names = [
        handed_in(Path("=1+1"), mistaken("an unused variable")),
        handed_in(Path("ana"), "#include <stdlib.h>\nint main(void) { abort(); }"),
        "nadie.zip",
    ]
    done = invoke(grade, *names, "--csv", "notas.csv", "--lang", "en", "--jobs", 2)
    assert done.exit_code == 1
    lines = done.stdout.splitlines()
    assert max(map(len, lines)) < 80
    assert "it crashed (Abort" in " ".join(done.stdout.split())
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
    done = invoke(grade, "tp", option, output)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "entrega" in done.stderr
    assert [path.read_text("utf-8") for path in Path("tp").iterdir()] == [CORRECT]


def test_keep_takes_a_new_folder_even_beside_the_submission():
    handed_in(Path("tp"), "no compila")
    assert "sh tp-2/compiles/repetir.sh" in invoke(grade, "tp", "--keep", ".").stdout
    assert list(Path("tp").iterdir()) == [Path("tp", "batalla_naval.c")]


def test_with_long_names_what_fails_goes_under_the_row():
    lines = invoke(grade, "a.c", "Apellido Nombre_1234567_assignsubmission_file").stdout.split("\n")
    assert max(map(len, lines)) < 80
    assert lines[lines.index("") - 1].startswith("  el archivo no existe")


def test_json_for_a_class_is_a_list_with_names():
    results = json.loads(invoke(grade, "a.c", "b.c", "--json").stdout)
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
