from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from naval import Cell, parse_layout, read_layout
from naval.edge.histories import parse_history
from naval.edge.reading import parse_cell
from naval.players.hiders import HIDERS
from tests.escuadra_io.forms import saved_forms
from tests.naval.support import LAYOUT, SHIPS, shots_of

ROWS = [(row, 1, "e", length) for row, length in enumerate((5, 4, 3, 3, 2), 1)]
FORMS = saved_forms(("fila", "columna", "dirección", "largo"), ROWS)


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("0;1;E;5", "position", 1),
        ("1;11;S;5", "position", 1),
        ("1;1;X;5", "direction", 1),
        ("1;9;W;5", "west", 1),
        ("1;1;E;1", "length", 1),
        ("1;1;E;6", "length", 1),
        ("1;1;E;5\n2;1;E;5", "surplus", 2),
        ("1;1;E;3\n2;1;E;3\n3;1;E;3", "surplus", 3),
        (SHIPS + "9;1;E;2", "sixth_ship", 6),
        ("1;1;N;2", "overboard", 1),
        ("7;1;S;5", "overboard", 1),
        ("1;7;E;5", "overboard", 1),
        ("1;4;O;5", "overboard", 1),
        ("1;1;E;5\n2;1;E;4", "incomplete", None),
        ("1;1;E", "field_count", 1),
        ("1;1.5;E;5", "not_whole", 1),
        ("", "empty", None),
    ],
)
def test_each_rule_names_its_line(text, kind, line):
    error = parse_layout(text).failure()
    assert (error.kind, error.line) == (kind, line)


def test_an_overlap_names_both_lines_and_the_cell():
    error = parse_layout("9;9;N;2\n3;1;E;5\n\n1;4;S;4").failure()
    assert (error.kind, error.line, error.details) == ("overlap", 4, {"cell": (3, 4), "other": 2})


def test_the_first_bad_line_is_the_one_reported():
    assert parse_layout("1;1;E;5\n2;1;X;4\nrubbish\n").failure().line == 2


def test_directions_run_from_the_start_cell():
    ships = parse_layout("5;1;N;5\n1;2;S;4\n1;3;E;3\n9;9;O;3\n10;10;N;2").unwrap().ships
    assert [ship[-1] for ship in ships] == [(1, 1), (4, 2), (1, 5), (9, 7), (9, 10)]


def test_a_missing_file_is_a_failure(tmp_path):
    assert read_layout(tmp_path / "none.csv").failure().kind == "missing"


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_gives_the_same_layout(tmp_path, form):
    (tmp_path / "ships").write_bytes(FORMS[form])
    assert read_layout(tmp_path / "ships").unwrap() == LAYOUT


@given(st.sampled_from(list(HIDERS)), st.integers())
def test_a_drawn_layout_is_legal_and_prints_as_its_file(hider, seed):
    layout = HIDERS[hider](Random(seed))
    assert parse_layout(str(layout)).unwrap() == layout


@pytest.mark.parametrize("line", ["3;2", " 3 ; 2 ", "3,2", "3 2", "3\t2", '"3";"2"', "3.0;2,0;"])
def test_a_shot_is_read_as_typed(line):
    assert parse_cell(line).unwrap() == Cell(3, 2)


@pytest.mark.parametrize("line", ["", "3", "3;", "a;b", "3;2;1", "3.5;2", "1e999999999;1"])
def test_a_malformed_shot_is_a_failure(line):
    assert parse_cell(line).failure().kind == "malformed_shot"


def test_a_table_of_shots_takes_letters_and_words_and_keeps_its_lines():
    history = parse_history("columna;fila;resultado\n2;1;agua\n\n4;3;t\n5;3;Sunk").unwrap()
    assert (history.known.shots, history.lines) == (shots_of("1;2;A 3;4;T 3;5;H"), [2, 4, 5])


@pytest.mark.parametrize(
    ("text", "kind"),
    [("1;1;A\n1;1;A", "repeated"), ("1;1;A\n0;1;A", "off_board"), ("\n1;1;X", "unknown_outcome")],
)
def test_a_bad_shot_in_a_table_has_its_line(text, kind):
    problem = parse_history(text).failure()
    assert (problem.kind, problem.line) == (kind, 2)
