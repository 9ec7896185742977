import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from toolz import dissoc

from tests.naval.edge.support import (
    EASY,
    GAME,
    MEMORY_FORMAT_1,
    REPORT,
    SAVE_FORMAT_1,
    SAVE_FORMAT_2,
    SAVE_FORMAT_3,
    battle,
    resealed,
    winning_shots,
)
from tests.naval.support import EVERY_CELL, SHIPS
from tests.naval.terminal.support import terminal
from tests.support import ROOT, posix_only, run

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (["barcos.csv"], 2, "Falta el argumento"),
        (["barcos.csv", "a", "b"], 2, "argumento"),
        (["none.csv", "r"], 1, "none.csv: el archivo no existe"),
        (["barcos.csv", "./barcos.csv"], 1, "mismo archivo"),
        (["barcos.csv", "no/folder"], 1, "no se puede escribir"),
        (["barcos.csv", "."], 1, "no se puede escribir"),
        (["barcos.csv", "r", "--save", "r"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--save", "barcos.csv"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--save", "s", "--opponent", "a:b"], 2, "solo para el oponente"),
        (["barcos.csv", "r", "--memory", "m", "--opponent", "a:b"], 2, "solo para el oponente"),
        (["barcos.csv", "r", "--memory", "m", "--level", "hard"], 2, "difícil no aprende"),
        (["barcos.csv", "m", "--memory", "m"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--save", "m", "--memory", "m"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--memory", "barcos.csv"], 1, "no se modificó"),
        (["barcos.csv", "r", "--memory", "no/folder"], 1, "no se puede escribir"),
    ],
)
def test_what_cannot_work_is_refused_before_the_first_shot(args, code, words):
    done = battle(*args)
    assert (done.exit_code, done.stdout) == (code, "")
    assert words in done.stderr
    assert Path("barcos.csv").read_text() == SHIPS


def test_the_report_never_replaces_a_stored_file():
    with closing(sqlite3.connect("serve.sqlite3")) as database:
        database.execute("CREATE TABLE rooms (link)")
    others = (ROOT / "tests/naval/edge/storage").glob("*_format_*.json")
    paths = [SAVE_FORMAT_1, SAVE_FORMAT_2, SAVE_FORMAT_3, MEMORY_FORMAT_1, *others]
    save = SAVE_FORMAT_3.read_text()
    cut_short = save[:200].encode()
    files = [path.read_bytes() for path in [*paths, Path("serve.sqlite3")]]
    for stored in *files, cut_short, save.encode("utf-16"):
        REPORT.write_bytes(stored)
        done = battle(*EASY)
        assert (done.exit_code, done.stdout, REPORT.read_bytes()) == (1, "", stored)
        assert "--save" in done.stderr


def test_a_cell_may_be_typed_by_its_letter():
    done = battle(*EASY, stdin="b5\n2;5\nK1\nB5\n")
    assert done.stdout.count("Disparas a") == done.stdout.count("Disparas a 2;5") == 1
    for words in "ya disparaste a 2;5", "K1 está fuera del tablero", "ya disparaste a B5":
        assert words in done.stderr


def test_the_default_is_the_strongest_level_that_can_play(monkeypatch):
    assert "oponente: experto" in battle(*GAME, stdin="").stdout
    monkeypatch.setitem(sys.modules, "numba", None)
    done = battle(*GAME)
    assert (done.exit_code, "oponente: difícil" in done.stdout) == (0, True)


def test_a_finished_save_that_an_earlier_release_remembered_does_not_enter_again():
    battle(*GAME, "--save", "s", "--memory", "m", stdin="".join(winning_shots("expert")))
    fields = dissoc(json.loads(Path("s").read_text()), "rules", "resigned")
    old_save = resealed(json.dumps(fields), version=2).encode()
    old_memory = resealed(Path("m").read_text(), games=[sha256(old_save).hexdigest()[:16]])
    Path("s").write_bytes(old_save)
    Path("m").write_text(old_memory)
    assert battle(*GAME, "--save", "s", "--memory", "m").exit_code == 0
    assert Path("m").read_text() == old_memory


def test_ctrl_c_on_a_fresh_install_exits_130_and_leaves_the_old_report(tmp_path):
    REPORT.write_text("old")
    with terminal(*GAME, NUMBA_CACHE_DIR=str(tmp_path / "cache")) as (process, type_in):
        type_in()
        process.send_signal(signal.SIGINT)
        parting = type_in()
        assert "Traceback" not in parting
        assert "no se guardó" in parting
        assert process.wait(30) == 130
    assert REPORT.read_text() == "old"


