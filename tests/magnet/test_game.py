import cProfile
import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from returns.primitives.exceptions import UnwrapFailedError

from magnet import (
    contains,
    distance,
    double_distance,
    nearest_vertex,
    play,
    play_many,
    plot_play,
    plot_regions,
    polygon,
    win_probability,
    winning_region,
)
from tests.magnet.support import CASES, ELL, TRIANGLE, regular, slow_verdict
from tests.support import shared


def test_the_texts_formulas():
    assert distance((1, 1), (4, 5)) == 5
    assert double_distance((1, 2), (4, 0)) == (-2, 4)
    assert nearest_vertex(TRIANGLE, (3, 1)) == (4, 0)


def test_a_float_means_the_decimal_it_prints_as():
    assert play(TRIANGLE, (0.8, 0.9)).won is False
    assert play(TRIANGLE, np.float32([0.8, 0.9])).won is False
    assert play(TRIANGLE, ("0.8", "0.9" + "0" * 40 + "1")).won is True


def test_the_first_vertex_listed_wins_a_tie():
    backwards = polygon([(0, 3), (4, 0), (0, 0)]).unwrap()
    assert (play(TRIANGLE, (2, 0)).vertex, play(backwards, (2, 0)).vertex) == ((0, 0), (4, 0))


def test_collinear_vertices_and_those_of_holes_are_magnets():
    ring, hole = [(0, 0), (5, 0), (10, 0), (10, 10), (0, 10)], [(4, 4), (6, 4), (6, 6), (4, 6)]
    holed = polygon(ring, [hole]).unwrap()
    assert nearest_vertex(holed, (5, 1)) == (5, 0)
    assert [contains(holed, point) for point in [(5, 5), (5, 4), (5, 3)]] == [False, True, True]
    assert play(holed, (4.2, 4.2)).won


def test_every_reference_play_holds():
    for case in map(json.loads, (CASES / "plays.jsonl").read_text().splitlines()):
        outline = polygon(case["polygon"]).unwrap()
        plays = case["plays"]
        for expected in plays:
            move = play(outline, expected["point"])
            assert (move.vertex, move.won) == (
                tuple(map(Fraction, expected["vertex"])),
                expected["won"],
            )
        points = np.array([each["point"] for each in plays], float)
        assert play_many(outline, points).tolist() == [each["won"] for each in plays]


@pytest.mark.filterwarnings("ignore:.*no area dropped")
def test_every_public_point_in_polygon_case_holds():
    for case in json.loads(shared("magnet/public/point_in_polygon.json").read_text()):
        outline = polygon(case["wkt"]).unwrap()
        assert contains(outline, case["point"]) == (case["expected"] != "exterior"), case


@settings(max_examples=settings().max_examples // 2)  # each example is 480 plays
@given(
    st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=3, max_size=6, unique=True),
    st.sampled_from([0, 440_000, 10**14, 10**40]),
    st.sampled_from([Fraction(1, 10), Fraction(1, 3), Fraction(10**200), Fraction(1, 10**200)]),
)
def test_both_ways_to_play_match_a_slow_one_on_a_grid_full_of_edges_and_ties(corners, offset, unit):
    ring = [(offset + 2 * x * unit, 2 * y * unit) for x, y in corners]
    outline = polygon(ring).value_or(None)
    assume(outline)
    points = [(offset + x * unit, y * unit) for x in range(-1, 14, 2) for y in range(-1, 14)]
    expected = [slow_verdict(ring, point) for point in points]
    assert [play(outline, point).won for point in points] == expected
    assert play_many(outline, points).tolist() == expected
    floats = np.array(points, float)
    assert play_many(outline, floats).tolist() == [play(outline, xy).won for xy in floats]


@pytest.mark.parametrize("result", [polygon(ELL), polygon([])])
@pytest.mark.parametrize(
    "call",
    [
        polygon,
        win_probability,
        winning_region,
        plot_regions,
        lambda result: play(result, (0, 0)),
        lambda result: play(ELL, result),
        lambda result: play_many(result, []),
        lambda result: play_many(ELL, result),
        lambda result: plot_play(result, play(ELL, (0, 0))),
        lambda result: plot_play(ELL, result),
        lambda result: plot_regions({"L": result}),
    ],
)
def test_an_unopened_result_gets_a_hint(call, result):
    with pytest.raises(TypeError, match="unwrap"):
        call(result)


def test_a_failure_says_its_cause_and_line_when_printed_or_unwrapped():
    failure = polygon("0;0\n4;O\n0;3")
    assert str(failure) == "<Failure: line 2, field y: 'O' is not a number>"
    with pytest.raises(UnwrapFailedError) as raised:
        failure.unwrap()
    assert raised.value.__cause__ is failure.failure()


def test_a_plain_list_of_vertices_serves_as_the_polygon():
    assert play(ELL, (0.9, 0.9)) == play(polygon(ELL).unwrap(), (0.9, 0.9))
    assert nearest_vertex(np.array(ELL), (2, 0.1)) == (2, 0)
    with pytest.raises(ValueError, match=r"crosses itself at \(1, 1\)"):
        contains([(0, 0), (2, 2), (2, 0), (0, 2)], (1, 1))


@pytest.mark.parametrize(("close", "exact"), [([], 0), ([(0.8, 0.9)], 1), ([(2, 0.1)], 1)])
def test_play_many_needs_exact_arithmetic_only_near_an_edge_or_a_tie(close, exact):
    points = [*np.random.default_rng(0).uniform(-1, 5, (5000, 2)), *close]
    with cProfile.Profile() as profile:
        play_many(TRIANGLE, points)
    assert sum(each.callcount for each in profile.getstats() if each.code is play.__code__) == exact


def test_play_many_of_none_far_off_and_bad_points():
    assert play_many(TRIANGLE, []).shape == (0,)
    assert play_many(regular(7), [(1e308, -1e308), (10**400, 0)]).tolist() == [True, True]
    for bad in [(float("nan"), 0)], [(1, 2, 3)], [1, 2]:
        with pytest.raises(ValueError, match=r"finite|pairs"):
            play_many(TRIANGLE, bad)
