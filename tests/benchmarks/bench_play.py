"""`naval play`: its first frame beside an empty Textual app's, and first use with no cache."""

import os
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from unittest.mock import patch

from tests.naval.tui.terminal import on_terminal
from tests.support import EXAMPLES, script

PLAY = [script("naval"), "play"]
EMPTY = "from textual.app import App; App().run()"
BLANK_LINE = " " * 80  # all that an empty app draws
ARROWS = {"\033[B": "F5", "\033[A": "E5"}  # down and up, and the cell that each leads to
SHIPS = EXAMPLES / "barcos.csv"
FIRST_TURNS = [
    ("naval play", [*PLAY, SHIPS], "Disparo", "\r"),
    ("batalla_naval", [script("batalla_naval"), SHIPS, os.devnull], "COLUMNA): ", "5;5\r"),
]


def main():
    laps = [
        (
            first_frame(PLAY, until="Portaaviones"),
            first_frame([sys.executable, "-c", EMPTY], until=BLANK_LINE),
        )
        for _ in range(11)
    ]
    game, empty = map(median, zip(*laps, strict=True))
    print(f"first frame {game * 1e3:.0f} ms, empty app {empty * 1e3:.0f} ms: {game / empty:.2f}x")
    for name, command, prompt, shot in FIRST_TURNS:
        print(f"first reply of {name}, empty cache: {first_reply(command, prompt, shot):.1f} s")
    compiling, after = key_times()
    for name, times in ("while compiling", compiling), ("afterwards", after):
        middle, worst = median(times) * 1e3, max(times) * 1e3
        print(f"{len(times)} arrows {name}: median {middle:.0f} ms, worst {worst:.0f} ms")


def first_frame(command, until):
    with TemporaryDirectory() as home:
        start = perf_counter()
        with on_terminal(command, home) as (_, exchange, _):
            exchange("", until)
            return perf_counter() - start


def first_reply(command, prompt, shot):
    """From the start, for a player who fires at once."""
    with TemporaryDirectory() as home, patch.dict(os.environ, NUMBA_CACHE_DIR=home):
        start = perf_counter()
        with on_terminal(command, home) as (_, exchange, _):
            exchange("", until=prompt)
            exchange(shot, until="turno 2" if command[:2] == PLAY else "El oponente dispara")
            return perf_counter() - start


def key_times():
    """From an arrow to its frame, with an empty cache: until the heat map comes, and then."""
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, NUMBA_CACHE_DIR=home),
        on_terminal([*PLAY, SHIPS], home) as (_, exchange, _),
    ):
        exchange("", until="Disparo")
        shown = [exchange("m\r", until="de 1")]

        def down_and_up():
            for arrow, cell in ARROWS.items():
                sleep(0.15)
                start = perf_counter()
                shown.append(exchange(arrow, until=cell))
                yield perf_counter() - start

        compiling = []
        while not any("Cada número" in frame for frame in shown):
            compiling += down_and_up()
        return compiling, [time for _ in range(20) for time in down_and_up()]
