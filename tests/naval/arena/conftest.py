from pathlib import Path

import pytest

from tests.naval.arena.support import BOTS


@pytest.fixture
def bots(folder):
    """A working folder with bots.py."""
    Path("bots.py").write_text(BOTS)


@pytest.fixture
def address():
    """A cluster of the test's own, on the loopback address, with no workers yet."""
    from distributed import LocalCluster

    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster.scheduler_address
