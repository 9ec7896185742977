"""A mission and its total over generated ships, beside the same in Haskell; and long chains."""

import shutil
import subprocess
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
from tests.benchmarks.timing import best_times, peak_megabytes, python
from tests.support import shared

RUN = "from tests.benchmarks.bench_fleet import total; print(total({}))"


def total(n):
    def ships():
        extras = cycle(map(add_durability, range(7)))
        models = cycle([TIE_FIGHTER, X_WING, VADER, MILLENNIUM_FALCON])
        return (extra(ship) for extra, ship in zip(extras, models, strict=True))

    return total_durability(
        mission(VADER, lambda *_: True, Fleet.generate(ships, infinite=True)).take(n)
    )


def chained(one_round, rounds):
    ships = Fleet([TIE_FIGHTER, X_WING, VADER, MILLENNIUM_FALCON])
    for _ in range(rounds):
        ships = one_round(ships)
    return total_durability(ships)


def chains():
    kinds = {
        "missions": lambda ships: mission(VADER, weak, ships),
        "rounds of filter and take": lambda ships: ships.filter(bool).take(4),
    }
    for name, one_round in kinds.items():
        few, many = best_times(*(partial(chained, one_round, n) for n in (10_000, 40_000)))
        print(f"40,000 chained {name}: {many:.2f} s, {many / few:.1f}x the time of 10,000")


def main():
    chains()
    small, large = (peak_megabytes(RUN.format(n)) for n in (10**6, 10**7))
    print(f"peak memory: {small:.0f} MB at 10**6 ships, {large:.0f} at 10**7: {large / small:.2f}x")
    if not shutil.which("runghc"):
        pytest.skip("runghc is not installed")
    command = ["runghc", shared("fleet/baseline.hs"), "1000000"]
    totals = set()
    ours, theirs = best_times(
        lambda: totals.add(int(python(RUN.format(10**6)))),
        lambda: totals.add(int(subprocess.check_output(command))),
    )
    assert len(totals) == 1, totals
    print(f"a million ships: {ours:.2f} s, runghc {theirs:.2f} s: {theirs / ours:.2f}x its speed")
