import re
from fractions import Fraction

import pytest

from escuadra_io import fields
from escuadra_io.problems import collect
from escuadra_io.tables.reader import parse_table
from escuadra_io.tables.rows import Column
from escuadra_io.tables.text import decode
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
        ("0.5;0\n1;1.400,5", "ambiguous_number", 2),
        ("1,500;1.500", "ambiguous_number", 1),
        ("1.718.000;4.5\n5.000;0", "ambiguous_number", 1),
        ("100 200,5\n300 400,5", "ambiguous_number", 1),
        ("0;0\n####;####", "not_number", 2),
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


@pytest.mark.parametrize("number", ["1.000", "1,000"])
def test_a_grouped_whole_number_is_ambiguous(number):
    columns = (Column(("a",), fields.whole), Column(("b",), fields.whole))
    assert read(f"1;{number}", columns).failure().kind == "ambiguous_number"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('"1,718,000.00","5,000.00"', (1718000, 5000)),
        ('"1,718,000","5,000"', (1718000, 5000)),
        ("1.718.000;5.000", (1718000, 5000)),
        ("1.400,5\t-5.000", (1400.5, -5000)),
        ("1 718 000;5\u00a0000,25", (1718000, 5000.25)),
        ("1'718'000,5.250", (1718000, 5.25)),
        ("1,718,000;5.250", (1718000, 5.25)),
        ('"58,5","-34,125"', (58.5, -34.125)),
        ("0.5;4.000", (0.5, 4)),
        ("40.125,-3.250", (40.125, -3.25)),
    ],
)
@pytest.mark.parametrize("header", [True, False])
def test_a_files_other_numbers_settle_its_thousands_marks(text, values, header):
    separator = next(mark for mark in ";\t," if mark in text)
    text = f"x{separator}y\n{text}" if header else text
    assert read(text).unwrap() == [values]
    assert parse_table(text, XY).unwrap().notes == ()


@pytest.mark.parametrize("big", ["1.718.000", '"1,718,000"', "1 718 000"])
def test_a_whole_number_may_have_thousands_marks(big):
    assert read(f"v1.5,{big}", NAMED).unwrap() == [("v1.5", 1718000)]
    assert read("a;1.500\nb;2.000", NAMED).unwrap() == [("a", 1500), ("b", 2000)]


def test_three_decimals_among_whole_numbers_get_a_warning_with_both_readings():
    text = "x;y\n0;0\n4.000;0\n0;750"
    assert read(text).unwrap() == [(0, 0), (4, 0), (0, 750)]
    (note,) = parse_table(text, XY).unwrap().notes
    assert str(note).startswith("line 3, field x: warning: '4.000' is read as 4, not 4000")


def test_the_advice_for_an_ambiguous_number_leads_to_each_reading():
    assert re.search("-58.381, use decimal points.* -58381", str(read('"-58,381",1').failure()))
    advice = read("0,5;1.125").failure().details
    assert read(f"0,5;{advice['clear']}").unwrap() == [(0.5, 1.125)]
    assert read(f"0,5;{advice['thousands']}").unwrap() == [(0.5, 1125)]


def test_a_row_of_units_or_of_totals_is_refused_as_that():
    assert "if it holds units" in str(read("x;y\nm;m\n1;2").failure())
    assert "a row of totals" in str(read("x;y\n1;2\nTOTAL;2").failure())


def test_a_skipped_title_is_noted():
    (note,) = parse_table("\nMy triangle\n0;0", XY).unwrap().notes
    assert (note.kind, note.line) == ("title", 2)


def test_the_row_limit_spares_a_closing_row():
    assert len(read("0;0\n4;0\n0;3\n0;0", most_rows=3).unwrap()) == 4
    assert read("0;0\n4;0\n0;3\n1;1", most_rows=3).failure().kind == "many_rows"


NAMED = (Column(("name",), fields.text), Column(("size",), fields.whole))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('Cannon 6" gun,1\n"b",2', [('Cannon 6" gun', 1), ("b", 2)]),
        ('5" gun;1\n6";2\n7" by 8";3', [('5" gun', 1), ('6"', 2), ('7" by 8"', 3)]),
        ('name,size,notes\na,1,"one\n\n3,4\n""two"""\nb,2,', [("a", 1), ("b", 2)]),
        ('name;notes;size\n6" gun;"one\r\ntwo";1\n"b\nc";"x\ny";2', [('6" gun', 1), ("b c", 2)]),
        ('"name\n(short)",size\na,1', [("a", 1)]),
        ("#1;1\n# a remark, 2 of 3\nb;2", [("#1", 1), ("b", 2)]),
    ],
)
def test_inch_marks_cells_of_several_lines_and_comments_are_read(text, rows):
    assert read(text, NAMED).unwrap() == rows


def test_lines_keep_their_numbers_after_a_cell_of_several():
    assert read('name,size,notes\na,1,"one\ntwo"\n\nb,x,', NAMED).failure().line == 5


@pytest.mark.parametrize("separator", [";", ",", " "])
@pytest.mark.parametrize(
    "title",
    [
        "# Exportado: 2026-03-04",
        "// version 2, part 3, of 4",
        "Exportado el 04/03/2026 10:30:15",
        "Saved on 2026-03-04T10:30:00.5+01:00 here",
        "Madrid, 4 de marzo de 2026",
        "Exported on March 4, 2026",
        "04.03.2026",
        "My triangle",
        "Triangle, by hand",
    ],
)
def test_a_title_may_have_a_date(title, separator):
    assert read(f"{title}\n1{separator}2\n3{separator}4").unwrap() == [(1, 2), (3, 4)]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a,b\n1,2", "a"),
        ("Title\nv;u\n1;2", "v"),
        ("# hoch rechts\n1 2", "hoch"),
        ("V1,V2\n1,2", "V1"),
        ("Column 1;Column 2\n1;2", "Column 1"),
    ],
)
def test_a_header_that_is_not_understood_gets_a_warning_that_names_x(text, first):
    assert read(text).unwrap() == [(1, 2)]
    assert f"'{first}', is taken for x" in str(parse_table(text, XY).unwrap().notes[-1])


def test_an_optional_column_is_none_where_it_is_absent_or_blank():
    columns = (Column(("count",), fields.whole, optional=True), *NAMED)
    assert read("a;1", columns).unwrap() == [(None, "a", 1)]
    text = "name;size (m);Count\na;1;7\nb;2;\nc;3"
    assert read(text, columns).unwrap() == [(7, "a", 1), (None, "b", 2), (None, "c", 3)]
    assert parse_table(text, columns).unwrap()[-2:] == (("name", "size", "Count"), columns)
    assert parse_table("name;size\na;1", columns).unwrap().present == NAMED


def test_a_reader_may_allow_long_cells():
    text = f'name,size\n"{"a," * 100_000}",1'
    assert read(text, NAMED).failure().kind == "long_line"
    assert read(text, NAMED, longest=10**6).unwrap() == [("a," * 100_000, 1)]
