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
from magnet.engine.building import a_polygon
from magnet.engine.frame import EPSILON, Floats
from magnet.engine.outline import Polygon, areas
from magnet.engine.points import Point
from magnet.game import contains, play

# A polygon and its half share the edges at their vertex. There a floating-point overlay is now
# and then silently wrong, where one that snaps to a grid is not.
_GRID = 2.0**-44
_GROUP = 16  # vertices that share one cutting of the polygon
_PIECES_TRIED = 20  # in the search for a winning point
_DIGITS_TRIED = 20


class Region(NamedTuple):
    """The winning starts, in the polygon's frame and the largest piece first, and their share."""

    pieces: list[shapely.Polygon]
    share: float


def win_probability(polygon: Polygon) -> float:
    """The winning share of the polygon's area.

    >>> from magnet import polygon
    >>> triangle = polygon([(0, 0), (4, 0), (0, 3)]).unwrap()
    >>> round(win_probability(triangle), 12)
    0.25
    """
    return region_of(polygon).share


def winning_region(polygon: Polygon) -> shapely.MultiPolygon:
    """The starts inside the polygon that win, as a shapely geometry; empty if there are none.

    >>> from magnet import polygon
    >>> triangle = polygon([(0, 0), (4, 0), (0, 3)]).unwrap()
    >>> winning_region(triangle).bounds
    (0.0, 0.0, 2.0, 1.5)
    """
    whole = shapely.union_all(region_of(polygon).pieces, grid_size=_GRID)
    origin = np.array(polygon.frame.origin, float)
    in_place = _moved(whole, float(polygon.frame.unit), origin)
    return shapely.MultiPolygon(list(areas(in_place)))


def winning_point(polygon: Polygon, region: Region) -> Point | None:
    """A point well inside the region, with few digits, that wins by exact arithmetic.

    >>> from magnet import polygon
    >>> triangle = polygon([(0, 0), (4, 0), (0, 3)]).unwrap()
    >>> winning_point(triangle, region_of(triangle))
    (1.5, 0.8)
    """
    for piece in region.pieces[:_PIECES_TRIED]:
        middle = piece.representative_point()
        for digits in range(_DIGITS_TRIED):
            point = polygon.frame.rounded(middle.x, middle.y, digits)
            (spot,) = polygon.frame.local([point])
            in_piece = piece.contains(shapely.Point(spot))
            if in_piece and contains(polygon, point) and play(polygon, point).won:
                return point
    return None


def region_of(polygon: Polygon, report: Callable[[int, int], object] = lambda *_: None) -> Region:
    """The region in pieces. `report(done, total)` follows the work.

    >>> from magnet import polygon
    >>> region_of(polygon([(0, 0), (1, 0), (1, 1), (0, 1)]).unwrap())
    Region(pieces=[], share=0.0)
    """
    shape = a_polygon(polygon).shape
    sites = distinct(polygon.sites)
    done = count(1)
    total = 2 * len(sites)  # a step for each cell, and one for what wins in it

    cells = []
    for corners in voronoi_cells(sites):
        cells.append(np.array(corners))
        report(next(done), total)

    landings = [2 * cell - site for cell, site in zip(cells, sites, strict=True)]
    pieces: list[shapely.Polygon] = []
    tile_areas = []
    # A sliver no wider than the rounding of the vertices is noise, not a way to win.
    thin = min(4 * _GRID + 64 * EPSILON * polygon.frame.offset, 1e-9)
    for members, nearby in _groups(shape, sites, landings, np.arange(len(sites))):
        for k in members:
            tile = _cut(nearby, _hull(cells[k]))
            halved = _moved(nearby, 1 / 2, sites[k] / 2)
            winning = tile.difference(halved, grid_size=_GRID)
            pieces += (piece for piece in areas(winning) if piece.area > thin * piece.length)
            tile_areas.append(tile.area)
            report(next(done), total)

    _check_tiling(shape, fsum(tile_areas))
    pieces.sort(key=lambda piece: piece.area, reverse=True)
    return Region(pieces, share=fsum(piece.area for piece in pieces) / shape.area)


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


def _check_tiling(shape: BaseGeometry, tiled_area: float) -> None:
    rounding = 1e-9 * shape.area + 8 * _GRID * shape.length
    if abs(tiled_area - shape.area) > rounding:
        raise ArithmeticError("the cells of the vertices do not tile the polygon")


def _hull(xy: Floats) -> BaseGeometry:
    return shapely.LineString(xy).convex_hull


def _moved(shape: BaseGeometry, scale: float, shift: Floats) -> BaseGeometry:
    moved = shapely.transform(shape, lambda xy: scale * xy + shift)
    if moved.is_valid:  # rounding the new coordinates can fold a very thin spike over itself
        return moved
    return shapely.make_valid(moved, method="structure", keep_collapsed=False)


def _cut(shape: BaseGeometry, window: BaseGeometry) -> shapely.MultiPolygon:
    common = shape.intersection(window, grid_size=_GRID)
    return shapely.MultiPolygon(list(areas(common)))
