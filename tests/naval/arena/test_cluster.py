"""Every cluster here is the test's own, on the loopback address."""

import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from naval import tournament
from naval.commands.cli import naval
from tests.naval.arena.support import alive, rows_of, running_arena, started, wait_for
from tests.naval.edge.support import invoke
from tests.support import posix_only

pytestmark = pytest.mark.usefixtures("bots")


@pytest.fixture
def address():
    from distributed import LocalCluster

    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def new_worker(address, tmp_path_factory):
    """Starts one in a folder from which the user's modules cannot be imported."""
    flags = ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
    command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *flags]
    elsewhere = tmp_path_factory.mktemp("worker")
    workers = []

    def start():
        workers.append(subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL))
        return workers[-1]

    yield start
    for worker in workers:
        worker.kill()
        worker.wait()


@posix_only
def test_a_partial_bot_plays_the_same_games_on_a_cluster_that_loses_a_worker(address, new_worker):
    doomed = new_worker()
    survivor = new_worker()
    with running_arena("bots:telltale", "--layouts", "bots:shy", "--scheduler", address) as arena:
        wait_for(lambda: min(started().count(str(each.pid)) for each in (doomed, survivor)) > 3)
        doomed.kill()
        before = len(started())
        wait_for(lambda: len(started()) > before + 100)
        helpers = psutil.Process(survivor.pid).children()
        keepers = [each for each in helpers if "bots.keeper" in " ".join(each.cmdline())]
        arena.send_signal(signal.SIGINT)
        arena.communicate(timeout=60)
    kept = {int(game): int(shots) for game, _, shots in rows_of("kept.csv")[1:]}
    local = tournament(["random"], games=max(kept), layouts="edges", jobs=1).shots["random"]
    assert kept == {game: local[game - 1] for game in kept}
    assert kept.keys() >= set(range(1, before + 1))
    assert (len(keepers), alive(keepers)) == (1, [])


def test_a_scheduler_with_no_workers_is_said_at_once_and_then_refused(address, monkeypatch):
    monkeypatch.setattr("naval.arena.workers.cluster._WORKER_SECONDS", 0.2)
    done = invoke(naval, "arena", "hunt", "--scheduler", address, "--csv", "none.csv")
    assert (done.exit_code, Path("none.csv").exists()) == (1, False)
    assert "has no workers; waiting 0.2 s" in done.stderr
    assert f"start one with: dask worker {address}" in done.stderr


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr("naval.arena.workers.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:  # bound, so that it is nobody else's, and not listening
        ours.bind(("127.0.0.1", 0))
        done = invoke(naval, "arena", "hunt", "--scheduler", f"127.0.0.1:{ours.getsockname()[1]}")
    assert done.exit_code == 1
    assert "no Dask scheduler answers" in done.stderr


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ValueError, match="the extra 'cluster'"):
        tournament(["hunt"], scheduler="never dialled")
