from fractions import Fraction
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest
import shapely
from returns.pipeline import is_successful

from magnet import contains, play, play_many, polygon
from tests.magnet.support import ELL, TRIANGLE, slow_contains, with_warnings
from tests.support import shared


@pytest.mark.parametrize(
    ("vertices", "holes", "kind"),
    [
        ([], [], "few_vertices"),
        ([(0, 0), (1, 1), (0, 0)], [], "few_vertices"),
        ([(0, 0), (0.1, 0.3), (0.2, 0.6)], [], "no_area"),
        ([(0, 0), (1, 0), (0, 0), (0, 1)], [], "no_area"),
        ([(0, 0), (2, 2), (2, 0), (0, 2)], [], "crossing"),
        (ELL, [[(5, 5), (6, 5), (5, 6)]], "stray_hole"),
        ([(0, 0), (1, float("inf")), (0, 1)], [], "bad_vertex"),
    ],
)
def test_what_is_no_polygon_is_a_failure(vertices, holes, kind):
    assert polygon(vertices, holes).failure().kind == kind


def test_a_closing_or_repeated_vertex_counts_once():
    assert polygon([(0, 0), (4, 0), (4, 0), (0, 3), (0, 0)]).unwrap() == TRIANGLE


def test_a_repair_keeps_both_lobes_and_its_new_vertex_is_exact():
    bow = polygon([(0, 0), (1, 2), (1, 0), (0, 1)], repair=True).unwrap()
    assert bow.vertices == ((0, 0), (1, 2), (1, 0), (0, 1), (Fraction(1, 3), Fraction(2, 3)))
    assert [contains(bow, p) for p in [(0.1, 0.2), (0.9, 1), (0.3, 0.1)]] == [True, True, False]


SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]


@pytest.mark.parametrize(
    "ring",
    [
        [(0, 0), (4, 0), (4, 4), (2, 4), (3, 2), (1, 2), (2, 4), (0, 4)],
        [(0, 0), (4, 0), (4, 4), (3, 4), (3, 2), (1.5, 2), (0, 3), (2, 4), (0, 4)],
        [*SQUARE, (0, 0), (1, 2), (2, 3.5), (3, 2), (1, 2)],
    ],
    ids=["at a vertex", "in the middle of an edge", "along a cut"],
)
@pytest.mark.parametrize("way", [1, -1])
def test_a_ring_that_only_touches_itself_needs_no_repair(ring, way):
    outline = polygon(ring[::way]).unwrap()
    assert [contains(outline, point) for point in [(2, 3), (2, 1)]] == [False, True]
    assert set(outline.vertices) == set(ring)


@pytest.mark.parametrize(
    ("ring", "place"),
    [
        ([(0, 0), (1, 1), (2, 2), (2, 0), (1, 1), (0, 2)], (1, 1)),
        ([(0, 0), (4, 0), (4, 4), (2, 4), (1, 2), (3, 2), (2, 4), (0, 4)], (2, 4)),
        (
            [(0, 0), (2, 0), (1, 1), (3, 1), (2, 0), (8, 0), (9, 4), (9, 0), (8, 4), (0, 4)],
            (8.5, 2),
        ),
    ],
    ids=["a bow tied at a vertex", "a loop the same way round", "a touch and then a crossing"],
)
def test_a_ring_that_crosses_itself_is_refused_with_the_place(ring, place):
    fault = polygon(ring).failure()
    assert (fault.kind, fault.details["place"]) == ("crossing", place)


SPIKE = [
    (3, 4),
    (3.6363636363636362, 4.538461538461538),
    (4, 4.846153846153847),
    (3.5454545454545454, 4.461538461538462),
    (3.3636363636363638, 4.153846153846154),
    (3.4545454545454546, 3.769230769230769),
    (3, 3.769230769230769),
]


def exact(pair):
    """A float means the decimal that it prints as."""
    return tuple(Fraction(str(number)) for number in pair)


def elevenths(rng):
    """Floats, so points that would be in line as fractions miss it by a hair."""
    return [(rng.randint(0, 11) / 11, rng.randint(0, 13) / 13) for _ in range(rng.randint(5, 12))]


def grid(rng):
    corners = range(rng.randint(4, 14))
    return [(Fraction(rng.randint(0, 3), 3), Fraction(rng.randint(0, 3), 3)) for _ in corners]


def spiky(rng):
    """It goes back over some of its edges, or all but."""
    ring = [exact(pair) for pair in elevenths(rng)[:5]]
    hair = Fraction(1, 10 ** rng.choice([13, 16, 30]))
    return ring + [(x + hair * rng.randint(-1, 1), y) for x, y in ring[-2:0:-1]]


