import pickle
from ast import literal_eval
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toolz import compose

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
    attack,
    best_mission,
    best_strategy,
    compare,
    dangerous,
    emergency_repair,
    explain,
    knockout,
    mission,
    no_power,
    out_of_combat,
    random_fleet,
    super_turbo,
    total_durability,
    turbo,
    weak,
    when,
    worthwhile,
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


def test_only_what_passes_the_shield_is_damage():
    assert attack(VADER, TIE_FIGHTER).durability == 200 - (275 - 100)
    assert attack(TIE_FIGHTER, TIE_FIGHTER).durability == 200


def test_a_wreck_is_out_of_combat_and_may_repair_itself():
    wreck = X_WING._replace(durability=0)
    assert (out_of_combat(wreck), out_of_combat(X_WING)) == (True, False)
    assert attack(TIE_FIGHTER, wreck).durability == 50


def test_total_durability_of_none_and_many():
    assert (total_durability([]), total_durability(FOUR)) == (0, 2000)


def test_the_strategies_thresholds_are_strict_and_come_before_the_power():
    assert [weak(VADER, X_WING._replace(shield=n)) for n in (199, 200)] == [True, False]
    assert [dangerous(n)(VADER, TIE_FIGHTER) for n in (49, 50)] == [True, False]
    assert [knockout(VADER, TIE_FIGHTER._replace(durability=n)) for n in (175, 176)] == [
        True,
        False,
    ]


def test_the_better_strategy_is_chosen_and_carried_out_and_the_first_wins_a_tie():
    assert best_strategy(VADER, [dangerous(100), weak], FOUR) is weak
    assert [s.durability for s in best_mission(VADER, [knockout, weak], iter(FOUR))] == [
        25,
        225,
        500,
        1000,
    ]
    assert best_strategy(VADER, [knockout, dangerous(300)], FOUR) is knockout


@given(ships, st.lists(ships, max_size=6), st.sets(st.integers(0, 5)))
def test_no_strategy_beats_worthwhile(attacker, fleet, picks):
    chosen = [ship for place, ship in enumerate(fleet) if place in picks]
    left = total_durability(mission(attacker, worthwhile, fleet))
    assert left <= total_durability(mission(attacker, when(chosen.__contains__), fleet))
    assert left == sum(min(s.durability, attack(attacker, s).durability) for s in fleet)


def test_compare_counts_attacks_knockouts_and_what_is_left():
    fleet = [TIE_FIGHTER._replace(durability=n) for n in (0, 100, 200)] + [MILLENNIUM_FALCON]
    comparison = compare(VADER, [weak, ~weak], (ship for ship in fleet))
    assert [score[1:] for score in comparison] == [(3, 1, 1025), (1, 0, 1350)]
    assert repr(comparison).splitlines()[2].split() == ["weak", "3", "1", "1,025", "-275"]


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


def test_named_strategies_combine_and_print_as_written():
    mixed = (weak | dangerous(100)) & ~when(lambda ship: ship is X_WING, "x")
    assert repr(mixed) == "(weak | dangerous(100)) & ~x"
    assert [mixed(VADER, ship) for ship in FOUR] == [True, False, True, False]


@pytest.mark.parametrize(
    ("strategy", "hint"),
    [
        (dangerous, r"dangerous\(100\)"),
        (out_of_combat, r"when\(out_of_combat\)"),
        (FOUR, "such as weak"),
    ],
)
def test_a_wrong_strategy_fails_at_the_call_with_a_hint(strategy, hint):
    with pytest.raises(TypeError, match=hint):
        mission(VADER, strategy, [])


def test_an_attack_that_heals_is_explained():
    assert repr(explain(TIE_FIGHTER, X_WING)).splitlines() == [
        "1. TIE Fighter uses turbo: attack 50 -> 75",
        "2. X Wing uses emergency_repair: durability 300 -> 350, attack 100 -> 70",
        "3. Attack 75 against shield 150: damage 0",
        "4. X Wing has durability 350, 50 more than before: its own power outweighs the damage",
    ]


def test_a_random_fleet_is_seeded_and_tells_the_strategies_apart():
    assert random_fleet(50, seed=1) == random_fleet(50, seed=1) != random_fleet(50, seed=2)
    scores = compare(VADER, [weak, dangerous(100), knockout, worthwhile], random_fleet(50)).scores
    assert len({score.durability for score in scores}) == 4
    assert scores[2].knocked_out > 0
