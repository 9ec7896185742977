"""Whatever ends a run or a worker, the finished games are kept and no process is left."""

import errno
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from naval import replay, tournament
from naval.commands.cli import naval
from tests.naval.arena.support import alive, broken_pipe, rows_of, running_arena, started, wait_for
from tests.naval.edge.support import invoke
from tests.support import is_png, posix_only

pytestmark = pytest.mark.usefixtures("bots")


def under_way(arena):
    """Its processes, once some games are finished."""
    wait_for(lambda: len(started()) > 12)
    return psutil.Process(arena.pid).children(recursive=True)


@posix_only
@pytest.mark.parametrize(
    ("name", "jobs", "words"),
    [
        ("SIGINT", "2", "interrupted"),
        ("SIGTERM", "1", "interrupted by SIGTERM"),
    ],
)
def test_a_signal_however_often_repeated_keeps_the_games_and_leaves_no_process(name, jobs, words):
    number = getattr(signal, name)
    if name != "SIGINT" and signal.getsignal(number) == signal.SIG_IGN:
        pytest.skip(f"this run ignores {name}, and so would the arena")
    with (
        Path("errors").open("w") as errors,
        running_arena("bots:parent", "--jobs", jobs, stderr=errors) as arena,
    ):
        family = under_way(arena)
        while arena.poll() is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(arena.pid, number)
            time.sleep(0.05)
        out = arena.stdout.read()
    games = len(rows_of("kept.csv")) - 1
    assert games > 2
    assert f"{games} games on uniform layouts, seed 0 ({words})" in out
    assert arena.returncode in (128 + number, -signal.SIGINT)  # by a last Ctrl-C, on its way out
    usual = r"Games: .* s left|thinking"
    assert re.sub(usual, "", Path("errors").read_text()).strip() == ""
    wait_for(lambda: not alive(family))


@posix_only
def test_nothing_outlives_an_arena_that_is_killed():
    with running_arena("bots:parent", "--jobs", "2") as arena:
        family = under_way(arena)
        assert any("sleep(120)" in process.cmdline()[-1] for process in family)
    wait_for(lambda: not alive(family))


@posix_only
def test_ctrl_c_while_the_workers_start_is_quiet():
    with running_arena("hunt", "--jobs", "2", stderr=subprocess.PIPE) as arena:
        wait_for(lambda: len(psutil.Process(arena.pid).children()) > 1)
        os.killpg(arena.pid, signal.SIGINT)
        _, errors = arena.communicate(timeout=60)
    assert (arena.returncode, errors.strip()) == (130, "")


@posix_only
def test_a_chatty_bot_plays_on_when_stderr_is_broken():
    usual = os.dup(2)
    try:
        with broken_pipe() as pipe:
            os.dup2(pipe, 2)
        assert replay("bots:chatty").forfeit == ""
    finally:
        os.dup2(usual, 2)
        os.close(usual)


def test_a_table_that_stdout_cannot_take_goes_to_stderr(monkeypatch):
    def echo(message, **options):
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")

    monkeypatch.setattr("naval.commands.arena.click", SimpleNamespace(echo=echo))
    done = invoke(naval, "arena", "hunt", "--games", 5, "--jobs", 1, "--csv", "kept.csv")
    assert (done.exit_code, len(rows_of("kept.csv"))) == (1, 6)
    assert "5 games on uniform layouts" in done.stderr


def test_what_cannot_replace_its_file_goes_beside_it(monkeypatch):
    replace = Path.replace

    def open_in_a_spreadsheet(draft, target):
        if target.stem == "out":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, target)

    for name in "out.csv", "out-2.csv", "out.png":
        Path(name).write_text("old")
    monkeypatch.setattr(Path, "replace", open_in_a_spreadsheet)
    outputs = "--csv", "out.csv", "--plot", "out.png"
    done = invoke(naval, "arena", "hunt", "--games", 4, "--jobs", 1, *outputs)
    assert done.exit_code == 1
    assert "the rows are in out-3.csv" in done.stderr
    assert "the picture is in out-2.png" in done.stderr
    assert (len(rows_of("out-3.csv")), is_png("out-2.png")) == (5, True)
    assert Path("out.csv").read_text() == Path("out-2.csv").read_text() == "old"


@posix_only
def test_a_killed_workers_games_are_played_again_until_three_die_on_the_same_ones():
    with running_arena("bots:regicide", "--jobs", "2", stderr=subprocess.PIPE) as arena:
        wait_for(lambda: len(started()) > 4)
        before = len(started())
        psutil.Process(int(started()[-1])).kill()
        # The dead worker's bot may log a fourth parent, one of the system's.
        wait_for(lambda: len(set(started())) >= 3 and len(started()) > before + 40)
        Path("kill").touch()
        out, errors = arena.communicate(timeout=90)
    assert arena.returncode == 1
    assert "3 workers died on the same games" in errors
    kept = {int(game): int(shots) for game, _, shots in rows_of("kept.csv")[1:]}
    assert f"{len(kept)} games on uniform layouts" in out
    local = tournament(["random"], games=max(kept), jobs=1).shots["random"]
    assert kept == {game: local[game - 1] for game in kept}
    assert kept.keys() >= set(range(1, before + 1))


# On a cluster.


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
    with running_arena("bots:telltale", "--layouts", "edges", "--scheduler", address) as arena:
        wait_for(lambda: min(started().count(str(each.pid)) for each in (doomed, survivor)) > 3)
        doomed.kill()
        before = len(started())
        wait_for(lambda: len(started()) > before + 40)
        helpers = psutil.Process(survivor.pid).children()
        hosts = [each for each in helpers if "bots.host" in " ".join(each.cmdline())]
        arena.send_signal(signal.SIGINT)
        arena.communicate(timeout=60)
    kept = {int(game): int(shots) for game, _, shots in rows_of("kept.csv")[1:]}
    local = tournament(["random"], games=max(kept), layouts="edges", jobs=1).shots["random"]
    assert kept == {game: local[game - 1] for game in kept}
    assert kept.keys() >= set(range(1, before + 1))
    assert len(hosts) == 1
    psutil.wait_procs(hosts, timeout=15)  # well before it would have been idle for too long
    assert alive(hosts) == []


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ValueError, match="the extra 'cluster'"):
        tournament(["hunt"], scheduler="never dialled")
