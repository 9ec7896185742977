"""The day's board, and what can be done after a game."""

import re
import shutil
from datetime import date, datetime, timedelta
from itertools import chain

import pytest

import naval
from naval import Cell
from naval.commands.cli import naval as command
from naval.edge.storage.record import read_record
from naval.edge.storage.saves import read_save
from naval.sitting import daily
from naval.tui.afterwards import to_paste
from naval.tui.scenes import scene
from tests.naval.edge.support import invoke
from tests.naval.tui.support import ENEMY_CELLS, USUAL, WINNING, Run, shots_at

DAY = date(2027, 1, 1)
NOON = datetime(2027, 1, 1, 12)


def sinking(day):
    return shots_at(chain(*naval.daily(day).ships))


def on(data, day=DAY, now=NOON):
    return Run(data, lambda: now, day=day)


def games(data):
    return read_record(data.record).unwrap().games


@pytest.fixture(autouse=True)
def quick_par(monkeypatch):
    monkeypatch.setattr(daily, "_PAR_GAMES", 3)


def test_the_board_resumes_counts_once_and_then_shows_its_result(data):
    left = Run(data, lambda: NOON).press("d", "a", "1", "enter", "p", "m", "r", "y")
    assert left.farewell() == ["The game is saved. To go on: naval daily"]
    assert not left.think().leave().match.hinted
    run = on(data).press(*sinking(DAY)).think()
    [game] = games(data)
    assert (game.day, game.shots, game.practice) == (DAY, 18, False)
    assert 25 < game.par < 70
    told = f"18 shots, par {game.par}, accuracy {game.accuracy}"
    assert to_paste(run.state, plain=True).splitlines()[1:] == [told, "oxxxxXxxxXxxXxx", "XxX"]
    again = on(data).think()
    assert again.words == run.words
    assert f"you are {game.par - 18} under. Streak: 1 day." in again.words
    again.press("r", *sinking(DAY))
    assert [(each.shots, each.practice) for each in games(data)] == [(18, False), (17, True)]
    assert not data.memory.exists()
    assert again.press("n").state.sitting.level == "medium"


def test_a_second_window_cannot_try_the_same_board_nor_can_a_copy_count(data):
    first = on(data).press("a", "1", "enter")
    second = Run(data, lambda: NOON).press("d")
    assert (second.state.phase, second.state.note.problem.kind) == ("placing", "in_use")
    shutil.copy(data.day_save(DAY), "copy.json")
    first.press(*sinking(DAY))
    Run(data, lambda: NOON, save="copy.json").press(*sinking(DAY))
    assert [game.practice for game in games(data)] == [False, True]


@pytest.mark.parametrize(("hours", "practice"), [(12.5, False), (13.5, True)])
def test_a_try_may_run_past_midnight_but_not_into_the_next_day(data, hours, practice):
    on(data).press("a", "1", "enter").leave()
    on(data, now=NOON + timedelta(hours=hours)).press(*sinking(DAY))
    assert [(game.shots, game.practice) for game in games(data)] == [(18, practice)]


def test_an_earlier_day_is_practice(data):
    run = on(data, now=NOON + timedelta(hours=12.5)).press("a", "1", "enter")
    assert run.farewell()[0].endswith("naval daily --date 2027-01-01")
    assert "Streak: 0 days." in run.press(*sinking(DAY)).words


@pytest.mark.parametrize(
    ("typed", "words"), [("2999-01-01", "not out yet"), ("2026-02-30", "not a date"), ("", "such")]
)
def test_a_bad_date_is_refused(data, monkeypatch, typed, words):
    monkeypatch.setattr("naval.edge.storage.folder.data_folder", lambda: data)
    done = invoke(command, "daily", "--lang", "en", "--date", typed)
    assert (done.exit_code, words in done.stderr) == (1, True)


def test_figures_that_were_not_waited_for_reach_the_record_at_the_next_start(sit, data):
    on(data).press(*sinking(DAY)).leave()
    sit().press("e", "5", "enter", "r", "y").leave()
    assert [(game.accuracy, game.par) for game in games(data)] == [(None, None)] * 2
    Run(data).think()
    board, loss = games(data)
    assert (loss.won, loss.shots, loss.accuracy, loss.par) == (False, 1, 100, None)
    assert board.par
    assert f"accuracy {board.accuracy} of" in invoke(command, "review", data.day_save(DAY)).stdout
    assert Run(data).state.unscored == ()


def test_a_figure_that_is_on_show_is_in_the_record(sit, data):
    run = sit().press("e", "5", "enter", "r", "y")
    run.think(afterwards=False)
    assert ([game.accuracy for game in games(data)], run.state.unscored) == ([100], ())


def test_costly_shots_are_retried_with_the_odds_and_the_fleet_hidden(sit):
    run = sit().press(*shots_at([Cell(1, 1), Cell(1, 10), Cell(10, 1), Cell(10, 10)]), "r", "y")
    run.think().press("end", "l").think()
    number = re.search(r"1 of 3 You are back at your shot (\d)", run.words)[1]
    inside = scene(run.state, USUAL).panels[0].inside.plain
    assert not re.search(r"[\d#]", inside.split("\n", 1)[1])
    known = naval.posterior(run.state.match.player_shots[: int(number) - 1]).unwrap()
    best = max(count for row in known.counts for count in row if count < known.layouts)
    run.press("f", "1", "enter")
    assert f"Of the {known.layouts:,} layouts that fitted your shots, {best:,} had" in run.words
    assert f"and {known.counts[5][0]:,} on F1." in run.words
    run.press("enter", "e", "5", "enter", "enter", "e", "5", "enter", "enter")
    assert (run.state.phase, len(run.state.match.player_shots)) == ("review", 4)


def test_after_a_loss_the_fleet_can_be_sunk_and_the_loss_stands(sit, data):
    run = sit().press(*shots_at(ENEMY_CELLS[:1]))
    run.press(*shots_at(ENEMY_CELLS[1:3]), "r", "y", replying=False)  # the third is left waiting
    before = games(data)
    assert "Waiting" not in run.press("s").words
    run.press(*shots_at(ENEMY_CELLS[2:9])).leave()
    run = sit(layout=None).press("t", "1", "s", *shots_at(ENEMY_CELLS[8:]))
    assert "in 17 shots in all" in run.words
    assert games(data) == before
    [filed] = data.recent()
    assert len(read_save(filed).unwrap().overtime) == 15
    assert "Sink the rest" not in run.press("enter").words


def test_two_wins_running_suggest_the_next_level(sit):
    assert "Try the level" not in sit().press(*WINNING).words
    run = sit().press(*WINNING)
    assert "Try the level medium" in run.words
    assert "Try the level" not in run.press("u").words
    assert (run.state.phase, run.state.sitting.level) == ("placing", "medium")
