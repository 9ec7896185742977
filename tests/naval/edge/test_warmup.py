import os
import subprocess
import sys
from pathlib import Path

import pytest

from naval.commands.cli import naval
from naval.edge.warmup import load
from tests.naval.edge.support import EASY, GAME, SAVE_FORMAT_1, battle, invoke
from tests.naval.support import EVERY_CELL
from tests.support import ROOT, run

pytestmark = pytest.mark.usefixtures("folder")


FIRST_USE = """
from random import Random
from time import sleep
from naval import SHOOTERS, posterior
from naval.edge.warmup import warming
from tests.naval.support import late_position, shots_of

with warming() as warmup:
    warmup.wait("admiral", "master")
    for shots in shots_of("1;1;T 1;2;T 1;3;T 1;4;T 1;5;H 3;1;T 3;2;T 3;3;H"), late_position(1):
        print(SHOOTERS["admiral"](shots, Random(1)), SHOOTERS["master"](shots, Random(1)))
    print(SHOOTERS["master"]((), Random(1)), posterior(late_position(2), "human").unwrap())
    print(warmup.notice())
    while warmup.progress() == 0:
        sleep(0.05)
"""


def python(code, **settings):
    return subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | settings, cwd=ROOT, text=True
    )


def test_the_first_use_shoots_and_counts_the_same_while_it_says_that_it_compiles(tmp_path):
    load("admiral", "master", "uniform", "human")
    *compiled, notice = python(FIRST_USE).splitlines()
    *plain, first_notice = python(FIRST_USE, NUMBA_CACHE_DIR=str(tmp_path)).splitlines()
    assert plain == compiled
    assert first_notice.startswith("Compiling, only the first time")
    assert notice.startswith("Preparing")
    assert list(tmp_path.rglob("*.nbc"))


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)


@pytest.mark.usefixtures("no_numba")
@pytest.mark.parametrize(
    "args", [GAME, (*GAME, "--level", "expert"), (*EASY, "--hints"), (*GAME, "--save", "s")]
)
def test_with_no_numba_a_game_that_needs_it_does_not_start(args):
    done = battle(*args)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "--level medium" in done.stderr
    assert [path.name for path in Path().iterdir()] == ["barcos.csv"]


@pytest.mark.usefixtures("no_numba")
@pytest.mark.parametrize("tool", ["hint", "review"])
def test_with_no_numba_the_tools_say_so(tool):
    done = invoke(naval, tool, SAVE_FORMAT_1)
    assert done.exit_code == 1
    assert "needs numba" in done.stderr


@pytest.mark.parametrize(("level", "code"), [("medium", 0), ("hard", 1)])
def test_a_broken_numba_stops_only_the_levels_that_need_it(level, code):
    Path("numba.py").write_text("raise ImportError('no wheel')")
    done = run("batalla_naval", *GAME, "--level", level, stdin=EVERY_CELL, env={"PYTHONPATH": "."})
    assert done.returncode == code
    assert ("no wheel" in done.stderr) == bool(code)
