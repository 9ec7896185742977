import os
import subprocess
import sys
from pathlib import Path

import pytest

from naval.commands.cli import naval
from naval.edge.warmup import load
from tests.naval.edge.support import EASY, GAME, SAVE_FORMAT_1, battle, invoke
from tests.naval.support import EVERY_CELL
from tests.support import run

pytestmark = pytest.mark.usefixtures("folder")

WAITING = """
from naval.edge.warmup import warming
with warming() as warmup:
    print(any(notice.startswith("Compiling") for notice in warmup.notices("uniform")))
"""


def test_a_long_wait_is_called_the_first_time_only_when_it_is(tmp_path):
    def said_so(**settings):
        command = [sys.executable, "-c", WAITING]
        return subprocess.check_output(command, env=os.environ | settings, text=True)

    assert said_so(NUMBA_CACHE_DIR=str(tmp_path)) == "True\n"
    load("uniform")
    assert said_so() == "False\n"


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
