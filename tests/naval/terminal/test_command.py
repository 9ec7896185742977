import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.naval.edge.support import (
    GAME,
    REPORT,
    battle,
)
from tests.naval.support import SHIPS
from tests.naval.terminal.support import terminal

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (["barcos.csv"], 2, "Missing argument"),
        (["barcos.csv", "a", "b"], 2, "extra argument"),
        (["none.csv", "r"], 1, "none.csv: el archivo no existe"),
        (["barcos.csv", "./barcos.csv"], 1, "mismo archivo"),
        (["barcos.csv", "no/folder"], 1, "no se puede escribir"),
        (["barcos.csv", "."], 1, "no se puede escribir"),
        (["barcos.csv", "r", "--save", "r"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--save", "barcos.csv"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--save", "s", "--opponent", "a:b"], 2, "built-in opponent"),
        (["barcos.csv", "r", "--memory", "m", "--opponent", "a:b"], 2, "built-in opponent"),
        (["barcos.csv", "r", "--memory", "m", "--level", "hard"], 2, "does not learn"),
        (["barcos.csv", "m", "--memory", "m"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--save", "m", "--memory", "m"], 1, "mismo archivo"),
        (["barcos.csv", "r", "--memory", "barcos.csv"], 1, "no se modificó"),
        (["barcos.csv", "r", "--memory", "no/folder"], 1, "no se puede escribir"),
    ],
)
def test_what_cannot_work_is_refused_before_the_first_shot(args, code, words):
    done = battle(*args)
    assert (done.exit_code, done.stdout) == (code, "")
    assert words in done.stderr
    assert Path("barcos.csv").read_text() == SHIPS


@pytest.mark.parametrize("cold", [False, True], ids=["cached", "compiling"])
def test_ctrl_c_exits_130_and_leaves_the_old_report(tmp_path, cold):
    REPORT.write_text("old")
    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} if cold else {}
    with terminal(*GAME, **cache) as (process, type_in):
        type_in()
        assert not list(tmp_path.glob("cache/**/*.nbi"))  # the prompt came before the solver
        process.send_signal(signal.SIGINT)
        parting = type_in()
        assert "Traceback" not in parting
        assert "no se guardó" in parting
        assert process.wait(30) == 130
    assert REPORT.read_text() == "old"


def test_the_first_prompt_waits_for_no_heavy_library():
    code = "import sys, naval.terminal.command; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "naval.terminal.session" in loaded
    assert not {"rich", "numpy", "ctypes", "filelock", "json", "subprocess"}.intersection(loaded)
