"""Shots, hints and reviews in other processes, on a fresh install above all."""

import os
import sys
from pathlib import Path
from random import Random

import psutil
import pytest

from naval import posterior
from naval.commands.cli import naval
from naval.edge.background import Background
from naval.players.hiders import apart
from naval.players.levels import LEVELS
from naval.sitting.jobs import for_reply
from naval.sitting.match import enemy_fires, fire, new_match
from naval.sitting.rules import rules_named
from tests.naval.arena.support import alive, wait_for
from tests.naval.edge.support import EASY, GAME, SAVE_FORMAT_1, battle, invoke
from tests.naval.support import EVERY_CELL, late_position
from tests.support import run

pytestmark = pytest.mark.usefixtures("folder")
PATIENCE = 90  # seconds


def due_reply(level, rules, turns=1):
    match = new_match(apart(Random(1)), level, 1, rules=rules_named(rules).unwrap())
    for _ in range(turns):
        match = enemy_fires(match)
        match = fire(match, "player", match.open_cells("player")[: match.due("player")]).unwrap()
    return for_reply(match)


def test_on_a_fresh_install_no_shot_waits_for_the_compiler_and_stopping_is_silent(
    monkeypatch, tmp_path, capfd
):
    replies = [due_reply(level, "named,apart") for level in LEVELS]
    replies += [due_reply("expert", "named,apart", turns=2), due_reply("hard", "salvo")]
    expected = [job.work() for job in replies]
    before = set(psutil.Process().children())
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "empty"))
    with Background() as background:
        abandoned, *hints = (background.odds("uniform", posterior, ()) for _ in range(25))
        wait_for(background.compiling)
        assert abandoned.cancel()
        shots = [background.shot(*job) for job in replies]
        assert all(shot.done() for shot in shots[: len(LEVELS)])  # a first shot needs no worker
        assert [shot.result(PATIENCE) for shot in shots] == expected
        assert not any(hint.done() for hint in hints)
        assert background.notice().startswith("Compiling, only the first time")
        children = set(psutil.Process().children()) - before
        workers = [each for each in children if "edge.pool" in " ".join(each.cmdline())]
    assert all(hint.cancelled() for hint in hints)
    assert workers
    assert alive(workers) == []
    assert capfd.readouterr().err == ""


def test_a_dropped_job_is_not_run_and_a_killed_worker_is_replaced():
    shots = late_position(2)
    expected = posterior(shots)
    with Background() as background:
        background.odds("uniform", os.mkdir, "dropped").cancel()
        worker = background.wait(background.odds("uniform", os.getpid))
        psutil.Process(worker).kill()
        assert background.wait(background.odds("uniform", posterior, shots)) == expected
        assert not background.compiling()
    assert not Path("dropped").exists()


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)


@pytest.mark.usefixtures("no_numba")
@pytest.mark.parametrize("args", [(*GAME, "--level", "expert", "--save", "s"), (*EASY, "--hints")])
def test_with_no_numba_a_game_that_needs_it_does_not_start(args):
    done = battle(*args)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "medium y hard" in done.stderr
    assert [path.name for path in Path().iterdir()] == ["barcos.csv"]


@pytest.mark.usefixtures("no_numba")
@pytest.mark.parametrize("tool", ["hint", "review"])
def test_with_no_numba_the_tools_say_so(tool):
    done = invoke(naval, tool, SAVE_FORMAT_1)
    assert done.exit_code == 1
    assert "needs numba" in done.stderr


@pytest.mark.parametrize(("level", "code"), [("hard", 0), ("expert", 1)])
def test_a_broken_numba_stops_only_the_levels_that_need_it(level, code):
    Path("numba.py").write_text("raise ImportError('no wheel')")
    done = run("batalla_naval", *GAME, "--level", level, stdin=EVERY_CELL, env={"PYTHONPATH": "."})
    assert done.returncode == code
    assert ("no wheel" in done.stderr) == bool(code)