def several(rng):
    return [
        [rng.choice([grid, elevenths])(rng)[:5] for _ in range(rng.randint(1, 3))]
        for _ in range(rng.randint(1, 3))
    ]


KINDS = {
    "elevenths": lambda rng: [[elevenths(rng)]],
    "grid": lambda rng: [[grid(rng)]],
    "spiky": lambda rng: [[spiky(rng)]],
    "parts and holes": several,
}


def repaired(kind, count):
    """Pairs of the parts as listed, less their flat rings, and the polygon made of them."""
    for seed in range(count):
        parts = [[list(map(exact, ring)) for ring in part] for part in KINDS[kind](Random(seed))]
        made, said = with_warnings({"type": "MultiPolygon", "coordinates": parts}, repair=True)
        if is_successful(made) and not said:
            yield parts, made.unwrap()


def beside_edges(parts, rng):
    """Points on either hand of some edges, far closer to them than floats could tell."""
    edges = [edge for part in parts for ring in part for edge in pairwise(ring)]
    hairs = [Fraction(-1, 7**60), Fraction(1, 7**60)]
    for ((ax, ay), (bx, by)), hair in product(rng.sample(edges, 3), hairs):
        along = Fraction(rng.randint(1, 1008), 1009)
        yield ax + along * (bx - ax) + hair, ay + along * (by - ay) + hair / 1013


@pytest.mark.parametrize("kind", KINDS)
def test_verdicts_rings_and_shape_follow_the_even_odd_rule_on_the_rings_as_listed(kind):
    rng = Random(0)
    cases = list(repaired(kind, 50))
    assert len(cases) > 25
    for parts, outline in cases:
        anywhere = [exact((rng.random(), rng.random())) for _ in range(8)]
        points = [*anywhere, *beside_edges(parts, rng)]
        expected = [slow_contains(parts, point) for point in points]
        assert [contains(outline, point) for point in points] == expected
        assert [slow_contains(outline.parts, point) for point in points] == expected
        assert outline.shape.is_valid
        in_shape = shapely.intersects_xy(outline.shape, outline.frame.local(anywhere))
        assert in_shape.tolist() == expected[: len(anywhere)]


def test_on_a_doubled_edge_is_inside_for_one_play_and_for_many():
    points = [(Fraction(x, 6), Fraction(y, 6)) for x in range(7) for y in range(7)]
    for parts, outline in repaired("grid", 30):
        moves = [play(outline, point) for point in points]
        expected = [not slow_contains(parts, move.landing) for move in moves]
        assert [move.won for move in moves] == expected
        assert play_many(outline, points).tolist() == expected


def test_the_parts_of_a_repair_need_no_repair():
    for _, outline in repaired("grid", 40):
        again = polygon({"type": "MultiPolygon", "coordinates": outline.parts}).unwrap()
        assert set(again.vertices) == set(outline.vertices)


def test_the_holes_of_a_repair_need_no_repair():
    for _, outline in repaired("parts and holes", 40):
        for shell, *holes in outline.parts:
            again = polygon(shell, holes).unwrap()
            assert set(again.vertices) == set(shell).union(*holes)


def test_a_spike_that_nearly_doubles_back_invents_no_vertex():
    outline = polygon(SPIKE, repair=True).unwrap()
    assert contains(outline, (3.273, 4.154))
    ring = shapely.LinearRing(SPIKE)
    assert all(ring.distance(shapely.Point(vertex)) < 1e-12 for vertex in outline.vertices)


@pytest.mark.parametrize("name", ["spain_110m", "south_africa_50m", "spain_10m"])
def test_a_real_outline_rounded_until_it_tangles_keeps_its_inside(name):
    text = shared(f"magnet/public/{name}.geojson").read_text()
    geometry = shapely.get_parts(shapely.from_geojson(text))
    mainland = max(geometry, key=lambda part: part.area)
    step = 2 if name == "spain_110m" else 0.25
    ring = (np.round(np.array(mainland.exterior.coords) / step) * step).tolist()
    outline = polygon(ring, repair=True).unwrap()
    assert outline.tangled
    points = np.random.default_rng(0).uniform(mainland.bounds[:2], mainland.bounds[2:], (9000, 2))
    even_odd = shapely.intersects_xy(shapely.Polygon(ring), points)
    local = outline.frame.local(map(exact, points))
    assert (shapely.intersects_xy(outline.shape, local) == even_odd).all()
    assert [contains(outline, point) for point in points[:200]] == even_odd[:200].tolist()


def test_too_many_crossings_are_refused():
    scribble = np.random.default_rng(0).random((3000, 2))
    assert polygon(scribble, repair=True).failure().kind == "many_crossings"
