import pickle
import pydoc
from operator import attrgetter, not_

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toolz import compose

from fleet import (
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    attack,
    best_mission,
    best_strategy,
    compare,
    damage,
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
    assert [both(ship) for ship in FOUR] == [False, False, True, False]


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
        (lambda: True, "has no parameter"),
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


@pytest.mark.parametrize("function", [weak, knockout, dangerous(60), ~weak & knockout, damage])
def test_a_function_of_two_ships_takes_them_one_at_a_time(function):
    whole = [function(VADER, ship) for ship in FOUR]
    assert Fleet(FOUR).map(pickle.loads(pickle.dumps(function(VADER)))) == whole
    assert [function(target=ship)(VADER) for ship in FOUR] == whole
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(function(X_WING))


def test_a_threshold_comes_with_the_ships_or_before_them():
    assert (
        dangerous(100, X_WING, VADER)
        is dangerous(100, X_WING)(VADER)
        is dangerous(100)(X_WING)(VADER)
        is True
    )


def test_a_filter_by_a_strategy_says_what_to_write():
    with pytest.raises(TypeError, match=r"needs its attacker first, as in weak\(VADER\)"):
        Fleet(FOUR).filter(weak)


@pytest.mark.parametrize(
    "composed",
    [
        compose(lambda n: n < 200, attrgetter("shield")),
        compose(not_, compose(lambda n: n >= 200, lambda ship: ship.shield)),
        compose(not_, ~weak),
        compose(lambda harm: harm > 0, damage),
    ],
)
def test_a_composition_takes_what_its_first_step_takes(composed):
    assert mission(VADER, composed, FOUR) == mission(VADER, weak, FOUR)
