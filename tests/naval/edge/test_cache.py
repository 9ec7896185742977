import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

from naval.edge import cache
from tests.support import ROOT

NAVAL = ROOT / "naval"
COMPILED = sorted(
    path.relative_to(NAVAL).as_posix()
    for path in NAVAL.rglob("*.py")
    if re.search(r"^@(compiled|internal|inlined|anywhere)$", path.read_text("utf-8"), re.MULTILINE)
)
CONSTANTS = ["board.py", "solver/placements.py", "players/admiral/berths.py"]
DAMAGE = {
    "emptied": lambda stored: b"",
    "cut short": lambda stored: stored[:-1],
    "one bit changed": lambda stored: stored[:-4] + bytes([stored[-4] ^ 1]) + stored[-3:],
    "other bytes": lambda stored: b"not compiled code" * 9,
}
ONE_KERNEL = """
import numpy as np
from naval.edge.cache import first_compile
from naval.solver.kernel.counting import per_cell
from naval.solver.kernel.numbering import SLOTS
print(per_cell(np.ones(SLOTS, np.int32))[0], first_compile())
"""


@pytest.fixture(autouse=True)
def _as_in_a_new_process(monkeypatch):
    monkeypatch.setattr(cache, "_missed", Event())


@pytest.fixture
def shelf(tmp_path):
    filled = cache.Shelf(str(tmp_path), "count", "numba 1")
    filled.save("key", "machine code")
    return filled


def test_what_was_saved_is_loaded_and_is_no_first_time(shelf):
    assert shelf.load("key") == "machine code"
    assert not cache.first_compile()


def test_other_arguments_make_a_first_time(shelf):
    assert shelf.load("another key") is None
    assert cache.first_compile()


@pytest.mark.usefixtures("shelf")
def test_another_compilers_code_is_not_loaded(tmp_path):
    assert cache.Shelf(str(tmp_path), "count", "numba 2").load("key") is None


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_as_none_and_is_replaced(shelf, tmp_path, damage):
    [file] = tmp_path.iterdir()
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert shelf.load("key") is None
    shelf.save("key", "new code")
    assert shelf.load("key") == "new code"
    assert list(tmp_path.iterdir()) == [file]


def test_a_file_that_cannot_be_written_costs_only_a_compile(shelf, tmp_path):
    [file] = tmp_path.iterdir()
    file.unlink()
    file.mkdir()
    shelf.save("key", "new code")
    assert shelf.load("key") is None


def test_a_change_to_any_compiled_source_makes_the_code_stale(tmp_path, monkeypatch):
    copy = shutil.copytree(NAVAL, tmp_path / "naval", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(cache, "_NAVAL", copy)
    monkeypatch.setattr(cache, "_sources", cache._sources.__wrapped__)

    def shelf():
        return cache.Shelf(str(tmp_path), "count", "numba 1")

    assert "players/admiral/weighing.py" in COMPILED
    for name in COMPILED + CONSTANTS:
        shelf().save("key", "old code")
        assert shelf().load("key") == "old code"
        (copy / name).write_bytes((copy / name).read_bytes() + b"# changed\n")
        assert shelf().load("key") is None, name


def test_numba_compiles_once_and_again_after_damage(tmp_path):
    def new_process():
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", ONE_KERNEL], env=env, text=True)

    # Four lengths in two directions cover a corner.
    assert new_process() == "8 True\n"
    [file] = filter(Path.is_file, tmp_path.rglob("*"))
    file.write_bytes(DAMAGE["one bit changed"](file.read_bytes()))
    assert new_process() == "8 True\n"
    assert new_process() == "8 False\n"
