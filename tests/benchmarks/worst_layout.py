"""A search for the single layout on which a shooter needs the most shots.

One game says little about a layout, so the search breeds many: each plays once, and the slowest
to sink hand on their ships. The last generation then runs a knock-out, with ever more games each.
"""

from functools import partial
from statistics import mean

from naval import Layout, parse_layout
from naval.board import LENGTHS
from naval.players.hiders import edges, hard, uniform
from naval.solver.priors import placements
from tests.naval.players.hiding_habits import in_one_lump, legal, one_ship_moved
from tests.naval.support import game_of

GENERATIONS = 24
PARENTS = 0.25  # of a generation
MUTATION = 0.04  # the chance that a ship is placed afresh
FINALISTS = 32

# Finds of earlier searches: the 2-ship walled in by two others, and far from a heap of the rest.
POCKET = parse_layout("1;3;S;5\n1;1;S;4\n10;4;E;3\n1;10;S;3\n1;2;S;2").unwrap()
DECOY = parse_layout("10;3;E;5\n8;3;E;4\n9;2;E;3\n8;1;S;3\n1;1;S;2").unwrap()
NEAR_THE_FINDS = [partial(one_ship_moved, layout) for layout in (POCKET, DECOY)]
FIRST_GENERATION = (uniform, hard, edges, in_one_lump, *NEAR_THE_FINDS)


def worst_layout(shooter, games, rng):
    """The find of about so many games. Its mean in them is too high: measure it again."""

    def shots(layout):
        return len(game_of(shooter, layout, rng))

    size = games * 3 // 4 // GENERATIONS
    layouts = [rng.choice(FIRST_GENERATION)(rng) for _ in range(size)]
    for _ in range(GENERATIONS):
        ranked = sorted(layouts, key=shots, reverse=True)
        parents = ranked[: int(size * PARENTS)]
        layouts = [child(rng.sample(parents, 2), rng) for _ in range(size)]
    return knock_out(list(dict.fromkeys(ranked))[:FINALISTS], shots, games // 4)


def child(parents, rng):
    def ship(k):
        if rng.random() < MUTATION:
            return rng.choice(placements(LENGTHS[k]))
        return rng.choice(parents).ships[k]

    while True:
        ships = tuple(map(ship, range(len(LENGTHS))))
        if legal(ships):
            return Layout(ships)


def knock_out(layouts, shots, games):
    results = {layout: [] for layout in layouts}
    per_round = games // (FINALISTS.bit_length() - 1)
    while len(layouts) > 1:
        for layout in layouts:
            results[layout] += [shots(layout) for _ in range(1 + per_round // len(layouts))]
        layouts.sort(key=lambda layout: mean(results[layout]))
        layouts = layouts[len(layouts) // 2 :]
    return layouts[0]
