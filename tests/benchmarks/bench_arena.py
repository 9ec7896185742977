"""The arena's gain from a second worker, and its memory."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.benchmarks.timing import best_times, peak_megabytes, python

RUN = "import naval; naval.tournament([{!r}], games={}, jobs={})"


def main():
    python(RUN.format("greedy", 1, 1))  # so that the solver is compiled

    def apart():
        with ThreadPoolExecutor() as pool:
            list(pool.map(python, [RUN.format("greedy", 3000, 1)] * 2))

    runs = (partial(python, RUN.format("greedy", 6000, jobs)) for jobs in (1, 2))
    one, two, separate = best_times(*runs, apart, rounds=2)
    print(
        f"a second worker gains {one / two:.2f}x; two independent processes {one / separate:.2f}x"
    )
    small, large = (peak_megabytes(RUN.format("random", games, 2)) for games in (10_000, 100_000))
    print(f"peak memory: {small:.0f} MB at 10**4 games, {large:.0f} at 10**5: {large / small:.2f}x")
