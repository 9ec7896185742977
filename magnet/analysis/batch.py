"""Many plays at once: floats decide wherever their error cannot matter, and `play` the rest."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from escuadra_io.problems import unwrapped
from magnet.engine.axes import columns_of, named_axes
from magnet.engine.building import a_polygon
from magnet.engine.frame import EPSILON, Flags, Floats
from magnet.engine.numbers import Pair, as_point
from magnet.engine.polygon import Outline, Polygon
from magnet.game import play

_NARROWEST_BAND = 1e-8  # of the polygon's size; GEOS buffers reliably at this width
_REACH = 4  # in the frame; a magnet that starts further off lands further off still
_LARGEST_PLAIN = 1e15  # a float holds every whole number up to here
_TILES = 248  # to a side, so that a tile's number fits in 16 bits, which numpy sorts fastest


def play_many(polygon: Outline, points: Iterable[Pair]) -> Flags:
    """The verdicts of `play`, for an array of shape (n, 2), a DataFrame or any other pairs.

    >>> triangle = [(0, 0), (4, 0), (0, 3)]
    >>> play_many(triangle, [(1, 1), (0.8, 0.9)]).tolist()
    [True, False]
    """
    polygon = a_polygon(polygon)
    pairs = _as_array(unwrapped(points, "the list of points"))
    if not len(pairs):
        return np.zeros(0, bool)
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        raise ValueError(f"points are pairs, in an array of shape (n, 2), not {pairs.shape}")
    starts, error = _in_frame(polygon, pairs)
    near = np.flatnonzero(np.abs(starts).max(axis=1) < _REACH)
    rows = near[_tile_order(starts[near])]
    won, unsure = _play_in_floats(polygon, starts[rows], margin=4 * error)
    verdicts = np.ones(len(pairs), bool)
    verdicts[rows] = won
    for row in rows[unsure]:
        verdicts[row] = play(polygon, pairs[row]).won
    return verdicts


def _as_array(points: Iterable[Pair]) -> NDArray[Any]:
    """Floats if that changes no value: a huge integer or a float32 would not survive it."""
    columns = columns_of(points)
    axes = named_axes(list(columns))
    if axes:
        cells = list(columns.values())
        return np.stack([cells[place] for place in axes[0].x + axes[0].y], axis=1)
    if hasattr(points, "__array__"):
        return np.asarray(points)
    array = np.array(list(points), dtype=object)
    plain = set(map(type, array.flat)) <= {float, int, np.float64}
    if plain and all(abs(number) < _LARGEST_PLAIN for number in array.flat):
        return array.astype(float)
    return array


def _in_frame(polygon: Polygon, points: NDArray[Any]) -> tuple[Floats, float]:
    """The points in the frame, and a bound on the error of those near the polygon."""
    frame = polygon.frame
    plain = points.dtype == np.float64 or points.dtype.kind in "iu"
    ordinary = 1e-100 < frame.unit < 1e100 and frame.offset < 1e10
    if plain and ordinary and np.all(np.abs(points) < _LARGEST_PLAIN):
        local = (points - np.array(frame.origin, float)) / float(frame.unit)
        return local, 16 * EPSILON * (frame.offset + 8)
    return frame.local(map(as_point, points)), 128 * EPSILON


def _tile_order(starts: Floats) -> NDArray[np.intp]:
    """Neighbours in turn walk the same branches of both indexes, which then stay in the cache."""
    tiles_per_unit = _TILES / (2 * _REACH)
    column, row = ((starts + _REACH) * tiles_per_unit).astype(np.uint16).T
    return np.argsort(row * _TILES + column, kind="stable")


def _play_in_floats(polygon: Polygon, starts: Floats, margin: float) -> tuple[Flags, Flags]:
    """Which starts win, and which come too near a tie or an edge for floats to tell."""
    from scipy.spatial import KDTree

    distances, neighbours = KDTree(polygon.sites).query(starts, k=2)
    to_nearest, to_second = np.transpose(distances)
    nearest, _ = np.transpose(neighbours)
    landings = 2 * starts - polygon.sites[nearest]
    sure_sides = _sides_by_distance if polygon.tangled else _sides_by_buffers
    lost, won = sure_sides(polygon, landings, max(margin, _NARROWEST_BAND))
    near_a_tie = to_second - to_nearest <= margin
    near_an_edge = ~(lost | won)
    return won, near_a_tie | near_an_edge


def _sides_by_distance(polygon: Polygon, xy: Floats, margin: float) -> tuple[Flags, Flags]:
    """Which points are inside for sure and which outside, by more than the margin."""
    # A tangled ring is inside even where no area is beside it.
    rings = (ring for part in polygon.tangled for ring in part)
    lines = shapely.MultiLineString([polygon.frame.local((*ring, ring[0])) for ring in rings])
    shapely.prepare([lines, polygon.shape])
    clear = ~shapely.dwithin(lines, shapely.points(xy), margin)
    inside = shapely.intersects_xy(polygon.shape, xy)
    return clear & inside, clear & ~inside


def _sides_by_buffers(polygon: Polygon, xy: Floats, margin: float) -> tuple[Flags, Flags]:
    """The same, several times faster, for a polygon whose edges all border its area."""
    shape = polygon.shape
    inner = shape.buffer(-2 * margin, quad_segs=2)
    outer = shape.buffer(2 * margin, quad_segs=2)
    border = shape.boundary
    shapely.prepare([inner, outer, border, shape])
    # A buffer is an approximation, so it is trusted only after a check of its clearance.
    nested = outer.covers(shape) and (inner.is_empty or shape.covers(inner))
    if not nested or shapely.dwithin(border, [inner.boundary, outer.boundary], margin).any():
        return np.zeros(len(xy), bool), np.zeros(len(xy), bool)
    inside = shapely.intersects_xy(inner, xy)
    rest = ~inside
    outside = np.zeros(len(xy), bool)
    outside[rest] = ~shapely.intersects_xy(outer, xy[rest])
    return inside, outside
