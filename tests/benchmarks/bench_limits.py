"""Under a cap of 1 GB: how soon input past a limit is refused, and how long one at it takes."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.benchmarks.bench_magnet import outline
from tests.benchmarks.timing import best_times, python
from tests.support import run
from tests.test_hostile_input import GIGABYTE, PAST_A_LIMIT, capped


def table(points):
    return "".join(f"{x};{y}\n" for x, y in points)


def zigzag(vertices):
    teeth = [(k, 1 + vertices * (k % 2)) for k in range(vertices - 2)]
    return [*teeth, (vertices, 0), (0, 0)]


def script(points):
    xs, ys = (" ".join(map(str, axis)) for axis in zip(*points, strict=True))
    return f"x = [{xs}];\ny = [{ys}];\ndisp(x)"


PLAY = "doble_nada --point 0,0"
AT_A_LIMIT = {
    "a fleet of 10 MB": (
        "fleet plan --attacker Vader --out after.csv --plot plan.png",
        lambda: "".join(f"a;{n % 999};{n % 997};1;turbo\n" for n in range(560_000)),
    ),
    "a play on 200,000 vertices": (PLAY, lambda: table(outline("circle", 200_000))),
    "a play on a zigzag of 200,000, in a script": (PLAY, lambda: script(zigzag(200_000))),
    "a repair of 630 random points": (
        f"{PLAY} --repair",
        lambda: table(np.random.default_rng(0).random((630, 2))),
    ),
    "the region of a circle of 50,000": ("magnet region", lambda: table(outline("circle", 50_000))),
    "the region of 4,400 spikes": ("magnet region", lambda: table(outline("spikes", 4400))),
    "the region of a star of 3,000": ("magnet region", lambda: table(outline("star", 3000))),
}


def seconds(command, content, exit_code):
    def job():
        cap = capped("RLIMIT_AS", GIGABYTE)
        done = run(*command.split(), "file", cwd=folder, preexec_fn=cap)
        assert done.returncode == exit_code, done.stderr

    with TemporaryDirectory() as folder:
        Path(folder, "file").write_text(content())
        return best_times(job, rounds=1)[0]


def main():
    (bare,) = best_times(partial(python, "import dataclasses"))
    refusals = [seconds(command, content, exit_code=1) for command, content, _ in PAST_A_LIMIT]
    slowest = max(refusals)
    print(f"the slowest of {len(refusals)}: {slowest:.2f} s, {slowest / bare:.0f}x bare Python")
    for name, (command, content) in AT_A_LIMIT.items():
        print(f"{name}: {seconds(command, content, exit_code=0):.0f} s", flush=True)
