"""Where the game is won from inside the polygon, and what share of its area that is."""

from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

import numpy as np
import shapely
from returns.result import Failure, Result, Success
from shapely.geometry.base import BaseGeometry

from escuadra_io.problems import or_raise
from escuadra_io.progress import Report, silent
from escuadra_io.words import N_
from magnet.analysis.overlay import moved, overlaid
from magnet.engine.building import a_polygon
from magnet.engine.frame import EPSILON, GRID, Floats
from magnet.engine.numbers import Point
from magnet.engine.polygon import Outline, Polygon, PolygonError, areas, straight_steps
from magnet.game import contains, play

_MOST_VERTICES = 50_000
_MOST_CELLS_CROSSED = 40_000
_MOST_SIDE_BY_SIDE = 500_000
_EDGES_TRIED = 1000  # in the count of cells crossed
_HALVINGS = 8
_THINNEST = 1e-9  # mean width, in the frame
_SAME = 1e-11  # vertices closer than this share of the polygon's size are one magnet
_PIECES_TRIED = 20  # in the search for a winning point
_DIGITS_TRIED = 20
_TOO_THIN = N_("the outline is too thin for its region to be computed reliably")


class Region(NamedTuple):
    """The winning starts, in the polygon's frame, and their share of its area.

    The largest piece is first. Neighbouring pieces may share a border.
    """

    pieces: list[shapely.Polygon]
    share: float


def win_probability(polygon: Outline) -> float:
    """The share of the polygon's area from which the game is won.

    An outline that is too thin or past a limit is an ArithmeticError, as in `winning_region`.

    >>> round(win_probability([(0, 0), (4, 0), (0, 3)]), 12)
    0.25
    """
    return required_region(a_polygon(polygon)).share


def winning_region(polygon: Outline) -> shapely.MultiPolygon:
    """The starts inside the polygon that win, as a shapely MultiPolygon, which may be empty.

    >>> winning_region([(0, 0), (4, 0), (0, 3)]).bounds
    (0.0, 0.0, 2.0, 1.5)
    """
    polygon = a_polygon(polygon)
    whole = shapely.union_all(required_region(polygon).pieces, grid_size=GRID)
    if not polygon.frame.fits_floats:
        raise OverflowError("shapely's floats cannot hold these coordinates; scale the polygon")
    origin = np.array(polygon.frame.origin, float)
    in_place = moved(whole, float(polygon.frame.unit), origin)
    if isinstance(in_place, shapely.MultiPolygon):
        return in_place
    return shapely.MultiPolygon(list(areas(in_place)))


def winning_point(polygon: Polygon, region: Region) -> Point | None:
    """A point well inside the region, with few digits, that wins by exact arithmetic.

    >>> from magnet import polygon
    >>> triangle = polygon([(0, 0), (4, 0), (0, 3)]).unwrap()
    >>> winning_point(triangle, region_of(triangle).unwrap())
    (1.5, 0.8)
    """
    points = (
        point for piece in region.pieces[:_PIECES_TRIED] for point in points_in(piece, polygon)
    )
    return next((point for point in points if play(polygon, point).won), None)


def points_in(piece: BaseGeometry, polygon: Polygon) -> Iterator[Point]:
    """The middle of a piece of the polygon, with ever more digits, once it has enough."""
    middle = piece.representative_point()
    for digits in range(0 if piece.is_empty else _DIGITS_TRIED):
        point = polygon.frame.rounded(middle.x, middle.y, digits)
        (spot,) = polygon.frame.local([point])
        if piece.contains(shapely.Point(spot)) and contains(polygon, point):
            yield point


