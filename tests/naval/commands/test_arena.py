import shlex
import sys
from pathlib import Path

import pytest

from naval.commands.cli import naval
from tests.naval.arena.support import BOTS, rows_of
from tests.naval.edge.support import invoke
from tests.support import is_png, run

pytestmark = pytest.mark.usefixtures("folder")


def test_the_command_plays_a_bot_from_the_folder_and_writes_its_files():
    Path("bots.py").write_text(BOTS)
    arena = ("arena", "bots:chatty", "parity", "--games", 6, "--jobs", 1)
    done = run("naval", *arena, "--csv", "games.csv", "--plot", "plot.png")
    header, *rows = rows_of("games.csv")
    assert (done.returncode, header, len(rows)) == (0, ["game", "shooter", "shots"], 12)
    assert done.stdout.splitlines()[1].startswith("parity")
    assert "thinking" not in done.stdout
    assert is_png("plot.png")


@pytest.mark.parametrize(
    ("command", "file"),
    [
        (["arena", "bots:chatty", "--csv"], "bots.py"),
        (["arena", "hunt", "--layouts", "bots:shy", "--csv"], "bots.py"),
        (["arena", "hunt", "--layouts", "barcos.csv", "--csv"], "barcos.csv"),
        (["arena", f"exec:{shlex.quote(sys.executable)} player", "--plot"], "player"),
        (["replay", f"exec:{shlex.quote(sys.executable)} player", "--plot"], "player"),
    ],
)
def test_no_output_overwrites_what_the_games_need(command, file):
    Path("bots.py").write_text(BOTS)
    Path("player").write_text("print('1;1')")
    before = Path(file).read_text()
    done = invoke(naval, *command, file)
    assert (done.exit_code, Path(file).read_text()) == (1, before)
    assert "would be lost" in done.stderr
