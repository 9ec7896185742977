"""The first frame of `naval play`, beside that of an empty Textual app."""

import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.naval.edge.app.terminal import on_terminal
from tests.support import script

EMPTY = "from textual.app import App; App().run()"
BLANK_LINE = " " * 80  # all that an empty app draws


def first_frame(command, until):
    with TemporaryDirectory() as home:
        start = perf_counter()
        with on_terminal(command, home) as (_, exchange, _):
            exchange("", until)
            return perf_counter() - start


def main():
    laps = [
        (
            first_frame([script("naval"), "play"], until="Portaaviones"),
            first_frame([sys.executable, "-c", EMPTY], until=BLANK_LINE),
        )
        for _ in range(11)
    ]
    game, empty = map(median, zip(*laps, strict=True))
    print(f"first frame {game * 1e3:.0f} ms, empty app {empty * 1e3:.0f} ms: {game / empty:.2f}x")
