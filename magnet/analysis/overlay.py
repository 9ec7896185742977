"""The winning region, vertex by vertex: its Voronoi cell, less the polygon halved towards it.

A vertex's cell holds the points that are nearer to it than to any other. It starts as a box and is
clipped by bisectors until no other vertex is nearer to any of its corners. A convex cell is right
once its corners are, so the result carries its own proof, also for cocircular vertices, on which
Voronoi and Delaunay libraries are wrong or slow.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, islice
from math import fsum, hypot
from typing import TYPE_CHECKING

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry
from toolz import partition_all

from escuadra_io.progress import Report
from magnet.engine.frame import GRID, Floats
from magnet.engine.polygon import areas

if TYPE_CHECKING:
    from scipy.spatial import KDTree

XY = Sequence[float]
Corners = list[XY]  # of a cell, in order

_GROUP = 16  # vertices that share one cutting of the polygon
_SAME_CORNER = 1e-9
_CLEARLY_NEARER = 1e-14
_NEIGHBOURS = 5  # the first guess at who borders a cell
_AT_ONCE = 500  # cells whose corners are looked up together


def overlaid(shape: BaseGeometry, sites: Floats, report: Report) -> list[shapely.Polygon] | None:
    """The winning starts, in pieces that may share borders. None if the cells fail their check.

    >>> sites = np.array([(0, 0), (1, 0), (0, 0.5)])
    >>> overlaid(shapely.Polygon(sites), sites, lambda done, total: None)
    [<POLYGON ((0.5 0.25, 0.5 0, 0 0.25, 0.5 0.25))>]
    """
    done = count(1)
    total = 2 * len(sites)  # a step for each cell, and one for what wins in it

    cells = []
    for corners in _voronoi_cells(sites):
        cells.append(np.array(corners))
        report(next(done), total)

    landings = [2 * cell - site for cell, site in zip(cells, sites, strict=True)]
    pieces: list[shapely.Polygon] = []
    tile_areas = []
    for members, nearby in _groups(shape, sites, landings, np.arange(len(sites))):
        for k in members:
            tile = _cut(nearby, _hull(cells[k]))
            halved = moved(nearby, 1 / 2, sites[k] / 2)
            pieces += areas(tile.difference(halved, grid_size=GRID))
            tile_areas.append(tile.area)
            report(next(done), total)

    rounding = 1e-9 * shape.area + 8 * GRID * shape.length
    tiles_the_shape = abs(fsum(tile_areas) - shape.area) <= rounding
    return pieces if tiles_the_shape else None


def cells_and_halves(
    shape: BaseGeometry, sites: Floats
) -> Iterator[tuple[BaseGeometry, BaseGeometry]]:
    """For each site, its cell within the shape, and the shape halved towards it."""
    for site, corners in zip(sites, _voronoi_cells(sites), strict=True):
        yield _cut(shape, _hull(np.array(corners))), moved(shape, 1 / 2, site / 2)


def moved(shape: BaseGeometry, scale: float, shift: Floats) -> BaseGeometry:
    """The shape, scaled and then shifted."""
    result = shapely.transform(shape, lambda xy: scale * xy + shift)
    if result.is_valid:  # rounding the new coordinates can fold a very thin spike over itself
        return result
    return shapely.make_valid(result, method="structure", keep_collapsed=False)


def _groups(
    shape: BaseGeometry, sites: Floats, landings: list[Floats], members: NDArray[np.intp]
) -> Iterator[tuple[NDArray[np.intp], BaseGeometry]]:
    """Vertices that are close together, each group with just the part of the shape it can reach."""
    reach = _hull(np.concatenate([landings[k] for k in members]))
    window = reach.simplify(1e-6).buffer(3e-6, join_style="mitre")  # fewer corners, and no smaller
    nearby = _cut(shape, window)
    if len(members) <= _GROUP:
        yield members, nearby
        return
    widest_axis = np.ptp(sites[members], axis=0).argmax()
    in_order = members[sites[members, widest_axis].argsort()]
    for half in np.array_split(in_order, 2):
        yield from _groups(nearby, sites, landings, half)


def _hull(xy: Floats) -> BaseGeometry:
    return shapely.LineString(xy).convex_hull


def _cut(shape: BaseGeometry, window: BaseGeometry) -> BaseGeometry:
    common = shape.intersection(window, grid_size=GRID)
    if isinstance(common, shapely.Polygon | shapely.MultiPolygon):
        return common
    return shapely.MultiPolygon(list(areas(common)))


def _voronoi_cells(sites: Floats) -> Iterator[Corners]:
    """The corners of each site's cell, within the box that holds all the sites.

    >>> next(_voronoi_cells(np.array([(0.0, 0.0), (4.0, 0.0), (0.0, 2.0)])))
    [(0.0, 1.0), (0.0, 0.0), (2.0, 0.0), (2.0, 1.0)]
    """
    from scipy.spatial import KDTree

    tree = KDTree(sites)
    xy = sites.tolist()
    left, bottom = sites.min(axis=0).tolist()
    right, top = sites.max(axis=0).tolist()
    box: Corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    for group in partition_all(_AT_ONCE, range(len(sites))):
        cells = dict.fromkeys(group, box)
        used = {k: {k} for k in group}
        neighbours = _neighbours(tree, group)
        while neighbours:
            for k, others in neighbours.items():
                for other in sorted(others):
                    cells[k] = _clipped(cells[k], xy[k], xy[other])
                used[k] |= others
            claims = _claims(tree, {k: cells[k] for k in neighbours})
            neighbours = {k: new for k in claims if (new := claims[k] - used[k])}
        yield from cells.values()


def _neighbours(tree: "KDTree", group: Sequence[int]) -> dict[int, set[int]]:
    _, nearest = tree.query(tree.data[list(group)], min(_NEIGHBOURS, tree.n))
    rows = np.asarray(nearest).tolist()
    return {k: set(row) - {k} for k, row in zip(group, rows, strict=True)}


def _clipped(cell: Corners, site: XY, neighbour: XY) -> Corners:
    """The cell, less what lies past the bisector between its site and the neighbour."""
    site_x, site_y = site
    other_x, other_y = neighbour
    dx = other_x - site_x
    dy = other_y - site_y
    half = hypot(dx, dy) ** 2 / 2
    beyond = [(x - site_x) * dx + (y - site_y) * dy - half for x, y in cell]
    kept: Corners = []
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


def _claims(tree: "KDTree", cells: Mapping[int, Corners]) -> dict[int, set[int]]:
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
