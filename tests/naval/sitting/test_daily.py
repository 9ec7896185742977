import re
from collections import Counter
from datetime import date, datetime, timedelta
from itertools import chain
from statistics import mean

import pytest

import naval
from naval import Cell
from naval.sitting.daily import daily_match, shared
from naval.sitting.match import fire
from naval.sitting.progress import Played, next_level, streak, trend
from tests.support import ROOT

DAY = date(2027, 1, 1)


@pytest.mark.parametrize(
    ("day", "ships"),
    [
        ("2026-12-31", "3;10;S;5 5;1;S;4 8;5;S;3 5;6;E;3 3;5;S;2"),
        ("2027-01-01", "2;4;E;5 10;4;E;4 3;4;S;3 3;1;E;3 6;6;E;2"),
        ("2028-02-29", "4;5;S;5 3;1;E;4 4;6;E;3 1;2;E;3 4;2;S;2"),
        ("2100-07-15", "10;5;E;5 2;1;S;4 3;5;E;3 7;7;S;3 10;3;E;2"),
    ],
)
def test_the_days_fleet_never_changes(day, ships):
    assert str(naval.daily(date.fromisoformat(day))).split() == ships.split()


def test_a_date_may_be_text_or_have_a_time_and_nothing_else():
    assert naval.daily("2027-01-01") == naval.daily(datetime(2027, 1, 1, 23)) == naval.daily(DAY)
    with pytest.raises(TypeError, match="a date is due"):
        naval.daily(20270101)


def test_the_fleets_are_legal_and_cover_each_cell_as_often_as_all_layouts_do():
    layouts = [naval.daily(DAY + timedelta(days)) for days in range(4000)]
    assert all(naval.parse_layout(str(each)).unwrap() == each for each in layouts[:200])
    covered = Counter(cell for layout in layouts for cell in chain(*layout.ships))
    exact = naval.posterior([]).unwrap()
    errors = [abs(covered[cell] / 4000 - exact.chance(cell)) for cell in naval.CELLS]
    assert max(errors) < 0.022  # 3.5 standard errors
    assert mean(errors) < 0.006


def test_a_sitting_is_told_the_date_and_never_asks_the_clock():
    sources = [path.read_text("utf-8") for path in (ROOT / "naval" / "sitting").glob("*.py")]
    assert sources
    assert not any(re.search(r"\.(utcnow|now|today)\(", source) for source in sources)


def test_the_squares_follow_the_shots_and_not_the_cells():
    def after(*cells):
        match = daily_match(DAY)
        for cell in cells:
            match = fire(match, "player", [Cell(*cell)]).unwrap()
        return shared(match, None, None)

    assert after((1, 1), (6, 6), (6, 7)) == after((9, 9), (6, 7), (6, 6))
    assert after((1, 1), (6, 6), (6, 7)) == "Escuadra 2027-01-01\n3 shots\n🟦🟨🟥"


def test_a_streak_waits_for_today_and_ends_at_a_day_that_was_missed_or_only_practised():
    def board(ago, practice=False):
        return Played("", True, 40, False, day=DAY - timedelta(ago), practice=practice)

    games = [board(4), board(2), board(1), board(3, practice=True)]
    assert [streak(games, DAY + timedelta(on)) for on in (-1, 0, 1)] == [2, 2, 0]
    assert streak([*games, board(0)], DAY) == 3


def test_the_next_level_takes_two_unhelped_wins_running_at_one_level():
    win = Played("medium", True, 40, False)
    board = Played("", True, 40, False, day=DAY)
    assert next_level([win._replace(won=False), win, board, win]) == "hard"
    for other in win._replace(won=False), win._replace(hinted=True), win._replace(level="easy"):
        assert next_level([win, other, win]) is next_level([win, other]) is None
    assert next_level([win._replace(level="expert")] * 2) is next_level([win]) is None


def test_the_trend_leaves_out_hints_blanks_replays_and_a_handful_of_shots():
    games = [Played("easy", False, 40, False, accuracy=each) for each in (50, 60, 70, 80)]
    last = games[-1]._replace(accuracy=100)
    others = [last._replace(hinted=True), last._replace(shots=2), last._replace(accuracy=None)]
    games[0] = games[0]._replace(day=DAY)
    others.append(last._replace(day=DAY, practice=True))
    assert "is 75 in the last 2 games, and was 55" in trend([*games, *others])
