from fractions import Fraction

import pytest

from escuadra_io.pure import fields
from escuadra_io.reading.tables import Column, collect, parse_table
from escuadra_io.reading.text import decode
from tests.escuadra_io.forms import saved_forms

XY = (Column(("x",), fields.exact), Column(("y",), fields.exact))
ROWS = [(0, 0), (4, -1), (0, 3)]
FORMS = saved_forms(("x", "y"), ROWS)


def read(text, columns=XY, **limits):
    table = parse_table(text, columns, **limits)
    return table.bind(lambda t: collect(t.rows)).map(lambda rows: [row.values for row in rows])


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_gives_the_same_rows(form):
    assert decode(FORMS[form]).bind(read).unwrap() == ROWS


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("", "empty", None),
        (" \n;;\n", "empty", None),
        ("just words\nand more", "no_data", None),
        ("x;y\n", "only_header", None),
        ("O,0\n4,0\n0,3", "not_number", 1),
        ("(0, 0)\n4,0\n0,3", "not_number", 1),
        ("nan;nan\n4;0\n0;3", "not_number", 1),
        ("0;0\n\n\n4\n", "field_count", 4),
        ("0;0\r\r1,5\r", "field_count", 3),
        ("x,y\n0,5,1,5", "field_count", 2),
        ("0 0\n4,5 0", "decimal_comma", 2),
        ('0;0\n"4;0', "open_quote", 2),
        ("y;value\n1;2", "header_lacks", 1),
        ("x;y;x\n1;2;3", "header_repeats", 1),
        ("1;2\n3;4\nx;y\n5;6", "not_number", 3),
        ("0,5;1.500\n1;1", "ambiguous_number", 1),
        ('"1,500",2', "ambiguous_number", 1),
        ("0;0\n1;1.400,5", "ambiguous_number", 2),
        ("0;0\n1;", "no_value", 2),
        ("1;1e309", "number_limit", 1),
        ("1;" + "7" * 51, "number_limit", 1),
        ("1;1/0", "not_number", 1),
        ("1;" + " " * 10_000 + "2", "long_line", 1),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause_and_line(text, kind, line):
    problem = read(text).failure()
    assert (problem.kind, problem.line) == (kind, line)


@pytest.mark.parametrize("text", ["0,5;1,500", "0,5\t1,5", '"0,5","1,5"', ".5 15e-1", "1/2,3/2"])
def test_decimals_are_exact_in_any_notation(text):
    assert read(text).unwrap() == [(Fraction(1, 2), Fraction(3, 2))]


@pytest.mark.parametrize("number", ["1.000", "1,000", "12.345.678"])
def test_a_grouped_whole_number_is_ambiguous(number):
    columns = (Column(("a",), fields.whole), Column(("b",), fields.whole))
    assert read(f"1;{number}", columns).failure().kind == "ambiguous_number"


def test_a_skipped_title_is_noted():
    (note,) = parse_table("\nMy triangle\n0;0", XY).unwrap().notes
    assert (note.kind, note.line) == ("title", 2)


def test_the_row_limit_spares_a_closing_row():
    assert len(read("0;0\n4;0\n0;3\n0;0", most_rows=3).unwrap()) == 4
    assert read("0;0\n4;0\n0;3\n1;1", most_rows=3).failure().kind == "many_rows"
