"""Ways to run the commands."""

import json
import zlib
from functools import reduce
from itertools import chain
from pathlib import Path

from click.testing import CliRunner
from toolz import dissoc

from naval import CELLS
from naval.commands.batalla_naval import batalla_naval
from naval.players.levels import hide
from naval.sitting.match import fire, new_match
from tests.naval.support import EVERY_CELL, turn
from tests.support import ROOT

SAVE_FORMAT_1 = ROOT / "tests" / "naval" / "save_format_1.json"
SAVE_FORMAT_2 = SAVE_FORMAT_1.with_name("save_format_2.json")
SAVE_FORMAT_3 = SAVE_FORMAT_1.with_name("save_format_3.json")
MEMORY_FORMAT_1 = SAVE_FORMAT_1.with_name("memory_format_1.json")
GAME = ("barcos.csv", "reporte.txt", "--seed", "1")
EASY = (*GAME, "--level", "easy")
REPORT = Path("reporte.txt")


def invoke(command, *args, stdin=""):
    """A command in this process, which spares a start of Python and a load of the solver."""
    return CliRunner().invoke(command, list(map(str, args)), input=stdin, catch_exceptions=False)


def battle(*args, stdin=EVERY_CELL):
    return invoke(batalla_naval, *args, stdin=stdin)


def resealed(text, **changes):
    """A stored file with other fields, and the checksum that the manual describes."""
    fields = dissoc(json.loads(text), "checksum") | changes
    checksum = zlib.crc32(json.dumps(fields, sort_keys=True).encode())
    return json.dumps(fields | {"checksum": checksum})


def winning_shots(level):
    return [f"{cell}\n" for ship in hide(level, 1).ships for cell in ship]


def won(layout):
    match = new_match(layout, "easy", 1)
    cells = [cell for ship in match.enemy.ships for cell in ship]
    return reduce(lambda so_far, cell: turn(so_far, cell).unwrap(), cells, match)


def lost(layout):
    """The player misses 17 times, and the computer never does."""
    match = new_match(layout, "easy", 1)
    water = [cell for cell in CELLS if not any(cell in ship for ship in match.enemy.ships)]
    for miss, hit in zip(water, chain(*layout.ships), strict=False):
        match = fire(fire(match, "player", [miss]).unwrap(), "enemy", [hit]).unwrap()
    return match
