import json
import re

import pytest
from matplotlib.figure import Figure

from escuadra_io.words import LANGUAGES
from naval import plot_odds, posterior
from naval.commands.cli import naval
from naval.edge.storage.saves import read_save
from naval.solver.advice import review, worst
from tests.naval.edge.support import (
    SAVE_FORMAT_1,
    SAVE_FORMAT_2,
    SAVE_FORMAT_3,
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
    assert (out.count("accuracy"), out.count("expected")) == (2, 2)
    assert "Played better: " in out
    assert "Worst: shot" in out
    assert "in 11 shots" in out
    assert is_png("review.png")


def test_review_judges_the_player_as_the_level_hides_and_speaks_spanish():
    out = invoke(naval, "review", SAVE_FORMAT_2, "--lang", "es").stdout
    ours, theirs = re.findall(r"1;1 [ox] +([\d.]+)%", out.splitlines()[1])
    assert (round(float(ours)), round(float(theirs))) == (15, 8)
    assert "Tú: 2 aciertos en 6 disparos" in out
    assert not {"odds", "accuracy", "Worst:"} & set(out.split())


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


@pytest.mark.parametrize(
    "table",
    [
        "E5;T\nE4;A\nE6;T",
        "e5 tocado\ne4 agua\ne6 tocado",
        "Resultado;Casilla\r\nT;E5\r\nA;E4\r\nT;E6",
        "E;5;T\nE;4;A\nE;6;T",
        "Mi partida\nturno,casilla,resultado\n1,E5,hit\n2,E4,miss\n3,E6,hit",
    ],
)
def test_cells_typed_with_a_letter_are_read_and_answered_in_that_form(table):
    out = invoke(naval, "hint", "-", stdin=table).stdout
    assert "Best shot: E7" in out
    assert re.search(r"^ E .* o  x \[x\]", out, re.M)
    assert re.search(r"E5 x +21.4% +E5", invoke(naval, "review", "-", stdin=table).stdout)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("A1;A\nK5;A", "line 2: K5 is off the board"),
        ("1;1;A\n11;5;A", "line 2: 11;5 is off the board"),
        ("B5;A\nb5;T", "line 2: you have already fired at B5"),
        ("A1;A\nE5;H", "line 2: shot 2 (E5;H) is impossible"),
        ("casilla;resultado;barco\nB5;T\nB6;H;B5-B7", "line 3: 'B5-B7' is not a ship"),
    ],
)
def test_an_error_names_the_cell_as_it_was_typed(table, words):
    done = invoke(naval, "hint", "-", stdin=table)
    assert (done.exit_code, words in done.stderr) == (1, True)


def counts(table, *flags):
    return json.loads(invoke(naval, "hint", "-", "--json", *flags, stdin=table).stdout)["counts"]


def test_under_apart_no_ship_is_at_the_corner_of_a_hit():
    assert counts("E5;T")[3][3] > counts("E5;T", "--rules", "apart")[3][3] == 0
    done = invoke(naval, "hint", "-", "--rules", "apart", stdin="E5;T\nD4;T")
    assert "line 2: shot 2 (D4;T) is impossible if ships may not touch" in done.stderr


def test_a_named_wreck_settles_the_hit_beside_it_and_one_that_is_not_named_gets_a_note():
    table = "casilla;resultado;barco\nE3;T\nE4;T\nE5;H;{}"
    above = [counts(table.format(ends), "--rules=named")[3][2] for ends in ("E4-E5", "E5-E3")]
    fitting = [posterior(shots_of("5;3;T 5;4;T 5;5;H")).unwrap().counts[3][2]]
    assert [sum(above)] == fitting  # the ship was one or the other
    done = invoke(naval, "hint", "-", "--rules=named", stdin=table.format(""))
    assert "line 4: this sinking is taken as not named" in done.stderr


def test_a_salvo_is_advised_whole_and_judged_by_the_odds_before_it():
    assert "first: 5;5 5;6 6;5 6;6 " in invoke(naval, "hint", "-", "--rules", "salvo").stdout
    table = "turno;casilla;resultado\n1;E5;T\n1;E6;T\n2;E7;A"
    out = invoke(naval, "review", "-", "--rules", "salvo", stdin=table).stdout
    first, second, third = re.findall(r"E\d [ox] +([\d.]+)%", out)
    assert (first, second, float(third) > 50) == ("21.4", "21.4", True)
    assert "accuracy 100 of 100" in out
    unnumbered = invoke(naval, "review", "-", "--rules", "salvo", stdin="E5;T\nE6;T")
    assert (unnumbered.exit_code, "column turno" in unnumbered.stderr) == (1, True)


def test_a_save_brings_its_own_rules():
    out = invoke(naval, "review", SAVE_FORMAT_3).stdout
    opening = posterior([], "apart").unwrap()
    for shot, row in zip(
        read_save(SAVE_FORMAT_3).unwrap().turns[0].shots, out.splitlines()[1:6], strict=True
    ):
        assert row.split()[3] == f"{opening.chance(shot.cell):.1%}"
    done = invoke(naval, "review", SAVE_FORMAT_3, "--rules", "none")
    assert "saved with --rules named,apart,salvo" in done.stderr


def test_accuracy_is_the_mean_share_of_the_best_chance():
    corner, centre = 2407483864, 6428054040
    out = invoke(naval, "review", "-", stdin="1;1;T\n1;2;A\n2;1;T").stdout
    assert f"accuracy {int(100 * (corner / centre + 1 + 1) / 3)} of 100" in out
