import socket
import subprocess
import sys
from pathlib import Path

import pytest

from naval import tournament
from naval.edge.cli import naval
from tests.naval.edge.arena.support import BOTS, rows_of, started, wait_for
from tests.naval.edge.support import (
    invoke,
)
from tests.support import script

pytestmark = pytest.mark.usefixtures("folder", "own_modules", "quick_keepers")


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
    invoke(naval, *args, "--jobs", 1, "--csv", "local.csv")
    assert rows_of("cluster.csv") == rows_of("local.csv")


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr("naval.edge.arena.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:  # bound, so that it is nobody else's, and not listening
        ours.bind(("127.0.0.1", 0))
        done = invoke(naval, "arena", "hunt", "--scheduler", f"127.0.0.1:{ours.getsockname()[1]}")
    assert done.exit_code == 1
    assert "no Dask scheduler answers" in done.stderr


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ValueError, match=r"pip install '\.\[cluster\]'"):
        tournament(["hunt"], scheduler="127.0.0.1:1")
