import json

import pytest

from naval import posterior
from naval.commands.cli import naval
from tests.naval.edge.support import (
    SAVE_FORMAT_2,
    invoke,
)
from tests.naval.support import LAYOUT, SHIP_CELLS, fired, shots_of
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
