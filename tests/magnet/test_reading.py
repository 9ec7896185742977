import json
import zipfile
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import shapely

from magnet import contains, play_many, polygon, read_polygon
from tests.escuadra_io.forms import saved_forms
from tests.magnet.support import TRIANGLE, with_warnings

RING = [[0, 0], [4, 0], [0, 3], [0, 0]]
GEOMETRY = {"type": "Polygon", "coordinates": [RING]}
FEATURE = {"type": "Feature", "properties": {"note": "[" * 99}, "geometry": GEOMETRY}
PIN = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [9, 9]}}
KML = """<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Folder><Placemark><name>Año</name>
<description><![CDATA[<!DOCTYPE html><p>1, 2]]></description>
<MultiGeometry>{}</MultiGeometry></Placemark></Folder></Document></kml>"""
OUTER = "<outerBoundaryIs><LinearRing><coordinates>{}</coordinates></LinearRing></outerBoundaryIs>"
INNER = OUTER.replace("outer", "inner")
KML_TRIANGLE = KML.format(f"<Polygon>{OUTER}</Polygon>".format("\n\t0,0,0 4, 0, 0\n0,3 0,0,0 "))
TEXTS = {
    "kml": KML_TRIANGLE,
    "undeclared attribute": KML_TRIANGLE.replace("<Document", '<Document xsi:schemaLocation="a"'),
    "undeclared element": KML_TRIANGLE.replace("<name>", "<gx:order>1</gx:order><name>"),
    "prefixed kml": KML_TRIANGLE.replace("Polygon>", "kml:Polygon>"),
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
    made, said = with_warnings(tmp_path / "shape", read_polygon)
    assert made.unwrap() == TRIANGLE
    assert all("not polygons: 1" in each for each in said)


def test_json_numbers_keep_every_digit():
    third = "0." + "3" * 40
    outline = polygon(f"[[0, 0], [{third}, 0], [0, 1]]").unwrap()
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
        ("0,0,7\n4,0,7\n0,3,7", "unnamed_axes", 1),
        ("Punto,x,y\nA,0,0\nB,4,0\nC,0,3\nTotal,4,3", "total_row", 5),
        ("0,0\n4,0,1\n0,3", "field_count", 2),
        ("x = [0 4 0 1]; y = [0 0 3]", "unequal_axes", 1),
        ("[[0, 0], [4, 0], [0, 3],", "syntax", 1),
        ('[{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0}]', "not_position", None),
        ("0,0 4,O 0,3", "not_point", 0),
        ("0,0 4,0", "few_vertices", None),
        ("<kml>\n<Polygon>\n</kml>", "syntax", 3),
        ('<?xml version="1.0"?><!-- a --><!DOCTYPE kml []><kml></kml>', "doctype", None),
        ("x1,y1,x2,y2\n0,0,4,0\n4,0,0,3\n0,3,0,0", "header_repeats", 1),
        ('WKT\n"POLYGON ((0 0,4 0,0 3))"\n"POLYGON ((5 5,6 5"', "syntax", 3),
        ('a,b\n"POLYGON ((0 0,4 0,0 3))","POLYGON ((0 0,4 0,4 3))"', "two_geometries", 2),
        (f"{json.dumps(FEATURE)}\n{json.dumps(FEATURE)[:-1]}", "syntax", 2),
        ("MULTIPOLYGON (((0 0, 2 0, 0 2)), ((1 0, 3 0, 1 2)))", "overlap", None),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, kind, line):
    error = polygon(text).failure()
    assert (error.kind, error.line) == (kind, line)


