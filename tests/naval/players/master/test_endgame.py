from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from naval.players.master.endgame import perfect_shots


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
