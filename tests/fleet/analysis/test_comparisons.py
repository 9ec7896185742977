from fleet import MILLENNIUM_FALCON, TIE_FIGHTER, VADER, compare, weak


def test_compare_counts_attacks_knockouts_and_what_is_left():
    fleet = [TIE_FIGHTER._replace(durability=n) for n in (0, 100, 200)] + [MILLENNIUM_FALCON]
    comparison = compare(VADER, [weak, ~weak], (ship for ship in fleet))
    assert [score[1:] for score in comparison] == [(3, 1, 1025), (1, 0, 1350)]
    assert repr(comparison).splitlines()[2].split() == ["weak", "3", "1", "1,025", "-275"]
