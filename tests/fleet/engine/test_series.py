import pytest

from fleet import VADER, X_WING, Fleet, total_durability
from tests.fleet.support import FOUR, INFINITE


def test_one_lap_decides_take_while_and_drop_while_on_a_cycle():
    ships = Fleet([X_WING, *FOUR]) + Fleet.cycle(FOUR)
    assert ships.take_while(bool).extent == "infinite"
    assert ships.take_while(lambda ship: ship != VADER) == [X_WING, *FOUR[:2]]
    assert ships.drop_while(lambda ship: ship != VADER) == Fleet.cycle(FOUR).drop(2)
    for nothing in ships.drop_while(bool), ships.filter(lambda ship: False):
        assert nothing == []
        with pytest.raises(IndexError):
            nothing[0]


def test_a_search_in_each_round_does_not_redo_all_the_earlier_rounds():
    calls = []

    def noted(ship):
        calls.append(ship)
        return ship

    ships = Fleet.repeat(VADER)
    for _ in range(500):
        ships = ships.map(noted).take_while(bool)
    assert ships[10**18] == VADER
    assert len(calls) < 500 * 30  # redoing them would take 500 * 250


def test_a_huge_prefix_is_passed_over_at_once():
    ships = Fleet.repeat(X_WING).take(10**18) + FOUR
    assert len(ships.take_while(lambda ship: ship == X_WING)) == 10**18
    assert ships.drop_while(lambda ship: ship == X_WING) == FOUR


@pytest.mark.parametrize("kind", INFINITE)
def test_a_scan_or_a_drop_of_an_infinite_fleet_is_infinite(kind):
    ships = Fleet(INFINITE[kind]())
    totals = ships.scan(lambda total, ship: total + ship.durability, 0)
    assert (totals.extent, ships.drop(10**18).extent) == ("infinite", "infinite")
    assert totals[5] == total_durability(ships.take(5))


def test_nothing_is_read_past_what_is_asked_for():
    source = iter(FOUR)
    ships = Fleet(source).drop_while(lambda ship: False).take_while(bool)
    pairs = ships.zip_with(lambda *pair: pair, range(2)).scan(lambda _, pair: pair, None)
    assert (pairs[0], source.__length_hint__()) == (None, 4)
    assert (len(pairs), source.__length_hint__()) == (3, 2)
