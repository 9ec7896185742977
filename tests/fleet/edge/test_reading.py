import pytest

from fleet import TIE_FIGHTER, X_WING, activate, read_fleet
from fleet.edge.reading import parse_fleet, parse_strategy
from tests.fleet.edge.support import FORMS


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_gives_the_same_fleet(source, form):
    source.write_bytes(FORMS[form])
    assert list(read_fleet(source).unwrap()) == [TIE_FIGHTER, X_WING]


def test_joined_powers_apply_from_left_to_right():
    fleet = (
        parse_fleet("A,1,1,0,turbo+repair\nB,1,1,0,repair + TURBO + add_shield(-5)").unwrap().fleet
    )
    assert [activate(ship)[1:4] for ship in fleet] == [(51, 1, 0), (51, 0, 25)]


@pytest.mark.parametrize(
    "text", ["dangerous:100", "dangerous(100)", "Peligrosas 100", "dangerous>100"]
)
def test_a_threshold_is_read_as_people_write_it(text):
    assert repr(parse_strategy(text).unwrap()) == "dangerous(100)"
