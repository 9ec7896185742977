import json
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba import njit

from naval import Layout, Outcome, posterior
from naval.board import CELLS, LENGTHS, hit_cells, placements
from naval.players.hiders import uniform
from naval.players.master.cover import ALWAYS, NEVER, SOMETIMES, minimum_cover
from naval.players.master.endgame import perfect_shots
from naval.solver.deduction import fitting_fleet, surely_sunk
from naval.solver.kernel.counting import lane_at, lane_of
from naval.solver.kernel.lanes import LANES, ROW
from naval.solver.kernel.positions import weigh
from tests.naval.support import fired, late_position, shots_of
from tests.support import shared

cover_from_python = njit(lambda free, role, scratch: minimum_cover(free, role, scratch))


def replayed(shots):
    """Every layout on the cells that were not missed, kept if the referee answers the same."""
    missed = {cell for cell, outcome in shots if outcome == Outcome.MISS}
    hit, fleets = set(hit_cells(shots)), [()]
    for length in LENGTHS:
        clear = [ship for ship in placements(length) if missed.isdisjoint(ship)]
        fleets = [(*f, s) for f in fleets for s in clear if all(set(s).isdisjoint(o) for o in f)]
    cells = [cell for cell, _ in shots]
    covering = (fleet for fleet in fleets if hit <= set().union(*fleet))
    return [fleet for fleet in covering if fired(Layout(fleet), cells) == shots]


def test_every_reference_position_matches():
    for line in shared("naval/positions.jsonl").read_text().splitlines():
        expected = json.loads(line)
        found = posterior(shots := shots_of(expected["shots"])).value_or(None)
        assert (found.layouts if found else 0) == expected["layouts"]
        assert not found or [n for row in found.counts for n in row] == expected["counts"]
        assert bool(fitting_fleet(shots)) == bool(found)


@settings(max_examples=40)
@given(st.integers(), st.booleans())
def test_counts_and_certainties_match_a_replay_of_every_layout(seed, tampered):
    shots = late_position(seed)
    if tampered:  # swap one T for an H or the reverse, which may or may not still be possible
        k = Random(seed).choice([k for k, shot in enumerate(shots) if shot.outcome != "A"])
        other = shots[k]._replace(outcome=Outcome("TH"[shots[k].outcome == "T"]))
        shots = (*shots[:k], other, *shots[k + 1 :])
    fleets, found = replayed(shots), posterior(shots)
    assert bool(fitting_fleet(shots)) == bool(fleets)
    if not fleets:
        line = found.failure().line
        assert fitting_fleet(shots[: line - 1])
        assert not fitting_fleet(shots[:line])
        return
    counts = Counter(cell for fleet in fleets for ship in fleet for cell in ship)
    assert found.unwrap().layouts == len(fleets)
    assert [n for row in found.unwrap().counts for n in row] == [counts[cell] for cell in CELLS]
    hit = set(hit_cells(shots))
    wrecks = [{c for ship in fleet if hit.issuperset(ship) for c in ship} for fleet in fleets]
    assert surely_sunk(shots) == set.intersection(*wrecks)


@given(st.integers(), st.integers(3, 16))
def test_certainty_among_scattered_hits_matches_the_weights_of_placements(seed, hits):
    rng = Random(seed)
    layout = uniform(rng)
    shots = fired(layout, rng.sample([cell for ship in layout.ships for cell in ship], hits))
    lanes = {lane_of(cell): cell for cell, _ in shots}
    _, weights = weigh(np.array([4 * lane_of(cell) + "ATH".index(said) for cell, said in shots]))
    used = [{lane_at.py_func(p, k) for k in range(p // (2 * LANES))} for p in weights.nonzero()[0]]
    floating = set().union(*(ship for ship in used if not ship <= set(lanes)))
    assert surely_sunk(shots) == {cell for lane, cell in lanes.items() if lane not in floating}


def test_each_answer_takes_its_share_of_the_layouts():
    shots = shots_of("5;5;T 2;2;A 5;6;T")
    known = posterior(shots).unwrap()
    after = {said: posterior(shots + shots_of(f"5;7;{said}")).unwrap().layouts for said in "ATH"}
    assert sum(after.values()) == known.layouts
    assert after["T"] + after["H"] == known.counts[4][6]
    assert sum(map(sum, known.counts)) == 17 * known.layouts


@pytest.mark.parametrize(
    ("shots", "kind", "line"),
    [
        ("5;5;H", "impossible", 1),
        ("1;1;T 1;2;A 2;1;A 9;9;A", "impossible", 3),
        ("1;1;T 1;2;H 3;1;T 3;2;H", "impossible", 4),
        ("2;2;T 3;8;T 5;5;T 8;3;T 7;9;T 9;6;T", "impossible", 6),
        ("1;1;H 0;0;A", "impossible", 1),
        (" ".join(f"{cell};T" for cell in CELLS), "impossible", 9),  # 5 lone T, 4 ships
        ("1;1;A 1;1;A", "repeated", 2),
        ("1;1;A 11;1;A", "off_board", 2),
    ],
)
def test_a_bad_history_names_the_first_shot_that_made_it_so(shots, kind, line):
    error = posterior(shots_of(shots)).failure()
    assert (error.kind, error.line) == (kind, line)
    assert kind != "impossible" or not fitting_fleet(shots_of(shots)[:line])


@given(st.sets(st.tuples(st.integers(0, 2), st.integers(0, 3)), max_size=10))
def test_the_minimum_cover_matches_a_search_of_all_subsets(cells):
    lanes = {row * ROW + column for row, column in cells}
    pairs = [{a, b} for a in lanes for b in (a + 1, a + ROW) if b in lanes]
    subsets = (set(c) for size in range(len(lanes) + 1) for c in combinations(lanes, size))
    covers = [cover for cover in subsets if all(cover & pair for pair in pairs)]
    least = [cover for cover in covers if len(cover) == len(covers[0])]
    free, role = np.isin(range(LANES), list(lanes)).astype(np.int64), np.zeros(LANES, np.int64)
    assert cover_from_python(free, role, np.zeros((3, LANES), np.int64)) == len(covers[0])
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
