import shutil
import subprocess
from pathlib import Path

import pytest

from tests.naval.edge.support import battle
from tests.naval.support import EVERY_CELL, SHIP_CELLS, WATER, report_of
from tests.support import run

pytestmark = pytest.mark.usefixtures("folder")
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
"""


def against(opponent, cells=None):
    stdin = "".join(f"{cell}\n" for cell in cells) if cells is not None else EVERY_CELL
    return run(
        "batalla_naval", "barcos.csv", "r", "--opponent", opponent, "--lang", "en", stdin=stdin
    )


def library(*defines):
    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")
    source = Path(__file__).with_name("oponente.c")
    flags = [f"-D{define}" for define in defines]
    subprocess.run(["cc", "-shared", "-fPIC", *flags, source, "-o", "lib.so"], check=True)
    return "lib.so"


def test_a_c_library_plays_the_texts_example_and_is_released_with_the_ships_alive():
    done = against(library(), SHIP_CELLS[:5] + WATER)
    assert Path("r").read_text() == report_of(5, 12, 17, 0, 1, 0)
    assert done.stderr.count(RELEASED) == 1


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
    ],
)
def test_a_misbehaving_library_is_a_clear_error(define, words, created):
    done = against(library(define))
    assert (done.returncode, Path("r").exists()) == (1, False)
    assert words in done.stderr
    assert done.stderr.count(RELEASED) == created


def test_the_library_is_released_at_end_of_input():
    assert RELEASED in against(library(), []).stderr


def test_a_python_opponent_comes_from_the_current_folder():
    Path("rival.py").write_text(PYTHON)
    assert against("rival:Mine").stdout.count("released") == 1
    assert Path("r").read_text() == report_of(0, 17, 17, 0, 0, 0)


@pytest.mark.parametrize(
    ("opponent", "words"),
    [
        ("rival:Broken", "ZeroDivisionError: division by zero (rival.py, line 14)"),
        ("rival:Nobody", "no attribute 'Nobody'"),
        ("nowhere:Mine", "No module named 'nowhere'"),
        ("builtins:str", "lacks the primitive receive_shot"),
        ("none.so", "does not exist"),
        ("barcos.csv", "gcc -shared"),
    ],
)
@pytest.mark.usefixtures("own_modules")
def test_an_opponent_that_fails_is_a_clear_error(opponent, words):
    Path("rival.py").write_text(PYTHON)
    done = battle("barcos.csv", "r", "--opponent", opponent, "--lang", "en")
    assert done.exit_code == 1
    assert words in done.stderr
