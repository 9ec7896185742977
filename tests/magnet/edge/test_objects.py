from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import shapely

from magnet import contains, play_many, polygon
from tests.magnet.support import TRIANGLE

RING = [(0, 0), (4, 0), (0, 3)]
SHAPE = shapely.Polygon(RING)
GIVEN = {
    "shapely": SHAPE,
    "shapely ring": SHAPE.exterior,
    "multipolygon": shapely.MultiPolygon([SHAPE]),
    "geo interface": SimpleNamespace(__geo_interface__=SHAPE.__geo_interface__),
    "feature": {"type": "Feature", "properties": {"at": object()}, "geometry": SHAPE},
    "dict of arrays": {"type": "Polygon", "coordinates": [np.array(RING)]},
    "wkt": SHAPE.wkt,
    "geojson": shapely.to_geojson(SHAPE),
    "array": np.array(RING, float),
    "structured array": np.array([(0, 0), (0, 4), (3, 0)], dtype=[("y", int), ("x", int)]),
    "generator": (pair for pair in RING),
    "unnamed frame": pd.DataFrame(RING),
    "named frame": pd.DataFrame({"id": [1, 2, 3], "Lat": [0, 0, 3], "Lon": [0, 4, 0]}),
    "frame of wkt": pd.DataFrame({"id": [1, 2], "outline": [SHAPE.wkt, None]}),
    "frame of shapes": pd.DataFrame({"geometry": [SHAPE]}),
    "itself": TRIANGLE,
}


@pytest.mark.parametrize("kind", GIVEN)
def test_whatever_holds_the_triangle_gives_the_triangle(kind):
    assert polygon(GIVEN[kind]).unwrap() == TRIANGLE


def test_holes_parts_and_decimals_survive():
    holed = shapely.Polygon(RING, [[(0.1, 0.1), (1, 0.1), (0.1, 1)]])
    outline = polygon(shapely.MultiPolygon([holed, shapely.box(5, 5, 6, 6)])).unwrap()
    assert list(map(len, outline.parts)) == [2, 1]
    assert (Fraction(1, 10), 1) in outline.vertices
    assert polygon(holed.exterior, holed.interiors) == polygon(holed)
    assert not contains(polygon(TRIANGLE, [holed.interiors[0].coords]).unwrap(), (0.2, 0.2))


def test_a_frame_is_grouped_as_a_file_is():
    frame = pd.DataFrame({"id": [1, 1, 1, 2, 2, 2], "x": [0, 4, 0, 5, 9, 5], "y": [0, 0, 3] * 2})
    assert len(polygon(frame).unwrap().parts) == 2


def test_many_plays_take_a_frame_by_its_names():
    assert play_many(RING, pd.DataFrame({"y": [0.1, 1], "x": [1.5, 1]})).tolist() == [False, True]
    assert play_many(RING, pd.DataFrame({"y": [1.4], "x": [0.2]})).tolist() == [True]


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
