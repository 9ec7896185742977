"""From the turns of the winning region's outline to its polygons."""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from magnet.analysis.tracing.cuts import cuts_of
from magnet.analysis.tracing.diagram import Flags, Points, as_complex, as_pairs, diagram_of, inside
from magnet.analysis.tracing.turns import Stops, stops_of
from magnet.engine.frame import Floats
from magnet.engine.progress import Report, share_of

_ROUNDING = 1e-9  # of the outline's length


def traced(shape: BaseGeometry, sites: Floats, report: Report) -> list[shapely.Polygon] | None:
    """The winning starts, as polygons that touch at points at most. None if it cannot be sure.

    >>> sites = np.array([(0, 0), (1, 0), (0.4, 0.8)])
    >>> (middle,) = traced(shapely.Polygon(sites), sites, lambda done, total: None)
    >>> round(middle.area / shapely.Polygon(sites).area, 12)
    0.25
    """
    diagram = diagram_of(shape, sites)
    if diagram is None:
        return None
    cuts = cuts_of(diagram, share_of(report, 0, 40))
    stops = stops_of(shape, diagram, cuts, share_of(report, 40, 70))
    ends = None if stops is None else _stretches(stops)
    if ends is None:
        return None
    paths = list(_paths(ends))
    if not paths:
        return []
    path_of = np.repeat(np.arange(len(paths)), list(map(len, paths)))
    lines = shapely.linestrings(as_pairs(ends[np.concatenate(paths)]), indices=path_of)
    report(80, 100)
    faces = shapely.get_parts(shapely.polygonize(np.asarray(lines)))
    winning = faces[_win(shape, sites, faces)]
    report(100, 100)
    # If all is well, every stretch has a winning face on just one hand.
    length = shapely.length(lines).sum()
    is_sound = abs(shapely.length(winning).sum() - length) <= _ROUNDING * length
    return list(winning) if is_sound else None


def _stretches(stops: Stops) -> Points | None:
    """The two ends of each straight stretch of the outline, at places 2k and 2k + 1."""
    order = np.lexsort((stops.rank, stops.line))
    in_pairs = np.array_equal(stops.line[order[0::2]], stops.line[order[1::2]])
    if not in_pairs or not np.isfinite(stops.point).all():
        return None
    pairs = stops.point[order].reshape(-1, 2)
    ends: Points = pairs[pairs[:, 0] != pairs[:, 1]].ravel()
    return ends


def _paths(ends: Points) -> Iterator[list[int]]:
    """Stretches joined up, as places in `ends`. A path stops where more than two of them meet."""
    twins = _twins(ends)
    walked = [False] * (len(ends) // 2)
    junctions = [place for place, twin in enumerate(twins) if twin < 0]
    for place in [*junctions, *range(0, len(ends), 2)]:
        path = [place]
        while place >= 0 and not walked[place // 2]:
            walked[place // 2] = True
            far_end = place ^ 1
            path.append(far_end)
            place = twins[far_end]
        if len(path) > 1:
            yield path


def _twins(ends: Points) -> list[int]:
    """For each end, the place of the only other one at the same point, or else -1."""
    order = ends.argsort()
    _, firsts, counts = np.unique(ends[order], return_index=True, return_counts=True)
    one = order[firsts[counts == 2]]
    other = order[firsts[counts == 2] + 1]
    twins = np.full(len(ends), -1)
    twins[one] = other
    twins[other] = one
    return list(twins.tolist())


def _win(shape: BaseGeometry, sites: Floats, faces: NDArray[np.object_]) -> Flags:
    """One play from each face."""
    from scipy.spatial import KDTree

    starts = shapely.get_coordinates(shapely.point_on_surface(faces))
    _, nearest = KDTree(sites).query(starts)
    landings = 2 * starts - sites[nearest]
    return inside(shape, as_complex(starts)) & ~inside(shape, as_complex(landings))
