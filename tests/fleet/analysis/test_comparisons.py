from fleet import MILLENNIUM_FALCON, TIE_FIGHTER, VADER, X_WING, compare, weak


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
