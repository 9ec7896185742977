"""A bot as the line game's `--opponent`."""

import ctypes
import os
import re
import shlex
import signal
import sys
from pathlib import Path
from random import Random

import psutil
import pytest

from naval import CELLS
from tests.naval.arena.support import library, typewriter
from tests.naval.edge.support import battle
from tests.naval.support import SHIP_CELLS, WATER, report_of
from tests.naval.terminal.support import terminal
from tests.support import posix_only

RELEASED = "destroyed; last cell 4,1"
PYTHON = """
class Mine:
    def __init__(self, player_ships):
        self.cells = (cell for ship in player_ships.ships for cell in ship)
    def receive_shot(self, cell):
        return "A"
    def make_shot(self):
        return tuple(next(self.cells))
    def destroy(self):
        print("released")

class Broken(Mine):
    def make_shot(self):
        return 1 / 0

def with_(**methods): return type("Rival", (Mine,), methods)
OddShot = with_(make_shot=lambda self: "3;2")

class Sweep:
    fired = -1
    def __call__(self, shots, rng, wrecks):
        self.fired += 1
        return self.fired // 10 + 1, self.fired % 10 + 1

def tuned(player_ships, level=3): return Mine(player_ships)
def in_order(shots, rng=None): return len(shots) // 10 + 1, len(shots) % 10 + 1
"""
EXEC = f"exec:{shlex.quote(sys.executable)} program.py"
PROGRAM = """
input()
for row in range(1, 11):
    for column in range(1, 11):
        print(f"{row};{column}", flush=True)
        input()
"""


@pytest.fixture(autouse=True)
def rival(folder):
    Path("rival.py").write_text(PYTHON)
    Path("program.py").write_text(PROGRAM)


def against(opponent, cells=CELLS, *options, report="r"):
    typed = "".join(f"{cell}\n" for cell in cells)
    named = ("--opponent", opponent, "--lang", "en")
    return battle("barcos.csv", report, *named, *options, stdin=typed)


def test_a_python_opponent_comes_from_the_current_folder(capfd):
    against("rival:tuned")
    printed = capfd.readouterr()
    assert (printed.out if os.name == "posix" else printed.err).count("released") == 1
    assert Path("r").read_text() == report_of(0, 17, 17, 0, 0, 0)


def test_a_python_opponent_may_ask_a_person_at_the_terminal():
    asking = "with_(make_shot=lambda self: (int(input('Row? ')), 1))"
    Path("seat.py").write_text(f"from rival import *\nHotSeat = {asking}")
    with terminal("barcos.csv", "r", "--opponent", "seat:HotSeat") as (_, type_in):
        type_in()
        type_in("1;1\n", until="Row? ")
        assert "7;1" in type_in("7\n")


def test_the_help_names_every_kind_of_opponent():
    words = " ".join(battle("--help").stdout.split())
    assert "expert, exec:ORDEN, LIB.so, módulo:función." in words


def test_the_seed_is_the_one_that_pythons_random_is_given():
    chancy = "with_(make_shot=lambda self: (random.randint(1, 10), 1))"
    Path("chance.py").write_text(f"import random\nfrom rival import *\nChancy = {chancy}")
    done = against("chance:Chancy", WATER[:5], "--seed", 7)
    rng = Random(7)
    rows = [f"{rng.randint(1, 10)}" for _ in range(5)]
    assert re.findall(r"opponent fires at (\d+)", done.stdout) == rows


def test_a_built_in_shooter_is_an_opponent_that_a_seed_repeats_and_whose_fleet_is_revealed():
    first, second = (against("parity", CELLS, "--seed", 2).stdout for _ in range(2))
    assert first == second
    assert "ENEMY FLEET" in first


@pytest.mark.parametrize("shooter", ["rival:Sweep", pytest.param(EXEC, marks=posix_only)])
def test_ones_own_shooter_is_an_opponent_and_is_started_once(shooter):
    Path("rival.py").write_text(PYTHON + "open('runs', 'a').write('.')")
    Path("program.py").write_text("open('runs', 'a').write('.')" + PROGRAM)
    assert against(shooter, WATER).exit_code == 0
    assert Path("runs").read_text() == "."
    assert "enemigas acertadas: 17\nBalas enemigas erradas: 25" in Path("r").read_text()


