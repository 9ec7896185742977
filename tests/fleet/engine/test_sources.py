import pytest

from fleet import Fleet, total_durability
from tests.fleet.support import FOUR


def test_a_fleet_does_not_follow_the_list_it_came_from():
    ships = list(FOUR)
    fleet = Fleet(ships)
    ships.clear()
    assert list(fleet) == FOUR


def test_a_broken_or_reused_iterator_never_passes_for_a_shorter_fleet():
    fleet = Fleet(FOUR[k] for k in (0, 9))
    for error in IndexError, RuntimeError:
        with pytest.raises(error):
            total_durability(fleet)
    once = iter(FOUR)
    reused = Fleet.generate(lambda: once)
    assert total_durability(reused) == 2000
    with pytest.raises(ValueError, match="used iterator"):
        total_durability(reused)
