from itertools import count

import pytest

from fleet import (
    MILLENNIUM_FALCON,
    TIE_FIGHTER,
    VADER,
    X_WING,
    compare,
    dangerous,
    knockout,
    random_fleet,
    sweep,
    weak,
    worthwhile,
)


def test_compare_counts_attacks_knockouts_and_what_is_left():
    fleet = [TIE_FIGHTER._replace(durability=n) for n in (0, 100, 200)] + [MILLENNIUM_FALCON]
    comparison = compare(VADER, [weak, ~weak], (ship for ship in fleet))
    assert [score[1:] for score in comparison] == [(3, 1, 1025), (1, 0, 1350)]
    assert repr(comparison).splitlines()[2].split() == ["weak", "3", "1", "1,025", "-275"]


def test_a_tie_is_told_under_the_names_given():
    named = {"none": ~weak, "one": weak, "other": lambda ship: True}
    comparison = compare(VADER, named)([TIE_FIGHTER])
    assert [repr(score.strategy) for score in comparison.tied] == ["one", "other"]
    assert "one and other tie" in repr(comparison)
    assert compare(VADER, [weak, ~weak], [TIE_FIGHTER]).tied == ()


def test_a_best_that_heals_the_enemy_is_told():
    assert "leaves the enemy stronger, by 50" in repr(compare(TIE_FIGHTER, [weak], [X_WING]))
    assert not compare(TIE_FIGHTER, [weak, ~weak], [X_WING]).backfires


PAIR = [TIE_FIGHTER, X_WING]  # of attack 50 and 100; Vader takes 175 and 75 from them


def test_a_threshold_is_swept_over_a_fleet_that_can_be_read_once():
    result = sweep(VADER, dangerous, iter(PAIR), iter([100, 50, 0, -1]))
    assert result.curves == ((500, 425, 250, 250),)
    assert result.best == (0, dangerous(0), 250)


def test_a_stat_is_swept_with_a_curve_for_each_strategy():
    result = sweep(VADER, {"soft": weak, "kill": knockout}, PAIR, [0, 225], stat="attack")
    assert result.curves == ((550, 200), (500, 300))
    assert repr(result).splitlines()[1].split() == ["attack", "soft", "kill"]


@pytest.mark.parametrize(
    ("strategies", "values", "stat", "words"),
    [
        (weak, [1], None, 'add stat="attack"'),
        (weak, [1], "speed", "one of durability, shield, attack"),
        (weak, [-1], "attack", "cannot be negative"),
        (dangerous, [1], "attack", "threshold"),
        (dangerous, [], None, "from 1 to 10,000"),
        (dangerous, count(), None, "from 1 to 10,000"),
        (dangerous, 100, None, "such as range"),
        (dangerous, [float("nan")], None, "finite"),
    ],
)
def test_what_cannot_be_swept_says_why(strategies, values, stat, words):
    with pytest.raises((TypeError, ValueError), match=words):
        sweep(VADER, strategies, PAIR, values, stat)


def test_a_random_fleet_is_seeded_and_tells_the_strategies_apart():
    assert random_fleet(50, seed=1) == random_fleet(50, seed=1) != random_fleet(50, seed=2)
    scores = compare(VADER, [weak, dangerous(100), knockout, worthwhile], random_fleet(50)).scores
    assert len({score.durability for score in scores}) == 4
    assert scores[2].knocked_out > 0
