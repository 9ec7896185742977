"""Ways to run the commands."""

from pathlib import Path

from click.testing import CliRunner

from naval.players.levels import hide
from naval.terminal.command import batalla_naval
from tests.naval.support import EVERY_CELL
from tests.support import ROOT

SAVE_FORMAT_1 = ROOT / "tests" / "naval" / "save_format_1.json"
SAVE_FORMAT_2 = SAVE_FORMAT_1.with_name("save_format_2.json")
MEMORY_FORMAT_1 = SAVE_FORMAT_1.with_name("memory_format_1.json")
GAME = ("barcos.csv", "reporte.txt", "--seed", "1")
EASY = (*GAME, "--level", "easy")
REPORT = Path("reporte.txt")


def invoke(command, *args, stdin=""):
    """A command in this process, which spares a start of Python and a load of the solver."""
    return CliRunner().invoke(command, list(map(str, args)), input=stdin, catch_exceptions=False)


def battle(*args, stdin=EVERY_CELL):
    return invoke(batalla_naval, *args, stdin=stdin)


def winning_shots(level):
    return [f"{cell}\n" for ship in hide(level, 1).ships for cell in ship]