def test_parts_may_share_a_border():
    text = "POLYGON ((0 0, 1 0, 1 1, 0 1))\nPOLYGON ((1 0, 2 0, 2 1, 1 1))"
    outline = polygon(text).unwrap()
    assert (len(outline.vertices), contains(outline, (0.5, 0.5)), contains(outline, (3, 0.5))) == (
        6,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0 0\n2 0\n3 1\n\n2 2\n0 2\n-1 1", "after this gap"),
        ("POLYGON ((0 0, 4 0, 0 3), (1 1, 2 1, 1 1))", "no area dropped: 1"),
        ("POLYGON ((0 0, 4 0, 0 3))\nPOINT (1 1)", "not polygons: 1"),
        ("a,b\n0,0\n4,0\n0,3", "'a', is taken for x"),
        ("Hoch Rechts\n(0, 0)\n(0, 4)\n(3, 0)", "'Hoch', is taken for x"),
        ("x;y\n0;0\n4.000;0\n0;750", "as 4, not 4000"),
        ("(0; 0)\n(4.000; 0)\n(0; 750)", "as 4, not 4000"),
        ("lon,lat,x,y\n1,1,0,0\n2,1,4,0\n1,2,0,3", "more than one pair"),
    ],
)
def test_a_text_and_its_file_give_the_same_warning_at_the_callers_line(tmp_path, text, words):
    (tmp_path / "shape").write_text(text)
    with pytest.warns(UserWarning, match=words) as caught:
        assert polygon(text) == read_polygon(tmp_path / "shape")
    from_text, from_file = (str(each.message) for each in caught)
    assert from_file.startswith(str(tmp_path / "shape"))
    assert from_file.endswith(from_text)
    assert {each.filename for each in caught} == {__file__}


def test_a_ring_with_no_area_is_dropped_with_a_warning(tmp_path):
    (tmp_path / "shape").write_text("POLYGON ((0 0, 4 0, 0 3), (1 1, 2 1, 1 1))")
    with pytest.warns(UserWarning, match="no area dropped: 1"):
        assert read_polygon(tmp_path / "shape").unwrap() == TRIANGLE


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("CURVEPOLYGON (CIRCULARSTRING (0 0, 4 0, 0 0))", "CURVEPOLYGON"),
        ("POLYGON ((0 0, 4 0, 0 3))\nCircularString Z (0 0 1, 1 1 1, 2 0 1)", "CIRCULARSTRING"),
        ('WKT,id\n"MULTISURFACE (CURVEPOLYGON (COMPOUNDCURVE ((0 0,1 1))))",1', "MULTISURFACE"),
    ],
)
def test_a_curve_is_refused_by_name(text, name):
    assert f"{name} is a curved type" in str(polygon(text).failure())


def test_a_spoilt_first_polygon_is_not_taken_for_the_header():
    text = 'id,WKT\n1,"POLIGON ((0 0, 4 0, 0 3))"\n2,"POLYGON ((5 0, 9 0, 5 3))"'
    assert str(polygon(text).failure()).startswith("line 2: malformed WKT")


def test_a_cell_may_run_far_past_the_limit_of_a_line():
    ring = ",".join(f"{x} {x * x}" for x in range(15_000))
    assert len(polygon(f'id,WKT\n1,"POLYGON (({ring}))"').unwrap().vertices) == 15_000


def test_bare_rings_are_holes_or_parts_by_where_they_lie():
    rings = [[[x - r, -r], [x + r, -r], [x, r]] for x, r in [(0, 4), (0, 9), (50, 9), (0, 1)]]
    outline = polygon(json.dumps(rings)).unwrap()
    inside = [contains(outline, point) for point in [(0, 0), (0, -3), (0, -8), (50, 0)]]
    assert inside == [True, False, True, True]


LAND = [(0, 0), (9, 0), (0, 9)]
LAKE = [(1, 1), (2, 1), (1, 2)]
ISLAND = [(20, 0), (24, 0), (20, 3)]
HEXAGON = [(0, 0), (2, 0), (3, 1), (2, 2), (0, 2), (-1, 1)]


def table(header, cells, points):
    rows = (f"{cell},{x},{y}" for cell, (x, y) in zip(cells, points, strict=True))
    return "\n".join([f"{header},x,y", *rows])


def read(text):
    """The parts, and the warnings."""
    made, said = with_warnings(text)
    return [list(map(list, part)) for part in made.unwrap().parts], said


@pytest.mark.parametrize("name", ["id", "Parcela", "shape_id", "group", "NAME", "part"])
@pytest.mark.parametrize("cells", ["aaabbb", ["a", "", "", "b", "", ""]])
def test_a_column_groups_rows_into_shapes(name, cells):
    assert read(table(name, cells, LAND + ISLAND)) == ([[LAND], [ISLAND]], [])


