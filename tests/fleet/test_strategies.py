from hypothesis import given
from hypothesis import strategies as st

from fleet import (
    TIE_FIGHTER,
    VADER,
    X_WING,
    attack,
    dangerous,
    knockout,
    mission,
    total_durability,
    weak,
    when,
    worthwhile,
)
from tests.fleet.support import ships


def test_the_strategies_thresholds_are_strict_and_come_before_the_power():
    assert [weak(VADER, X_WING._replace(shield=n)) for n in (199, 200)] == [True, False]
    assert [dangerous(n)(VADER, TIE_FIGHTER) for n in (49, 50)] == [True, False]
    assert [knockout(VADER, TIE_FIGHTER._replace(durability=n)) for n in (175, 176)] == [
        True,
        False,
    ]


@given(ships, st.lists(ships, max_size=6), st.sets(st.integers(0, 5)))
def test_no_strategy_beats_worthwhile(attacker, fleet, picks):
    chosen = [ship for place, ship in enumerate(fleet) if place in picks]
    left = total_durability(mission(attacker, worthwhile, fleet))
    assert left <= total_durability(mission(attacker, when(chosen.__contains__), fleet))
    assert left == sum(min(s.durability, attack(attacker, s).durability) for s in fleet)
