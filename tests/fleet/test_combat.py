import pickle

import pytest
from toolz import compose

from fleet import (
    MILLENNIUM_FALCON,
    SHIPS,
    TIE_FIGHTER,
    TIE_INTERCEPTOR,
    VADER,
    X_WING,
    Ship,
    add_attack,
    add_shield,
    attack,
    dangerous,
    explain,
    out_of_combat,
    turbo,
    weak,
)


@pytest.mark.parametrize(
    ("value", "error"), [(-1, ValueError), (1.0, TypeError), (True, TypeError)]
)
def test_a_bad_stat_is_refused(value, error):
    with pytest.raises(error, match="shield"):
        Ship("S", 1, value, 1, turbo)
    with pytest.raises(error, match="shield"):
        X_WING._replace(shield=value)


def test_ships_are_immutable_and_compare_hash_and_pickle():
    with pytest.raises(AttributeError):
        VADER.shield = 0
    fleet = [*SHIPS, Ship("S", 1, 1, 1, compose(turbo, add_attack(2)))]
    assert set(pickle.loads(pickle.dumps(fleet))) == set(fleet)
    assert pickle.loads(pickle.dumps(weak & ~dangerous(3))) == weak & ~dangerous(3)


# (durability, shield, attack) afterwards, worked out by hand from the text.
@pytest.mark.parametrize(
    ("attacker", "target", "after"),
    [
        (VADER, TIE_FIGHTER, (25, 100, 75)),
        (VADER, X_WING, (225, 150, 70)),
        (VADER, VADER, (455, 300, 275)),
        (X_WING, MILLENNIUM_FALCON, (1050, 600, 20)),
        (TIE_INTERCEPTOR, TIE_INTERCEPTOR, (30, 75, 225)),
    ],
)
def test_both_ships_use_their_powers_before_the_damage(attacker, target, after):
    hit = attack(attacker, target)
    assert (hit.durability, hit.shield, hit.attack) == after


def test_only_what_passes_the_shield_is_damage():
    assert attack(VADER, TIE_FIGHTER).durability == 200 - (275 - 100)
    assert attack(TIE_FIGHTER, TIE_FIGHTER).durability == 200


def test_a_wreck_is_out_of_combat_and_may_repair_itself():
    wreck = X_WING._replace(durability=0)
    assert (out_of_combat(wreck), out_of_combat(X_WING)) == (True, False)
    assert attack(TIE_FIGHTER, wreck).durability == 50


def test_an_attack_that_heals_is_explained():
    assert repr(explain(TIE_FIGHTER, X_WING)).splitlines() == [
        "1. TIE Fighter uses turbo: attack 50 -> 75",
        "2. X Wing uses emergency_repair: durability 300 -> 350, attack 100 -> 70",
        "3. Attack 75 against shield 150: damage 0",
        "4. X Wing has durability 350, 50 more than before: its own power outweighs the damage",
    ]


def test_a_name_cannot_drive_the_terminal():
    odd = X_WING._replace(name="\x1b[2J\r\n\x9b")
    lines = repr(explain(odd, odd)).split("\n")
    assert [line.isprintable() for line in lines] == [True] * 4


def test_each_step_of_a_composed_power_can_be_shown():
    target = X_WING._replace(power=add_shield(-999) + turbo)
    lines = [line.strip() for line in repr(explain(VADER, target, steps=True)).splitlines()]
    assert lines[3:8] == [
        "turbo: attack 250 -> 275",
        "add_durability(-45): durability 500 -> 455",
        "2. X Wing uses add_shield(-999) + turbo: shield 150 -> 0, attack 100 -> 125",
        "add_shield(-999): shield 150 -> 0",
        "turbo: attack 100 -> 125",
    ]
