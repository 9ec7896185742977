"""Mean shots, on layouts that training never saw: it draws answers from the odds, not layouts."""

from collections import Counter
from random import Random

from naval import SHOOTERS, tournament
from naval.hiding import hard

SEED = 20261225


def main():
    table = tournament(list(SHOOTERS), games=60_000, seed=SEED)
    print(table, "\n\nWith standard errors:")
    for row in table:
        behind = f"{row.behind.mean:.3f} ({row.behind.error:.3f}) behind"
        print(f"{row.shooter}: {row.shots.mean:.3f} ({row.shots.error:.3f}), {behind}")
    for row in tournament(["greedy", "master"], games=10_000, seed=SEED, layouts="hard"):
        print(f"{row.shooter} on hard layouts: {row.shots.mean:.2f} ({row.shots.error:.2f})")
    rng = Random(SEED)
    cells = Counter(cell for _ in range(10_000) for ship in hard(rng).ships for cell in ship)
    print(f"the most occupied cell of hard layouts: {max(cells.values()) / 10_000:.1%}")
