"""The exact count and master's moves, beside the C++ baseline on one core."""

import json
import os
import subprocess
from functools import partial
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from naval import SHOOTERS, posterior
from naval.players.duels import solo
from naval.players.hiders import uniform
from tests.benchmarks.timing import best_times, python
from tests.naval.support import shots_of
from tests.support import shared

FIRST_SHOT = "import naval, random; naval.SHOOTERS['master']((), random.Random())"


def master_moves(games):
    times = []

    def timed(shots, rng):
        start = perf_counter()
        cell = SHOOTERS["master"](shots, rng)
        times.append(perf_counter() - start)
        return cell

    SHOOTERS["master"](shots_of("1;1;A"), Random(0))
    for rng in map(Random, range(games)):
        solo(timed, uniform(rng), rng)
    return sum(times) / games, max(times)


def main():
    lines = shared("naval/positions.jsonl").read_text().splitlines()
    texts = [json.loads(line)["shots"] for line in lines]
    counts = [partial(posterior, shots_of(text)) for text in texts]
    with TemporaryDirectory() as folder:
        program = f"{folder}/baseline"
        ours = []
        theirs = []
        subprocess.run(
            ["g++", "-O3", "-march=native", "-o", program, shared("naval/baseline.cpp")], check=True
        )
        for _ in range(5):
            answers = subprocess.check_output(program, input="\n".join(texts) + "\n", text=True)
            theirs.append([float(line.split()[1]) / 1e3 for line in answers.splitlines()])
            ours.append(best_times(*counts, rounds=1))
        cold = partial(python, FIRST_SHOT, env=os.environ | {"NUMBA_CACHE_DIR": folder})
        compiling, cached = best_times(cold, cold, rounds=1)
    ours, theirs = ([min(laps) for laps in zip(*runs, strict=True)] for runs in (ours, theirs))
    opening = texts.index("")
    for name, a, b in ("opening", ours[opening], theirs[opening]), ("all", sum(ours), sum(theirs)):
        print(f"{name}: {a * 1e3:.1f} ms, baseline {b * 1e3:.0f} ms: {b / a:.0f}x as fast")
    for name, seconds in zip(
        ("a game of master", "its slowest move"), master_moves(1000), strict=True
    ):
        print(f"{name}: {seconds * 1e3:.1f} ms, {seconds / theirs[opening]:.2f} baseline openings")
    print(f"first shot of a process: {compiling:.1f} s compiling, {cached:.1f} s from the cache")
