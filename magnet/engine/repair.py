"""A tangled outline made sound. GEOS untangles it; its floats are traded back for exact points."""

from collections.abc import Callable, Sequence
from itertools import chain, combinations

import numpy as np
import shapely

from magnet.engine.frame import EPSILON
from magnet.engine.outline import Part, Polygon, Ring, areas, shape_of
from magnet.engine.points import Edge, Point, turn


def untangled(broken: Polygon) -> list[Part]:
    """Parts that neither cross nor overlap, with a vertex at each crossing of the broken edges.

    >>> from magnet.engine.frame import frame_of
    >>> from magnet.engine.points import as_point
    >>> bow = tuple(map(as_point, [(0, 0), (2, 2), (2, 0), (0, 2)]))
    >>> lobes = untangled(Polygon(((bow,),), bow, frame_of(bow)))
    >>> sorted(sorted(set(shell)) for (shell,) in lobes)
    [[(0, 0), (0, 2), (1, 1)], [(1, 1), (2, 0), (2, 2)]]
    """
    exact_point = _exact_points_of(broken)

    def exact_ring(ring: shapely.LinearRing) -> Ring:
        return tuple(exact_point(x, y) for x, y in ring.coords)

    shapes = [shape_of(part, broken.frame) for part in broken.parts]
    pieces = [piece for shape in shapes for piece in areas(shapely.make_valid(shape))]
    joined = areas(shapely.union_all(pieces))
    return [tuple(map(exact_ring, (piece.exterior, *piece.interiors))) for piece in joined]


def _exact_points_of(broken: Polygon) -> Callable[[float, float], Point]:
    """From a place in the frame to the vertex, or the crossing of two edges, that it stands for."""
    edges = broken.edges.ends
    places = map(tuple, broken.sites.tolist())
    vertex_at = dict(zip(places, broken.vertices, strict=True))
    segments = broken.frame.local(chain.from_iterable(edges)).reshape(-1, 2, 2)
    tree = shapely.STRtree([shapely.LineString(segment) for segment in segments])

    def exact_point(x: float, y: float) -> Point:
        if (x, y) in vertex_at:
            return vertex_at[x, y]
        near = np.sort(tree.query(shapely.Point(x, y), "dwithin", 64 * EPSILON))
        return _first_crossing([edges[k] for k in near]) or broken.frame.world(x, y)

    return exact_point


def _first_crossing(edges: Sequence[Edge]) -> Point | None:
    """Where the lines meet of the first two edges that are not parallel."""
    for (a, b), (c, d) in combinations(edges, 2):
        side_of_a = turn(c, d, a)
        side_of_b = turn(c, d, b)
        if side_of_a != side_of_b:
            along = side_of_a / (side_of_a - side_of_b)
            return Point(a.x + along * (b.x - a.x), a.y + along * (b.y - a.y))
    return None
