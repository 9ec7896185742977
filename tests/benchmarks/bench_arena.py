"""The arena's own cost, the gain from a second worker, and memory."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter
from unittest.mock import patch

from naval import SHOOTERS, tournament
from naval.edge.bots import kinds
from tests.benchmarks.timing import best_times, peak_megabytes, python

RUN = "import naval; naval.tournament([{!r}], games={}, jobs={})"


def own_cost(games=3000):
    """Seconds a game outside the shooter (drawing, refereeing, tallying), and inside it."""
    inside = 0

    def greedy(shots, rng):
        nonlocal inside
        start = perf_counter()
        cell = SHOOTERS["greedy"](shots, rng)
        inside += perf_counter() - start
        return cell

    tournament(["greedy"], games=games, jobs=1)
    with patch.object(kinds, "SHOOTERS", {"greedy": greedy}):
        (whole,) = best_times(partial(tournament, ["greedy"], games, seed=1, jobs=1), rounds=1)
    return (whole - inside) / games, inside / games


def main():
    arena, game = own_cost()
    print(f"arena {arena * 1e3:.2f} ms a game, greedy {game * 1e3:.2f} ms: {arena / game:.3f}")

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
