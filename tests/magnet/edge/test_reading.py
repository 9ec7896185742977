import json
from fractions import Fraction

import pytest

from magnet import contains, read_polygon
from magnet.edge.reading import parse_point, parse_polygon
from tests.escuadra_io.forms import saved_forms
from tests.magnet.support import TRIANGLE

RING = [[0, 0], [4, 0], [0, 3], [0, 0]]
GEOMETRY = {"type": "Polygon", "coordinates": [RING]}
FEATURE = {"type": "Feature", "properties": {"note": "[" * 99}, "geometry": GEOMETRY}
PIN = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [9, 9]}}
TEXTS = {
    "geometry": json.dumps(GEOMETRY),
    "collection": json.dumps({"type": "FeatureCollection", "features": [PIN, FEATURE]}, indent=2),
    "multi": json.dumps({"type": "MultiPolygon", "coordinates": [[[[*p, 9] for p in RING]]]}),
    "bare list": json.dumps(RING),
    "wkt": "POLYGON ((0 0, 4 0, 0 3, 0 0))",
    "ewkt": "SRID=4326;multipolygon z(((0 0 1,4e0 0 1,\r\n0 3.0 1)), EMPTY)\n",
    "wkt collection": "GEOMETRYCOLLECTION (POINT (1 1), POLYGON EMPTY, POLYGON((0 0,4 0,0 3)))",
    "title like wkt": "Polygon (triangle)\n0 0\n4 0\n0 3",
}
FORMS = (
    saved_forms(("x", "y"), RING)
    | {name: text.encode() for name, text in TEXTS.items()}
    | {"utf-16 json": TEXTS["geometry"].encode("utf-16")}
)


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_gives_the_same_polygon(tmp_path, form):
    (tmp_path / "shape").write_bytes(FORMS[form])
    assert read_polygon(tmp_path / "shape").unwrap() == TRIANGLE


def test_json_numbers_keep_every_digit():
    third = "0." + "3" * 40
    outline = parse_polygon(f"[[0, 0], [{third}, 0], [0, 1]]").unwrap().polygon
    assert outline.vertices[1] == (Fraction(third), 0)


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("0;0\n4;0\n0;3\n0;0\n1;1", "second_ring", 5),
        ('{"type": "Polygon",\n "coordinates": [[[0, 0]', "syntax", 2),
        ('{"type": "Polygon", "coordinates": [[[NaN, 0], [1, 0], [0, 1]]]}', "not_number", None),
        ('{"type": "Polygon", "coordinates": [[0, 0], [1, 0], [0, 1]]}', "not_position", None),
        ('{"type": "Polygon"}', "nesting", None),
        ("LINESTRING (0 0, 1 1)", "no_polygon", None),
        ("POLYGON ((0 0, 1 0,\n0 1)", "syntax", 2),
        ("POLYGON ((0 0, 1 0 0 1, 2 2))", "syntax", 1),
        ("POLYGON ((0 0, 1e999999999 0, 0 1))", "number_limit", None),
        ("POLYGON " + "(" * 33, "too_deep", None),
        ("MULTIPOLYGON (((0 0, 2 0, 0 2)), ((1 0, 3 0, 1 2)))", "overlap", None),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, kind, line):
    error = parse_polygon(text).failure()
    assert (error.kind, error.line) == (kind, line)


def test_parts_may_share_a_border():
    text = "POLYGON ((0 0, 1 0, 1 1, 0 1))\nPOLYGON ((1 0, 2 0, 2 1, 1 1))"
    outline = parse_polygon(text).unwrap().polygon
    assert (len(outline.vertices), contains(outline, (0.5, 0.5)), contains(outline, (3, 0.5))) == (
        6,
        True,
        False,
    )


def test_a_ring_with_no_area_is_dropped_with_a_warning(tmp_path):
    (tmp_path / "shape").write_text("POLYGON ((0 0, 4 0, 0 3), (1 1, 2 1, 1 1))")
    with pytest.warns(UserWarning, match="no area dropped: 1"):
        assert read_polygon(tmp_path / "shape").unwrap() == TRIANGLE


@pytest.mark.parametrize(
    "line", ["1,-2", "1;-2", "1 -2", "(1, -2)", "[1 -2]", "1,0;-2,0", "2/2\t-4/2"]
)
def test_a_point_is_read_as_people_type_it(line):
    assert parse_point(line).unwrap() == (1, -2)


@pytest.mark.parametrize(
    "line", ["a,b", "1,2,3", "0,8,0,9", "0,8 0,9", "(1)", "(1, 2]", "nan 1", "1,", "1/0 1"]
)
def test_an_unclear_point_is_refused(line):
    assert parse_point(line).value_or(None) is None