def test_the_first_prompt_waits_for_no_heavy_library():
    code = (
        "import sys, toolz; before = set(sys.modules);"  # toolz 0.12 imports json
        "import naval.commands.batalla_naval; print(*sys.modules.keys() - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "naval.terminal.session" in loaded
    assert not {
        "rich",
        "numpy",
        "filelock",
        "json",
        "subprocess",
        "naval.sitting.flow",
    }.intersection(loaded)
    assert "ctypes" not in loaded or sys.platform == "win32"  # where click imports it


def test_one_ctrl_d_ends_the_game():
    with terminal(*EASY) as (process, type_in):
        type_in()
        assert "entrada terminó" in type_in("\x04")
        assert process.wait(30) == 1


def test_bad_shots_are_explained_and_cost_nothing():
    battle(*EASY)
    clean = REPORT.read_text()
    REPORT.unlink()
    done = battle(*EASY, stdin=b"x\n\n0;5\n\xff\xfe\n1;1\n" + EVERY_CELL.encode())
    assert REPORT.read_text() == clean
    for words in "no es un disparo", "fuera del tablero", "ya disparaste a 1;1":
        assert words in done.stderr


def test_english_changes_the_screen_and_not_the_report():
    typed = "".join(winning_shots("easy")).encode("utf-16")
    done = run("batalla_naval", *EASY, "--lang", "en", stdin=typed)
    assert "You win" in done.stdout
    assert REPORT.read_text().startswith("Balas aliadas acertadas: 17\n")


def test_hints_show_exact_odds_without_colour():
    done = battle(*EASY, "--hints", stdin="")
    assert " 1  8 11 14 16 17 17 16 14 11  8" in done.stdout


@pytest.mark.parametrize("cold", [False, True], ids=["shown", "still compiling"])
def test_a_game_is_marked_with_hints_only_once_they_are_shown(tmp_path, cold):
    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} if cold else {}
    with terminal(*EASY, "--hints", "--save", "s", **cache) as (process, type_in):
        type_in(until="FILA;COLUMNA" if cold else "Mejor")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert ('"hinted": true' in Path("s").read_text()) != cold


def test_end_of_input_leaves_the_old_report():
    REPORT.write_text("old")
    done = battle(*EASY, stdin="1;1\n")
    assert (done.exit_code, REPORT.read_text()) == (1, "old")
    assert "entrada terminó" in done.stderr


@pytest.mark.parametrize("word", ["salir", "q", "QUIT"])
def test_leaving_is_unfinished_and_says_how_to_save_next_time(word):
    done = battle(*EASY, stdin=f"1;1\n{word}\n{EVERY_CELL}")
    assert (done.exit_code, REPORT.exists(), done.stdout.count("Disparas a")) == (1, False, 1)
    assert done.stderr == "La partida no se guardó. La próxima vez, añade --save partida.json\n"


@pytest.mark.parametrize("typed", ["salir\n", ""])
def test_leaving_a_saved_game_says_how_to_resume_and_its_end_how_to_review(typed):
    assert "repite el comando con --save s" in battle(*EASY, "--save", "s", stdin=typed).stderr
    assert "naval review s" in battle(*EASY, "--save", "s").stdout


def test_help_explains_and_costs_no_turn():
    done = battle(*EASY, stdin="ayuda\n?\n" + "".join(winning_shots("easy")))
    assert (done.stdout.count("3;2 (o C2) es la fila 3"), done.stderr) == (2, "")
    assert "en 17 disparos" in done.stdout


def test_hints_follow_the_levels_way_of_hiding():
    assert "\n 1 15 " in battle(*GAME, "--level", "hard", "--hints", stdin="").stdout


@pytest.mark.parametrize(
    ("flags", "title"), [((), "oponente: fácil"), (("--lang", "en"), "opponent: easy")]
)
def test_the_level_is_named_in_the_language_of_the_game(flags, title):
    assert title in battle(*GAME, "--level", "facil", *flags, stdin="").stdout


@posix_only
def test_a_command_to_paste_quotes_its_file():
    save = ("--save", "juego(1).json")
    assert "--save 'juego(1).json'" in battle(*EASY, *save, stdin="").stderr
    assert "naval review 'juego(1).json' --lang es" in battle(*EASY, *save).stdout
