"""What a student checks her own program by: the steps of a play, and cases."""

import math

import pytest

from magnet import cases, contains, explain, polygon
from tests.magnet.support import ELL, TRIANGLE, slow_verdict

SQUARE = [(0, 0), (2, 0), (2, 2), (0, 2)]


def test_the_working_has_every_step():
    assert explain(TRIANGLE, (2, 0)).splitlines() == [
        "Point: x = 2, y = 0",
        "#  vertex  distance",
        "1  (0, 0)  2",
        "2  (4, 0)  2",
        "3  (0, 3)  3.605551275",
        "Nearest vertex: (0, 0)",
        "It ties with (4, 0). The text does not say; we take the first that is listed.",
        "Landing: 2 * (2, 0) - (0, 0) = (4, 0)",
        "Inside: it lands on the edge (0, 0)-(4, 0). The text does not say; we count that as in.",
    ]


@pytest.mark.parametrize(
    ("point", "side", "why"),
    [
        ((1, 1), "Outside", "no edge."),
        ((-1, 0.5), "Outside", "even number of edges: (4, 0)-(0, 3), (0, 3)-(0, 0)"),
        ((0.5, 0.5), "Inside", "odd number of edges: (4, 0)-(0, 3)"),
    ],
)
def test_the_working_says_which_edges_the_ray_cuts(point, side, why):
    last = explain(TRIANGLE, point).splitlines()[-1]
    assert last.startswith(side)
    assert last.endswith(why)


def test_of_several_parts_the_working_counts_the_one_that_is_landed_in():
    islands = polygon("MULTIPOLYGON (((0 0, 4 0, 0 3)), ((9 0, 12 0, 9 3)))").unwrap()
    assert explain(islands, (0.5, 0.5)).endswith("odd number of edges: (4, 0)-(0, 3)")


def test_of_many_vertices_the_working_shows_the_nearest_few():
    lines = explain([(x, x * x) for x in range(100)], (50, 2500)).splitlines()
    assert lines[1] == "The nearest 5 of 100:"
    assert [line.split()[0] for line in lines[3:8]] == ["51", "50", "52", "49", "53"]


@pytest.mark.parametrize(
    ("ring", "kinds"),
    [
        ([(0, 0), (4, 0), (0, 3)], "win loss loss loss tie edge"),
        ([(0, 0), (4, 0), (1.5, 3)], "win loss win loss win loss tie edge"),
        (ELL, "loss loss loss win loss loss loss tie edge"),
        (SQUARE, "loss loss loss loss outside tie edge"),
    ],
)
def test_each_case_is_what_it_says(ring, kinds):
    found = cases(ring)
    assert " ".join(case.kind for case in found) == kinds
    assert [move.vertex for kind, move in found if kind == "loss"] == ring
    for kind, (point, _vertex, (x, y), won) in found:
        nearest, second, *_ = sorted(math.dist(point, vertex) for vertex in ring)
        around = {contains(ring, (x + dx, y + dy)) for dx in (-1e-3, 1e-3) for dy in (-1e-3, 1e-3)}
        assert won == slow_verdict(ring, point)
        assert contains(ring, point) == (kind != "outside")
        assert (nearest == second) == (kind == "tie")
        if kind != "tie":
            assert won == (kind in ("win", "outside"))
            assert (len(around) == 2) == (kind == "edge")


def test_a_large_polygon_has_cases_for_its_first_vertices():
    found = cases([(x, x * x) for x in range(-30, 30)])
    assert sum(case.kind == "loss" for case in found) == 20
    assert [case.kind for case in found[-2:]] == ["tie", "edge"]
