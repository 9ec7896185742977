import math
from fractions import Fraction
from pathlib import Path

from magnet import polygon

CASES = Path(__file__).with_name("cases")  # worked out in rational arithmetic
TRIANGLE = polygon([(0, 0), (4, 0), (0, 3)]).unwrap()
ELL = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]


def regular(sides, turn=0, centre=(0, 0)):
    angles = (turn + math.tau * k / sides for k in range(sides))
    return polygon([(centre[0] + math.cos(a), centre[1] + math.sin(a)) for a in angles]).unwrap()


def slow_verdict(ring, point):
    """The text's four steps in fractions alone, with a vertical ray where the game's is level."""
    ring = [tuple(map(Fraction, vertex)) for vertex in ring]
    vx, vy = min(ring, key=lambda v: (v[0] - point[0]) ** 2 + (v[1] - point[1]) ** 2)
    x = 2 * point[0] - vx
    y = 2 * point[1] - vy
    above = 0
    for (ax, ay), (bx, by) in map(sorted, zip(ring, ring[1:] + ring[:1], strict=True)):
        if ax == bx == x and ay <= y <= by:
            return False
        if ax <= x <= bx and ax != bx:
            height = ay + (by - ay) * (x - ax) / (bx - ax)
            if height == y:
                return False
            above += x < bx and height > y
    return above % 2 == 0
