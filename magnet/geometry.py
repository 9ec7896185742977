"""The formulas of doble o nada. Read this file first, and then game.py.

A point is given as any pair of numbers. `as_point` makes it a `Point`, whose `x` and `y` are
fractions, so nothing is ever rounded on the way to a verdict. An edge is a pair of points.
"""

from collections.abc import Sequence
from fractions import Fraction

from magnet.engine.numbers import Edge, Pair, Point, as_point, in_line, square_root


def distance(one: Pair, other: Pair) -> float:
    """`distancia`: how far one point is from the other.

    >>> distance((0, 3), (4, 0))
    5.0
    """
    return square_root(squared_distance(one, other))


def squared_distance(one: Pair, other: Pair) -> Fraction:
    """The square of the distance, which is exact where its root is not.

    >>> squared_distance((0, 0), (0.5, 1))
    Fraction(5, 4)
    """
    a = as_point(one)
    b = as_point(other)
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def double_distance(point: Pair, vertex: Pair) -> Point:
    """`doblaDistancia`: where the magnet at the vertex throws the one at the point.

    >>> double_distance((0.8, 0.9), (0, 0))
    (1.6, 1.8)
    """
    p = as_point(point)
    v = as_point(vertex)
    return Point(x=p.x + (p.x - v.x), y=p.y + (p.y - v.y))


def encloses(edges: Sequence[Edge], point: Point) -> bool:
    """The ray rule: a ray from a point inside cuts an odd number of edges. On an edge is inside.

    >>> a, b, c = Point(0, 0), Point(4, 0), Point(0, 3)
    >>> triangle = [(a, b), (b, c), (c, a)]
    >>> encloses(triangle, Point(1, 1)), encloses(triangle, Point(-1, 1))
    (True, False)
    """
    if any(is_on(edge, point) for edge in edges):
        return True
    cuts = sum(ray_cuts(edge, point) for edge in edges)
    return cuts % 2 == 1


def is_on(edge: Edge, point: Point) -> bool:
    """Whether the point is in line with the ends of the edge, and between them.

    >>> is_on((Point(0, 0), Point(4, 2)), Point(2, 1))
    True
    """
    a, b = edge
    is_between = min(a, b) <= point <= max(a, b)  # points compare by x, and then by y
    return is_between and in_line(a, b, point)


def ray_cuts(edge: Edge, point: Point) -> bool:
    """Whether a ray that goes from the point to the right cuts the edge.

    An end that is level with the ray counts as below it. So a ray that crosses the outline at a
    vertex cuts just one of the two edges that meet there.

    >>> ray_cuts((Point(4, 0), Point(0, 4)), Point(1, 1))
    True
    """
    a, b = edge
    ends_on_the_same_side = (a.y > point.y) == (b.y > point.y)
    if ends_on_the_same_side:
        return False
    crossing_x = a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    return crossing_x > point.x
