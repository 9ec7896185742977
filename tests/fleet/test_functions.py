import doctest
import inspect
import os
import pickle
import pydoc
import subprocess
import sys
from itertools import permutations

import pytest
from returns.result import Success
from toolz import pipe

import fleet
from fleet import (
    VADER,
    X_WING,
    Fleet,
    activate,
    add_attack,
    add_shield,
    attack,
    best_mission,
    best_strategy,
    compare,
    damage,
    dangerous,
    emergency_repair,
    knockout,
    mission,
    no_power,
    out_of_combat,
    reckless_turbo,
    shielded_repair,
    super_turbo,
    total_durability,
    turbo,
    weak,
    when,
    worthwhile,
)
from tests.fleet.support import FOUR
from tests.support import ROOT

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
    assert repr(mission(fleet=FOUR)) == f"mission(fleet={FOUR})"
    assert list(inspect.signature(waiting).parameters) == ["fleet"]
    assert list(inspect.signature(mission).parameters) == ["attacker", "strategy", "fleet"]
    assert "is a lazy map" in pydoc.render_doc(waiting)


def test_an_iterator_given_early_serves_every_call():
    waiting = compare(strategies=iter([weak]), fleet=iter(FOUR))
    assert waiting(VADER) == waiting(VADER) == compare(VADER, [weak], FOUR)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: attack("Vader"), "the attacker must be a Ship, not 'Vader'"),
        (lambda: attack(VADER)(FOUR), "the ship must be a Ship, not a list"),
        (lambda: mission(weak, FOUR), "the attacker must be a Ship, not weak"),
        (lambda: mission(VADER, FOUR), "such as weak, not a list"),
        (lambda: mission(fleet=7), "iterable of ships, not 7"),
        (lambda: mission(VADER, ships=FOUR), "unexpected keyword argument 'ships'"),
        (lambda: mission(VADER, weak)(FOUR, FOUR), "4 were given"),
        (lambda: mission(strategy=weak)(VADER, FOUR, FOUR), "too many"),
        (lambda: total_durability(mission(VADER, weak)), "which needs its fleet"),
        (lambda: activate(Success(VADER)), "the ship is still inside a Result"),
        (lambda: damage(FOUR), "the attacker must be a Ship, not a list"),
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


def test_a_type_error_inside_a_users_function_comes_out_as_it_is():
    with pytest.raises(TypeError, match="has no len"):
        best_strategy(VADER)([lambda ship: len(ship.shield)])(FOUR)
    with pytest.raises(TypeError, match="has no len"):
        attack(VADER)(X_WING._replace(power=lambda ship: len(ship.shield)))


def help_of(function):
    return pydoc.render_doc(function, renderer=pydoc.plaintext)


@pytest.mark.parametrize(
    ("strategy", "words", "rule"),
    [
        (weak, "shield under 200", "target.shield < 200"),
        (dangerous, "attack over the threshold", "target.attack > threshold"),
        (dangerous(100), "attack over the threshold", "target.attack > threshold"),
        (knockout, "out of combat", "out_of_combat(attack(attacker, target))"),
        (worthwhile, "less durability", ".durability < target.durability"),
    ],
)
def test_help_and_source_of_a_strategy_show_its_rule(strategy, words, rule):
    assert words in help_of(strategy)
    assert rule in inspect.getsource(strategy)


@pytest.mark.parametrize(
    ("power", "words"),
    [
        (turbo, "Raises the attack by 25"),
        (emergency_repair, "Raises the durability by 50"),
        (super_turbo, "Three turbos, which cost 45 of durability"),
        (shielded_repair, "100 more of shield"),
        (reckless_turbo, "cost 45 of shield"),
        (no_power, "as it is"),
        (add_shield(5), "Adds the amount to the shield"),
    ],
)
def test_help_of_a_power_says_what_it_does(power, words):
    assert words in help_of(power)
    assert "partial" not in help_of(power)


@pytest.mark.skipif(sys.version_info[:2] == (3, 13), reason="its help shows none for any partial")
def test_help_of_a_power_shows_its_parameter():
    assert "super_turbo(ship" in help_of(super_turbo)
    assert "add_shield(5)(ship" in help_of(add_shield(5))


@pytest.mark.parametrize(
    "value", [super_turbo, add_shield(5), weak, dangerous(2.5), when(out_of_combat) | ~weak]
)
def test_a_power_or_strategy_is_the_same_after_pickling(value):
    again = pickle.loads(pickle.dumps(value))
    assert (again, hash(again), again.__doc__) == (value, hash(value), value.__doc__)
    assert again not in (turbo, add_shield(6), knockout, dangerous(2))


def test_arguments_can_be_given_by_name():
    assert add_attack(amount=1)(ship=super_turbo(ship=no_power(ship=VADER))).attack == 276
    assert dangerous(threshold=100)(attacker=X_WING, target=VADER)


@pytest.mark.parametrize(("make", "words"), [(dangerous, "a number"), (add_shield, "whole number")])
def test_an_amount_or_threshold_must_be_a_number(make, words):
    with pytest.raises(TypeError, match=words):
        make("100")


METHODS = [getattr(Fleet, name) for name in vars(Fleet) if name[0] != "_" and name != "extent"]
COMPOSED = (emergency_repair, super_turbo, shielded_repair, reckless_turbo)  # these have no `def`
PUBLIC = [getattr(fleet, name) for name in fleet.__all__ if getattr(fleet, name) not in COMPOSED]
IN_THE_MANUAL = ("read_", "write_", "plot_")


@pytest.mark.parametrize(
    "function", [*filter(callable, PUBLIC), *METHODS], ids=lambda each: each.__name__
)
def test_a_public_function_has_an_example(function):
    assert ("docs/" if function.__name__.startswith(IN_THE_MANUAL) else ">>> ") in function.__doc__


def test_doctest_finds_the_examples_under_the_decorators():
    modules = (fleet.powers, fleet.strategies)
    found = {test.name for module in modules for test in doctest.DocTestFinder().find(module)}
    assert found >= {"fleet.powers.turbo", "fleet.powers.add_attack", "fleet.strategies.weak"}


# An ignore that is not needed is an error too, so the last line proves that mistakes are caught.
SAMPLE = """
from typing import assert_type
from fleet import *

def small(ship: Ship) -> bool:
    return ship.shield < 100

assert_type(attack(VADER, X_WING), Ship)
assert_type((turbo + activate)(X_WING), Ship)
assert_type(add_attack(25, VADER), Ship)
assert_type(out_of_combat(VADER), bool)
assert_type(mission(VADER, small, SHIPS), Fleet)
assert_type(best_mission(VADER, [small], SHIPS), Fleet)
assert_type(compare(VADER, [weak], SHIPS).best.durability, int)
assert_type(Fleet(SHIPS).map(lambda ship: ship.name).drop(1)[0], str)
ships: Fleet = mission(VADER)(small)(SHIPS)

total_durability(ships.map(small))  # type: ignore[arg-type]
"""


def test_calls_and_mapped_fleets_keep_their_types(tmp_path):
    pytest.importorskip("mypy")
    sample = tmp_path / "sample.py"
    sample.write_text(SAMPLE)
    quick = ["--follow-imports=silent", "--no-site-packages", f"--cache-dir={os.devnull}"]
    command = [sys.executable, "-m", "mypy", *quick, sample]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
