import inspect
import pickle
import pydoc
import sys

import pytest

from fleet import (
    VADER,
    X_WING,
    add_attack,
    add_shield,
    dangerous,
    emergency_repair,
    knockout,
    no_power,
    out_of_combat,
    reckless_turbo,
    shielded_repair,
    super_turbo,
    turbo,
    weak,
    when,
    worthwhile,
)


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
