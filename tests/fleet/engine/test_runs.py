import tracemalloc

import pytest

from fleet import VADER, Fleet, mission, weak
from tests.fleet.support import INFINITE


@pytest.mark.parametrize("kind", ["cycle", "iterate", "bare cycle"])
def test_thousands_of_missions_need_no_deep_stack(kind):
    fleet = Fleet(INFINITE[kind]())
    for turn in range(4_000):
        fleet = mission(VADER, weak, fleet)
        fleet = fleet.filter(bool) if kind != "cycle" else fleet[turn % 2 * 4 :]
    assert fleet[1].durability == 0
    assert "X Wing" in repr(fleet)


@pytest.mark.parametrize("kind", ["cycle", "iterate", "generate"])
def test_streams_keep_no_ships(kind):
    fleet = mission(VADER, weak, INFINITE[kind]()).take(20_000)
    tracemalloc.start()
    assert sum(1 for _ in fleet) == 20_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000  # keeping them would take 2 MB