@pytest.mark.parametrize("name", ["id", "name", "part", "Punto"])
@pytest.mark.parametrize("cells", ["123456", "111111"])
def test_a_column_that_numbers_the_points_or_never_changes_is_no_group(name, cells):
    assert read(table(name, cells, HEXAGON)) == ([[HEXAGON]], [])


def test_ggplots_rows_give_holes_and_islands_in_whatever_order():
    pieces = [("FALSE", 1, LAND), ("FALSE", 2, ISLAND), ("TRUE", 3, LAKE)]
    rows = [
        f'"{k}",{x},{y},{3 * piece + k},{hole},"{piece}","0","0.{piece}"'
        for k in (1, 0, 2)
        for hole, piece, ring in pieces
        for x, y in [ring[k]]
    ]
    text = "\n".join(['"","long","lat","order","hole","piece","id","group"', *rows])
    assert read(text) == ([[LAND, LAKE], [ISLAND]], [])


def test_the_vertices_that_qgis_extracts_give_holes_and_islands():
    header = "fid,vertex_index,vertex_part,vertex_part_ring,vertex_part_index"
    rings = [(0, 0)] * 3 + [(0, 1)] * 3 + [(1, 0)] * 3
    cells = [f"1,{k},{part},{ring},{k % 3}" for k, (part, ring) in enumerate(rings)]
    assert read(table(header, cells, LAND + LAKE + ISLAND))[0] == [[LAND, LAKE], [ISLAND]]


def test_a_shape_within_another_is_no_hole():
    assert polygon(table("id", "aaabbb", LAND + LAKE)).failure().kind == "overlap"


def test_a_column_of_any_name_is_used_if_each_of_its_runs_closes():
    closed = [*LAND, LAND[0], *ISLAND, ISLAND[0]]
    assert read(table("owner", "aaaabbbb", closed)) == ([[LAND], [ISLAND]], [])


def test_a_column_that_might_be_a_group_is_named(tmp_path):
    (tmp_path / "lot.csv").write_text(table("owner", "aaabbb", HEXAGON))
    with pytest.warns(UserWarning, match="the column 'owner' is not used"):
        assert list(read_polygon(tmp_path / "lot.csv").unwrap().vertices) == HEXAGON
    assert "column 'owner'" in str(polygon(table("owner", "aaabbb", LAND + LAKE)).failure())


def test_of_two_pairs_of_axes_the_one_used_is_named():
    with pytest.warns(UserWarning, match="'x' and 'y' are used"):
        outline = polygon(table("lon,lat", ["1,1", "2,1", "1,2"], LAND)).unwrap()
    assert list(outline.vertices) == LAND


def test_blank_lines_part_closed_rings_and_are_pointed_out_between_open_ones():
    def blocks(*rings):
        return "\n\n".join("\n".join(f"{x} {y}" for x, y in ring) for ring in rings)

    assert read(blocks([*LAND, LAND[0]], [*LAKE, LAKE[0]])) == ([[LAND, LAKE]], [])
    parts, (warning,) = read(blocks(HEXAGON[:3], HEXAGON[3:]))
    assert parts == [[HEXAGON]]
    assert warning.startswith("line 5: warning: the rows after this gap")
    assert read(blocks(HEXAGON[:2], HEXAGON[2:])) == ([[HEXAGON]], [])


PAIRS = [(0, 0), (4, 0), (0, 3)]
SHAPE = shapely.Polygon(PAIRS)
GIVEN = {
    "shapely": SHAPE,
    "shapely ring": SHAPE.exterior,
    "multipolygon": shapely.MultiPolygon([SHAPE]),
    "geo interface": SimpleNamespace(__geo_interface__=SHAPE.__geo_interface__),
    "feature": {"type": "Feature", "properties": {"at": object()}, "geometry": SHAPE},
    "dict of arrays": {"type": "Polygon", "coordinates": [np.array(PAIRS)]},
    "wkt": SHAPE.wkt,
    "geojson": shapely.to_geojson(SHAPE),
    "array": np.array(PAIRS, float),
    "structured array": np.array([(0, 0), (0, 4), (3, 0)], dtype=[("y", int), ("x", int)]),
    "generator": (pair for pair in PAIRS),
    "unnamed frame": pd.DataFrame(PAIRS),
    "named frame": pd.DataFrame({"id": [1, 2, 3], "Lat": [0, 0, 3], "Lon": [0, 4, 0]}),
    "frame of wkt": pd.DataFrame({"id": [1, 2], "outline": [SHAPE.wkt, None]}),
    "frame of shapes": pd.DataFrame({"geometry": [SHAPE]}),
    "itself": TRIANGLE,
}


