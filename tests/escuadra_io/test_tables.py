"""The rules that all tables share, as polygons and fleets show them."""

import re
from fractions import Fraction

import pytest

from fleet import read_fleet
from magnet import polygon, read_polygon
from naval import read_layout
from naval.edge.histories import parse_history
from tests.magnet.support import with_warnings


def first_vertex(text):
    """Of a table of one row. The two that are added show nothing of how numbers are written."""
    separator = next(mark for mark in ";\t, " if mark in text)
    triangle = f"{text}\n1/7{separator}1/7\n2/7{separator}1/7"
    return polygon(triangle).unwrap().vertices[0]


@pytest.fixture
def ships(tmp_path):
    """The name and durability of each ship, in a table where ... stands for its other cells."""

    def read(text):
        separator = ";" if ";" in text else ","
        if text.lstrip('"').startswith("name"):
            text = text.replace("...", separator.join(["shield", "attack", "power"]), 1)
        text = text.replace("...", separator.join(["1", "1", "turbo"]))
        (tmp_path / "fleet.csv").write_bytes(text.encode())
        found = read_fleet(tmp_path / "fleet.csv")
        return found.map(lambda fleet: [(ship.name, ship.durability) for ship in fleet])

    return read


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("", "empty", None),
        (" \n;;\n", "empty", None),
        ("just words\nand more", "not_outline", None),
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
    problem = polygon(text).failure()
    assert (problem.kind, problem.line) == (kind, line)


@pytest.mark.parametrize("text", ["0,5;1,500", "0,5\t1,5", '"0,5","1,5"', ".5 15e-1", "1/2,3/2"])
def test_decimals_are_exact_in_any_notation(text):
    assert first_vertex(text) == (Fraction(1, 2), Fraction(3, 2))


@pytest.mark.parametrize("number", ["1.000", "1,000"])
def test_a_grouped_whole_number_is_ambiguous(ships, number):
    assert ships(f"a;{number};...").failure().kind == "ambiguous_number"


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
        ("40.125,-3.25", (40.125, -3.25)),
    ],
)
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.filterwarnings("error")
def test_a_files_other_numbers_settle_its_thousands_marks(text, values, header):
    separator = next(mark for mark in ";\t," if mark in text)
    text = f"x{separator}y\n{text}" if header else text
    assert first_vertex(text) == values


@pytest.mark.parametrize("big", ["1.718.000", '"1,718,000"', "1 718 000"])
def test_a_whole_number_may_have_thousands_marks(ships, big):
    assert ships(f"v1.5,{big},...").unwrap() == [("v1.5", 1718000)]
    assert ships("a;1.500;...\nb;2.000;...").unwrap() == [("a", 1500), ("b", 2000)]


def test_three_decimals_among_whole_numbers_get_a_warning_with_both_readings():
    read, (warning,) = with_warnings("x;y\n0;0\n4.000;0\n0;750")
    assert read.unwrap().vertices == ((0, 0), (4, 0), (0, 750))
    assert warning.startswith("line 3, field x: warning: '4.000' is read as 4, not 4000")


@pytest.mark.parametrize(
    "text",
    [
        "1.000;1.000\n5.000;1.000\n1.000;4.000",
        "x\ty\n1,000\t1,000\n5,000\t1,000\n1,000\t4,000",
        "(1.000; 1.000) (5.000; 1.000) (1.000; 4.000)",
        "1.000,1.000 5.000,1.000 1.000,4.000",
    ],
)
def test_three_decimals_everywhere_get_a_warning_with_both_readings(text):
    read, (warning,) = with_warnings(text)
    assert read.unwrap().vertices == ((1, 1), (5, 1), (1, 4))
    assert "is read as 1, not 1000" in warning


def test_typed_points_settle_their_marks_as_a_table_does():
    assert polygon("(1.718.000; 5.000) (0; 0) (0; 3)").unwrap().vertices[0] == (1718000, 5000)
    assert polygon("(1.000; 0,5) (0; 0) (0; 3)").failure().kind == "ambiguous_number"


@pytest.mark.parametrize(
    ("read", "text", "column"),
    [
        (read_fleet, "name,count,shield,attack,power\nTIE,12,100,50,turbo", "durability"),
        (read_fleet, "Flota\nnave;durabilidad;escudo;precio;poder\nTIE;1;2;3;turbo", "attack"),
        (read_fleet, "name durability shield cost power\nTIE 1 2 3 turbo", "attack"),
        (read_fleet, "name,durability,shield,attack\nTIE,1,2,3", "power"),
        (read_fleet, "name;count;shield;attack;power\nTIE,1,2,3,turbo", "durability"),
        (read_polygon, "x;z\n0;0\n4;0\n0;3", "y"),
        (read_polygon, "id,lat\n1,0\n2,4\n3,3", "x"),
        (read_layout, "barco;columna;direccion;largo\n1;1;E;5", "fila"),
        (lambda path: parse_history(path.read_text()), "turno;columna;resultado\n1;5;A", "fila"),
    ],
)
def test_a_header_that_lacks_a_column_is_refused_with_its_name(tmp_path, read, text, column):
    (tmp_path / "table").write_text(text)
    problem = read(tmp_path / "table").failure()
    assert (problem.kind, problem.details["column"]) == ("header_lacks", column)


def test_a_short_title_may_hold_a_columns_name(ships):
    assert ships("Nombre;Ana\nTIE;7;...").unwrap() == [("TIE", 7)]


def test_the_advice_for_an_ambiguous_number_leads_to_each_reading():
    assert re.search("-58.381, use decimal points.* -58381", str(polygon('"-58,381",1').failure()))
    advice = polygon("0,5;1.125").failure().details
    assert first_vertex(f"0,5;{advice['clear']}") == (0.5, 1.125)
    assert first_vertex(f"0,5;{advice['thousands']}") == (0.5, 1125)


def test_a_row_of_units_or_of_totals_is_refused_as_that():
    assert "if it holds units" in str(polygon("x;y\nm;m\n1;2").failure())
    assert "a row of totals" in str(polygon("x;y\n1;2\nTOTAL;2").failure())


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('Cannon 6" gun,1,...\n"b",2,...', [('Cannon 6" gun', 1), ("b", 2)]),
        ('5" gun;1;...\n6";2;...\n7" by 8";3;...', [('5" gun', 1), ('6"', 2), ('7" by 8"', 3)]),
        (
            'name,durability,...,notes\na,1,...,"one\n\n3,4\n""two"""\nb,2,...,',
            [("a", 1), ("b", 2)],
        ),
        (
            'name;notes;durability;...\n6" gun;"one\r\ntwo";1;...\n"b\nc";"x\ny";2;...',
            [('6" gun', 1), ("b c", 2)],
        ),
        ('"name\n(short)",durability,...\na,1,...', [("a", 1)]),
        ("#1;1;...\n# a remark, 2 of 3\nb;2;...", [("#1", 1), ("b", 2)]),
    ],
)
def test_inch_marks_cells_of_several_lines_and_comments_are_read(ships, text, rows):
    assert ships(text).unwrap() == rows


def test_lines_keep_their_numbers_after_a_cell_of_several():
    assert polygon('x,y,notes\n0,1,"one\ntwo"\n\n1,x,').failure().line == 5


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
    rows = "1;2\n3;4\n0;4".replace(";", separator)
    assert polygon(f"{title}\n{rows}").unwrap().vertices == ((1, 2), (3, 4), (0, 4))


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
    with pytest.warns(UserWarning, match=f"'{first}', is taken for x"):
        assert first_vertex(text) == (1, 2)
