import math
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from magnet import polygon

CASES = Path(__file__).with_name("cases")  # worked out in rational arithmetic
TRIANGLE = polygon([(0, 0), (4, 0), (0, 3)]).unwrap()
ELL = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]


def regular(sides, turn=0, centre=(0, 0)):
    angles = (turn + math.tau * k / sides for k in range(sides))
    return polygon([(centre[0] + math.cos(a), centre[1] + math.sin(a)) for a in angles]).unwrap()


def slow_verdict(ring, point):
    """The text's four steps in fractions alone."""
    ring = [tuple(map(Fraction, vertex)) for vertex in ring]
    vx, vy = min(ring, key=lambda v: (v[0] - point[0]) ** 2 + (v[1] - point[1]) ** 2)
    return not slow_contains([[ring]], (2 * point[0] - vx, 2 * point[1] - vy))


def slow_contains(parts, point):
    """The even-odd rule in fractions, with a vertical ray where the game's is level."""
    return any(_encloses(rings, *point) for rings in parts)


def _encloses(rings, x, y):
    above = 0
    edges = (edge for ring in rings for edge in pairwise([*ring, ring[0]]))
    for (ax, ay), (bx, by) in map(sorted, edges):
        if ax == bx == x and ay <= y <= by:
            return True
        if ax <= x <= bx and ax != bx:
            height = ay + (by - ay) * (x - ax) / (bx - ax)
            if height == y:
                return True
            above += x < bx and height > y
    return above % 2 == 1
