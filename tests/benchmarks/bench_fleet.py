"""A mission and its total over generated ships, beside the same in Haskell; and long chains."""

import os
import shutil
import subprocess
import sys
from functools import partial
from itertools import cycle

import pytest

from fleet import (
    MILLENNIUM_FALCON,
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    add_durability,
    mission,
    total_durability,
    weak,
)
from tests.benchmarks.timing import best_times, peak_megabytes
from tests.support import ROOT, shared

RUN = "from tests.benchmarks.bench_fleet import total; print(total({}))"


def total(n):
    def ships():
        extras = cycle(map(add_durability, range(7)))
        models = cycle([TIE_FIGHTER, X_WING, VADER, MILLENNIUM_FALCON])
        return (extra(ship) for extra, ship in zip(extras, models, strict=True))

    return total_durability(
        mission(VADER, lambda *_: True, Fleet.generate(ships, infinite=True)).take(n)
    )


def chained(rounds):
    ships = Fleet.cycle([TIE_FIGHTER, X_WING, VADER, MILLENNIUM_FALCON])
    for _ in range(rounds):
        ships = mission(VADER, weak, ships)
    return total_durability(ships.take(4))


def processor_seconds(command, totals):
    before = os.times()
    totals.add(int(subprocess.check_output(command, cwd=ROOT)))
    after = os.times()
    spent = after.children_user + after.children_system
    return spent - before.children_user - before.children_system


def main():
    few, many = best_times(partial(chained, 1_000), partial(chained, 10_000))
    print(f"10,000 chained missions: {many:.2f} s, {many / few:.1f}x the time of 1,000")
    small, large = (peak_megabytes(RUN.format(n)) for n in (10**4, 10**6))
    print(f"peak memory: {small:.0f} MB at 10**4 ships, {large:.0f} at 10**6: {large / small:.2f}x")
    if not shutil.which("runghc"):
        pytest.skip("runghc is not installed")
    commands = (
        [sys.executable, "-c", RUN.format(10**6)],
        ["runghc", shared("fleet/baseline.hs"), "1000000"],
    )
    totals = set()
    rounds = [[processor_seconds(command, totals) for command in commands] for _ in range(3)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    assert len(totals) == 1, totals
    print(f"a million ships: {ours:.2f} s, runghc {theirs:.2f} s: {theirs / ours:.2f}x its speed")
