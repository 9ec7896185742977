import pickle

import pytest

from fleet import (
    VADER,
    Fleet,
    InfiniteFleetError,
    best_strategy,
    compare,
    dangerous,
    mission,
    total_durability,
    weak,
)
from tests.fleet.support import FOUR, INFINITE, NUMBERED


@pytest.mark.parametrize("kind", INFINITE)
@pytest.mark.parametrize(
    "ask",
    [
        total_durability,
        lambda ships: len(Fleet(ships)),
        lambda ships: list(mission(VADER, weak, ships)),
        lambda ships: best_strategy(VADER, [weak], ships),
        lambda ships: Fleet(ships)[-1],
        lambda ships: total_durability(Fleet(ships).filter(lambda ship: True)),
    ],
)
def test_what_needs_every_ship_of_an_infinite_fleet_raises_at_once(kind, ask):
    with pytest.raises(InfiniteFleetError, match=r"never end.*take"):
        ask(INFINITE[kind]())


@pytest.mark.parametrize("kind", INFINITE)
def test_a_mission_on_an_infinite_fleet_is_infinite_and_can_be_looked_at(kind):
    after = mission(VADER, weak, INFINITE[kind]())
    assert (after.extent, after.take(3).extent, len(after.take(3))) == ("infinite", "finite", 3)
    assert repr(after).startswith("Infinite fleet")
    assert after._repr_html_().count("<tr>") == 11


def test_nothing_is_read_until_it_is_needed():
    source = iter(NUMBERED)
    after = mission(VADER, weak, source).filter(bool)[1:]
    assert (after.extent, source.__length_hint__()) == ("unknown", 7)
    after[0]
    assert source.__length_hint__() == 5


def test_a_huge_prefix_of_a_cyclic_fleet_is_exact():
    n = 10**18 + 3
    laps = n // 4
    assert total_durability(mission(VADER, weak, Fleet.cycle(FOUR)).take(n)) == 1750 * laps + 750
    scores = compare(VADER, [weak, dangerous(100)], Fleet.cycle(FOUR).take(n)).scores
    assert [score.attacked for score in scores] == [2 * laps + 2, laps + 1]
    small = Fleet.cycle(FOUR).filter(lambda ship: ship.shield < 200)
    assert total_durability(([VADER] + small)[: 10**30 + 1]) == 500 + 250 * 10**30  # noqa: RUF005
    assert VADER not in small


@pytest.mark.parametrize(
    "ask",
    [
        total_durability,
        lambda values: list(mission(VADER, lambda ship: False, values)),
        lambda values: compare(VADER, [weak], values),
        lambda values: best_strategy(VADER, [weak], values),
    ],
)
def test_values_that_are_not_ships_are_refused_where_ships_are_due(ask):
    with pytest.raises(TypeError, match="each member of a fleet must be a Ship, not an int"):
        ask(Fleet(FOUR).map(lambda ship: ship.shield).drop(1))


@pytest.mark.parametrize("kind", ["cycle", "iterate", "joined"])
def test_a_mission_pickles_even_after_it_was_read(kind):
    after = mission(VADER, weak | dangerous(100), INFINITE[kind]())
    first = list(after.take(9))
    assert pickle.loads(pickle.dumps(after)).take(9) == first
