"""The exact count and master's moves, beside the C++ baseline on one core."""

import json
import os
import subprocess
from functools import partial
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from naval import SHOOTERS, posterior
from naval.players.hiders import uniform
from tests.benchmarks.timing import best_times
from tests.naval.support import game_of, shots_of
from tests.support import EXAMPLES, script, shared

GAMES = 200


def master_moves(games):
    times = []

    def timed(shots, rng):
        start = perf_counter()
        cell = SHOOTERS["master"](shots, rng)
        times.append(perf_counter() - start)
        return cell

    SHOOTERS["master"](shots_of("1;1;A"), Random(0))
    for rng in map(Random, range(games)):
        game_of(timed, uniform(rng), rng)
    return sum(times) / games, max(times)


def games(name):
    for rng in map(Random, range(GAMES)):
        game_of(SHOOTERS[name], uniform(rng), rng)


def first_replies(level):
    """From the start of `batalla_naval` to its prompt and two replies, for one who never pauses."""
    with TemporaryDirectory() as folder:
        command = [script("batalla_naval"), EXAMPLES / "barcos.csv", "report", "--level", level]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        env = os.environ | {"NUMBA_CACHE_DIR": folder}
        start = perf_counter()
        with subprocess.Popen(command, cwd=folder, env=env, **pipes) as game:
            game.stdin.write(b"1;1\n1;2\n")
            game.stdin.close()
            prompts = [perf_counter() - start for line in game.stdout if b"COLUMNA): " in line]
    return [round(seconds, 2) for seconds in prompts]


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
    ours, theirs = ([min(laps) for laps in zip(*runs, strict=True)] for runs in (ours, theirs))
    opening = texts.index("")
    for name, a, b in ("opening", ours[opening], theirs[opening]), ("all", sum(ours), sum(theirs)):
        print(f"{name}: {a * 1e3:.1f} ms, baseline {b * 1e3:.0f} ms: {b / a:.0f}x as fast")
    for name, seconds in zip(
        ("a game of master", "its slowest move"), master_moves(1000), strict=True
    ):
        print(f"{name}: {seconds * 1e3:.1f} ms, {seconds / theirs[opening]:.2f} baseline openings")
    lines = shared("naval/apart.jsonl").read_text().splitlines()
    apart = [partial(posterior, shots_of(json.loads(line)["shots"]), "apart") for line in lines]
    print(f"the slowest position under apart: {max(best_times(*apart)) * 1e3:.0f} ms")
    simple = "hunt", "parity", "density", "greedy"
    for name, seconds in zip(simple, best_times(*(partial(games, n) for n in simple)), strict=True):
        print(f"a game of {name}: {seconds * 1e3 / GAMES:.1f} ms")
    for level in "hard", "expert":
        print(f"{level}'s prompt and replies, empty cache, in seconds: {first_replies(level)}")
