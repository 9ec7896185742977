import ctypes
import re
import sys
from unittest.mock import Mock

import pytest

from escuadra_io.words import LANGUAGES, speaking
from naval import Game
from naval.edge.painting import painted
from naval.solver.advice import Advice
from naval.terminal.frames import frame
from naval.views.maps import Span, Style, plain
from tests.naval.edge.support import (
    EASY,
    GAME,
    REPORT,
    winning_shots,
)
from tests.naval.support import EVERY_CELL, LAYOUT, WATER, fired, shots_of
from tests.naval.terminal.support import terminal
from tests.support import posix_only, run

LEFT = "\x1b[D"
pytestmark = pytest.mark.usefixtures("folder")


def shown(screen):
    _, _, since_cleared = screen.rpartition("\x1b[J")
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", since_cleared).splitlines()


def test_a_whole_game_on_a_terminal_fits_80_by_24():
    with terminal(*GAME) as (process, type_in):
        screens = [type_in(), type_in("zz\n"), type_in("?\n"), *map(type_in, winning_shots("hard"))]
        assert process.wait(30) == 0
    assert all(len(shown(s)) <= 24 and max(map(len, shown(s))) < 80 for s in screens)
    assert "\x1b[32m\x1b[1m #" in screens[0]
    assert "no es un disparo" in screens[1]
    assert "Ganaste" in screens[-1]
    assert REPORT.read_text().startswith("Balas aliadas acertadas: 17\nBalas aliadas erradas: 0\n")


def test_no_color_leaves_the_colours_out():
    with terminal(*EASY, NO_COLOR="1") as (_, type_in):
        assert not re.search(r"\x1b\[[\d;]*3\dm", type_in() + type_in("1;1\n"))


@pytest.mark.parametrize(
    "ascii_only", [{"PYTHONIOENCODING": "ascii"}, pytest.param({"LC_ALL": "C"}, marks=posix_only)]
)
def test_a_piped_game_tells_every_turn_and_reveals_the_fleet(ascii_only):
    done = run("batalla_naval", *EASY, stdin=EVERY_CELL, env=ascii_only)
    numbers = [int(line.split(": ")[1]) for line in REPORT.read_text().splitlines()]
    assert (done.returncode, "\x1b" in done.stdout) == (0, False)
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
    lines = shown(screen)
    assert max(map(len, lines)) < 60
    assert lines.index("    TU FLOTA") < lines.index("    MAPA ENEMIGO")


def framed(player_shots, lang="es", **options):
    replies = fired(LAYOUT, WATER[: len(player_shots)])
    shots = tuple(shot for pair in zip(player_shots, replies, strict=True) for shot in pair)
    name = "experto, recuerda tus 40 últimas flotas"
    with speaking(lang):
        return [plain(line) for line in frame(Game(LAYOUT, shots), name, **options)]


@pytest.mark.parametrize(
    ("shots", "left"),
    [
        ("1;1;T 1;2;H", "4 de 5 (5 4 3 3)"),
        ("1;1;T 1;2;T 1;3;H", "4 de 5 (5 4 3 ?)"),  # the 3, or the 2 beside a ship from 1;1 down
    ],
)
def test_the_enemys_lengths_are_shown_as_far_as_they_are_certain(shots, left):
    assert framed(shots_of(shots))[14].startswith(f"    A flote: {left} ")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("width", [50, 60, 79, 80])
def test_a_frame_fits_its_width_and_stacks_its_maps_under_80(lang, width):
    hint = Advice(None, {WATER[-1]: 0.5})
    lines = framed(shots_of("1;1;T"), lang, hint=hint, width=width)
    assert max(map(len, lines)) < width
    assert sum(line.startswith("10 ") for line in lines) == (2 if width < 80 else 1)


LINE = [Span("a"), Span("b", Style("red", bold=True)), Span("c", Style(heat=1))]
RED_BOLD = "\x1b[31m\x1b[1mb\x1b[0m"
ON_256_COLOURS = f"a{RED_BOLD}\x1b[48;5;163mc\x1b[0m"


@pytest.mark.skipif(sys.platform == "win32", reason="TERM says nothing on Windows")
@pytest.mark.parametrize(
    ("terminal", "env", "expected"),
    [
        (True, {}, ON_256_COLOURS),
        (True, {"TERM": "linux"}, f"a{RED_BOLD}\x1b[45mc\x1b[0m"),
        (True, {"NO_COLOR": "1"}, "a\x1b[1mb\x1b[0mc"),
        (True, {"TERM": "dumb"}, "abc"),
        (False, {}, "abc"),
        (False, {"FORCE_COLOR": "1"}, ON_256_COLOURS),
    ],
)
def test_text_gets_the_styles_that_its_reader_can_show(monkeypatch, terminal, env, expected):
    for name in "NO_COLOR", "FORCE_COLOR", "COLORTERM":
        monkeypatch.delenv(name, raising=False)
    for name, value in ({"TERM": "xterm-256color"} | env).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    assert painted([LINE]) == expected


@pytest.mark.parametrize(("accepts", "expected"), [(1, True), (0, False)])
def test_a_windows_console_gets_escapes_only_if_it_agrees_to(monkeypatch, accepts, expected):
    kernel = Mock(**{"GetStdHandle.return_value": 7, "SetConsoleMode.return_value": accepts})
    for name in "TERM", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        text = painted([LINE])
    assert ("\x1b" in text) == expected
    assert kernel.SetConsoleMode.call_args.args[1] == 4


@pytest.mark.parametrize(("lang", "row"), [("es", " T  H [H]"), ("en", " x  X [X]")])
def test_a_wreck_that_is_shown_in_part_is_explained_in_that_turn(lang, row):
    doubt = framed(shots_of("5;3;T 5;4;T 5;5;H"), lang)
    assert row in doubt[8]
    assert re.search("otro barco|another ship", doubt[17])
    assert (len(doubt), framed(shots_of("5;4;T 5;5;H"), lang)[17]) == (20, "")
