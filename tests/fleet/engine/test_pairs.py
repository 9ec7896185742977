from itertools import count, cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleet import SHIPS, VADER, X_WING, Fleet, InfiniteFleetError, attack, total_durability, turbo
from tests.fleet.support import FOUR, NUMBERED

HUGE = 10**18
few = st.lists(st.sampled_from(NUMBERED[:2]), max_size=3)
lassos = st.tuples(few, few.filter(bool))


def lasso(start, lap):
    """A fleet that ends in a cycle, and enough of its ships to tell it from any other here."""
    return start + Fleet.cycle(lap), [*start, *islice(cycle(lap), 40)][:40]


@given(lassos, lassos)
def test_cycles_compare_and_zip_as_their_long_prefixes_do(first, second):
    one, ones = lasso(*first)
    other, others = lasso(*second)
    assert (one == other) == (one.take(HUGE) == other.take(HUGE)) == (ones == others)
    pairs = one.zip_with(lambda *pair: pair, other)
    expected = list(zip(ones, others, strict=True))
    assert (pairs.extent, list(pairs.take(40))) == ("infinite", expected)
    assert pairs[6 * HUGE + 10] == expected[10]


def test_huge_prefixes_of_cycles_compare_at_once():
    ships = Fleet.cycle(FOUR)
    assert ships.take(HUGE) == ships[4:].take(HUGE)
    assert ships.take(HUGE) != ships[1:].take(HUGE)
    assert ships.take(HUGE) != ships.take(HUGE + 1)
    assert ships.take(HUGE) + [VADER] != ships.take(HUGE) + [X_WING]  # noqa: RUF005


def test_a_zip_of_cycles_has_an_exact_total_at_any_length():
    after = Fleet.repeat(VADER).zip_with(attack, Fleet.cycle(FOUR).drop(HUGE))
    lap = sum(attack(VADER, ship).durability for ship in FOUR)
    assert total_durability(after.take(4 * HUGE)) == lap * HUGE


def test_a_zip_takes_any_iterable_and_knows_its_extent():
    growing = Fleet.iterate(turbo, VADER)
    others = [count(), range(HUGE), "ab", iter([1]), growing.filter(bool)]
    extents = [growing.zip_with(max, other).extent for other in others]
    assert extents == ["infinite", "finite", "finite", "unknown", "unknown"]


def test_a_long_recipe_on_the_right_of_a_zip_keeps_its_side():
    numbers = Fleet(FOUR).map(lambda ship: 0)
    for _ in range(2_000):
        numbers = Fleet(FOUR).zip_with(lambda ship, n: n + ship.shield, numbers)
    assert numbers == [2_000 * ship.shield for ship in FOUR]


def test_a_finite_fleet_equals_its_list_or_tuple_and_nothing_else():
    assert list(SHIPS) == Fleet(SHIPS) == SHIPS
    assert Fleet.cycle(SHIPS) != SHIPS
    assert Fleet([VADER]) != VADER


def test_endless_reads_are_never_started_by_a_comparison():
    growing = Fleet.iterate(turbo, VADER)
    assert growing.filter(lambda ship: False) != FOUR
    assert growing.drop_while(lambda ship: True) != FOUR
    assert Fleet(growing) == growing
    with pytest.raises(InfiniteFleetError):
        assert growing == Fleet.cycle(FOUR)
