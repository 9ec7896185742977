"""A polygon's edges, and the borders between its vertices' cells, as arrays."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from magnet.engine.frame import Floats
from magnet.engine.outline import straight_steps

Points = NDArray[np.complex128]
Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]

_FAR_SITES = [(-8, -8), (8, -8), (8, 8), (-8, 8)]  # they close every cell, and own none of the area
_ROUNDING = 1e-12


class Diagram(NamedTuple):
    """Border b joins the two corners `ends[b]`, with the sites `cells[b]` to its left and right."""

    sites: Points
    edges: Numbers  # the two sites of each
    corners: Points
    cells: Numbers
    ends: Numbers
    middles: Points  # of each border's two sites
    along: Points  # each border's direction, of length 1


def diagram_of(shape: BaseGeometry, sites: Floats) -> Diagram | None:
    """None if the shape has a vertex that is no site, or the triangulation is not to be trusted.

    >>> sites = np.array([(0, 0), (1, 0), (0, 0.5)])
    >>> diagram_of(shapely.Polygon(sites), sites).edges.tolist()
    [[0, 1], [1, 2], [2, 0]]
    """
    from scipy.spatial import Delaunay, KDTree

    tree = KDTree(np.concatenate([sites, _FAR_SITES]))
    points = as_complex(tree.data)
    mesh = Delaunay(tree.data)
    corners = _circumcentres(*points[mesh.simplices.T])
    if len(mesh.coplanar) or not np.isfinite(corners).all():
        return None
    radii = abs(corners - points[mesh.simplices[:, 0]])
    clearances, _ = tree.query(as_pairs(corners))
    misses, edges = tree.query(straight_steps(shape))
    if np.any(misses) or np.any(clearances < radii - _ROUNDING):
        return None

    # The centres of two triangles that share a side are the ends of a border.
    triangle, opposite = np.nonzero(mesh.neighbors > np.arange(len(corners))[:, None])
    side = [mesh.simplices[triangle, (opposite + turn) % 3] for turn in (1, 2)]
    cells = np.column_stack(side).astype(np.intp)
    ends = np.column_stack([mesh.neighbors[triangle, opposite], triangle])
    real = (cells < len(sites)).all(axis=1)
    left, right = points[cells[real].T]
    middles = (left + right) / 2
    along = 1j * (right - left) / abs(right - left)
    return Diagram(
        as_complex(sites), np.array(edges), corners, cells[real], ends[real], middles, along
    )


def as_complex(pairs: Floats) -> Points:
    """Each (x, y) as x + iy."""
    return pairs[..., 0] + 1j * pairs[..., 1]


def as_pairs(points: Points) -> Floats:
    """Each x + iy as (x, y)."""
    return np.stack([points.real, points.imag], axis=-1)


def dot(one: Points, other: Points) -> Floats:
    """The dot product of each two vectors."""
    return one.real * other.real + one.imag * other.imag


def cross(one: Points, other: Points) -> Floats:
    """Positive where the other vector points to the left of the one."""
    return one.real * other.imag - one.imag * other.real


def inside(shape: BaseGeometry, points: Points) -> Flags:
    """Which points are in the shape. From the lowest up, they keep its index in the cache."""
    shapely.prepare(shape)
    order = points.imag.argsort()
    found = np.zeros(len(points), bool)
    found[order] = shapely.intersects_xy(shape, as_pairs(points[order]))
    return found


def _circumcentres(a: Points, b: Points, c: Points) -> Points:
    ab = b - a
    ac = c - a
    with np.errstate(all="ignore"):  # a flat triangle has no centre
        return a + 1j * (ab * dot(ac, ac) - ac * dot(ab, ab)) / (2 * cross(ab, ac))
