import json
from fractions import Fraction

import pytest

from magnet import contains, read_polygon
from magnet.edge.formats.typed import parse_point
from magnet.edge.reading import parse_polygon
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
    "north and east": "North,East\n0,0\n0,4\n3,0",
    "survey": "Punto,East,North,Cota\n1,0,0,12.5\n2,4,0,12.7\n3,0,3,12.1",
    "pnezd": "P,N,E,Z,D\n7,0,0,9,IP\n3,0,4,9,IP\n5,3,0,9,IP",
    "numbered by n": "N°;Coord. Norte (m);Coord. Este (m)\n1;0;0\n2;0;4,0\n3;3;0",
    "n beside x and y": "n x y\n1 0 0\n2 4 0\n3 0 3",
    "arcgis": "OBJECTID,ORIG_FID,POINT_Y,POINT_X\n1,0,0,0\n2,0,0,4\n3,0,3,0\n4,0,0,0",
    "utm": "Vértice\tY_UTM30\tX_UTM30\nA\t0\t0\nB\t0\t4\nC\t3\t0",
    "id numbers the points": "id,x,y\n1,0,0\n2,4,0\n3,0,3\n1,0,0",
    "out of order": "x,y,orden\n0,3,10\n0,0,1\n4,0,2",
    "wkt column": 'WKT,id\n"POLYGON ((0 0,4 0,0 3,0 0))",1\n,2',
    "wkt column by any name": "id;a, b;contorno\n1;POINT (1 1);POLYGON ((0 0,4 0,0 3))",
    "wkt column with no header": '"POLYGON ((0 0,4 0,0 3,0 0))",Lot (a)',
    "qgis clipboard": "wkt_geom\tfid\nMultiPolygon (((0 0, 4 0, 0 3, 0 0)))\t1",
    "geojson column": 'id,.geo\n1,"{}"'.format(json.dumps(GEOMETRY).replace('"', '""')),
    "bare rings": json.dumps([RING]),
    "bare and deep": json.dumps([[[[RING]]]]),
    "esri": json.dumps({"features": [{"geometry": {"rings": [RING]}}]}),
    "sequence": f"{json.dumps(PIN)}\r\n{json.dumps(FEATURE)}\r\n",
    "sequence with rs": f"\x1e{json.dumps(PIN)}\n\x1e{json.dumps(FEATURE, indent=1)}\n",
    "brackets": "(0, 0)\n(4, 0)\n(0, 3)\n",
    "square brackets": "Mi triángulo\n[0 0],\n[4 0],\n[0 3]",
    "python": "ring = [\n  (0, 0),  # origin\n  (4, 0), (0, 3),\n]",
    "lettered": "A(0;0), B = (4,0;0) y C(0;3).",
    "brackets under their names": "(lat, lon)\n1. (0, 0)\n2. (0, 4)\n3. (3, 0)",
    "dated brackets": "Lot 7, 2024-05-01\n[[(0, 0), (4, 0), (0, 3)]]",
    "french": "Nord;Est\n0;0\n0;4\n3;0",
    "gtfs": "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\n1,3,0,3\n1,0,0,1\n1,0,4,2",
    "json points": json.dumps({"points": [{"lat": y, "lng": x} for x, y in RING]}),
    "numpy": "[[0. 0.]\n [4. 0.]\n [0. 3.]]",
    "numpy's repr": "array([[0, 0],\n       [4, 0],\n       [0, 3]])",
    "last comma": "[[0, 0], [4, 0], [0, 3],]",
    "matlab vectors": "% triangle\ny = [0, 0, ...\n 3];\nx = [0 4 0];\n",
    "matlab matrix": "P = [0 0; 4 0\n 0 3];",
    "svg points": "0,0 4,0 0,3",
    "one line": "0 0, 4 0, 0 3",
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
        ("(0, 0)\n(4, O)\n(0, 3)", "not_point", 2),
        ("(O, 0)\n(4, 0)\n(4, 3)\n(0, 3)", "not_point", 1),
        ("0, 0\n(4, 0)\n(4, 3)\n(0, 3)", "not_point", 1),
        ("(0, 0)\n4, 0\n(0, 3)", "not_point", 2),
        ("[[(0, 0), (4, 0), (0, 3)], [(5, 5), (6, 5), (5, 6)]]", "second_ring", None),
        ("Hoch Rechts\n(0, 0)\n(0, 4)\n(3, 0)", "header_unknown", 1),
        ("1,0,0\n2,4,0\n3,0,3", "unnamed_axes", 1),
        ("Punto,x,y\nA,0,0\nB,4,0\nC,0,3\nTotal,4,3", "total_row", 5),
        ("0,0\n4,0,1\n0,3", "field_count", 2),
        ("x = [0 4 0 1]; y = [0 0 3]", "unequal_axes", None),
        ("[[0, 0], [4, 0], [0, 3],", "syntax", 1),
        ('[{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0}]', "not_position", None),
        ("Hoch,Rechts\n0,0\n0,4\n3,0", "header_unknown", 1),
        ("x1,y1,x2,y2\n0,0,4,0\n4,0,0,3\n0,3,0,0", "header_repeats", 1),
        ('WKT\n"POLYGON ((0 0,4 0,0 3))"\n"POLYGON ((5 5,6 5"', "syntax", 3),
        ('a,b\n"POLYGON ((0 0,4 0,0 3))","POLYGON ((0 0,4 0,4 3))"', "two_geometries", 2),
        (f"{json.dumps(FEATURE)}\n{json.dumps(FEATURE)[:-1]}", "syntax", 2),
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


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("CURVEPOLYGON (CIRCULARSTRING (0 0, 4 0, 0 0))", "CURVEPOLYGON"),
        ("POLYGON ((0 0, 4 0, 0 3))\nCircularString Z (0 0 1, 1 1 1, 2 0 1)", "CIRCULARSTRING"),
        ('WKT,id\n"MULTISURFACE (CURVEPOLYGON (COMPOUNDCURVE ((0 0,1 1))))",1', "MULTISURFACE"),
    ],
)
def test_a_curve_is_refused_by_name(text, name):
    assert f"{name} is a curved type" in str(parse_polygon(text).failure())


def test_a_cell_may_run_far_past_the_limit_of_a_line():
    ring = ",".join(f"{x} {x * x}" for x in range(15_000))
    built = parse_polygon(f'id,WKT\n1,"POLYGON (({ring}))"').unwrap()
    assert len(built.polygon.vertices) == 15_000


def test_bare_rings_are_holes_or_parts_by_where_they_lie():
    rings = [[[x - r, -r], [x + r, -r], [x, r]] for x, r in [(0, 4), (0, 9), (50, 9), (0, 1)]]
    outline = parse_polygon(json.dumps(rings)).unwrap().polygon
    inside = [contains(outline, point) for point in [(0, 0), (0, -3), (0, -8), (50, 0)]]
    assert inside == [True, False, True, True]
