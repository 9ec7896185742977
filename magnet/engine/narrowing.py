"""Floats narrow, fractions decide: the few vertices and edges that can change a verdict."""

from collections import defaultdict

from magnet.engine.building import a_polygon
from magnet.engine.frame import EPSILON
from magnet.engine.numbers import Edge, Point
from magnet.engine.polygon import Outline

_X = 0
_Y = 1


def vertices_that_matter(outline: Outline, point: Point) -> list[Point]:
    """Those that may be the nearest to the point, in the order listed.

    >>> triangle = [(0, 0), (4, 0), (0, 3)]
    >>> vertices_that_matter(triangle, Point(2, 0))
    [(0, 0), (4, 0)]
    """
    polygon = a_polygon(outline)
    offsets = polygon.sites - polygon.frame.local([point])
    squares = (offsets**2).sum(axis=1)
    least = float(squares.min())
    rounding = 64 * EPSILON * (1 + least)
    (close,) = (squares <= least + rounding).nonzero()
    return [polygon.vertices[k] for k in close.tolist()]


def edges_that_matter(outline: Outline, point: Point) -> list[list[Edge]]:
    """Part by part, a few edges on which the ray rule gives the same answer as on them all.

    An edge is left out if the ray to the right of the point misses its box. Edges that the ray
    cuts for certain are left out two at a time, which keeps an odd count odd. Both tests are
    safe, because rounding to the frame never puts two coordinates out of order.

    >>> square = [(0, 0), (2, 0), (2, 2), (0, 2)]
    >>> edges_that_matter(square, Point(1, 1))
    [[((2, 0), (2, 2))]]
    >>> edges_that_matter(square, Point(-1, 1))
    []
    """
    polygon = a_polygon(outline)
    edges = polygon.edges
    ((x, y),) = polygon.frame.local([point]).tolist()
    left = edges.low[:, _X]
    right = edges.high[:, _X]
    bottom = edges.low[:, _Y]
    top = edges.high[:, _Y]
    (reached,) = ((bottom <= y) & (y <= top) & (x <= right)).nonzero()

    kept: defaultdict[int, list[Edge]] = defaultdict(list)
    unpaired: dict[int, Edge] = {}
    for k in reached.tolist():
        part = edges.part.item(k)
        surely_cut = bottom[k] < y < top[k] and x < left[k]
        if not surely_cut:
            kept[part].append(edges.ends[k])
        elif part in unpaired:
            del unpaired[part]
        else:
            unpaired[part] = edges.ends[k]
    for part, edge in unpaired.items():
        kept[part].append(edge)
    return list(kept.values())
