import os
import subprocess
import sys

import pytest

from tests.support import ROOT

# An ignore that is not needed is an error too, so the last lines prove that mistakes are caught.
SAMPLE = """
from collections.abc import Callable
from functools import reduce
from typing import assert_type
from fleet import *

def small(ship: Ship) -> bool:
    return ship.shield < 100

assert_type(attack(VADER, X_WING), Ship)
assert_type((attack(VADER) + turbo + activate)(X_WING), Ship)
assert_type(list(map(attack(VADER), SHIPS)), list[Ship])
assert_type(reduce(attack, SHIPS), Ship)
assert_type(mission(VADER)(small)(SHIPS), Fleet)
assert_type(mission(strategy=weak | small)(VADER, SHIPS), Fleet)
assert_type(best_mission(VADER, {"a": weak, "b": small})(fleet=SHIPS), Fleet)
assert_type(best_strategy(VADER, [weak, small], SHIPS)(VADER, X_WING), bool)
assert_type(compare(VADER)([weak])(SHIPS).best.durability, int)
assert_type(Fleet(SHIPS).map(lambda ship: ship.name).drop(1)[0], str)
assert_type(Fleet(SHIPS).zip_with(damage, SHIPS).scan(lambda a, b: a + b, 0), Fleet[int])
whole: Callable[[Ship, Callable[[Ship, Ship], bool], list[Ship]], Fleet] = mission
ships: Fleet = Fleet.repeat(VADER).map(change_shield(lambda n: n // 2))

attack(VADER)(7)  # type: ignore[arg-type]
mission(VADER, SHIPS)  # type: ignore[call-overload]
total_durability(ships.map(out_of_combat))  # type: ignore[arg-type]
"""


def test_partial_calls_and_mapped_fleets_keep_their_types(tmp_path):
    pytest.importorskip("mypy")
    sample = tmp_path / "sample.py"
    sample.write_text(SAMPLE)
    quick = ["--follow-imports=silent", "--no-site-packages", f"--cache-dir={os.devnull}"]
    command = [sys.executable, "-m", "mypy", *quick, sample]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
