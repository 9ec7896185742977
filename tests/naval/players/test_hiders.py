from collections import Counter
from itertools import combinations
from random import Random

from naval import CELLS, posterior
from naval.players.hiders import HIDERS


def occupancy(hider, draws):
    rng = Random(0)
    ships = (ship for _ in range(draws) for ship in HIDERS[hider](rng).ships)
    return Counter(cell for ship in ships for cell in ship)


def along_border(ship):
    return any(set(line) in ({1}, {10}) for line in zip(*ship, strict=True))


def test_uniform_layouts_match_the_exact_counts_of_the_opening():
    draws, opening = 60_000, posterior([]).unwrap()
    seen, odds = occupancy("uniform", draws), {cell: opening.chance(cell) for cell in CELLS}
    z = {c: (seen[c] - draws * p) / (draws * p * (1 - p)) ** 0.5 for c, p in odds.items()}
    assert max(map(abs, z.values())) < 4
    # Placing ship by ship favours the middle a little; this sum is where that shows.
    border = [cell for cell in CELLS if {1, 10} & set(cell)]
    expected = draws * sum(odds[cell] for cell in border)
    assert abs(sum(seen[cell] for cell in border) - expected) < 3 * 3.3 * draws**0.5


def test_hard_layouts_favour_no_cell_much():
    assert max(occupancy("hard", 10_000).values()) <= 3000


def test_edges_and_apart_keep_their_rule():
    for rng in map(Random, range(30)):
        assert all(map(along_border, HIDERS["edges"](rng).ships))
        for one, other in combinations(HIDERS["apart"](rng).ships, 2):
            assert min(max(abs(a - c), abs(b - d)) for a, b in one for c, d in other) > 1
