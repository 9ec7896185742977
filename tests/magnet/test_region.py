import json
import math
import warnings
from fractions import Fraction

import numpy as np
import pytest
import shapely
from click.testing import CliRunner
from hypothesis import assume, given
from hypothesis import strategies as st

from magnet import contains, play, play_many, polygon, read_polygon, win_probability, winning_region
from magnet.edge.cli import magnet
from tests.magnet.support import CASES, TRIANGLE, regular, slow_share
from tests.support import shared


def disagreements(outline, samples, least_won=0):
    """Of starts inside the polygon, how many the region and the game judge differently."""
    region = winning_region(outline)
    rng = np.random.default_rng(0)
    rings = ([np.array(ring, float) for ring in part] for part in outline.parts)
    shape = shapely.union_all([shapely.Polygon(shell, holes) for shell, *holes in rings])
    points = rng.uniform(shape.bounds[:2], shape.bounds[2:], (samples, 2))
    points = points[shapely.contains_xy(shape, points)]
    won = play_many(outline, points)
    assert won.sum() >= least_won
    return (won != shapely.intersects_xy(region, points)).sum()


def test_every_reference_share_matches():
    for case in json.loads((CASES / "shares.json").read_text()):
        share = win_probability(polygon(case["polygon"]).unwrap())
        assert share == pytest.approx(float(Fraction(case["share"])), abs=1e-12)


@pytest.mark.parametrize("sides", [*range(3, 13), 31, 32, 59, 60])
def test_a_regular_polygon_at_any_rotation_and_offset(sides):
    rng = np.random.default_rng(sides)
    c = math.cos(math.pi / sides)
    for scale in 0, 1, 1e4, 1e6:
        share = win_probability(regular(sides, rng.uniform(0, 7), scale * rng.normal(size=2)))
        assert share == (pytest.approx(((1 - c) / (2 * c)) ** 2, abs=1e-9) if sides % 2 else 0)


def test_the_default_triangle_is_won_in_the_triangle_of_its_midpoints():
    assert winning_region(TRIANGLE).equals(shapely.Polygon([(2, 0), (2, 1.5), (0, 1.5)]))


def test_a_rectangle_cannot_be_won():
    box = polygon([(0, 0), (0.3, 0.4), (-0.5, 1), (-0.8, 0.6)]).unwrap()
    assert winning_region(box).is_empty


@pytest.mark.parametrize(("offset", "unit"), [(10**30, 1), (0, 10**300), (1, Fraction(1, 10**40))])
def test_the_share_and_the_winning_point_hold_at_any_offset_and_scale(tmp_path, offset, unit):
    text = f"{offset};0\n{offset + 4 * unit};0\n{offset};{3 * unit}"
    text = text.replace("0" * 300, "e300")  # a file's numbers have at most 50 digits
    words = ["region", "-", "--json", "--image", str(tmp_path / "region.svg")]
    found = json.loads(CliRunner().invoke(magnet, words, input=text).stdout, parse_float=Fraction)
    moved = polygon(text).unwrap()
    assert float(found["share"]) == pytest.approx(0.25, abs=1e-9)
    assert contains(moved, found["point"])
    assert play(moved, found["point"]).won


def test_nearly_equal_vertices_do_no_harm():
    twins = polygon([(0, 0), (1e-15, -1e-30), (1e-10, 0), (4, 0), (0, 3)]).unwrap()
    assert win_probability(twins) == pytest.approx(0.25, abs=1e-9)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=3, max_size=14))
def test_sampled_plays_agree_with_the_region_of_any_tangle(corners):
    outline = polygon(corners, repair=True).value_or(None)
    assume(outline)
    assert disagreements(outline, 2000) == 0


@pytest.mark.parametrize("name", ["spain_110m", "south_africa_50m"])
def test_sampled_plays_agree_with_the_region_of_a_real_outline(name):
    with warnings.catch_warnings(action="ignore"):
        outline = read_polygon(shared(f"magnet/public/{name}.geojson")).unwrap()
    assert disagreements(outline, 200_000, least_won=1) == 0


@pytest.mark.parametrize("power", [3, 6, 8])
def test_a_thin_polygon_has_the_share_that_fractions_give(power):
    ring = [(x * 10**power, y) for x, y in [(0, 0), (5, 1), (7, 4), (4, 7), (-1, 3)]]
    for turned in ring, [(3 * x - 4 * y, 4 * x + 3 * y) for x, y in ring]:
        assert win_probability(turned) == pytest.approx(slow_share(turned), abs=10 ** (power - 13))


@pytest.mark.parametrize(
    "outline",
    [
        *(f"POLYGON ((0 0, 1e{power} 0, 0 1))" for power in (10, 12, 15, 300)),
        "POLYGON ((0 0, 3e15 4e15, -4 3))",
        "MULTIPOLYGON (((0 0, 1e15 0, 1e15 1e15, 0 1e15)), ((-9 0, -5 0, -9 3)))",
    ],
)
def test_what_is_too_thin_to_compute_is_never_called_a_share_of_0(outline):
    with pytest.raises(ArithmeticError, match="too thin"):
        win_probability(polygon(outline).unwrap())


def test_a_small_polygon_far_away_is_not_lost_as_a_sliver():
    assert win_probability([(10**30, 0), (10**30 + 2 * 10**8, 0), (10**30, 1)]) > 0.249


def spikes(rng, count):
    angle = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.c_[np.cos(angle), np.sin(angle)] * rng.uniform(0.5, 1, (count, 1))


def comb(rng, count):
    """Whole numbers, so it is full of coincidences."""
    return [(0, 0), *((x, rng.integers(1, 2 * count)) for x in range(1, count)), (count, 0)]


KINDS = {
    "spikes": lambda rng: polygon(spikes(rng, 70)),
    "with a hole": lambda rng: polygon(spikes(rng, 30), [0.3 * spikes(rng, 20)]),
    "touching parts": lambda rng: polygon(rng.random((12, 2)), repair=True),
    "comb": lambda rng: polygon(comb(rng, 15)),
    "grid": lambda rng: polygon(rng.integers(0, 12, (8, 2)), repair=True),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_sampled_plays_agree_with_the_region_of_a_jagged_outline(kind, seed):
    outline = KINDS[kind](np.random.default_rng(seed)).unwrap()
    assert disagreements(outline, 5000, least_won=1) == 0


def test_too_many_spikes_are_refused():
    with pytest.raises(ArithmeticError, match="more than 40,000 times; simplify"):
        winning_region(spikes(np.random.default_rng(0), 5000))


def test_a_zigzag_that_slants_over_many_cells_is_refused():
    teeth = [(k + 500 * (k % 2), 1 + 500 * (k % 2)) for k in range(500)]
    with pytest.raises(ArithmeticError, match="40,000 times"):
        winning_region([*teeth, (500, 0), (0, 0)])


def test_a_regular_star_of_too_many_points_is_refused():
    turns = np.exp(1j * np.linspace(0, 2 * np.pi, 4000, endpoint=False)) * np.resize([1, 0.5], 4000)
    with pytest.raises(ArithmeticError, match="run side by side"):
        winning_region(np.c_[turns.real, turns.imag])


def test_an_outline_with_too_many_vertices_for_a_region_can_still_be_played():
    bowl = polygon([(x, x * x) for x in range(50_001)]).unwrap()
    assert play(bowl, (0, -1)).won
    with pytest.raises(ArithmeticError, match="50,000 vertices for a region; simplify"):
        win_probability(bowl)
