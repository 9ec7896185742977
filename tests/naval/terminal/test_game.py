import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.naval.edge.support import (
    EASY,
    GAME,
    REPORT,
    battle,
    winning_shots,
)
from tests.naval.support import EVERY_CELL, SHIPS
from tests.naval.terminal.support import terminal
from tests.support import posix_only, run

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


@pytest.mark.parametrize("cold", [False, True], ids=["cached", "compiling"])
def test_ctrl_c_exits_130_and_leaves_the_old_report(tmp_path, cold):
    REPORT.write_text("old")
    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} if cold else {}
    with terminal(*GAME, **cache) as (process, type_in):
        type_in()
        assert not list(tmp_path.glob("cache/**/*.nbi"))  # the prompt came before the solver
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
    assert not {"rich", "numpy", "filelock", "json"}.intersection(loaded)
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
    assert (done.stdout.count("3;2 es la fila 3"), done.stderr) == (2, "")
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
