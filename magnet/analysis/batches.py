"""Many plays at once: floats decide wherever their error cannot matter, and `play` the rest."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from magnet.engine.frame import EPSILON, Floats
from magnet.engine.outline import Polygon, a_polygon
from magnet.game import play
from magnet.geometry import Pair, as_point

Flags = NDArray[np.bool_]
_NARROWEST_BAND = 1e-8  # of the polygon's size; GEOS buffers reliably at this width


def _in_frame(polygon: Polygon, points: NDArray[Any]) -> tuple[Floats, float]:
    """The points in the frame, and a bound on the error of those near the polygon."""
    frame = polygon.frame
    plain = points.dtype == np.float64 or points.dtype.kind in "iu"
    ordinary = 1e-100 < frame.unit < 1e100 and frame.offset < 1e10
    if plain and ordinary and np.all(np.abs(points) < 1e15):
        local = (points - np.array(frame.origin, float)) / float(frame.unit)
        return local, 16 * EPSILON * (frame.offset + 8)
    return frame.local(map(as_point, points)), 128 * EPSILON


def _sure_sides(shape: BaseGeometry, xy: Floats, margin: float) -> tuple[Flags, Flags]:
    """Which points are inside for sure and which outside, by more than the margin."""
    inner, outer = (shape.buffer(2 * margin * sign, quad_segs=2) for sign in (-1, 1))
    border = shape.boundary
    shapely.prepare([inner, outer, border, shape])
    # A buffer is an approximation, so it is trusted only after a check of its clearance.
    sound = outer.covers(shape) and (inner.is_empty or shape.covers(inner))
    if not sound or shapely.dwithin(border, [inner.boundary, outer.boundary], margin).any():
        return np.zeros(len(xy), bool), np.zeros(len(xy), bool)
    inside = shapely.intersects_xy(inner, xy)
    outside = ~inside
    outside[outside] = ~shapely.intersects_xy(outer, xy[outside])
    return inside, outside


def play_many(polygon: Polygon, points: Iterable[Pair]) -> Flags:
    """The verdicts of `play`, for an array of shape (n, 2) or any other pairs."""
    from scipy.spatial import KDTree

    pairs = np.asarray(points) if hasattr(points, "__array__") else _as_array(list(points))
    if not len(pairs):
        return np.zeros(0, bool)
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        raise ValueError(f"points are pairs, in an array of shape (n, 2), not {pairs.shape}")
    starts, error = _in_frame(a_polygon(polygon), pairs)
    near = np.abs(starts).max(axis=1) < 4  # from further off, it lands further off still
    starts = starts[near]
    # Neighbours in turn walk the same branches of both indexes, which then stay in the cache.
    tiles = ((starts + 4) * 31).astype(np.uint16)
    order = np.argsort(tiles[:, 1] * 256 + tiles[:, 0], kind="stable")
    starts, rows = starts[order], np.flatnonzero(near)[order]
    distances, nearest = map(np.asarray, KDTree(polygon.sites).query(starts, k=2))
    landings = 2 * starts - polygon.sites[nearest[:, 0]]
    lost, won = _sure_sides(polygon.shape, landings, max(4 * error, _NARROWEST_BAND))
    verdicts = np.ones(len(pairs), bool)
    verdicts[rows] = won
    for row in rows[~(lost | won) | (distances[:, 1] - distances[:, 0] <= 4 * error)]:
        verdicts[row] = play(polygon, pairs[row]).won
    return verdicts


def _as_array(pairs: list[Pair]) -> NDArray[Any]:
    """Floats if that changes no value: a huge integer or a float32 would not survive it."""
    array = np.array(pairs, dtype=object)
    plain = set(map(type, array.flat)) <= {float, int, np.float64}
    small = plain and all(abs(number) < 1e15 for number in array.flat)
    return array.astype(float) if small else array
