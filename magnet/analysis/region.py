"""Where the game is won from inside: each vertex's cell, less the polygon halved towards it."""

from collections.abc import Callable, Iterator
from itertools import count
from math import fsum
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from magnet.analysis.cells import distinct, voronoi_cells
from magnet.engine.building import areas
from magnet.engine.frame import EPSILON, Floats
from magnet.engine.outline import Polygon, a_polygon
from magnet.game import contains, play
from magnet.geometry import Point

# A polygon and its half share the edges at their vertex. There a floating-point overlay is now
# and then silently wrong, where one that snaps to a grid is not.
_GRID = 2.0**-44
_GROUP = 16  # vertices that share one cutting of the polygon


class Region(NamedTuple):
    pieces: list[shapely.Polygon]  # in the polygon's frame, the largest first
    share: float


def _hull(xy: Floats) -> BaseGeometry:
    return shapely.LineString(xy).convex_hull


def _moved(shape: BaseGeometry, scale: float, shift: Floats) -> BaseGeometry:
    moved = shapely.transform(shape, lambda xy: scale * xy + shift)
    if moved.is_valid:  # rounding the new coordinates can fold a very thin spike over itself
        return moved
    return shapely.make_valid(moved, method="structure", keep_collapsed=False)


def _cut(shape: BaseGeometry, window: BaseGeometry) -> shapely.MultiPolygon:
    return shapely.MultiPolygon(list(areas(shape.intersection(window, grid_size=_GRID))))


def _groups(
    shape: BaseGeometry, sites: Floats, reach: list[Floats], members: NDArray[np.intp]
) -> Iterator[tuple[NDArray[np.intp], BaseGeometry]]:
    """Vertices that are close together, each group with just the part of the shape it can reach."""
    hull = _hull(np.concatenate([reach[k] for k in members]))
    shape = _cut(shape, hull.simplify(1e-6).buffer(3e-6, join_style="mitre"))
    if len(members) <= _GROUP:
        yield members, shape
        return
    widest = np.ptp(sites[members], axis=0).argmax()
    for half in np.array_split(members[sites[members, widest].argsort()], 2):
        yield from _groups(shape, sites, reach, half)


def region_of(polygon: Polygon, report: Callable[[int, int], object] = lambda *_: None) -> Region:
    """`report(done, total)` follows the work."""
    shape, sites = a_polygon(polygon).shape, distinct(polygon.sites)
    done, cells = count(1), []
    for corners in voronoi_cells(sites):
        cells.append(np.array(corners))
        report(next(done), 2 * len(sites))
    reach = [2 * cell - site for cell, site in zip(cells, sites, strict=True)]  # of the landings
    # A sliver no wider than the rounding of the vertices is noise, not a way to win.
    thin = min(4 * _GRID + 64 * EPSILON * polygon.frame.offset, 1e-9)
    pieces: list[shapely.Polygon] = []
    tiles = []
    for members, nearby in _groups(shape, sites, reach, np.arange(len(sites))):
        for k in members:
            own = _cut(nearby, _hull(cells[k]))
            halved = _moved(nearby, 1 / 2, sites[k] / 2)
            winning = own.difference(halved, grid_size=_GRID)
            pieces += (p for p in areas(winning) if p.area > thin * p.length)
            tiles.append(own.area)
            report(next(done), 2 * len(sites))
    if abs(fsum(tiles) - shape.area) > 1e-9 * shape.area + 8 * _GRID * shape.length:
        raise ArithmeticError("the cells of the vertices do not tile the polygon")
    pieces.sort(key=lambda piece: -piece.area)
    return Region(pieces, fsum(piece.area for piece in pieces) / shape.area)


def winning_point(polygon: Polygon, region: Region) -> Point | None:
    """A point well inside the region, with few digits, that wins by exact arithmetic."""
    for piece in region.pieces[:20]:
        middle = piece.representative_point()
        for digits in range(20):
            point = polygon.frame.rounded(middle.x, middle.y, digits)
            inside = piece.contains(shapely.Point(polygon.frame.local([point])[0]))
            if inside and contains(polygon, point) and play(polygon, point).won:
                return point
    return None


def winning_region(polygon: Polygon) -> shapely.MultiPolygon:
    """The starts inside the polygon that win, as a shapely geometry; empty if there are none."""
    whole = shapely.union_all(region_of(polygon).pieces, grid_size=_GRID)
    origin, unit = np.array(polygon.frame.origin, float), float(polygon.frame.unit)
    return shapely.MultiPolygon(list(areas(_moved(whole, unit, origin))))


def win_probability(polygon: Polygon) -> float:
    """The winning share of the polygon's area.

    >>> from magnet import polygon
    >>> round(win_probability(polygon([(0, 0), (4, 0), (0, 3)]).unwrap()), 12)
    0.25
    """
    return region_of(polygon).share
