"""Mean shots, on layouts that training never saw: it draws answers from the odds, not layouts."""

from collections import Counter
from random import Random

from naval import tournament
from naval.players.hiders import hard
from naval.players.scores import estimate

SEED = 20261225
GAMES = {
    "master": 100_000,
    "greedy": 100_000,
    "density": 3000,
    "scout": 3000,
    "parity": 3000,
    "hunt": 3000,
    "random": 3000,
}


def with_error(sample):
    found = estimate(sample)
    return f"{found.mean:.3f} (standard error {found.error:.3f})"


def main():
    shots = {}
    for name, games in GAMES.items():  # a shorter run has the first of the same layouts
        shots |= tournament([name], games, SEED).shots
        gains = [a - b for a, b in zip(shots[name], shots["master"], strict=False)]
        print(
            f"{name}, {games:,} games: {with_error(shots[name])}; gain {with_error(gains)}",
            flush=True,
        )
    hidden = tournament(["greedy"], 10_000, SEED, layouts="hard").shots["greedy"]
    print(f"greedy on 10,000 hard layouts: {with_error(hidden)}")
    rng = Random(SEED)
    cells = Counter(cell for _ in range(10_000) for ship in hard(rng).ships for cell in ship)
    print(f"their most occupied cell: {max(cells.values()) / 10_000:.1%}")
