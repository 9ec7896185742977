from functools import cache
from itertools import combinations
from random import Random
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toolz import groupby

from naval import SHOOTERS, Layout, answer
from naval.board import LENGTHS, sinkings
from naval.players.hiders import uniform
from naval.players.master.plans import ALWAYS, NEVER, SOMETIMES, minimum_cover
from naval.players.master.policy import as_shooter, choices, perfect_shots
from naval.solver.kernel.lanes import LANES, ROW
from naval.solver.priors import placements
from tests.naval.support import fired, game_of

master = SHOOTERS["master"]


def shots_in_all(shooter, shots, layouts, rng):
    """To finish every one of these layouts. Those that answer alike share a game so far."""
    if sinkings(shots) == len(LENGTHS):
        return 0
    cell = shooter(shots, rng)
    alike = groupby(lambda layout: answer(layout, shots, cell), layouts)
    later = (shots_in_all(shooter, (*shots, shot), part, rng) for shot, part in alike.items())
    return len(layouts) + sum(later)


def shots_for_the_last_ship(shooter, length, seed):
    """With four ships sunk, the mean over every place of the fifth: no luck of the draw is left."""
    rng = Random(seed)
    sunk = list(uniform(rng).ships)
    del sunk[LENGTHS.index(length)]
    wrecks = [cell for ship in sunk for cell in ship]
    places = [ship for ship in placements(length) if set(ship).isdisjoint(wrecks)]
    layouts = [Layout((*sunk, ship)) for ship in places]
    return shots_in_all(shooter, fired(layouts[0], wrecks), layouts, rng) / len(layouts)


@pytest.mark.parametrize(("length", "saving"), [(2, 0.5), (3, 0.3)])
def test_master_finds_the_last_ship_sooner_than_greedy(length, saving):
    """Whole games vary by nine shots, and would take thousands to show a gain of under one."""
    ours = mean(shots_for_the_last_ship(master, length, seed) for seed in range(8))
    greedy = mean(shots_for_the_last_ship(SHOOTERS["greedy"], length, seed) for seed in range(8))
    assert ours < greedy - saving


def test_memory_changes_no_shot():
    layout = uniform(Random(8))
    game_of(master, layout, Random(1))
    assert game_of(as_shooter(choices), layout, Random(2)) == game_of(master, layout, Random(2))


@given(st.sets(st.tuples(st.integers(0, 2), st.integers(0, 3)), max_size=10))
def test_the_minimum_cover_matches_a_search_of_all_subsets(cells):
    lanes = {row * ROW + column for row, column in cells}
    pairs = [{a, b} for a in lanes for b in (a + 1, a + ROW) if b in lanes]
    subsets = (set(c) for size in range(len(lanes) + 1) for c in combinations(lanes, size))
    covers = [cover for cover in subsets if all(cover & pair for pair in pairs)]
    least = [cover for cover in covers if len(cover) == len(covers[0])]
    size, role = minimum_cover(np.isin(range(LANES), list(lanes)).astype(float))
    assert size == len(covers[0])
    for lane in lanes:
        times = sum(lane in cover for cover in least)
        assert role[lane] == (ALWAYS if times == len(least) else SOMETIMES if times else NEVER)


@given(
    st.sets(st.sampled_from([(0b11 << k,) for k in range(6)] + [(0b111,), (0b11100,)]), min_size=2)
)
def test_the_endgame_is_as_good_as_trying_every_cell_in_every_order(fleets):
    def misses_after(cell, ships, fired):
        water = [ship for ship in ships if not ship & cell]
        afloat = [ship for ship in ships if ship & cell and ship & ~fired != cell]
        return len(water) + misses(tuple(water), fired | cell) + misses(tuple(afloat), fired | cell)

    @cache
    def misses(ships, fired):
        cells = [1 << lane for lane in range(7) if not fired >> lane & 1]
        return min(misses_after(cell, ships, fired) for cell in cells) if ships else 0

    ships = tuple(ship for (ship,) in fleets)
    chosen = perfect_shots(sorted(fleets), hit=0)
    assert {misses_after(1 << lane, ships, 0) for lane in chosen} == {misses(ships, 0)}
