import subprocess
from pathlib import Path

import psutil
import pytest

from naval import tournament
from tests.naval.arena.support import rows_of, running_arena, started, wait_for
from tests.support import posix_only

pytestmark = pytest.mark.usefixtures("bots")


@posix_only
def test_the_games_of_a_killed_worker_are_played_again():
    with running_arena("bots:telltale", "--games", "60", "--jobs", "2") as arena:
        wait_for(lambda: len(started()) > 4)
        psutil.Process(int(started()[-1])).kill()
        arena.communicate(timeout=90)
    assert arena.returncode == 0
    expected = tournament(["random"], games=60, jobs=1).shots["random"]
    assert [int(shots) for _, _, shots in rows_of("kept.csv")[1:]] == expected


@posix_only
def test_workers_that_keep_dying_end_the_run_with_its_games_kept():
    with running_arena("bots:regicide", "--jobs", "2", stderr=subprocess.PIPE) as arena:
        wait_for(lambda: len(started()) > 8)
        Path("kill").touch()
        out, errors = arena.communicate(timeout=90)
    assert arena.returncode == 1
    assert "3 workers died on the same games" in errors
    assert f"{len(rows_of('kept.csv')) - 1} games on uniform layouts" in out
