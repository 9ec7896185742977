import pickle
import pydoc

import pytest

from fleet import (
    VADER,
    X_WING,
    best_mission,
    best_strategy,
    compare,
    dangerous,
    knockout,
    mission,
    named_strategy,
    weak,
    when,
)
from tests.fleet.support import FOUR


def test_named_strategies_combine_and_print_as_written():
    mixed = (weak | dangerous(100)) & ~when(lambda ship: ship is X_WING, "x")
    assert repr(mixed) == "(weak | dangerous(100)) & ~x"
    assert [mixed(VADER, ship) for ship in FOUR] == [True, False, True, False]


def sturdy(ship):
    return ship.durability > 400


@named_strategy
def armed(ship):
    return ship.attack > 50


@pytest.mark.parametrize(
    "test", [sturdy, lambda ship, least=400: ship.durability > least, weak & sturdy | sturdy]
)
def test_a_function_of_the_target_alone_is_a_strategy(test):
    assert mission(VADER, test, FOUR) == mission(VADER, when(sturdy), FOUR)
    assert best_strategy(VADER, [test], FOUR) is test


def test_a_function_that_may_take_both_ships_is_given_both():
    assert mission(VADER, lambda attacker, target=None: sturdy(target), FOUR)[0] == FOUR[0]


def test_ones_own_dangerous_is_not_taken_for_the_packages():
    def dangerous(ship):
        return False

    assert mission(VADER, dangerous, FOUR) == FOUR


def test_strategies_in_a_dict_go_by_their_keys():
    named = {"big ones": sturdy, "small ones": weak}
    assert repr(best_strategy(VADER, named, FOUR)) == "small ones"
    assert best_mission(VADER, named, FOUR) == mission(VADER, weak, FOUR)


def test_a_named_strategy_combines_and_pickles():
    both = pickle.loads(pickle.dumps(armed & named_strategy(sturdy, "big")))
    assert repr(both) == "armed & big"
    assert [both(VADER, ship) for ship in FOUR] == [False, False, True, False]


def test_or_warns_at_the_users_line_and_still_gives_the_first():
    with pytest.warns(UserWarning, match=r"write \| for `or`") as caught:
        assert (weak or knockout) is weak
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error")
def test_ordinary_use_of_a_strategy_does_not_warn():
    given = None
    assert "weak" in repr(compare(VADER, [given or weak, ~weak | armed], FOUR))
    assert "shield under 200" in pydoc.render_doc(weak)
