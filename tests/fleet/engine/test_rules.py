from fleet import VADER, X_WING, dangerous, weak, when
from tests.fleet.support import FOUR


def test_named_strategies_combine_and_print_as_written():
    mixed = (weak | dangerous(100)) & ~when(lambda ship: ship is X_WING, "x")
    assert repr(mixed) == "(weak | dangerous(100)) & ~x"
    assert [mixed(VADER, ship) for ship in FOUR] == [True, False, True, False]
