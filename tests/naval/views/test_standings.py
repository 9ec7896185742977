import pytest
from scipy import stats

from naval import tournament
from naval.players.scores import Forfeit, Record, standings


def test_the_table_matches_hand_and_library_calculations():
    ours, theirs = [40, 50, 45, 61], [42, 55, 44, 100]
    lost = (Forfeit(4, 0, "raised"),)
    leader, other = standings(
        {"b": Record(bytes(theirs), 1.41, lost), "a": Record(bytes(ours), 1, ())}
    )
    assert (leader.shooter, leader.shots.mean, leader.median, leader.worst) == ("a", 49, 47.5, 61)
    interval = stats.ttest_rel(theirs, ours).confidence_interval()
    assert other.behind.mean + other.behind.margin == pytest.approx(interval.high)
    assert other.seconds_per_move == pytest.approx(0.01)
    assert (leader.duel, other.duel) == (0.5, (3 + 1 + 3 + 0) / 16)


@pytest.mark.parametrize("games", [9, 10, 11])
def test_a_shooter_that_is_always_slower_has_no_chance_in_a_duel(games):
    quick, slow = (Record(bytes(range(least, least + games)), 1, ()) for least in (20, 80))
    assert standings({"quick": quick, "slow": slow})[1].duel == 0


def test_a_name_stays_text_in_a_notebook_and_a_plot():
    table = tournament({"_<b>$a^$": "hunt"}, games=3, jobs=1)
    assert "_&lt;b&gt;$a^$" in table._repr_html_()
    assert table.plot()._repr_png_().startswith(b"\x89PNG")
