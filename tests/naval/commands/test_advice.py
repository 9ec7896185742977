import json
import re

import pytest
from matplotlib.figure import Figure

from escuadra_io.words import LANGUAGES
from naval import plot_odds, posterior
from naval.commands.cli import naval
from naval.solver.advice import review, worst
from tests.naval.edge.support import (
    SAVE_FORMAT_1,
    SAVE_FORMAT_2,
    invoke,
)
from tests.naval.support import LAYOUT, SHIP_CELLS, fired, late_position, shots_of
from tests.support import is_png

pytestmark = pytest.mark.usefixtures("folder")


def test_hint_gives_the_exact_counts_and_an_unfired_best_cell():
    done = invoke(naval, "hint", "-", "--json", "--plot", "odds.png", stdin="5;5;T\n5;4;A\n5;6;T")
    known = posterior(shots_of("5;5;T 5;4;A 5;6;T")).unwrap()
    counts = [list(row) for row in known.counts]
    assert json.loads(done.stdout) == {"layouts": known.layouts, "counts": counts, "best": [5, 7]}
    assert is_png("odds.png")


def test_hint_on_nothing_is_the_opening():
    out = invoke(naval, "hint", "-").stdout
    assert "30,093,975,536 layouts" in out
    assert "Best shot: 5;5 (21.4%)" in out


def test_hint_on_a_finished_game_has_no_best_shot():
    table = "\n".join(map(str, fired(LAYOUT, SHIP_CELLS)))
    assert json.loads(invoke(naval, "hint", "-", "--json", stdin=table).stdout)["best"] is None


def test_hint_names_the_line_of_an_impossible_shot():
    done = invoke(naval, "hint", "-", stdin="fila;columna;resultado\n1;1;A\n\n5;5;H\n2;2;A\n")
    assert done.exit_code == 1
    assert "stdin, line 4: shot 2 (5;5;H) is impossible" in done.stderr


def test_hint_weighs_the_layouts_as_asked_and_shows_no_total_of_weights():
    out = invoke(naval, "hint", "-", "--layouts", "hard").stdout
    assert out.splitlines()[1].split()[:2] == ["1", "15"]
    assert "layouts fit" not in out


def test_hint_tells_a_shot_that_only_this_way_of_hiding_rules_out():
    done = invoke(naval, "hint", "-", "--layouts", "edges", stdin="1;1;A\n\n5;5;T\n")
    assert done.exit_code == 1
    assert "line 3: shot 2 (5;5;T) is impossible for --layouts edges" in done.stderr


def test_hint_on_a_save_is_for_the_players_shots_as_its_level_hides():
    table = "\n".join(json.loads(SAVE_FORMAT_2.read_text())["shots"][::2])
    expected = invoke(naval, "hint", "-", "--layouts", "hard", "--json", stdin=table).stdout
    assert invoke(naval, "hint", SAVE_FORMAT_2, "--json").stdout == expected
    assert json.loads(expected)["best"]


def test_a_title_in_brackets_does_not_make_a_table_a_save():
    assert invoke(naval, "hint", "-", "--json", stdin="[Partida]\n5;5;T\n").exit_code == 0


def test_hint_speaks_spanish_and_its_json_stays_the_same():
    assert "Mejor disparo: 5;5" in invoke(naval, "hint", "-", "--lang", "es").stdout
    spanish, english = (invoke(naval, "hint", "-", "--json", "--lang", each) for each in LANGUAGES)
    assert spanish.stdout == english.stdout


def test_a_review_sets_each_shot_beside_the_best():
    corner, sure = 2407483864 / 30093975536, 6428054040 / 30093975536
    moves = review(shots_of("1;1;T 1;2;A 2;1;T"))
    assert (moves[0].chance, moves[0].best_chance) == (corner, sure)
    assert [move.luck for move in moves] == [1 - corner, -moves[1].chance, 0]
    assert [move.number for move in worst(moves)] == [1]


def test_review_reads_a_save_and_judges_both_sides():
    out = invoke(naval, "review", SAVE_FORMAT_1, "--plot", "review.png").stdout
    assert (out.count("Skill:"), out.count("Luck:")) == (2, 2)
    assert "Worst: shot" in out
    assert "in 11 shots" in out
    assert is_png("review.png")


def test_review_judges_the_player_as_the_level_hides_and_speaks_spanish():
    out = invoke(naval, "review", SAVE_FORMAT_2, "--lang", "es").stdout
    ours, theirs = re.findall(r"1;1 [AT] +([\d.]+)%", out.splitlines()[1])
    assert (round(float(ours)), round(float(theirs))) == (15, 8)
    assert "Tú: 2 aciertos en 6 disparos" in out
    assert not {"odds", "Skill:", "Worst:"} & set(out.split())


def test_review_of_a_table_is_of_that_one_side():
    out = invoke(naval, "review", "-", stdin="1;1;T\n1;2;A\n").stdout
    assert "You: 1 hit in 2 shots" in out
    assert "Opponent" not in out


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "no shots to review"), ("1;1;A\n\n5;5;H\n", "line 3: shot 2"), ("{", "damaged")],
)
def test_review_says_why_it_cannot(text, words):
    done = invoke(naval, "review", "-", stdin=text)
    assert done.exit_code == 1
    assert words in done.stderr


def test_one_history_is_drawn_on_the_callers_axes():
    figure = Figure()
    other, ours = figure.subplots(1, 2)
    assert plot_odds(late_position(1), ax=ours) is figure
    assert (len(other.images), len(ours.images), len(figure.axes)) == (0, 1, 2)
    with pytest.raises(ValueError, match="one history"):
        plot_odds((), (), ax=ours)
