import itertools
from ast import literal_eval

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleet import (
    TIE_FIGHTER,
    VADER,
    InfiniteFleetError,
    attack,
    best_mission,
    best_strategy,
    compare,
    dangerous,
    knockout,
    mission,
    total_durability,
    weak,
)
from tests.fleet.support import FOUR, ships
from tests.support import shared


def test_every_attack_and_mission_matches_the_haskell():
    named = dict(zip(("TIE", "X Wing", "Vader", "Falcon"), FOUR, strict=True))
    rules = {"weak": weak, "knockout": knockout} | {
        f"dangerous {n}": dangerous(n) for n in (100, 300)
    }
    lines = [literal_eval(line) for line in shared("fleet/expected.txt").read_text().splitlines()]
    assert len(lines) == 32
    for attacker, action, *rest in lines:
        if action == "attacks":
            assert attack(named[attacker], named[rest[0]])[1:4] == rest[1]
        else:
            assert [s.durability for s in mission(named[attacker], rules[action], FOUR)] == rest[0]


def test_total_durability_of_none_and_many():
    assert (total_durability([]), total_durability(FOUR)) == (0, 2000)


def test_the_better_strategy_is_chosen_and_carried_out_and_the_first_wins_a_tie():
    assert best_strategy(VADER, [dangerous(100), weak], FOUR) is weak
    assert [s.durability for s in best_mission(VADER, [knockout, weak], iter(FOUR))] == [
        25,
        225,
        500,
        1000,
    ]
    assert best_strategy(VADER, [knockout, dangerous(300)], FOUR) is knockout


@pytest.mark.parametrize(
    ("attacker", "strategy", "left"),
    [
        (VADER, weak, [25, 225, 500, 1000]),
        (VADER, dangerous(100), [200, 300, 455, 1000]),
        (VADER, knockout, [200, 300, 500, 1000]),
        (TIE_FIGHTER, weak, [200, 350, 500, 1000]),
    ],
)
def test_a_mission_leaves_what_the_haskell_leaves(attacker, strategy, left):
    assert [ship.durability for ship in mission(attacker, strategy, FOUR)] == left


@given(ships, st.lists(ships, max_size=5))
def test_a_mission_is_an_attack_on_each_ship_that_is_picked(attacker, fleet):
    literal = [attack(attacker, ship) if weak(attacker, ship) else ship for ship in fleet]
    assert list(mission(attacker, weak, fleet)) == literal


def test_every_strategy_is_tried_on_the_whole_of_a_one_shot_fleet():
    assert best_strategy(VADER, iter([weak, dangerous(100)]), iter(FOUR)) is weak


def test_on_an_empty_fleet_the_first_strategy_is_best():
    assert best_strategy(VADER, [knockout, weak], []) is knockout


@pytest.mark.parametrize("choose", [best_strategy, best_mission, compare])
@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((VADER, [], FOUR), ValueError, "at least one strategy"),
        ((VADER, weak, FOUR), TypeError, r"in a list, such as \[weak, knockout\]"),
        ((VADER, [weak, dangerous], []), TypeError, "threshold first"),
        (([weak], VADER, FOUR), TypeError, "the attacker must be a Ship, not a list"),
        ((VADER, [weak], VADER), TypeError, r"write \[ship\]"),
        ((VADER, [weak], itertools.cycle(FOUR)), InfiniteFleetError, "comparing strategies"),
    ],
)
def test_a_choice_that_cannot_be_made_says_why(choose, arguments, error, words):
    with pytest.raises(error, match=words):
        choose(*arguments)
