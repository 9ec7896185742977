import json
import os
import pty
import re
import select
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from toolz import dissoc

from naval.board import CELLS
from naval.edge.saves import parse_save, read_save, save_bytes
from naval.players.levels import hide
from tests.naval.support import EVERY_CELL, SHIPS
from tests.support import run, script

PROMPT = "(FILA;COLUMNA): "
GAME = ("barcos.csv", "reporte.txt", "--seed", "1")
EASY = (*GAME, "--level", "easy")
REPORT, SAVE = Path("reporte.txt"), Path("game.json")
pytestmark = pytest.mark.usefixtures("folder")


def battle(*args, stdin=EVERY_CELL, **options):
    return run("batalla_naval", *args, stdin=stdin, **options)


def winning_shots(level="easy"):
    return [f"{cell}\n" for ship in hide(level, 1).ships for cell in ship]


@contextmanager
def terminal(*args, **env):
    """The game on a pseudo-terminal, and a function that types a line and reads up to a prompt."""
    ours, theirs = pty.openpty()
    env = dissoc(dict(os.environ), "NO_COLOR") | {"TERM": "xterm-256color"} | env
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    process = subprocess.Popen([script("batalla_naval"), *args], env=env, **streams)
    os.close(theirs)

    def type_in(line=""):
        os.write(ours, line.encode())
        seen = b""
        while PROMPT.encode() not in seen:
            assert select.select([ours], [], [], 90)[0], seen
            try:
                seen += os.read(ours, 65536) or PROMPT.encode()
            except OSError:  # the game has ended
                break
        return seen.decode()

    try:
        yield process, type_in
    finally:
        process.kill()
        process.wait()
        os.close(ours)


def plain(screen):
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", screen).splitlines()


def test_a_whole_game_on_a_terminal_fits_80_by_24():
    with terminal(*GAME) as (process, type_in):
        screens = [type_in(), type_in("zz\n"), *map(type_in, winning_shots("hard"))]
        assert process.wait(30) == 0
    assert all(len(plain(s)) <= 24 and max(map(len, plain(s))) < 80 for s in screens)
    assert "\x1b[1;32m" in screens[0]
    assert "no es un disparo" in screens[1]
    assert "Ganaste" in screens[-1]
    assert REPORT.read_text().startswith("Balas aliadas acertadas: 17\nBalas aliadas erradas: 0\n")


def test_one_ctrl_d_ends_the_game():
    with terminal(*EASY) as (process, type_in):
        type_in()
        assert "entrada terminó" in type_in("\x04")
        assert process.wait(30) == 1


def test_no_color_leaves_the_colours_out():
    with terminal(*EASY, NO_COLOR="1") as (_, type_in):
        assert not re.search(r"\x1b\[[\d;]*3\dm", type_in() + type_in("1;1\n"))


@pytest.mark.parametrize("cold", [False, True], ids=["cached", "compiling"])
def test_ctrl_c_exits_130_and_leaves_the_old_report(tmp_path, cold):
    REPORT.write_text("old")
    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} if cold else {}
    with terminal(*GAME, **cache) as (process, type_in):
        type_in()
        assert not list(tmp_path.glob("cache/**/*.nbi"))  # the prompt came before the solver
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in type_in()
        assert process.wait(30) == 130
    assert REPORT.read_text() == "old"


@pytest.mark.parametrize("ascii_only", [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "C"}])
def test_a_piped_game_tells_every_turn_and_reveals_the_fleet(ascii_only):
    done = battle(*EASY, env=ascii_only)
    numbers = [int(line.split(": ")[1]) for line in REPORT.read_text().splitlines()]
    assert (done.returncode, done.stdout.isascii(), "\x1b" in done.stdout) == (0, True, False)
    assert len(re.findall(r"Disparas a \S+: (Agua|Tocado|Hundido)", done.stdout)) == sum(
        numbers[:2]
    )
    assert done.stdout.count("El oponente dispara a") == sum(numbers[2:4])
    enemy_map = "".join(
        line[:34] for line in done.stdout.split("FLOTA ENEMIGA")[1].split("\n")[2:12]
    )
    assert enemy_map.count("#") == 17 - numbers[0] > 0
    assert "Perdiste" in done.stdout


def test_bad_shots_are_explained_and_cost_nothing():
    clean = battle(*EASY).stdout and REPORT.read_text()
    done = battle(*EASY, stdin=b"x\n\n0;5\n\xff\xfe\n1;1\n" + EVERY_CELL.encode())
    assert REPORT.read_text() == clean
    for words in "no es un disparo", "fuera del tablero", "ya disparaste a 1;1":
        assert words in done.stderr


