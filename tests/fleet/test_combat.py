import pytest

from fleet import (
    MILLENNIUM_FALCON,
    TIE_FIGHTER,
    TIE_INTERCEPTOR,
    VADER,
    X_WING,
    attack,
    out_of_combat,
)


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
