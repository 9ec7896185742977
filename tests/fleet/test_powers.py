import inspect
import pickle
from functools import partial, reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toolz import compose

import fleet
from fleet import (
    MILLENNIUM_FALCON,
    SHIPS,
    TIE_FIGHTER,
    TIE_INTERCEPTOR,
    VADER,
    X_WING,
    Ship,
    activate,
    add_attack,
    add_durability,
    add_shield,
    attack,
    change_attack,
    change_durability,
    change_shield,
    changed,
    emergency_repair,
    named_power,
    no_power,
    super_turbo,
    turbo,
    weak,
)
from tests.fleet.support import ships


@pytest.mark.parametrize(
    ("ship", "after"),
    [
        (TIE_FIGHTER, (200, 100, 75)),
        (X_WING, (350, 150, 70)),
        (VADER, (455, 300, 275)),
        (MILLENNIUM_FALCON, (1050, 600, 20)),
        (TIE_INTERCEPTOR, (180, 75, 225)),
    ],
)
def test_each_power_does_what_the_text_says(ship, after):
    assert activate(ship)[1:4] == after


def test_stats_stop_at_zero_after_every_single_change():
    ship = Ship("S", 10, 0, 10, compose(turbo, emergency_repair))
    assert activate(ship).attack == 25
    assert super_turbo(ship).durability == 0


def half(n):
    return n // 2


def disarm(ship):
    return ship._replace(attack=0)


@named_power
def cloak(ship):
    """Hides."""
    return ship._replace(shield=999)


parts = st.one_of(
    st.sampled_from([*(ship.power for ship in SHIPS), cloak]),
    st.builds(lambda add, n: add(n), st.sampled_from([add_attack, add_shield]), st.integers()),
    st.sampled_from([change(half) for change in (change_attack, change_durability, change_shield)]),
)
powers = st.recursive(
    parts,
    lambda inner: st.one_of(
        st.builds(lambda one, other: named_power(one) + other, parts, inner),
        st.builds(compose, inner, inner),
        st.builds(lambda power: attack(VADER._replace(power=power)), inner),
        st.builds(named_power, inner, st.just("two words")),
    ),
    max_leaves=5,
)


@given(powers)
def test_a_printed_or_pickled_ship_comes_back_equal(power):
    ship = X_WING._replace(power=power)
    for again in eval(repr(ship), vars(fleet) | globals()), pickle.loads(pickle.dumps(ship)):
        assert again == ship
        assert again.power(VADER) == power(VADER)
        assert again != X_WING._replace(power=power + add_durability(1))


def test_plus_applies_from_left_to_right_with_a_plain_function_on_either_side():
    assert (disarm + turbo)(X_WING).attack == 25
    assert (turbo + disarm)(X_WING).attack == 0
    assert (attack(VADER) + add_durability(1))(X_WING).durability == 226
    assert repr(disarm + turbo + disarm) == "disarm + turbo + disarm"


def test_plus_and_compose_of_the_same_steps_are_one_key():
    assert len({turbo + cloak, compose(cloak, turbo)}) == 1
    assert turbo + cloak != cloak + turbo


def test_a_named_power_keeps_its_help():
    assert (repr(cloak), cloak.__doc__) == ("cloak", "Hides.")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: turbo + 3, "from a ship to a ship, not 3"),
        (lambda: turbo + weak, "weak is a strategy"),
        (lambda: add_shield + turbo, r"as in add_shield\(25\)"),
        (lambda: named_power("cloak", turbo), "from a ship to a ship, not 'cloak'"),
        (lambda: change_shield(2), "lambda n: n // 2"),
        (lambda: change_shield(lambda n: n / 2)(X_WING), "divide with //"),
    ],
)
def test_what_is_no_power_is_refused_with_its_cause(call, words):
    with pytest.raises(TypeError, match=words):
        call()


class Callable:
    def __call__(self, ship):
        return ship


@pytest.mark.parametrize(
    ("power", "name"),
    [
        (super_turbo, "super_turbo"),
        (compose(turbo, turbo), "turbo + turbo"),
        (compose(no_power, lambda ship: ship), "<lambda> + no_power"),
        (partial(attack, X_WING), f"attack({X_WING!r})"),
        (Callable(), "Callable"),
    ],
)
def test_a_power_prints_by_name(power, name):
    assert repr(X_WING._replace(power=power)).endswith(f"power={name})")


def test_a_power_is_called_as_its_definition_shows():
    assert (
        add_attack(25, X_WING)
        == add_attack(25)(X_WING)
        == add_attack(ship=X_WING)(25)
        == turbo(X_WING)
    )
    assert [list(inspect.signature(each).parameters) for each in (turbo, add_attack)] == [
        ["ship"],
        ["amount", "ship"],
    ]


@pytest.mark.parametrize("power", [turbo, no_power])
def test_a_power_copied_into_the_repl_works_alike(power):
    repl = {}
    exec("from fleet import *\n" + inspect.getsource(power), repl)
    copy = repl[power.__name__]
    assert copy is not power
    assert copy(VADER) == power(VADER)
    assert repr(copy + turbo).startswith(power.__name__)


changes = st.tuples(st.sampled_from(["durability", "shield", "attack"]), st.integers(-400, 400))


@given(ships, st.lists(changes, min_size=2, max_size=6))
def test_a_chain_of_additions_stops_at_zero_as_its_steps_do(ship, steps):
    chain = named_power(compose(*(getattr(fleet, f"add_{stat}")(n) for stat, n in reversed(steps))))
    by_steps = reduce(
        lambda s, step: s._replace(**{step[0]: max(0, getattr(s, step[0]) + step[1])}), steps, ship
    )
    assert chain(ship) == by_steps
    assert (chain + no_power + super_turbo)(ship) == super_turbo(by_steps)


def test_changed_stops_at_zero_and_takes_only_whole_numbers():
    assert changed(X_WING, shield=-999, attack=1)[1:4] == (300, 0, 101)
    assert changed(X_WING, name="Red", power=turbo) == Ship("Red", 300, 150, 100, turbo)
    with pytest.raises(TypeError, match="attack must be a whole number"):
        changed(X_WING, attack=0.5)
    for call in (lambda: changed("X Wing", attack=1), lambda: turbo("X Wing")):
        with pytest.raises(TypeError, match="the ship must be a Ship"):
            call()
