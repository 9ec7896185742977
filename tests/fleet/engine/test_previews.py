import pytest

from fleet import VADER, Fleet, turbo
from tests.fleet.support import FOUR, INFINITE


@pytest.mark.parametrize("kind", INFINITE)
def test_no_operation_makes_a_preview_hang(kind):
    fleet = Fleet(INFINITE[kind]())
    nothing = fleet.filter(lambda ship: False)
    for each in (
        nothing,
        nothing.take(5),
        fleet.drop_while(bool),
        nothing.take_while(bool),
        nothing.scan(max, 0),
        fleet.zip_with(max, nothing),
        nothing.zip_with(max, fleet),
        nothing.take(5) + FOUR,
        fleet.take(10**18).filter(callable),
    ):
        assert repr(each).count("X Wing") <= 1
        assert "<table>" in each._repr_html_()
    assert "fleet" in repr(fleet[10**30 :])


def test_a_preview_that_gives_up_says_so_and_shows_nothing_from_further_on():
    text = repr(Fleet.iterate(turbo, VADER).filter(lambda ship: False).take(1) + FOUR)
    assert "stopped" in text
    assert "X Wing" not in text


def test_show_gives_as_many_as_are_asked_for():
    ships = Fleet.cycle([VADER])
    assert [repr(ships.show(n)).count("Vader") for n in (0, 3, 25)] == [0, 3, 25]
    assert ships.show(25)._repr_html_().count("Vader") == 25
    assert repr(ships.map(lambda ship: "<b>").show(2)) == "['<b>', '<b>', ...]"
    assert "&lt;b&gt;" in ships.map(lambda ship: "<b>")._repr_html_()
