import os
import subprocess
import sys

import pytest

from escuadra_io.edge import progress
from tests.support import posix_only


@pytest.fixture
def shown(monkeypatch, capsys):
    """What work of three steps prints, with the colours forced as they are under Jupyter."""

    def work(terminal, long):
        monkeypatch.setenv("FORCE_COLOR", "1")
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
        for wait in "_QUIET_SECONDS", "_LOG_SECONDS":
            monkeypatch.setattr(progress, wait, 0 if long else 3600)
        with progress.progress_bar("Games") as report:
            for done in 1, 2, 3:
                report(done, 3)
        return capsys.readouterr().err

    return work


@pytest.mark.parametrize("terminal", [False, True])
def test_short_work_is_silent(shown, terminal):
    assert shown(terminal, long=False) == ""


def test_long_work_draws_a_bar_on_a_terminal(shown):
    assert "3/3" in shown(terminal=True, long=True)


def test_long_work_prints_plain_lines_in_a_log_or_a_notebook(shown):
    printed = shown(terminal=False, long=True)
    assert "Games: 1 of 3\n" in printed
    assert ", 0 s left" not in printed
    assert "\x1b" not in printed


@posix_only
def test_a_broken_stderr_costs_only_the_bar():
    code = """
from escuadra_io.edge import progress
progress._LOG_SECONDS = 0
with progress.progress_bar("Games") as report:
    report(1, 2)
    report(2, 2)
print("done")"""
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=writing)
    os.close(writing)
    assert (done.returncode, done.stdout) == (0, b"done\n")
