"""Under a cap of 1 GB: how soon input past a limit is refused, and how long one at it takes."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.benchmarks.bench_magnet import outline
from tests.support import script
from tests.test_hostile_input import GIGABYTE, PAST_A_LIMIT, capped


def table(points):
    return "".join(f"{x};{y}\n" for x, y in points)


def zigzag(vertices):
    teeth = [(k, 1 + vertices * (k % 2)) for k in range(vertices - 2)]
    return [*teeth, (vertices, 0), (0, 0)]


def matlab(points):
    xs, ys = (" ".join(map(str, axis)) for axis in zip(*points, strict=True))
    return f"x = [{xs}];\ny = [{ys}];\ndisp(x)"


PLAY = "doble_nada --point 0,0"
AT_A_LIMIT = {
    "a fleet of 10 MB": (
        "fleet plan --attacker Vader --out after.csv --plot plan.png",
        lambda: "".join(
            f"a;{n % 999};{n % 997};1;turbo\n" for n in range(520_000)
        ),  # the copy is longer
    ),
    "a play on 200,000 vertices": (PLAY, lambda: table(outline("circle", 200_000))),
    "a play on a zigzag of 200,000, in a script": (PLAY, lambda: matlab(zigzag(200_000))),
    "a repair of 630 random points": (
        f"{PLAY} --repair",
        lambda: table(np.random.default_rng(0).random((630, 2))),
    ),
    "the region of a circle of 50,000": ("magnet region", lambda: table(outline("circle", 50_000))),
    "the region of 4,400 spikes": ("magnet region", lambda: table(outline("spikes", 4400))),
    "the region of a star of 3,000": ("magnet region", lambda: table(outline("star", 3000))),
}


def children_cpu():
    times = os.times()
    return times.children_user + times.children_system


def seconds(command, content, exit_code):
    with TemporaryDirectory() as folder:
        Path(folder, "file").write_text(content())
        options = {"cwd": folder, "preexec_fn": capped("RLIMIT_AS", GIGABYTE), "timeout": 900}
        name, *args = command.split()
        before = children_cpu()
        done = subprocess.run([script(name), *args, "file"], capture_output=True, **options)
    assert done.returncode == exit_code, done.stderr
    assert b"memory" not in done.stderr
    return children_cpu() - before


def main():
    refusals = [(seconds(command, content, 1), words) for command, content, words in PAST_A_LIMIT]
    slowest, words = max(refusals)
    print(f"the slowest of {len(refusals)} refusals ({words}): {slowest:.2f} s of CPU", flush=True)
    for name, (command, content) in AT_A_LIMIT.items():
        print(f"{name}: {seconds(command, content, exit_code=0):.0f} s of CPU", flush=True)
