import math
import warnings
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from magnet import polygon

CASES = Path(__file__).with_name("cases")  # worked out in rational arithmetic
TRIANGLE = polygon([(0, 0), (4, 0), (0, 3)]).unwrap()
ELL = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]


def with_warnings(given, read=polygon, **options):
    """The Result, and the text of each warning on the way to it."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        return read(given, **options), [str(each.message) for each in caught]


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


def slow_share(ring):
    """The winning share of a convex ring that runs anticlockwise, in fractions alone."""
    ring = [tuple(map(Fraction, vertex)) for vertex in ring]
    won = 0
    for vx, vy in ring:
        cell = ring
        for wx, wy in ring:
            cell = _clipped(cell, vx - wx, vy - wy, (wx**2 + wy**2 - vx**2 - vy**2) / 2)
        lost = cell
        halved = [((x + vx) / 2, (y + vy) / 2) for x, y in ring]
        for (ax, ay), (bx, by) in pairwise([*halved, halved[0]]):
            lost = _clipped(lost, ay - by, bx - ax, ax * by - ay * bx)
        won += _area(cell) - _area(lost)
    return won / _area(ring)


def _clipped(ring, a, b, c):
    kept = []
    for (px, py), (qx, qy) in pairwise(ring + ring[:1]):
        p, q = a * px + b * py + c, a * qx + b * qy + c
        if p >= 0:
            kept.append((px, py))
        if p * q < 0:
            kept.append((px + (qx - px) * p / (p - q), py + (qy - py) * p / (p - q)))
    return kept


def _area(ring):
    return sum(px * qy - qx * py for (px, py), (qx, qy) in pairwise(ring + ring[:1])) / 2
