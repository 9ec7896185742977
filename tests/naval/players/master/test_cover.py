from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from naval.players.master.cover import ALWAYS, NEVER, SOMETIMES, minimum_cover
from naval.solver.kernel.lanes import LANES, ROW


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