@posix_only
def test_a_program_that_wins_hears_the_fifth_h_before_its_input_ends():
    against(typewriter(), WATER)
    heard = Path("heard").read_text().split()
    assert (heard.count("H"), heard[-2:]) == (5, ["H", "end"])


@pytest.mark.parametrize(
    ("opponent", "code"),
    [("rival:Mine", "rival.py"), pytest.param(EXEC, "program.py", marks=posix_only)],
)
def test_the_report_may_not_be_the_opponents_code(opponent, code):
    before = Path(code).read_text()
    done = against(opponent, report=code)
    assert (done.exit_code, Path(code).read_text()) == (1, before)
    assert "same file" in done.stderr


@pytest.mark.parametrize(
    ("opponent", "words"),
    [
        ("rival:Broken", "ZeroDivisionError: division by zero (rival.py, line 14)"),
        ("rival:OddShot", "in place of a cell"),
        ("mastr", "use one of these: random, hunt"),
        ("builtins:str", "lacks the primitive receive_shot"),
        ("none.so", "does not exist"),
        ("barcos.csv", "gcc -shared"),
    ],
)
def test_an_opponent_that_fails_is_a_clear_error(opponent, words):
    done = against(opponent)
    assert done.exit_code == 1
    assert words in done.stderr


# In C.


def test_a_c_library_plays_the_texts_example_and_is_released_with_the_ships_alive(capfd):
    against(library(), SHIP_CELLS[:5] + WATER)
    assert Path("r").read_text() == report_of(5, 12, 17, 0, 1, 0)
    assert capfd.readouterr().err.count(RELEASED) == 1


def test_a_repeated_shot_costs_the_turn_and_counts_as_a_miss():
    against(library("FIRE=4"), SHIP_CELLS)
    assert Path("r").read_text() == report_of(17, 0, 1, 15, 5, 5)


@pytest.mark.parametrize(
    ("define", "words", "created"),
    [
        ("NO_SHOT", "lacks the primitive oponente_realiza_disparo", False),
        ("NO_MEMORY", "returned NULL", False),
        ("FIRE=10", "off the board, at 11;1", True),
        ("SAY='X'", "answered 'X'", True),
        ("SAY='H'", "fit no legal fleet", True),
        ("DO=exit(0)", "called exit(0) inside oponente_realiza_disparo", False),
        ("DO=*(volatile int *)0 = 1", "crashed (SIGSEGV) inside oponente_realiza_disparo", False),
    ],
)
def test_a_misbehaving_library_is_a_clear_error(define, words, created, capfd):
    done = against(library(define))
    assert (done.exit_code, Path("r").exists()) == (1, False)
    assert words in done.stderr
    printed = capfd.readouterr()
    assert ("aiming..." in printed.out) == define.startswith("DO=")
    assert printed.err.count(RELEASED) == created


def test_the_library_is_released_at_end_of_input(capfd):
    against(library(), [])
    assert RELEASED in capfd.readouterr().err


def test_ctrl_c_ends_a_hang_and_leaves_no_process():
    hanging = library('DO=puts(""); pause()')
    with terminal("barcos.csv", "r", "--opponent", hanging) as (process, type_in):
        type_in()
        type_in("1;1\n", until="aiming...")
        children = psutil.Process(process.pid).children()
        process.send_signal(signal.SIGINT)
        assert "no se guardó" in type_in()
        assert process.wait(30) == 130
    assert children
    assert psutil.wait_procs(children, 30)[1] == []


def test_the_seed_is_the_one_that_c_s_srand_is_given():
    done = against(library("FIRE=rand() % 10"), WATER[:5], "--seed", 7)
    c = ctypes.CDLL(None)
    c.srand(7)
    rows = [f"{c.rand() % 10 + 1}" for _ in range(5)]
    assert re.findall(r"opponent fires at (\d+)", done.stdout) == rows


def test_the_report_may_not_be_the_library():
    done = against(library(), report="./lib.so")
    assert "same file" in done.stderr