@pytest.mark.parametrize("kind", GIVEN)
def test_whatever_holds_the_triangle_gives_the_triangle(kind):
    assert polygon(GIVEN[kind]).unwrap() == TRIANGLE


def test_holes_parts_and_decimals_survive():
    holed = shapely.Polygon(PAIRS, [[(0.1, 0.1), (1, 0.1), (0.1, 1)]])
    outline = polygon(shapely.MultiPolygon([holed, shapely.box(5, 5, 6, 6)])).unwrap()
    assert list(map(len, outline.parts)) == [2, 1]
    assert (Fraction(1, 10), 1) in outline.vertices
    assert polygon(holed.exterior, holed.interiors) == polygon(holed)
    assert not contains(polygon(TRIANGLE, [holed.interiors[0].coords]).unwrap(), (0.2, 0.2))


def test_a_frame_is_grouped_as_a_file_is():
    frame = pd.DataFrame({"id": [1, 1, 1, 2, 2, 2], "x": [0, 4, 0, 5, 9, 5], "y": [0, 0, 3] * 2})
    assert len(polygon(frame).unwrap().parts) == 2


def test_many_plays_take_a_frame_by_its_names():
    assert play_many(PAIRS, pd.DataFrame({"y": [0.1, 1], "x": [1.5, 1]})).tolist() == [False, True]
    assert play_many(PAIRS, pd.DataFrame({"y": [1.4], "x": [0.2]})).tolist() == [True]


@pytest.mark.parametrize(
    ("given", "kind"),
    [
        ("triangle.csv", "not_outline"),
        (None, "not_outline"),
        (shapely.Point(1, 1), "no_polygon"),
        (shapely.Polygon(), "few_vertices"),
        (pd.DataFrame(np.ones((3, 3))), "no_axes"),
        (pd.DataFrame({"x": [0, 4, None], "y": [0, 0, 3]}), "bad_vertex"),
    ],
)
def test_what_holds_no_polygon_is_a_failure(given, kind):
    assert polygon(given).failure().kind == kind


@pytest.mark.parametrize(
    "text",
    [
        "1 0 0\n2 4 0\n3 0 3",
        "Lot\n0;0;0\n1;4,0;0\n2;0;3\n0;0;0",
        "1) 0 0\n2) 4 0\n3) 0 3",
        "A,0,0\nB,4,0\nC,0,3",
    ],
)
def test_a_first_column_may_count_or_name_the_rows(text):
    with pytest.warns(UserWarning, match="the second for x"):
        assert polygon(text).unwrap() == TRIANGLE


@pytest.mark.parametrize("text", ["7 0 0\n3 4 0\n5 0 3", "1;0;0;9\n2;4;0;8\n3;0;3;7"])
def test_the_header_that_a_refusal_suggests_works(text):
    header = polygon(text).failure().details["names"].strip("'")
    assert polygon(f"{header}\n{text}").unwrap() == TRIANGLE


SQUARE = [(0, 0), (10, 0), (10, 10), (0, 10)]


@pytest.mark.parametrize(
    "holes",
    [
        [[(3, 3), (10.01, 5), (3, 7)]],
        [[(3, 3), (40, 5), (3, 7)]],
        [[(2, 2), (6, 2), (2, 8)], [(3, 3), (9, 3), (3, 5)]],
    ],
    ids=["a little", "by far", "into another hole"],
)
def test_a_hole_that_pokes_out_is_repaired_as_in_geojson(holes):
    rings = [SQUARE, *holes]
    expected = polygon({"type": "Polygon", "coordinates": rings}, repair=True).unwrap()
    numbers = [k for k, ring in enumerate(rings) for _ in ring]
    for text in json.dumps(rings), table("ring", numbers, [p for ring in rings for p in ring]):
        assert polygon(text).failure().kind == "crossing"
        assert set(polygon(text, repair=True).unwrap().vertices) == set(expected.vertices)
        assert not contains(polygon(text, repair=True).unwrap(), (5, 3.9))