def test_english_changes_the_screen_and_not_the_report():
    done = battle(*EASY, "--lang", "en", stdin="".join(winning_shots()).encode("utf-16"))
    assert "You win" in done.stdout
    assert REPORT.read_text().startswith("Balas aliadas acertadas: 17\n")


def test_hints_show_exact_odds_without_colour():
    done = battle(*EASY, "--hints", stdin="")
    assert " 1  8 11 14 16 17 17 16 14 11  8" in done.stdout


def test_end_of_input_leaves_the_old_report():
    REPORT.write_text("old")
    done = battle(*EASY, stdin="1;1\n")
    assert (done.returncode, REPORT.read_text()) == (1, "old")
    assert "entrada terminó" in done.stderr


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (["barcos.csv"], 2, "Missing argument"),
        (["barcos.csv", "a", "b"], 2, "extra argument"),
        (["none.csv", "r"], 1, "none.csv: el archivo no existe"),
        (["barcos.csv", "./barcos.csv"], 1, "mismo archivo"),
        (["barcos.csv", "no/folder"], 1, "no se puede escribir"),
        (["barcos.csv", "."], 1, "no se puede escribir"),
        (["barcos.csv", "r", "--save", "r"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--save", "barcos.csv"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--save", "s", "--opponent", "a:b"], 2, "built-in opponent"),
    ],
)
def test_what_cannot_work_is_refused_before_the_first_shot(args, code, words):
    done = battle(*args)
    assert (done.returncode, done.stdout) == (code, "")
    assert words in done.stderr
    assert Path("barcos.csv").read_text() == SHIPS


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_killed_game_resumes_to_the_same_end(level):
    command = (*GAME, "--level", level, "--save")
    battle(*command, "unbroken.json")
    expected = REPORT.read_text()
    REPORT.unlink()
    with terminal(*command, SAVE) as (process, type_in):
        for line in ["", *(f"{cell}\n" for cell in CELLS[:7])]:
            type_in(line)
        process.kill()
    assert len(read_save(SAVE).unwrap().game.shots) == 14
    battle(*command, SAVE, stdin="".join(f"{cell}\n" for cell in CELLS[7:]))
    assert (REPORT.read_text(), SAVE.read_text()) == (expected, Path("unbroken.json").read_text())


def test_a_finished_save_is_shown_and_kept():
    battle(*EASY, "--save", SAVE)
    saved, report = SAVE.read_bytes(), REPORT.read_text()
    REPORT.unlink()
    done = battle(*EASY, "--save", SAVE, stdin="")
    assert "ya había terminado" in done.stderr
    assert (SAVE.read_bytes(), REPORT.read_text()) == (saved, report)


@pytest.mark.parametrize(
    ("spoil", "args", "words"),
    [
        (lambda text: text[:100], EASY, "dañada"),
        (lambda text: "", EASY, "dañada"),
        (lambda text: text.replace('"seed": 1', '"seed": 7'), EASY, "dañada"),
        (lambda text: text.replace('"version": 1', '"version": 2'), EASY, "actualiza"),
        (lambda text: "[]", EASY, "no es una partida"),
        (str, ("otros.csv", "r"), "otros barcos"),
        (str, (*GAME, "--level", "hard"), "--level easy"),
    ],
)
def test_a_save_that_does_not_fit_is_refused_and_left_as_it_is(spoil, args, words):
    Path("otros.csv").write_text(SHIPS.replace("5;1", "9;1"))
    battle(*EASY, "--save", SAVE, stdin="1;1\n")
    SAVE.write_text(before := spoil(SAVE.read_text()))
    done = battle(*args, "--save", SAVE)
    assert (done.returncode, SAVE.read_text()) == (1, before)
    assert words in done.stderr


def test_a_save_in_format_1_opens_whole_and_resumes_on_the_opponents_turn():
    text = (Path(__file__).parent / "save_format_1.json").read_text()
    save = parse_save(text).unwrap()
    assert (save.level, save.seed, save.game.turn) == ("medium", 5, "enemy")
    assert list(map(str, save.game.shots)) == json.loads(text)["shots"]
    assert json.loads(save_bytes(save)) == json.loads(text)
    SAVE.write_text(text)
    assert battle("barcos.csv", "r", "--save", SAVE).returncode == 0
    assert read_save(SAVE).unwrap().game.shots[:21] == save.game.shots


def test_a_save_with_a_false_answer_is_damaged_even_if_its_checksum_is_right():
    save = parse_save((Path(__file__).parent / "save_format_1.json").read_text()).unwrap()
    swapped = type(save)(save.game, save.game.layout, save.level, save.seed)
    assert parse_save(save_bytes(swapped).decode()).failure().details == {"part": "shots"}
