import re

import pytest

from tests.naval.edge.support import (
    EASY,
    GAME,
    REPORT,
    winning_shots,
)
from tests.naval.support import EVERY_CELL
from tests.naval.terminal.support import terminal
from tests.support import run

LEFT = "\x1b[D"
pytestmark = pytest.mark.usefixtures("folder")


def plain(screen):
    _, _, since_cleared = screen.rpartition("\x1b[J")
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", since_cleared).splitlines()


def test_a_whole_game_on_a_terminal_fits_80_by_24():
    with terminal(*GAME) as (process, type_in):
        screens = [type_in(), type_in("zz\n"), type_in("?\n"), *map(type_in, winning_shots("hard"))]
        assert process.wait(30) == 0
    assert all(len(plain(s)) <= 24 and max(map(len, plain(s))) < 80 for s in screens)
    assert "\x1b[32m\x1b[1m #" in screens[0]
    assert "no es un disparo" in screens[1]
    assert "Ganaste" in screens[-1]
    assert REPORT.read_text().startswith("Balas aliadas acertadas: 17\nBalas aliadas erradas: 0\n")


def test_no_color_leaves_the_colours_out():
    with terminal(*EASY, NO_COLOR="1") as (_, type_in):
        assert not re.search(r"\x1b\[[\d;]*3\dm", type_in() + type_in("1;1\n"))


@pytest.mark.parametrize("ascii_only", [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "C"}])
def test_a_piped_game_tells_every_turn_and_reveals_the_fleet(ascii_only):
    done = run("batalla_naval", *EASY, stdin=EVERY_CELL, env=ascii_only)
    numbers = [int(line.split(": ")[1]) for line in REPORT.read_text().splitlines()]
    assert (done.returncode, done.stdout.isascii(), "\x1b" in done.stdout) == (0, True, False)
    assert len(re.findall(r"Disparas a \S+: (Agua|Tocado|Hundido)", done.stdout)) == sum(
        numbers[:2]
    )
    assert done.stdout.count("El oponente dispara a") == sum(numbers[2:4])
    enemy_map = "".join(
        line[:34] for line in done.stdout.split("FLOTA ENEMIGA")[1].split("\n")[2:12]
    )
    assert enemy_map.count("#") == 17 - numbers[0] > 0
    assert "Perdiste" in done.stdout


def test_a_dumb_terminal_gets_no_escapes():
    with terminal(*EASY, TERM="dumb") as (_, type_in):
        assert "\x1b" not in type_in() + type_in("1;1\n")


def test_the_arrow_keys_edit_the_line_and_a_narrow_window_stacks_the_maps():
    pytest.importorskip("readline")
    with terminal(*EASY, columns=60) as (_, type_in):
        type_in()
        screen = type_in(f";5{LEFT}{LEFT}7\n", until="Disparas a 7;5")
    lines = plain(screen)
    assert max(map(len, lines)) < 60
    assert lines.index("    TU FLOTA") < lines.index("    MAPA ENEMIGO")