@pytest.mark.parametrize(
    ("name", "tip", "joins"), [("shape", 10.01, True), ("part", 40, True), ("part", 10.01, False)]
)
def test_separate_shapes_join_and_a_part_does_if_its_middle_is_outside(name, tip, joins):
    text = table(name, "aaaabbb", [*SQUARE, (3, 3), (tip, 5), (3, 7)])
    assert contains(polygon(text, repair=True).unwrap(), (4, 4)) == joins


@pytest.mark.parametrize("repair", [False, True])
def test_a_hole_that_is_the_whole_outline_leaves_no_area_as_in_geojson(repair):
    rings = [PAIRS, PAIRS[::-1]]
    expected = polygon({"type": "Polygon", "coordinates": rings}, repair=repair).failure()
    assert expected.kind == "no_area" or not repair
    tables = (table(name, "111222", PAIRS + PAIRS[::-1]) for name in ("ring", "part"))
    for text in json.dumps(rings), *tables:
        assert polygon(text, repair=repair).failure().kind == expected.kind


def test_an_overlap_is_found_among_rings_within_rings():
    bands = [shapely.box(-r, -r, r, r) - shapely.box(1 - r, 1 - r, r - 1, r - 1) for r in (2, 4, 5)]
    assert len(polygon(shapely.MultiPolygon(bands)).unwrap().parts) == 3
    for stray in shapely.box(1.2, 0, 1.4, 1), shapely.box(2.5, 0, 3.5, 1):
        assert polygon(shapely.MultiPolygon([*bands, stray])).failure().kind == "overlap"


def test_kml_has_holes_and_parts_and_tells_of_its_pins():
    holed = f"<Polygon>{OUTER}{INNER}</Polygon>".format("0,0 9,0 0,9", "1,1 2,1 1,2")
    island = f"<Polygon>{OUTER}</Polygon>".format("20,0 24,0 20,3")
    parts, (warning,) = read(KML.format(f"{holed}<Point/>{island}"))
    assert parts == [[LAND, LAKE], [ISLAND]]
    assert "not polygons: 1" in warning


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def test_a_kmz_is_read_whole_unless_it_is_damaged_or_too_big(tmp_path):
    path = tmp_path / "map.kmz"
    members = {"doc.kml": KML.format(""), "layers/a.KML": KML_TRIANGLE, "__MACOSX/._doc.kml": "\0"}
    assert read_polygon(zipped(path, members)).unwrap() == TRIANGLE
    path.write_bytes(path.read_bytes()[:-30])
    assert read_polygon(path).failure().kind == "bad_zip"
    assert read_polygon(zipped(path, {"doc.kml": " " * 20_000_001})).failure().kind == "too_big"
    assert "Shapefile is not read" in str(read_polygon(zipped(path, {"lots.shp": "0"})))
    assert read_polygon(zipped(path, {"xl/workbook.xml": "0"})).failure().kind == "not_text"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("Shapefile", (9994).to_bytes(4) + bytes(96)),
        ("GeoPackage", b"SQLite format 3\0" + bytes(84)),
        ("WKB", SHAPE.wkb),
        ("WKB", shapely.to_wkb(shapely.MultiPolygon([SHAPE]), byte_order=0)),
        ("WKB", shapely.to_wkb(shapely.set_srid(SHAPE, 4326), include_srid=True)),
        ("WKB", f"id,geom\n1,{SHAPE.wkb_hex}".encode()),
        ("GPX", b'<?xml version="1.0"?>\n<gpx version="1.1">\n<wpt lat="1" lon="2"/></gpx>'),
        ("SVG", b'<svg><polygon points="0,0 4,0 0,3"/></svg>'),
        ("DXF", b"  0\r\nSECTION\r\n  2\r\nENTITIES\r\n"),
        ("TopoJSON", b'{"type": "Topology", "arcs": []}'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named(tmp_path, name, data):
    (tmp_path / "shape").write_bytes(data)
    assert f"the format {name} is not read" in str(read_polygon(tmp_path / "shape"))
