import csv
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from scipy import stats

from naval import SHOOTERS, tournament
from naval.board import unfired
from naval.players.scores import Forfeit, Record, standings
from tests.support import is_png, run, script

pytestmark = pytest.mark.usefixtures("folder")
BOTS = """
import os, pathlib, random, time
from naval.board import unfired

def chatty(shots, rng):
    print("thinking")
    return tuple(random.choice(unfired(shots)))

def telltale(shots, rng):
    if not shots:
        time.sleep(0.02)
        with open(HERE / "started", "a") as log:
            print(os.getppid(), file=log)
    return rng.choice(unfired(shots))

HERE = pathlib.Path.cwd()
"""


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def started():
    return Path("started").read_text().split() if Path("started").exists() else []


def rows_of(path):
    with Path(path).open() as file:
        return list(csv.reader(file))


def test_the_table_matches_hand_and_library_calculations():
    ours, theirs = [40, 50, 45, 61], [42, 55, 44, 100]
    lost = (Forfeit(4, 0, "raised"),)
    leader, other = standings(
        {"b": Record(bytes(theirs), 1.41, lost), "a": Record(bytes(ours), 1, ())}
    )
    assert (leader.shooter, leader.shots.mean, leader.median, leader.worst) == ("a", 49, 47.5, 61)
    interval = stats.ttest_rel(theirs, ours).confidence_interval()
    assert other.behind.mean + other.behind.margin == pytest.approx(interval.high)
    assert other.seconds_per_move == pytest.approx(0.01)
    assert (leader.duel, other.duel) == (0.5, (3 + 1 + 3 + 0) / 16)


@pytest.mark.parametrize("games", [9, 10, 11])
def test_a_shooter_that_is_always_slower_has_no_chance_in_a_duel(games):
    quick, slow = (Record(bytes(range(least, least + games)), 1, ()) for least in (20, 80))
    assert standings({"quick": quick, "slow": slow})[1].duel == 0


def test_results_do_not_depend_on_the_workers_or_on_who_else_plays():
    def copycat(shots, rng):
        return SHOOTERS["greedy"](shots, rng)

    alone = tournament(["greedy"], games=30, seed=5, layouts="hard", jobs=1).shots["greedy"]
    both = tournament(["hunt", "greedy", copycat], games=30, seed=5, layouts="hard", jobs=2)
    assert both.shots["greedy"] == both.shots["copycat"] == alone
    assert list(both.games) == list(range(1, 31))
    assert tournament(["greedy"], games=30, seed=6, layouts="hard", jobs=1).shots["greedy"] != alone


def hangs(shots, rng):
    while True:
        try:
            time.sleep(9)
        except BaseException:
            continue


@pytest.mark.parametrize(
    ("foul", "reason"),
    [
        (lambda shots, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda shots, rng: sys.exit(), "raised SystemExit"),
        (lambda shots, rng: shots[0].cell, "repeated the cell"),
        (lambda shots, rng: (0, 11), "fired off the board at 0;11 on shot 2"),
        (lambda shots, rng: None, "returned None"),
        (lambda shots, rng: os._exit(3), "crashed"),
        (hangs, "hung past the limit of 1 s"),
    ],
)
def test_a_foul_forfeits_that_game_alone_and_its_seed_repeats_it(foul, reason):
    def bot(shots, rng):
        if len(shots) == 1 and rng.random() < 0.7:
            return foul(shots, rng)
        return unfired(shots)[0]

    table = tournament([bot, "hunt"], games=4, seed=2, jobs=1, limit=1)
    lost = table["bot"].forfeits
    assert 0 < len(lost) < 4
    assert all(reason in each.reason and table.shots["bot"][each.game - 1] == 100 for each in lost)
    assert f"--seed {lost[0].seed}" in repr(table)
    again = tournament([bot], games=1, seed=lost[0].seed, jobs=1, limit=1)
    assert again["bot"].forfeits[0].reason == lost[0].reason


def test_a_name_stays_text_in_a_notebook_and_a_plot():
    table = tournament({"_<b>$a^$": "hunt"}, games=3, jobs=1)
    assert "_&lt;b&gt;$a^$" in table._repr_html_()
    assert table.plot()._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "wrong", [{"games": 0}, {"layouts": "x"}, {"jobs": 0}, {"limit": 0}, {"shooters": ["nobody"]}]
)
def test_arguments_that_cannot_work_are_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong)).rstrip("s")):
        tournament(**wrong)


def test_the_command_plays_a_bot_from_the_folder_and_writes_its_files():
    Path("bots.py").write_text(BOTS)
    for jobs in 1, 2:
        files = ("--csv", f"{jobs}.csv", "--plot", "plot.png")
        done = run("naval", "arena", "bots:chatty", "parity", "--games", 6, "--jobs", jobs, *files)
    header, *rows = rows_of("1.csv")
    assert (done.returncode, header, len(rows)) == (0, ["game", "shooter", "shots"], 12)
    assert rows_of("2.csv") == rows_of("1.csv")
    assert done.stdout.splitlines()[1].startswith("parity")
    assert "thinking" not in done.stdout
    assert is_png("plot.png")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_and_keeps_the_finished_games(jobs):
    Path("bots.py").write_text(BOTS)
    args = ["arena", "bots:telltale", "--games", "100000", "--jobs", jobs, "--csv", "kept.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([script("naval"), *args], start_new_session=True, **pipes) as process:
        try:
            wait_for(lambda: len(started()) > 30)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.strip()) == (130, "")
    assert f"{len(rows_of('kept.csv')) - 1} games on uniform layouts, seed 0 (interrupted)" in out


def test_a_cluster_that_loses_a_worker_gives_the_same_games():
    from distributed import Client, LocalCluster

    Path("bots.py").write_text(BOTS)
    args = ["arena", "bots:telltale", "hunt", "--games", "150"]
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        flags = ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
        command = [script("dask"), "worker", address, *flags]
        workers = [subprocess.Popen(command, cwd="/", stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            with Client(cluster) as client:
                client.wait_for_workers(2, timeout=90)
            command = [script("naval"), *args, "--scheduler", address, "--csv", "cluster.csv"]
            workers.append(arena := subprocess.Popen(command))
            wait_for(lambda: started().count(str(workers[0].pid)) > 3)
            workers[0].kill()
            assert not Path("cluster.csv").exists()
            assert arena.wait(120) == 0
        finally:
            for process in workers:
                process.kill()
                process.wait()
    run("naval", *args, "--csv", "local.csv")
    assert rows_of("cluster.csv") == rows_of("local.csv")


def test_an_unreachable_scheduler_is_a_clear_error():
    with socket.socket() as ours:  # bound, so that it is nobody else's, and not listening
        ours.bind(("127.0.0.1", 0))
        done = run("naval", "arena", "hunt", "--scheduler", f"127.0.0.1:{ours.getsockname()[1]}")
    assert done.returncode == 1
    assert "no Dask scheduler answers" in done.stderr


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ValueError, match=r"pip install '\.\[cluster\]'"):
        tournament(["hunt"], scheduler="127.0.0.1:1")
