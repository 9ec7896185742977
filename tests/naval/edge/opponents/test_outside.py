import shlex
import sys
from pathlib import Path

import pytest

from naval.board import CELLS
from tests.naval.edge.opponents.support import against
from tests.naval.support import WATER, report_of
from tests.support import posix_only

pytestmark = pytest.mark.usefixtures("folder", "own_modules", "rival")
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

class Odd(BaseException):
    def __str__(self): raise ValueError
    __repr__ = __eq__ = __iter__ = __str__

def throw(*_): raise Odd
def with_(**methods): return type("Rival", (Mine,), methods)
Throws = with_(make_shot=throw)
Quits = with_(make_shot=lambda self: exit(0))
OddShot = with_(make_shot=lambda self: Odd())
Endless = with_(make_shot=lambda self: iter(int, 1))
Huge = with_(make_shot=lambda self: (10**9999, 1))
OddAnswer = with_(receive_shot=lambda self, cell: Odd())
OddMethod = with_(make_shot=property(throw))

def tuned(player_ships, level=3): return Mine(player_ships)
def in_order(shots, rng=None): return len(shots) // 10 + 1, len(shots) % 10 + 1
def lost(shots, rng): return 1 / 0
"""
EXEC = f"exec:{shlex.quote(sys.executable)} program.py"
PROGRAM = """
input()
for row in range(1, 11):
    for column in range(1, 11):
        print(f"{row};{column}", flush=True)
        input()
"""


@pytest.fixture
def rival(folder):
    Path("rival.py").write_text(PYTHON)
    Path("program.py").write_text(PROGRAM)


@pytest.mark.parametrize("factory", ["rival:Mine", "rival:tuned", "./rival.py:Mine"])
def test_a_python_opponent_comes_from_the_current_folder(factory):
    assert against(factory).stdout.count("released") == 1
    assert Path("r").read_text() == report_of(0, 17, 17, 0, 0, 0)


def test_a_built_in_shooter_is_an_opponent_that_a_seed_repeats_and_whose_fleet_is_revealed():
    first, second = (against("parity", CELLS, "--seed", 2).stdout for _ in range(2))
    assert first == second
    assert "ENEMY FLEET" in first


@pytest.mark.parametrize("shooter", ["rival:in_order", pytest.param(EXEC, marks=posix_only)])
def test_ones_own_shooter_is_an_opponent(shooter):
    assert against(shooter, WATER).exit_code == 0
    assert "enemigas acertadas: 17\nBalas enemigas erradas: 25" in Path("r").read_text()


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
        ("rival:Throws", "failed: Odd (rival.py"),
        ("rival:OddMethod", "failed: Odd (rival.py"),
        ("rival:Quits", "SystemExit"),
        ("rival:OddShot", "in place of a cell"),
        ("rival:Endless", "in place of a cell"),
        ("rival:Huge", "in place of a cell"),
        ("rival:OddAnswer", "must answer A, T or H"),
        ("rival:lost", "ZeroDivisionError"),
        ("mastr", "or a shooter (random, hunt"),
        ("rival:Nobody", "no attribute 'Nobody'"),
        ("nowhere:Mine", "No module named 'nowhere'"),
        ("builtins:str", "lacks the primitive receive_shot"),
        ("none.so", "does not exist"),
        ("barcos.csv", "gcc -shared"),
    ],
)
def test_an_opponent_that_fails_is_a_clear_error(opponent, words):
    done = against(opponent)
    assert done.exit_code == 1
    assert words in done.stderr