def region_of(polygon: Polygon, report: Report = silent) -> Result[Region, PolygonError]:
    """The region in pieces. `report(done, total)` follows the work.

    >>> from magnet import polygon
    >>> region_of(polygon([(0, 0), (1, 0), (1, 1), (0, 1)]).unwrap())
    <Success: Region(pieces=[], share=0.0)>
    """
    if len(polygon.vertices) > _MOST_VERTICES:
        message = N_("is over the limit of {most:,} vertices for a region; simplify the outline")
        return Failure(PolygonError.of("many_vertices", message, most=_MOST_VERTICES))
    shape = polygon.shape
    if _is_thin(shape):
        return Failure(PolygonError.of("imprecise", _TOO_THIN))
    if _edges_side_by_side(shape) > _MOST_SIDE_BY_SIDE:
        message = N_(
            "is over the limit for a region: more than {most:,} pairs of its edges run side by "
            "side; simplify the outline"
        )
        return Failure(PolygonError.of("crowded", message, most=_MOST_SIDE_BY_SIDE))
    sites = _distinct(polygon.sites)
    if _cells_crossed(shape, sites) > _MOST_CELLS_CROSSED:
        message = N_(
            "is over the limit for a region: its edges cross other vertices' cells more than "
            "{most:,} times; simplify the outline"
        )
        return Failure(PolygonError.of("crowded", message, most=_MOST_CELLS_CROSSED))

    found = overlaid(shape, sites, report)
    if found is None:
        return Failure(PolygonError.of("imprecise", _TOO_THIN))
    pieces = without_slivers(found, polygon)
    rings = (shapely.Polygon(polygon.frame.local(ring)) for part in polygon.parts for ring in part)
    if not pieces and any(map(_is_thin, rings)):  # it might be won just there
        return Failure(PolygonError.of("imprecise", _TOO_THIN))
    share = fsum(shapely.area(pieces)) / shape.area
    return Success(Region(pieces, share))


def required_region(polygon: Polygon) -> Region:
    """The region, for a function that gives no Result."""
    return or_raise(region_of(polygon), ArithmeticError)


def _distinct(sites: Floats) -> Floats:
    """The sites, with one for each set that floats could not draw a border between.

    >>> _distinct(np.array([(0, 0), (1e-15, 0), (1, 1)])).tolist()
    [[0.0, 0.0], [1.0, 1.0]]
    """
    from scipy.spatial import KDTree

    _, one_per_square = np.unique(np.round(sites / _SAME), axis=0, return_index=True)
    sites = sites[one_per_square]
    # Twins may still lie on either side of a square's border.
    _, twins = KDTree(sites).query_pairs(_SAME, output_type="ndarray").T
    return np.delete(sites, twins, axis=0)


def _cells_crossed(shape: BaseGeometry, sites: Floats) -> int:
    """About how many cells the edges cross, in all, besides those of their own ends.

    Each edge is halved, and so is each half whose ends are in different cells.
    """
    from scipy.spatial import KDTree

    tree = KDTree(sites)
    edges = straight_steps(shape)
    one_in = 1 + len(edges) // _EDGES_TRIED
    start, end = edges[::one_in].transpose(1, 0, 2)
    crossed = 0
    for _ in range(_HALVINGS):
        middle = (start + end) / 2
        first, between, last = (tree.query(points)[1] for points in (start, middle, end))
        crossed += int(np.count_nonzero((between != first) & (between != last)))
        start = np.concatenate([start[first != between], middle[between != last]])
        end = np.concatenate([middle[first != between], end[between != last]])
    return crossed * one_in


def _edges_side_by_side(shape: BaseGeometry) -> float:
    """About how many pairs of edges have boxes that overlap. GEOS compares each such pair."""
    edges = straight_steps(shape)
    low = edges.min(axis=1)
    high = edges.max(axis=1)
    sample = np.linspace(0, len(edges) - 1, 100, dtype=int)
    overlaps = [((low <= high[k]) & (low[k] <= high)).all(axis=1).sum() for k in sample]
    return float(np.median(overlaps)) * len(edges) / 2


def without_slivers(found: list[shapely.Polygon], polygon: Polygon) -> list[shapely.Polygon]:
    """A sliver no wider than the rounding of the vertices is noise, not a way to win."""
    rounding = 4 * GRID + 64 * EPSILON * polygon.frame.offset
    mean_width = polygon.shape.area / polygon.shape.length
    thin = min(rounding, 1e-9, 1e-3 * mean_width)
    sizes = shapely.area(found)
    is_wide = sizes > thin * shapely.length(found)
    return [found[k] for k in np.argsort(-sizes, kind="stable") if is_wide[k]]


def thick_enough(polygon: Polygon) -> Result[Polygon, PolygonError]:
    """The polygon, unless floats could not tell its parts apart."""
    if _is_thin(polygon.shape):
        return Failure(PolygonError.of("imprecise", _TOO_THIN))
    return Success(polygon)


def _is_thin(shape: BaseGeometry) -> bool:
    return 2 * shape.area <= _THINNEST * shape.length
