"""The winning region, vertex by vertex: its cell, less the polygon halved towards it."""

from collections.abc import Iterator
from itertools import count
from math import fsum

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from magnet.analysis.cells import voronoi_cells
from magnet.engine.frame import GRID, Floats
from magnet.engine.outline import areas
from magnet.engine.progress import Report

_GROUP = 16  # vertices that share one cutting of the polygon


def overlaid(shape: BaseGeometry, sites: Floats, report: Report) -> list[shapely.Polygon] | None:
    """The winning starts, in pieces that may share borders. None if the cells fail their check.

    >>> sites = np.array([(0, 0), (1, 0), (0, 0.5)])
    >>> overlaid(shapely.Polygon(sites), sites, lambda done, total: None)
    [<POLYGON ((0.5 0.25, 0.5 0, 0 0.25, 0.5 0.25))>]
    """
    done = count(1)
    total = 2 * len(sites)  # a step for each cell, and one for what wins in it

    cells = []
    for corners in voronoi_cells(sites):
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
