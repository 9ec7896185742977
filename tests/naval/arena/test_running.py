import time
from random import Random

import pytest

from naval import admiral_after, replay, tournament
from naval.players.hiders import uniform
from tests.support import run


def test_results_do_not_depend_on_the_workers_or_on_who_else_plays():
    alone = tournament(["random"], games=30, seed=5, jobs=1).shots["random"]
    both = tournament(["hunt", "random"], games=30, seed=5, jobs=2)
    assert both.shots["random"] == alone
    assert list(both.games) == list(range(1, 31))
    assert tournament(["random"], games=30, seed=6, jobs=1).shots["random"] != alone


@pytest.mark.parametrize(
    "wrong",
    [
        {"games": 0},
        {"layouts": "x"},
        {"jobs": 0},
        {"limit": 0},
        {"series": 0},
        {"shooters": ["nobody"]},
    ],
)
def test_arguments_that_cannot_work_are_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong)).rstrip("s")):
        tournament(**wrong)


@pytest.mark.usefixtures("bots")
def test_a_learner_sees_the_earlier_layouts_of_its_series_whatever_the_workers():
    def counter(earlier):
        raise ValueError(f"{len(earlier)} {[hash(each) for each in earlier]}")

    table = tournament([counter], games=11, layouts="hard", jobs=2, series=4)
    hidden = [hash(replay("random", game, layouts="hard").layout) for game in table.games]
    for lost, seen in zip(table["counter"].forfeits, [0, 1, 2, 3] * 2 + [0, 1, 2], strict=True):
        assert f"{seen} {hidden[lost.game - 1 - seen : lost.game - 1]}" in lost.reason


@pytest.mark.usefixtures("bots")
def test_the_curve_shows_what_a_learner_saves_on_one_fleet():
    shooters = ["bots:recall", "random"]
    table = tournament(shooters, games=9, layouts="barcos.csv", jobs=1, series=3)
    first = table.curve("random")[1].mean
    assert [shots.mean for shots in table.curve("bots:recall").values()] == [first, 17, 17]
    assert "9 games in series of 3 on barcos.csv layouts" in repr(table)
    assert "17.00 ± 0.00" in table._repr_html_()
    assert len(table.plot().axes) == 3


def test_admiral_after_is_admiral_in_the_first_game_of_a_series():
    layout = uniform(Random(1))
    table = tournament([admiral_after, "admiral"], games=4, layouts=layout, jobs=1, series=2)
    assert table.shots["admiral_after"][::2] == table.shots["admiral"][::2]
    assert table.curve("admiral_after")[2].mean < table.curve("admiral")[2].mean


@pytest.mark.usefixtures("bots")
def test_without_numba_only_the_shooters_that_need_it_are_refused(tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "numba.py").write_text("raise ImportError('no wheel')")
    options = {"env": {"PYTHONPATH": str(tmp_path / "broken")}}
    flags = "--games", 2, "--jobs", 1
    fine = run("naval", "arena", "bots:chatty", "density", *flags, **options)
    assert (fine.returncode, "forfeit" in fine.stdout) == (0, False)
    refused = run("naval", "arena", "hunt", "master", *flags, **options)
    assert refused.returncode == 1
    assert "master: this needs numba" in refused.stderr


def test_a_slow_first_game_is_explained(monkeypatch, capsys):
    monkeypatch.setattr("naval.arena.notices._PATIENCE_SECONDS", 0.01)
    tournament([lambda shots, rng: time.sleep(0.5)], games=1, jobs=1)
    assert "Still at the first game" in capsys.readouterr().err
