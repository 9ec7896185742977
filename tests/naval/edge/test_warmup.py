import sys
from pathlib import Path
from threading import Event

import pytest

from naval.commands.cli import naval
from naval.edge import cache, warmup
from tests.naval.edge.support import EASY, GAME, SAVE_FORMAT_1, battle, invoke
from tests.naval.support import EVERY_CELL
from tests.support import run

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize(("first", "notice"), [(True, "Compiling"), (False, "Preparing")])
def test_a_long_wait_is_called_the_first_time_only_when_it_is(monkeypatch, first, notice):
    loaded = Event()
    monkeypatch.setattr(warmup, "_PATIENCE", 0.01)
    monkeypatch.setattr(warmup, "load", lambda *_: loaded.wait(30))
    monkeypatch.setattr(cache, "first_compile", lambda: first)
    notices = warmup.Warmup().notices("uniform")
    assert next(notices).startswith(notice)
    loaded.set()
    assert list(notices) == []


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
