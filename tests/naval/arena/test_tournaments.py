"""Tournaments, their table and their replays."""

import io
import json
import shlex
import subprocess
import sys
import threading
from pathlib import Path
from random import Random

import pytest
from scipy import stats

from naval import SHOOTERS, Standings, admiral_after, read_layout, replay, tournament
from naval.commands.cli import naval
from naval.players.hiders import HIDERS, uniform
from naval.players.scores import Forfeit, Scorecard
from naval.solver.deduction import around
from tests.naval.arena.support import rows_of
from tests.naval.edge.support import invoke
from tests.naval.support import game_of
from tests.support import is_png, run

pytestmark = pytest.mark.usefixtures("bots")


def test_results_do_not_depend_on_who_else_plays():
    alone = tournament(["random"], games=30, seed=5, jobs=1).shots["random"]
    both = tournament(["hunt", "random"], games=30, seed=5, jobs=1)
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
        {"rules": "salvo"},
        {"rules": "bogus"},
        {"shooters": ["nobody"]},
    ],
)
def test_arguments_that_cannot_work_are_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong)).rstrip("s")):
        tournament(**wrong)


def test_a_learner_sees_the_earlier_layouts_of_its_series_whatever_the_batches():
    def counter(earlier):
        raise ValueError(f"{len(earlier)} {[hash(each) for each in earlier]}")

    table = tournament([counter], games=11, layouts="hard", jobs=1, series=4)
    hidden = [hash(replay("random", game, layouts="hard").layout) for game in table.games]
    for lost, seen in zip(table["counter"].forfeits, [0, 1, 2, 3] * 2 + [0, 1, 2], strict=True):
        assert f"{seen} {hidden[lost.game - 1 - seen : lost.game - 1]}" in lost.reason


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


def test_with_a_broken_numba_the_shooter_that_needs_it_is_refused(tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "numba.py").write_text("raise ImportError('no wheel')")
    options = {"env": {"PYTHONPATH": str(tmp_path / "broken")}}
    flags = "--games", 2, "--jobs", 1
    refused = run("naval", "arena", "density", "master", *flags, **options)
    assert refused.returncode == 1
    assert "master: this needs numba" in refused.stderr


def test_one_job_of_built_in_shooters_needs_no_thread_and_no_process(monkeypatch):
    def refuse(*arguments, **options):
        raise RuntimeError("there is none in Pyodide")

    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("escuadra_io.edge.progress._QUIET_SECONDS", 0)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    table = tournament(["density", "master"], games=3, jobs=1)
    assert "3 games on uniform layouts" in repr(table)
    assert "1/3" in terminal.getvalue()
    assert len(replay("density").shots) == table.shots["density"][0]


# House rules.


@pytest.mark.parametrize("layouts", ["uniform", "edges"])
def test_under_apart_no_ships_touch_and_we_never_fire_beside_a_wreck(layouts):
    for game in range(1, 6):
        played = replay("random", game, layouts=layouts, rules="apart")
        cells = [cell for cell, _ in played.shots]
        for ship in played.layout.ships:
            sunk = max(map(cells.index, ship))
            others = [cell for other in played.layout.ships if other != ship for cell in other]
            assert around(ship).isdisjoint([*others, *cells[sunk:]])


def test_under_apart_a_given_layout_whose_ships_touch_is_refused():
    Path("close.csv").write_text("1;1;E;5\n2;1;E;4\n5;1;E;3\n7;1;E;3\n9;1;E;2")
    for layouts in "close.csv", read_layout("close.csv"):
        with pytest.raises(ValueError, match="touch, which the rule apart forbids"):
            tournament(["hunt"], layouts=layouts, rules="apart")


def test_named_saves_shots():
    plain, named = (tournament(["hunt"], 30, jobs=1, rules=each) for each in ((), ["named"]))
    assert named["hunt"].shots.mean < plain["hunt"].shots.mean
    assert "House rules: named." in repr(named)


# The table.


def test_the_table_matches_hand_and_library_calculations():
    ours, theirs = [40, 50, 45, 61], [42, 55, 44, 100]
    lost = (Forfeit(4, 0, "raised"),)
    records = {"b": Scorecard(bytes(theirs), 1.41, lost), "a": Scorecard(bytes(ours), 1, ())}
    leader, other = Standings(records, range(1, 5), 0, "uniform")
    assert (leader.shooter, leader.shots.mean, leader.median, leader.worst) == ("a", 49, 47.5, 61)
    interval = stats.ttest_rel(theirs, ours).confidence_interval()
    assert other.behind.mean + other.behind.margin == pytest.approx(interval.high)
    assert other.seconds_per_move == pytest.approx(0.01)
    assert (leader.duel, other.duel) == (0.5, (3 + 1 + 3 + 0) / 16)


