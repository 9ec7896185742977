from itertools import count

import pytest

from fleet import TIE_FIGHTER, VADER, X_WING, dangerous, knockout, sweep, weak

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
