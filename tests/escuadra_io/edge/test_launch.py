import os
import subprocess
import sys

import click
import pytest

from escuadra_io.edge.commands import Command
from tests.naval.support import EVERY_CELL
from tests.support import EXAMPLES, interruptible, posix_only, run, script

COMMANDS = ["batalla_naval", "naval", "doble_nada", "magnet", "fleet"]


@posix_only
@pytest.mark.parametrize("name", COMMANDS)
def test_ctrl_c_during_the_imports_is_a_clean_exit(tmp_path, name):
    (tmp_path / "toolz.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    with interruptible([script(name), "--help"], env=env, stderr=subprocess.PIPE) as process:
        assert (process.stderr.read(), process.wait()) == (b"", 130)


@posix_only
def test_ctrl_c_that_a_loading_library_turns_into_its_own_error_is_a_clean_exit(tmp_path):
    library = "try:\n raise KeyboardInterrupt\nexcept BaseException:\n raise ImportError"
    (tmp_path / "matplotlib.py").write_text(library)
    done = run("doble_nada", "--point", "1,1", cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 130


@posix_only
@pytest.mark.parametrize("stream", [1, 2])
def test_a_game_with_a_closed_stream_is_played_and_reported(tmp_path, stream):
    game = (EXAMPLES / "barcos.csv", tmp_path / "report", "--level", "easy")
    done = run("batalla_naval", *game, stdin=EVERY_CELL, preexec_fn=lambda: os.close(stream))
    assert done.returncode == 0
    assert (tmp_path / "report").read_text().startswith("Balas aliadas")


@posix_only
def test_an_output_may_not_replace_the_file_on_stdin(tmp_path):
    shots = tmp_path / "shots"
    shots.write_text(EVERY_CELL)
    with shots.open() as stdin:
        game = [script("batalla_naval"), EXAMPLES / "barcos.csv", shots]
        done = subprocess.run(game, stdin=stdin, capture_output=True, text=True)
    assert (done.returncode, shots.read_text()) == (1, EVERY_CELL)
    assert "stdin" in done.stderr


def test_windows_leaves_a_tilde_alone(monkeypatch):
    given = []
    command = Command(
        "plan", params=[click.Argument(["rule"])], callback=lambda rule: given.append(rule)
    )
    with monkeypatch.context() as windows:
        windows.setattr(sys, "argv", ["plan", "~weak"])
        windows.setattr("click.core._expand_args", lambda _: ["expanded"])
        windows.setattr("click.core.os", type("os", (), {"name": "nt", "environ": {}}))
        command.main(prog_name="plan", standalone_mode=False)
    assert given == ["~weak"]


@pytest.mark.parametrize("command", ["fleet", "magnet doble_nada", "naval batalla_naval"])
def test_a_package_and_its_game_run_as_a_module(command):
    usage = subprocess.check_output([sys.executable, "-m", *command.split(), "--help"], text=True)
    assert usage.startswith((f"Usage: {command} ", f"Uso: {command} "))
