"""Rings that come with no word of which are holes."""

from collections.abc import Sequence

import numpy as np
import shapely

from magnet.engine.frame import frame_of
from magnet.engine.points import Point


def nested(rings: Sequence[list[Point]]) -> list[list[list[Point]]]:
    """Parts, each an outer ring and its holes. A ring within a hole is an island.

    >>> small = [Point(1, 1), Point(2, 1), Point(1, 2)]
    >>> large = [Point(0, 0), Point(9, 0), Point(0, 9)]
    >>> nested([small, large]) == [[large, small]]
    True
    """
    shaped = [k for k, ring in enumerate(rings) if len(ring) >= 3]
    if len(shaped) < 2:
        return [[ring] for ring in rings]
    frame = frame_of([point for ring in rings for point in ring])
    shapes = np.array([shapely.Polygon(frame.local(rings[k])) for k in shaped])
    sizes = shapely.area(shapes)
    tree = shapely.STRtree(shapes)
    parts = {k: [ring] for k, ring in enumerate(rings)}
    for inner in np.argsort(-sizes, kind="stable"):  # a ring is settled before those within it
        around = tree.query(shapes[inner], "covered_by")
        larger = around[sizes[around] > sizes[inner]]
        parent = shaped[larger[sizes[larger].argmin()]] if len(larger) else None
        if parent in parts:
            parts[parent] += parts.pop(shaped[inner])
    return list(parts.values())
