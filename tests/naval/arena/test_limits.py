"""The limits of time, memory and stderr. Those that no flag sets are shortened here."""

import json
import shlex
import signal
import socket
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from naval import replay, tournament, unfired
from naval.commands.cli import naval
from naval.edge.bots.kinds import Program
from naval.edge.bots.link import Foul
from naval.edge.bots.rounds import Round
from tests.naval.arena.support import library, running_arena, typewriter, wait_for
from tests.naval.edge.support import battle, invoke
from tests.support import posix_only

pytestmark = pytest.mark.usefixtures("folder")


def test_a_function_that_hangs_forfeits_that_game_alone():
    def learner(earlier):
        while not earlier:
            try:
                time.sleep(9)
            except BaseException:
                continue
        return lambda shots, rng: rng.choice(unfired(shots))

    table = tournament([learner, "random"], games=2, jobs=1, limit=0.8)
    assert [lost.reason for lost in table["learner"].forfeits] == ["hung past the limit of 0.8 s"]
    assert table.shots["learner"] == [100, table.shots["random"][1]]


def test_a_silent_program_forfeits_that_game_alone():
    programs = {"silent": typewriter("time.sleep(99)"), "honest": typewriter()}
    table = tournament(programs, games=3, seed=2, jobs=1, limit=0.8)
    (lost,) = table["silent"].forfeits
    first, _, third = table.shots["honest"]
    assert lost.reason.startswith("was silent past the limit of 0.8 s on shot 2")
    assert table.shots["silent"] == [first, 100, third]


def test_a_hider_that_hangs_ends_the_run():
    with pytest.raises(ValueError, match=r"game 1: hung past the limit of 0\.1 s"):
        tournament(["hunt"], layouts=lambda rng: time.sleep(99), jobs=1, limit=0.1)


def test_a_slow_import_is_refused_and_has_longer_than_a_tight_limit(monkeypatch):
    monkeypatch.setattr("naval.edge.bots.kinds._LEAST_TO_LOAD", 0.2)
    Path("slow.py").write_text("import time; time.sleep(99)")
    with pytest.raises(
        ValueError, match=r"slow:shoot: did not finish loading in 0\.2 s; .* --limit"
    ):
        tournament(["slow:shoot"], limit=0.1)


def test_a_c_opponent_that_hangs_is_named(monkeypatch):
    monkeypatch.setattr("naval.edge.bots.opponents.LIMIT", 0.8)
    hanging = library("DO=pause()")
    done = battle("barcos.csv", "report", "--opponent", hanging, "--lang", "en", stdin="1;1\n")
    assert done.exit_code == 1
    assert "oponente_realiza_disparo did not return within the limit of 0.8 s" in done.stderr


SOLVING = """
import time
import numpy as np

def shoot(shots, rng):
    from naval.solver.kernel.counting import per_cell
    from naval.solver.kernel.numbering import SLOTS
    if shots:
        time.sleep(99)
    return 1, per_cell(np.ones(SLOTS, np.int32))[0]
"""


def test_compiling_the_solver_is_not_the_bots_time_but_a_hang_after_it_is(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "empty"))
    monkeypatch.setattr("naval.edge.bots.link._PATIENCE_SECONDS", 0)
    Path("mine.py").write_text(SOLVING)
    shown = invoke(naval, "replay", "mine:shoot", "--limit", 0.8, "--json")
    assert shown.stderr.count("Preparing the exact count") == 1
    played = json.loads(shown.stdout)
    assert [shot[:2] for shot in played["shots"]] == [[1, 8]]  # 8 placements cover a corner
    assert played["forfeit"] == "hung past the limit of 0.8 s"


WAITING = """
import os, time

def shoot(shots, rng):
    open("moving", "w").close()
    while not os.path.exists("resumed"):
        time.sleep(0.01)
"""


@posix_only
def test_the_time_that_the_arena_is_suspended_is_not_the_bots():
    Path("mine.py").write_text(WAITING)
    with running_arena("mine:shoot", "--games", "1", "--jobs", "1", "--limit", "0.9") as arena:
        wait_for(Path("moving").exists)
        arena.send_signal(signal.SIGSTOP)
        time.sleep(0.95)
        arena.send_signal(signal.SIGCONT)
        time.sleep(0.15)
        Path("resumed").touch()
        out, _ = arena.communicate(timeout=60)
    assert "returned None" in out


def test_a_bot_that_never_answers_is_dropped_after_three_games_of_any_worker():
    mute = f"exec:{shlex.quote(sys.executable)} -S -c 'import time; time.sleep(99)'"
    table = tournament({"mute": mute, "random": "random"}, games=12, jobs=2, limit=0.05)
    assert [lost.kind for lost in table["mute"].forfeits] == ["hung"] * 3 + ["dropped"] * 9
    assert (table.shots["mute"], table["random"].forfeits) == ([100] * 12, ())
    assert "mute was dropped after game 3, as it had to be stopped in 3" in repr(table)
    alone = tournament(["random"], games=12, jobs=1)
    assert (table.shots["random"], list(table.games)) == (alone.shots["random"], [*range(1, 13)])


def test_time_outs_that_are_not_running_drop_nobody(monkeypatch):
    def play(self, deal):
        hangs = next(games) in (1, 2, 4, 5, 7, 8, 9)
        return Round(foul=Foul.of("hung", "hung")) if hangs else Round(((),) * 50)

    games = count(1)
    monkeypatch.setattr(Program, "play", play)
    table = tournament({"bot": typewriter()}, games=12, jobs=1)
    assert table.shots["bot"] == [100, 100, 50, 100, 100, 50, *[100] * 6]
    assert "dropped after game 9" in repr(table)


def test_memory_that_is_used_is_capped_and_memory_that_is_only_reserved_is_not(monkeypatch):
    monkeypatch.setenv("NAVAL_BOT_MB", "40")
    hog = typewriter("kept = b'x' * 50_000_000; time.sleep(99)")
    assert replay(hog, game=2, seed=2).forfeit == "used over 40 MB of memory on shot 2"
    modest = typewriter("import mmap; kept = mmap.mmap(-1, 200_000_000); time.sleep(0.4)")
    assert replay(modest, game=2, seed=2).forfeit == ""


def test_stderr_is_cut_once_for_all_of_a_bots_processes_and_it_plays_on(capfd):
    spec = typewriter("sys.stderr.write('~' * 600_000); sys.exit()")
    table = tournament({"bot": spec}, games=6, seed=2, jobs=1)
    assert len(table["bot"].forfeits) == 2
    errors = capfd.readouterr().err
    assert (errors.count("~"), errors.count("the rest is not shown")) == (1_000_000, 1)


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr("naval.arena.workers._CONNECT_SECONDS", 0.1)
    with socket.socket() as ours:  # bound, so that it is nobody else's, and not listening
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(ValueError, match="no Dask scheduler answers"):
            tournament(["hunt"], scheduler=f"127.0.0.1:{ours.getsockname()[1]}")


def test_a_scheduler_with_no_workers_is_said_and_then_refused(address, monkeypatch):
    monkeypatch.setattr("naval.arena.workers._NO_WORKERS_SECONDS", 0.1)
    done = invoke(naval, "arena", "hunt", "--scheduler", address, "--csv", "none.csv")
    assert (done.exit_code, Path("none.csv").exists()) == (1, False)
    assert "has no workers; waiting 0.1 s" in done.stderr
    assert f"start one with: dask worker {address}" in done.stderr