@pytest.mark.parametrize("games", [9, 10, 11])
def test_a_shooter_that_is_always_slower_has_no_chance_in_a_duel(games):
    quick, slow = (Scorecard(bytes(range(least, least + games)), 1, ()) for least in (20, 80))
    table = Standings({"quick": quick, "slow": slow}, range(1, games + 1), 0, "uniform")
    assert table["slow"].duel == 0


def test_a_name_stays_text_in_a_notebook_and_a_plot():
    table = tournament({"_<b>$a^$": "hunt"}, games=3, jobs=1)
    assert "_&lt;b&gt;$a^$" in table._repr_html_()
    assert table.plot()._repr_png_().startswith(b"\x89PNG")


# Replays.


def pasted(*arena):
    """The table, and the JSON of the first command in it."""
    table = invoke(naval, "arena", *arena, "--jobs", 1).stdout
    command = next(line for line in table.splitlines() if "naval replay" in line)
    return table, json.loads(invoke(naval, *shlex.split(command)[1:], "--json").stdout)


@pytest.mark.parametrize("layouts", HIDERS)
def test_a_replay_is_the_arenas_game(layouts):
    table = tournament(["hunt"], games=4, seed=-4, layouts=layouts, jobs=1)
    games = [replay("hunt", game, seed=-4, layouts=layouts) for game in table.games]
    assert [len(each.shots) for each in games] == table.shots["hunt"]
    assert len(games[table.worst_game("hunt") - 1].shots) == table["hunt"].worst
    assert game_of(SHOOTERS["hunt"], games[0].layout, Random("shooter -4")) == games[0].shots


def test_the_command_beside_a_crash_shows_the_shots_before_it():
    Path("barcos.csv").rename("Ana's ships.csv")
    table, shown = pasted("bots:fragile", "--games", 1, "--seed", 1, "--layouts", "Ana's ships.csv")
    assert shown["forfeit"] == "exited with code 1"
    assert "game 1 exited with code 1" in table
    assert (len(shown["shots"]), shown["layouts"]) == (20, "Ana's ships.csv")


def test_a_table_gives_the_command_for_a_bots_worst_game():
    flags = "--games", 9, "--layouts", "edges", "--series", 4, "--rules", "Separados"
    table, shown = pasted("bots:recall", *flags)
    assert f"took {len(shown['shots'])} shots" in table
    assert shown["rules"] == ["apart"]
    hits = [[row, column] for row, column, outcome in shown["shots"] if outcome != "A"]
    assert sorted(hits) == sorted(cell for ship in shown["ships"] for cell in ship)


def test_the_command_lists_every_shot_and_draws_them():
    done = invoke(naval, "replay", "random", "--game", 3, "--plot", "game.png")
    shots = replay("random", 3).shots
    assert all(f"{number}. {shot}" in done.stdout for number, shot in enumerate(shots, 1))
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert is_png("game.png")


# The commands' files.


def test_the_command_plays_a_bot_from_the_folder_and_writes_its_files(capfd):
    arena = ("arena", "bots:chatty", "parity", "--games", 6, "--jobs", 1)
    done = invoke(naval, *arena, "--csv", "games.csv", "--plot", "plot.png")
    header, *rows = rows_of("games.csv")
    assert (done.exit_code, header, len(rows)) == (0, ["game", "shooter", "shots"], 12)
    assert done.stdout.splitlines()[1].startswith("parity")
    printed = capfd.readouterr()
    assert ("thinking" in printed.out, "thinking" in printed.err) == (False, True)
    assert is_png("plot.png")


@pytest.mark.parametrize(
    ("command", "file"),
    [
        (["arena", "importer:chatty", "--csv"], "bots.py"),
        (["arena", "hunt", "--layouts", "bots:shy", "--csv"], "bots.py"),
        (["arena", "hunt", "--layouts", "barcos.csv", "--csv"], "barcos.csv"),
        (["arena", f"exec:{shlex.quote(sys.executable)} player", "--plot"], "player"),
        (["replay", f"exec:{shlex.quote(sys.executable)} player", "--plot"], "player"),
    ],
)
def test_no_output_overwrites_what_the_games_need(command, file):
    Path("importer.py").write_text("from bots import chatty")
    Path("player").write_text("print('1;1')")
    before = Path(file).read_text()
    done = invoke(naval, *command, file)
    assert (done.exit_code, Path(file).read_text()) == (1, before)
    assert "would be lost" in done.stderr
