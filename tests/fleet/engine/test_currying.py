import inspect
import pickle
import pydoc
from itertools import permutations

import pytest
from returns.result import Success
from toolz import pipe

from fleet import (
    VADER,
    X_WING,
    Fleet,
    InfiniteFleetError,
    activate,
    attack,
    best_mission,
    best_strategy,
    compare,
    damage,
    knockout,
    mission,
    total_durability,
    weak,
)
from tests.fleet.support import FOUR

CHOICE = {"attacker": VADER, "strategies": [knockout, weak], "fleet": FOUR}
CALLS = [
    (attack, {"attacker": VADER, "target": X_WING}),
    (mission, {"attacker": VADER, "strategy": weak, "fleet": FOUR}),
    (best_strategy, CHOICE),
    (best_mission, CHOICE),
    (compare, CHOICE),
]


@pytest.mark.parametrize(("function", "arguments"), CALLS)
def test_arguments_may_come_one_at_a_time_by_place_or_by_name(function, arguments):
    whole = function(*arguments.values())
    by_place = function
    for value in arguments.values():
        by_place = pickle.loads(pickle.dumps(by_place))(value)
    assert by_place == whole
    for order in permutations(arguments):
        by_name = function
        for name in order:
            by_name = pickle.loads(pickle.dumps(by_name))(**{name: arguments[name]})
        assert by_name == whole
    for name, value in arguments.items():
        others = [other for key, other in arguments.items() if key != name]
        assert function(**{name: value})(*others) == whole


def test_a_partial_mission_fits_in_a_pipe():
    assert pipe(FOUR, mission(VADER, weak), total_durability) == 1750


def test_a_partial_call_prints_and_has_help_as_it_was_written():
    waiting = mission(VADER, weak)
    assert repr(waiting) == f"mission({VADER!r}, weak)"
    assert repr(compare(strategies=[weak])) == "compare(strategies=[weak])"
    assert repr(mission(fleet=FOUR)) == "mission(fleet=<Fleet>)"
    assert list(inspect.signature(waiting).parameters) == ["fleet"]
    assert list(inspect.signature(mission).parameters) == ["attacker", "strategy", "fleet"]
    assert "It is a lazy map" in pydoc.render_doc(waiting)


def test_an_iterator_given_early_serves_every_call():
    waiting = compare(strategies=iter([weak]), fleet=iter(FOUR))
    assert waiting(VADER) == waiting(VADER) == compare(VADER, [weak], FOUR)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: attack("Vader"), "the attacker must be a Ship, not a str"),
        (lambda: attack(VADER)(FOUR), "the target must be a Ship, not a list"),
        (lambda: mission(weak, FOUR), "the attacker must be a Ship, not weak"),
        (lambda: mission(VADER, FOUR), "such as weak, not a list"),
        (lambda: mission(fleet=7), "iterable of ships, not an int"),
        (lambda: mission(VADER, ships=FOUR), "unexpected keyword argument 'ships'"),
        (lambda: mission(VADER, weak)(FOUR, FOUR), "too many"),
        (lambda: mission(strategy=weak)(VADER, FOUR, FOUR), "too many"),
        (lambda: mission(), "missing a required argument: 'attacker'"),
        (lambda: total_durability(mission(VADER, weak)), "which needs its fleet"),
        (lambda: activate(Success(VADER)), "the ship is still inside a Result"),
        (lambda: damage(VADER, FOUR), "the target must be a Ship, not a list"),
        (lambda: attack(Success(VADER)), "the attacker is still inside a Result"),
        (lambda: mission(VADER, weak, Success(FOUR)), "the fleet is still inside a Result"),
        (lambda: compare(VADER, [weak], Success(FOUR)), "the fleet is still inside a Result"),
        (lambda: total_durability(Success(FOUR)), "the fleet is still inside a Result"),
        (lambda: Fleet(FOUR).zip_with(attack, Success(FOUR)), "still inside a Result"),
    ],
)
def test_a_wrong_argument_fails_at_once_with_its_cause(call, words):
    with pytest.raises(TypeError, match=words):
        call()


def test_an_infinite_fleet_given_early_is_refused_early():
    with pytest.raises(InfiniteFleetError):
        best_strategy(fleet=Fleet.cycle(FOUR))


def test_a_type_error_inside_a_users_function_comes_out_as_it_is():
    with pytest.raises(TypeError, match="has no len"):
        best_strategy(VADER)([lambda ship: len(ship.shield)])(FOUR)
    with pytest.raises(TypeError, match="has no len"):
        attack(VADER)(X_WING._replace(power=lambda ship: len(ship.shield)))
