"""Exact batches beside inexact ones, and how the cost of a region and of a repair grows."""

from functools import partial

import numpy as np
import shapely
from scipy.spatial import cKDTree

from magnet import play_many, polygon, winning_region
from tests.benchmarks.timing import best_times


def coast(angle):
    """Rough at every scale, with a fractal dimension of 1.25: more vertices show more bays."""
    phases = np.random.default_rng(0).uniform(0, 2 * np.pi, 5000)
    return 1 + sum(0.3 * k**-1.25 * np.cos(k * angle + phases[k]) for k in range(2, 5000))


RADII = {
    "circle": np.ones_like,
    "waves": lambda angle: 1 + 0.3 * np.sin(7 * angle) + 0.05 * np.sin(61 * angle),
    "coast": coast,
    "spikes": lambda angle: np.random.default_rng(0).uniform(0.5, 1, len(angle)),
    "star": lambda angle: np.resize([1, 0.5], len(angle)),
}


def outline(name, vertices):
    angle = np.linspace(0, 2 * np.pi, vertices, endpoint=False)
    return np.c_[np.cos(angle), np.sin(angle)] * RADII[name](angle)[:, None]


def bare(vertices, points):
    shapely.prepare(shape := shapely.Polygon(vertices))
    return ~shapely.intersects_xy(shape, 2 * points - vertices[cKDTree(vertices).query(points)[1]])


def keep_region(regions, shape):
    regions.append(winning_region(shape))


def repairs():
    for count in 100, 300, 3000:
        scribble = np.random.default_rng(0).random((count, 2))
        (seconds,) = best_times(partial(polygon, scribble, repair=True), rounds=2)
        result = polygon(scribble, repair=True)
        print(f"repair of {count:,} random points {seconds:.2f} s: {result}")


def hard_readings():
    def squares(count):
        return str([[[-r, -r], [r, -r], [r, r], [-r, r]] for r in range(1, count + 1)])

    few, many = best_times(partial(polygon, squares(200)), partial(polygon, squares(2000)))
    print(f"200 concentric rings {few:.2f} s, 2,000 {many:.2f} s: {many / few:.1f}x")
    rings = np.random.default_rng(0).random((100_000, 2)), outline("circle", 100_000)
    tangled, sound = best_times(*(partial(polygon, ring) for ring in rings), rounds=2)
    print(f"100,000 points: a tangle is refused in {tangled:.1f} s, a circle read in {sound:.1f} s")


def main():
    points = np.random.default_rng(0).uniform(-1, 1, (1_000_000, 2))
    for name in RADII:
        vertices = outline(name, 1000)
        most = 3000 if name in ("spikes", "star") else 10_000  # more are past a limit
        small, large = polygon(vertices).unwrap(), polygon(outline(name, most)).unwrap()
        ours, theirs = best_times(
            partial(play_many, small, points), partial(bare, vertices, points), rounds=2
        )
        print(f"{name}: a million plays {ours:.2f} s, inexact {theirs:.2f} s: {ours / theirs:.2f}x")
        regions = []
        jobs = (partial(keep_region, regions, each) for each in (small, large))
        few, many = best_times(*jobs, rounds=1)
        print(f"{name}: region of 1,000 {few:.2f} s, of {most:,} {many:.1f} s: {many / few:.1f}x")
        few, many = shapely.get_num_coordinates(regions[:2])
        print(f"{name}: those regions have {few:,} and {many:,} points")
    repairs()
    hard_readings()
