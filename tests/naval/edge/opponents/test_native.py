import ctypes
import re
import shutil
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from naval.edge.opponents import native
from tests.naval.edge.opponents.support import against
from tests.naval.support import SHIP_CELLS, WATER, report_of
from tests.naval.terminal.support import terminal
from tests.support import posix_only

pytestmark = [pytest.mark.usefixtures("folder"), posix_only]
RELEASED = "destroyed; last cell 4,1"


def library(*defines):
    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")
    source = Path(__file__).with_name("oponente.c")
    flags = [f"-D{define}" for define in defines]
    subprocess.run(["cc", "-shared", "-fPIC", *flags, source, "-o", "lib.so"], check=True)
    return "lib.so"


def test_a_c_library_plays_the_texts_example_and_is_released_with_the_ships_alive(capfd):
    against(library(), SHIP_CELLS[:5] + WATER)
    assert Path("r").read_text() == report_of(5, 12, 17, 0, 1, 0)
    assert capfd.readouterr().err.count(RELEASED) == 1


def test_a_repeated_shot_costs_the_turn_and_counts_as_a_miss():
    against(library("FIRE=4"), SHIP_CELLS)
    assert Path("r").read_text() == report_of(17, 0, 1, 15, 5, 5)


@pytest.mark.parametrize(
    ("define", "words", "created"),
    [
        ("NO_SHOT", "lacks the primitive oponente_realiza_disparo", False),
        ("NO_MEMORY", "returned NULL", False),
        ("FIRE=10", "off the board, at 11;1", True),
        ("SAY='X'", "answered 'X'", True),
        ("SAY='H'", "fit no legal fleet", True),
        ("DO=exit(0)", "called exit(0) inside oponente_realiza_disparo", False),
        ("DO=*(volatile int *)0 = 1", "crashed (SIGSEGV) inside oponente_realiza_disparo", False),
    ],
)
def test_a_misbehaving_library_is_a_clear_error(define, words, created, capfd):
    done = against(library(define))
    assert (done.exit_code, Path("r").exists()) == (1, False)
    assert words in done.stderr
    assert ("aiming..." in done.stdout) == define.startswith("DO=")
    assert capfd.readouterr().err.count(RELEASED) == created


def test_the_library_is_released_at_end_of_input(capfd):
    against(library(), [])
    assert RELEASED in capfd.readouterr().err


def test_a_hang_ends_at_the_limit(monkeypatch):
    call = native.Host.call

    def hurried(host, name, *arguments):
        monkeypatch.setattr(native, "LIMIT", 0.3 if name == "oponente_realiza_disparo" else 60)
        return call(host, name, *arguments)

    monkeypatch.setattr(native.Host, "call", hurried)
    done = against(library("DO=pause()"))
    assert done.exit_code == 1
    assert "oponente_realiza_disparo did not return within the limit of 0.3 s" in done.stderr


def test_ctrl_c_ends_a_hang_and_leaves_no_process():
    hanging = library('DO=puts(""); pause()')
    with terminal("barcos.csv", "r", "--opponent", hanging) as (process, type_in):
        type_in()
        type_in("1;1\n", until="aiming...")
        children = psutil.Process(process.pid).children()
        process.send_signal(signal.SIGINT)
        assert "no se guardó" in type_in()
        assert process.wait(30) == 130
    assert children
    assert psutil.wait_procs(children, 30)[1] == []


def test_the_seed_is_the_one_that_c_s_srand_is_given():
    done = against(library("FIRE=rand() % 10"), WATER[:5], "--seed", 7)
    c = ctypes.CDLL(None)
    c.srand(7)
    rows = [f"{c.rand() % 10 + 1}" for _ in range(5)]
    assert re.findall(r"opponent fires at (\d+)", done.stdout) == rows
    assert "seeds itself" not in done.stderr


def test_a_library_that_seeds_itself_gets_a_warning_only_with_a_seed():
    seeding = library("DO=srand(getpid())")
    assert "seeds itself" in against(seeding, [], "--seed", 7).stderr
    assert "seeds itself" not in against(seeding, []).stderr


def test_the_report_may_not_be_the_library():
    done = against(library(), report="./lib.so")
    assert "same file" in done.stderr
