import pickle
import pydoc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleet import (
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    attack,
    best_mission,
    best_strategy,
    compare,
    dangerous,
    knockout,
    mission,
    named_strategy,
    total_durability,
    turbo,
    weak,
    when,
    worthwhile,
)
from tests.fleet.support import FOUR, ships


def test_the_strategies_thresholds_are_strict_and_come_before_the_power():
    assert [weak(VADER, X_WING._replace(shield=n)) for n in (199, 200)] == [True, False]
    assert [dangerous(n)(VADER, TIE_FIGHTER) for n in (49, 50)] == [True, False]
    assert [knockout(VADER, TIE_FIGHTER._replace(durability=n)) for n in (175, 176)] == [
        True,
        False,
    ]


@given(ships, st.lists(ships, max_size=6), st.sets(st.integers(0, 5)))
def test_no_strategy_beats_worthwhile(attacker, fleet, picks):
    chosen = [ship for place, ship in enumerate(fleet) if place in picks]
    left = total_durability(mission(attacker, worthwhile, fleet))
    assert left <= total_durability(mission(attacker, when(chosen.__contains__), fleet))
    assert left == sum(min(s.durability, attack(attacker, s).durability) for s in fleet)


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


@pytest.mark.parametrize(
    ("strategy", "hint"),
    [
        (dangerous, r"dangerous\(100\)"),
        (turbo, "turbo is a power"),
        (lambda: True, "takes neither"),
        (FOUR, "such as weak"),
    ],
)
def test_a_wrong_strategy_fails_at_the_call_with_a_hint(strategy, hint):
    with pytest.raises(TypeError, match=hint):
        mission(VADER, strategy, [])


@pytest.mark.parametrize("wrong", [VADER, "ships", [1], 7])
def test_what_is_not_ships_is_refused(wrong):
    with pytest.raises(TypeError, match=r"[Ss]hip"):
        Fleet(wrong)
