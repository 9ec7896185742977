from fractions import Fraction

import pytest

from magnet import (
    contains,
    polygon,
)
from tests.magnet.support import ELL, TRIANGLE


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
