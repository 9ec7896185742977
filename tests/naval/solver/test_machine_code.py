import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from naval.solver.machine_code import CodeFiles, sources_digest
from tests.support import ROOT

NAVAL = ROOT / "naval"
COMPILED = sorted(
    path.relative_to(NAVAL).as_posix()
    for path in NAVAL.rglob("*.py")
    if re.search(r"^@(compiled|internal|inlined)$", path.read_text("utf-8"), re.MULTILINE)
)
CONSTANTS = ["board.py", "solver/priors.py", "players/admiral/placements.py"]
DAMAGE = {
    "emptied": lambda stored: b"",
    "cut short": lambda stored: stored[:-1],
    "one bit changed": lambda stored: stored[:-4] + bytes([stored[-4] ^ 1]) + stored[-3:],
    "other bytes": lambda stored: b"not compiled code" * 9,
}


ONE_KERNEL = """
import numpy as np
from naval.solver.kernel.counting import per_cell
from naval.solver.kernel.numbering import SLOTS
from naval.solver.machine_code import postponing
with postponing() as orders:
    print(per_cell(np.ones(SLOTS, np.int32))[0], len(orders))
for order in orders:
    order.compile()
if not orders:
    assert sum(per_cell.compile.__self__.stats.cache_hits.values()) == 1
"""


WITH_NO_NUMBA = """
import sys
from random import Random

sys.modules["numba"] = None  # importing it now fails, as where it is not installed
from naval import SHOOTERS, Cell, Shot, admiral_after, duel, posterior
from naval.players.hiders import HIDERS
from naval.solver.machine_code import NumbaMissing, has_numba

layouts = [hider(Random(1)) for hider in HIDERS.values()]
print(has_numba(), duel("hard", "medium").winner in ("player", "enemy"))
for name, shooter in {**SHOOTERS, "admiral_after": admiral_after(layouts)}.items():
    try:
        shooter((Shot(Cell(1, 1), "A"),), Random(1))
    except NumbaMissing:
        print(name, end=" ")
try:
    posterior([])
except ImportError as error:
    print(f"\\n{error}")
"""


@pytest.fixture
def files(tmp_path):
    filled = CodeFiles(str(tmp_path), "count", "numba 1")
    filled.save("key", "machine code")
    return filled


def test_what_was_saved_is_loaded(files):
    assert files.load("key") == "machine code"


def test_code_for_other_arguments_is_not_loaded(files):
    assert files.load("another key") is None


@pytest.mark.usefixtures("files")
def test_code_from_other_sources_or_another_compiler_is_not_loaded(tmp_path):
    assert CodeFiles(str(tmp_path), "count", "numba 2").load("key") is None


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_as_none_and_is_replaced(files, tmp_path, damage):
    [file] = tmp_path.iterdir()
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert files.load("key") is None
    files.save("key", "new code")
    assert files.load("key") == "new code"
    assert list(tmp_path.iterdir()) == [file]


def test_a_file_that_cannot_be_written_costs_only_a_compile(files, tmp_path):
    [file] = tmp_path.iterdir()
    file.unlink()
    file.mkdir()
    files.save("key", "new code")
    assert files.load("key") is None


def test_a_change_to_any_compiled_source_makes_the_code_stale(tmp_path):
    copy = shutil.copytree(NAVAL, tmp_path / "naval", ignore=shutil.ignore_patterns("__pycache__"))
    assert "players/admiral/odds.py" in COMPILED
    for name in COMPILED + CONSTANTS:
        before = sources_digest(copy)
        assert sources_digest(copy) == before
        (copy / name).write_bytes((copy / name).read_bytes() + b"# changed\n")
        assert sources_digest(copy) != before, name


def test_numba_uses_our_files_so_it_compiles_once_and_again_after_damage(tmp_path):
    """This fails if the patch of numba's private `_cache` stops working."""

    def corner_and_orders():
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", ONE_KERNEL], env=env, text=True)

    # Four lengths in two directions cover a corner.
    assert corner_and_orders() == "8 1\n"
    [file] = filter(Path.is_file, tmp_path.rglob("*"))
    file.write_bytes(DAMAGE["one bit changed"](file.read_bytes()))
    assert corner_and_orders() == "8 1\n"
    assert corner_and_orders() == "8 0\n"


def test_with_no_numba_the_rest_works_and_what_needs_it_names_what_does_not():
    output = subprocess.check_output([sys.executable, "-c", WITH_NO_NUMBA], text=True)
    works, refused, message = output.splitlines()
    assert works == "False True"
    assert refused.split() == ["greedy", "master", "admiral", "admiral_after"]
    assert "needs numba" in message
    assert "--level easy, medium or hard" in message


def test_with_numbas_compiler_switched_off_a_kernel_is_plain_python():
    code = (
        "import numpy as np; from naval.solver.kernel import counting, numbering; "
        "print(counting.per_cell(np.ones(numbering.SLOTS, np.int32))[0])"
    )
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=plain, text=True)
    assert int(printed) == 8  # in a corner, each of the four lengths lies two ways
