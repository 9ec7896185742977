import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from naval.edge.cli import naval
from tests.naval.edge.arena.support import BOTS, rows_of, started, wait_for
from tests.naval.edge.support import (
    invoke,
)
from tests.support import interruptible, is_png, run, script

pytestmark = pytest.mark.usefixtures("folder", "own_modules", "quick_keepers")


def test_the_command_plays_a_bot_from_the_folder_and_writes_its_files():
    Path("bots.py").write_text(BOTS)
    arena = ("arena", "bots:chatty", "parity", "--games", 6)
    invoke(naval, *arena, "--jobs", 1, "--csv", "1.csv")
    done = run("naval", *arena, "--jobs", 2, "--csv", "2.csv", "--plot", "plot.png")
    header, *rows = rows_of("1.csv")
    assert (done.returncode, header, len(rows)) == (0, ["game", "shooter", "shots"], 12)
    assert rows_of("2.csv") == rows_of("1.csv")
    assert done.stdout.splitlines()[1].startswith("parity")
    assert "thinking" not in done.stdout
    assert is_png("plot.png")


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_and_keeps_the_finished_games(jobs):
    Path("bots.py").write_text(BOTS)
    args = ["arena", "bots:telltale", "--games", "100000", "--jobs", jobs, "--csv", "kept.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with interruptible([script("naval"), *args], start_new_session=True, **pipes) as process:
        try:
            wait_for(lambda: len(started()) > 30)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    besides_progress = re.sub(r"Games: .* s left", "", errors)
    assert (process.returncode, besides_progress.strip()) == (130, "")
    assert f"{len(rows_of('kept.csv')) - 1} games on uniform layouts, seed 0 (interrupted)" in out
