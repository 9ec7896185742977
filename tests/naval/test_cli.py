import json
from pathlib import Path

import pytest

from naval import parse_layout, posterior
from naval.solver.advice import review, worst
from tests.naval.support import LAYOUT, SHIP_CELLS, fired, shots_of
from tests.support import is_png, run

pytestmark = pytest.mark.usefixtures("folder")


def test_check_draws_a_valid_file_and_mentions_a_title():
    Path("titled.csv").write_text("Mi flota\n" + Path("barcos.csv").read_text())
    done = run("naval", "check", "titled.csv")
    assert (done.returncode, done.stdout.count("#")) == (0, 17)
    assert "line 1: skipped as a title: 'Mi flota'" in done.stderr


def test_check_names_the_file_the_lines_and_the_cell():
    Path("bad.csv").write_text("1;1;E;5\n1;3;S;4\n")
    done = run("naval", "check", "bad.csv")
    assert done.returncode == 1
    assert "bad.csv, line 2: the ship overlaps the one on line 1 at 1;3" in done.stderr


def test_random_prints_a_valid_file_that_a_seed_repeats():
    first, again, other = (run("naval", "random", "--seed", seed).stdout for seed in (1, 1, 2))
    assert parse_layout(first).unwrap() == parse_layout(again).unwrap()
    assert first != other


def test_hint_gives_the_exact_counts_and_an_unfired_best_cell():
    done = run("naval", "hint", "-", "--json", "--plot", "odds.png", stdin="5;5;T\n5;4;A\n5;6;T")
    known = posterior(shots_of("5;5;T 5;4;A 5;6;T")).unwrap()
    counts = [list(row) for row in known.counts]
    assert json.loads(done.stdout) == {"layouts": known.layouts, "counts": counts, "best": [5, 7]}
    assert is_png("odds.png")


def test_hint_on_nothing_is_the_opening():
    out = run("naval", "hint", "-").stdout
    assert "30,093,975,536 layouts" in out
    assert "Best shot: 5;5 (21.4%)" in out


def test_hint_on_a_finished_game_has_no_best_shot():
    table = "\n".join(map(str, fired(LAYOUT, SHIP_CELLS)))
    assert json.loads(run("naval", "hint", "-", "--json", stdin=table).stdout)["best"] is None


def test_hint_names_the_line_of_an_impossible_shot():
    done = run("naval", "hint", "-", stdin="fila;columna;resultado\n1;1;A\n\n5;5;H\n2;2;A\n")
    assert done.returncode == 1
    assert "stdin, line 4: shot 2 (5;5;H) is impossible" in done.stderr


def test_a_review_sets_each_shot_beside_the_best():
    corner, sure = 2407483864 / 30093975536, 6428054040 / 30093975536
    moves = review(shots_of("1;1;T 1;2;A 2;1;T"))
    assert (moves[0].chance, moves[0].best_chance) == (corner, sure)
    assert [move.luck for move in moves] == [1 - corner, -moves[1].chance, 0]
    assert [move.number for move in worst(moves)] == [1]


def test_review_reads_a_save_and_judges_both_sides():
    save = Path(__file__).with_name("save_format_1.json")
    out = run("naval", "review", save, "--plot", "review.png").stdout
    assert (out.count("Skill:"), out.count("Luck:")) == (2, 2)
    assert "Worst: shot" in out
    assert "in 11 shots" in out
    assert is_png("review.png")
