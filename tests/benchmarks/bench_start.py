"""The first prompt of a game, beside a bare interpreter."""

import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.timing import best_times, python
from tests.support import EXAMPLES, script


def first_prompt(folder):
    command = [script("batalla_naval"), EXAMPLES / "barcos.csv", f"{folder}/report"]
    start, seen = perf_counter(), b""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        while b"COLUMNA): " not in seen:
            seen += game.stdout.read1() or sys.exit("the game ended before its prompt")
        seconds = perf_counter() - start
        game.kill()
    return seconds


def main():
    with TemporaryDirectory() as folder:
        laps = [
            (first_prompt(folder), *best_times(lambda: python("import dataclasses"), rounds=1))
            for _ in range(21)
        ]
    game, bare = map(median, zip(*laps, strict=True))
    print(f"first prompt {game * 1e3:.0f} ms, bare Python {bare * 1e3:.0f} ms: {game / bare:.1f}x")
