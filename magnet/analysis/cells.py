"""Voronoi cells: for each vertex, the points that are nearer to it than to any other.

A cell starts as a box and is clipped by bisectors until no other vertex is nearer to any of its
corners. A convex cell is right once its corners are, so the result carries its own proof, also
for cocircular vertices, on which Voronoi and Delaunay libraries are wrong or slow.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from math import hypot
from typing import TYPE_CHECKING

import numpy as np
from toolz import partition_all

from magnet.engine.frame import Floats

if TYPE_CHECKING:
    from scipy.spatial import KDTree

XY = Sequence[float]
Cell = list[XY]  # its corners, in order

_SAME = 1e-11  # vertices closer than this share of the polygon's size are one magnet
_SAME_CORNER = 1e-9
_CLEARLY_NEARER = 1e-14
_NEIGHBOURS = 5  # the first guess at who borders a cell
_AT_ONCE = 500  # cells whose corners are looked up together


def voronoi_cells(sites: Floats) -> Iterator[Cell]:
    """The corners of each site's cell, within the box that holds all the sites.

    >>> next(voronoi_cells(np.array([(0.0, 0.0), (4.0, 0.0), (0.0, 2.0)])))
    [(0.0, 1.0), (0.0, 0.0), (2.0, 0.0), (2.0, 1.0)]
    """
    from scipy.spatial import KDTree

    tree = KDTree(sites)
    xy = sites.tolist()
    box = _box_round(sites)
    for group in partition_all(_AT_ONCE, range(len(sites))):
        cells = dict.fromkeys(group, box)
        used = {k: {k} for k in group}
        rivals = _neighbours(tree, group)
        while rivals:
            for k, others in rivals.items():
                for other in sorted(others):
                    cells[k] = _clipped(cells[k], xy[k], xy[other])
                used[k] |= others
            claims = _claims(tree, {k: cells[k] for k in rivals})
            rivals = {k: new for k in claims if (new := claims[k] - used[k])}
        yield from cells.values()


def distinct(sites: Floats) -> Floats:
    """The sites, with one for each set that floats could not draw a border between.

    >>> distinct(np.array([(0, 0), (1e-15, 0), (1, 1)])).tolist()
    [[0.0, 0.0], [1.0, 1.0]]
    """
    from scipy.spatial import KDTree

    _, one_per_square = np.unique(np.round(sites / _SAME), axis=0, return_index=True)
    sites = sites[one_per_square]
    # Twins may still lie on either side of a square's border.
    _, twins = KDTree(sites).query_pairs(_SAME, output_type="ndarray").T
    return np.delete(sites, twins, axis=0)


def _box_round(sites: Floats) -> Cell:
    left, bottom = sites.min(axis=0).tolist()
    right, top = sites.max(axis=0).tolist()
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def _neighbours(tree: "KDTree", group: Sequence[int]) -> dict[int, set[int]]:
    _, nearest = tree.query(tree.data[list(group)], min(_NEIGHBOURS, tree.n))
    rows = np.asarray(nearest).tolist()
    return {k: set(row) - {k} for k, row in zip(group, rows, strict=True)}


def _clipped(cell: Cell, site: XY, rival: XY) -> Cell:
    """The cell, less what lies past the bisector between its site and the rival."""
    site_x, site_y = site
    rival_x, rival_y = rival
    dx = rival_x - site_x
    dy = rival_y - site_y
    half = hypot(dx, dy) ** 2 / 2
    beyond = [(x - site_x) * dx + (y - site_y) * dy - half for x, y in cell]
    kept: Cell = []
    a = cell[-1]
    past_a = beyond[-1]
    for b, past_b in zip(cell, beyond, strict=True):
        if past_a < 0 < past_b or past_b < 0 < past_a:
            kept.append(_between(a, b, along=past_a / (past_a - past_b)))
        if past_b <= 0:
            kept.append(b)
        a = b
        past_a = past_b
    return kept


def _between(a: XY, b: XY, along: float) -> XY:
    ax, ay = a
    bx, by = b
    return (ax + along * (bx - ax), ay + along * (by - ay))


def _claims(tree: "KDTree", cells: Mapping[int, Cell]) -> dict[int, set[int]]:
    """For each cell, the sites nearest to its corners. A finished cell has only its own."""
    corners = np.array(list(chain.from_iterable(cells.values())))
    owners = np.repeat(list(cells), [len(cell) for cell in cells.values()])
    # Cells share corners, and on a circle all share the one that is dearest to look up.
    spots = np.round(corners / _SAME_CORNER) @ np.array([1, 1j])
    _, first, same = np.unique(spots, return_index=True, return_inverse=True)
    _, nearest_to_spot = tree.query(corners[first])
    nearest = np.asarray(nearest_to_spot)[same]
    to_owner = np.hypot(*(corners - tree.data[owners]).T)
    to_nearest = np.hypot(*(corners - tree.data[nearest]).T)
    taken = to_nearest < to_owner - _CLEARLY_NEARER
    claimants = iter(np.where(taken, nearest, owners).tolist())
    return {k: set(islice(claimants, len(cell))) for k, cell in cells.items()}
