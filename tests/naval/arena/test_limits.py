"""The time limits, at their real length. Their ten seconds or so are waited out together."""

import os
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from naval import tournament, unfired
from tests.naval.arena.support import library, typewriter, wait_for
from tests.support import run, script

pytestmark = pytest.mark.usefixtures("folder")


def test_every_limit_holds_and_blames_only_what_passes_it(address):
    Path("slow.py").write_text("import time; time.sleep(99)")
    typewriter()
    checks = [
        a_function_that_hangs_forfeits_that_game_alone,
        a_silent_program_forfeits_that_game_alone,
        a_hider_that_hangs_ends_the_run,
        a_slow_import_is_refused_by_the_arena,
        a_slow_import_is_refused_by_the_line_game,
        a_slow_first_game_is_explained,
        an_unreachable_scheduler_is_a_clear_error,
        partial(a_scheduler_with_no_workers_is_said_and_then_refused, address),
    ]
    if os.name == "posix":
        checks += [a_c_opponent_that_hangs_is_named, a_suspended_game_does_not_blame_its_c_opponent]
    with ThreadPoolExecutor(len(checks)) as threads:
        for outcome in [threads.submit(check) for check in checks]:
            outcome.result()


def game(opponent):
    return ["barcos.csv", "report", "--opponent", opponent, "--lang", "en"]


def a_function_that_hangs_forfeits_that_game_alone():
    def learner(earlier):
        while not earlier:
            try:
                time.sleep(9)
            except BaseException:
                continue
        return lambda shots, rng: rng.choice(unfired(shots))

    table = tournament([learner, "random"], games=2, jobs=1)
    assert [lost.reason for lost in table["learner"].forfeits] == ["hung past the limit of 10 s"]
    assert table.shots["learner"] == [100, table.shots["random"][1]]


def a_silent_program_forfeits_that_game_alone():
    programs = {"silent": typewriter("time.sleep(99)"), "honest": typewriter()}
    table = tournament(programs, games=3, seed=2, jobs=1)
    (lost,) = table["silent"].forfeits
    first, _, third = table.shots["honest"]
    assert lost.reason.startswith("was silent past the limit of 10 s on shot 2")
    assert table.shots["silent"] == [first, 100, third]


def a_hider_that_hangs_ends_the_run():
    with pytest.raises(ValueError, match="game 1: hung past the limit of 1 s"):
        tournament(["hunt"], layouts=lambda rng: time.sleep(99), jobs=1, limit=1)


def a_slow_import_is_refused_by_the_arena():
    with pytest.raises(ValueError, match=r"slow:shoot: did not finish loading in 3 s; .* --limit"):
        tournament(["slow:shoot"], limit=0.5)


def a_slow_import_is_refused_by_the_line_game():
    done = run("batalla_naval", *game("slow:shoot"))
    assert done.returncode == 1
    assert done.stderr == "Error: slow:shoot: did not finish loading in 10 s\n"


def a_slow_first_game_is_explained():
    Path("sleepy.py").write_text("import time\ndef shoot(shots, rng): time.sleep(13)")
    done = run("naval", "replay", "sleepy:shoot", "--limit", 60)
    assert "Still at the first game" in done.stderr


def an_unreachable_scheduler_is_a_clear_error():
    with socket.socket() as ours:  # bound, so that it is nobody else's, and not listening
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(ValueError, match="no Dask scheduler answers"):
            tournament(["hunt"], scheduler=f"127.0.0.1:{ours.getsockname()[1]}")


def a_scheduler_with_no_workers_is_said_and_then_refused(address):
    done = run("naval", "arena", "hunt", "--scheduler", address, "--csv", "none.csv")
    assert (done.returncode, Path("none.csv").exists()) == (1, False)
    assert "has no workers; waiting 10 s" in done.stderr
    assert f"start one with: dask worker {address}" in done.stderr


def a_c_opponent_that_hangs_is_named():
    done = run("batalla_naval", *game(library("DO=pause()", name="hangs.so")), stdin="1;1\n")
    assert done.returncode == 1
    assert "oponente_realiza_disparo did not return within the limit of 10 s" in done.stderr


def a_suspended_game_does_not_blame_its_c_opponent():
    """Its move lasts from before the game is suspended until after it is resumed."""
    move = 'DO=fclose(fopen("moving", "w")); while (access("resumed", F_OK)) usleep(10000)'
    command = [script("batalla_naval"), *game(library(move, name="waits.so"))]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        print("1;1", file=process.stdin, flush=True)
        wait_for(Path("moving").exists)
        process.send_signal(signal.SIGSTOP)
        time.sleep(11)
        process.send_signal(signal.SIGCONT)
        time.sleep(0.5)
        Path("resumed").touch()
        out, errors = process.communicate(timeout=60)
    assert "opponent fires at 1;1" in out
    assert "hung" not in errors
