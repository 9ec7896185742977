"""Doble o nada. Floats only pick out the vertices and edges that matter; fractions decide."""

from typing import NamedTuple

import numpy as np

from magnet.engine.frame import EPSILON
from magnet.engine.outline import Polygon, a_polygon
from magnet.geometry import Pair, Point, as_point, double_distance, squared_distance, turn


class Play(NamedTuple):
    point: Point
    vertex: Point
    landing: Point
    won: bool


def nearest_vertex(polygon: Polygon, point: Pair) -> Point:
    """`encuentraVerticeMasCercano`. The first vertex listed wins a tie."""
    start = as_point(point)
    squares = ((a_polygon(polygon).sites - polygon.frame.local([start])) ** 2).sum(axis=1)
    close = np.flatnonzero(squares <= squares.min() + 64 * EPSILON * (1 + squares.min()))
    return min((polygon.vertices[k] for k in close), key=lambda v: squared_distance(start, v))


def contains(polygon: Polygon, point: Pair) -> bool:
    """Whether the point is inside or on the boundary, by the edges that a ray to its right cuts."""
    spot, edges = as_point(point), a_polygon(polygon).edges
    ((x, y),) = polygon.frame.local([spot])
    within: set[int] = set()
    for k in np.flatnonzero(
        (edges.low[:, 1] <= y) & (y <= edges.high[:, 1]) & (x <= edges.high[:, 0])
    ):
        a, b = edges.ends[k]
        if edges.low[k, 1] < y < edges.high[k, 1] and x < edges.low[k, 0]:
            cuts = True  # rounding keeps order, so the edge is to the right for certain
        elif (side := turn(a, b, spot)) == 0 and min(a, b) <= spot <= max(a, b):
            return True
        else:
            cuts = (a.y > spot.y) != (b.y > spot.y) and (side > 0) == (b.y > a.y)
        if cuts:
            within ^= {edges.part[k]}
    return bool(within)


def play(polygon: Polygon, point: Pair) -> Play:
    """The nearest vertex throws the magnet to twice its distance; it wins by landing outside.

    >>> from magnet import polygon
    >>> play(polygon([(0, 0), (4, 0), (0, 3)]).unwrap(), (0.8, 0.9))
    Play(point=(0.8, 0.9), vertex=(0, 0), landing=(1.6, 1.8), won=False)
    """
    start = as_point(point)
    vertex = nearest_vertex(polygon, start)
    landing = double_distance(start, vertex)
    return Play(start, vertex, landing, won=not contains(polygon, landing))
