"""Voronoi cells: for each vertex, the points that are nearer to it than to any other.

A cell starts as a box and is clipped by bisectors until no other vertex is nearer to any of its
corners. A convex cell is right once its corners are, so the result carries its own proof, also
for cocircular vertices, on which Voronoi and Delaunay libraries are wrong or slow.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import hypot

import numpy as np
from toolz import partition_all

from magnet.engine.frame import Floats

XY = Sequence[float]
_SAME = 1e-11  # vertices closer than this share of the polygon's size are one magnet
_SAME_CORNER = 1e-9
_NEIGHBOURS = 5


def distinct(sites: Floats) -> Floats:
    from scipy.spatial import KDTree

    sites = sites[np.unique(np.round(sites / _SAME), axis=0, return_index=True)[1]]
    return np.delete(sites, KDTree(sites).query_pairs(_SAME, output_type="ndarray")[:, 1], axis=0)


def _clipped(cell: list[XY], site: XY, rival: XY) -> list[XY]:
    dx, dy = rival[0] - site[0], rival[1] - site[1]
    half = hypot(dx, dy) ** 2 / 2
    beyond = [(x - site[0]) * dx + (y - site[1]) * dy - half for x, y in cell]
    kept: list[XY] = []
    a, past_a = cell[-1], beyond[-1]
    for b, past_b in zip(cell, beyond, strict=True):
        if past_a < 0 < past_b or past_b < 0 < past_a:
            along = past_a / (past_a - past_b)
            kept.append((a[0] + along * (b[0] - a[0]), a[1] + along * (b[1] - a[1])))
        if past_b <= 0:
            kept.append(b)
        a, past_a = b, past_b
    return kept


def voronoi_cells(sites: Floats) -> Iterator[list[XY]]:
    """The corners of each site's cell, within the box that holds all the sites."""
    from scipy.spatial import KDTree

    tree, xy = KDTree(sites), sites.tolist()
    (left, bottom), (right, top) = sites.min(axis=0).tolist(), sites.max(axis=0).tolist()
    box: list[XY] = [(left, bottom), (right, bottom), (right, top), (left, top)]
    for group in partition_all(500, range(len(sites))):
        cells, used = dict.fromkeys(group, box), {k: {k} for k in group}
        nearest = np.asarray(tree.query(sites[list(group)], min(_NEIGHBOURS, len(sites)))[1])
        rivals = {k: set(row) - {k} for k, row in zip(group, nearest.tolist(), strict=True)}
        while rivals:
            for k, others in rivals.items():
                for other in sorted(others):
                    cells[k] = _clipped(cells[k], xy[k], xy[other])
                used[k] |= others
            corners = np.array(list(chain.from_iterable(cells[k] for k in rivals)))
            owners = np.repeat(list(rivals), [len(cells[k]) for k in rivals])
            # Cells share corners, and on a circle all share the one that is dearest to look up.
            spots = np.round(corners / _SAME_CORNER) @ np.array([1, 1j])
            _, first, same = np.unique(spots, return_index=True, return_inverse=True)
            nearer = np.asarray(tree.query(corners[first])[1])[same]
            own, rival = (np.hypot(*(corners - sites[each]).T) for each in (owners, nearer))
            taken = rival < own - 1e-14
            found = iter(np.where(taken, nearer, owners).tolist())
            again = {k: set(islice(found, len(cells[k]))) - used[k] for k in rivals}
            rivals = {k: others for k, others in again.items() if others}
        yield from cells.values()
