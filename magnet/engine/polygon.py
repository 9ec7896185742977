"""The polygon: exact rings, with floating-point copies that narrow down the exact work."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from escuadra_io.problems import Problem
from magnet.engine.frame import GRID, Floats, Frame
from magnet.engine.numbers import Edge, Pair, Point

Ring = tuple[Point, ...]
Part = tuple[Ring, ...]  # the outer ring, then its holes

_MOST_SHOWN = 8  # vertices in a repr


@dataclass(frozen=True, repr=False)
class Polygon:
    """A checked polygon, made by `polygon` or `read_polygon`. `vertices` has each magnet once, in
    the order listed, and each of `parts` is an outer ring and its holes.

    If the rings as listed touch or cross themselves, they are kept in `tangled`, and every verdict
    is taken from them. `parts` then holds the same area in rings that do neither.

    >>> from magnet import polygon
    >>> polygon([(0, 0), (4, 0), (0, 3), (0, 0)]).unwrap().vertices
    ((0, 0), (4, 0), (0, 3))
    """

    parts: tuple[Part, ...]
    vertices: tuple[Point, ...]
    frame: Frame = field(compare=False)
    tangled: tuple[Part, ...] = ()

    def __repr__(self) -> str:
        rings = sum(len(part) for part in self.parts)
        if rings == 1 and len(self.vertices) <= _MOST_SHOWN:
            return f"Polygon({', '.join(map(repr, self.vertices))})"
        holes = rings - len(self.parts)
        return f"Polygon(vertices={len(self.vertices)}, parts={len(self.parts)}, holes={holes})"

    @cached_property
    def sites(self) -> Floats:
        """The vertices, in the frame."""
        return self.frame.local(self.vertices)

    @cached_property
    def edges(self) -> "Edges":
        """The edges as listed, with their boxes in the frame."""
        parts = self.tangled or self.parts
        rings = [ring for part in parts for ring in part]
        local_rings = [self.frame.local(ring) for ring in rings]
        starts = np.concatenate(local_rings)
        stops = np.concatenate([np.roll(ring, -1, axis=0) for ring in local_rings])
        edges_per_part = [sum(map(len, part)) for part in parts]
        return Edges(
            ends=[edge for ring in rings for edge in edges_of(ring)],
            part=np.repeat(range(len(parts)), edges_per_part),
            low=np.minimum(starts, stops),
            high=np.maximum(starts, stops),
        )

    @cached_property
    def shape(self) -> BaseGeometry:
        """The whole area, in the frame."""
        parts = [shape_of(part, self.frame) for part in self.parts]
        if self.tangled:
            return _made_valid(shapely.MultiPolygon(parts))
        return parts[0] if len(parts) == 1 else shapely.union_all(parts)


Outline = Polygon | Sequence[Pair] | NDArray[Any]  # a polygon, or just its vertices


class PolygonError(Problem):
    """Why there is no polygon. It has `kind`, `line` and `details`, and prints in words."""


class Edges(NamedTuple):
    """Every edge of a polygon, with the number of its part and the corners of its box."""

    ends: list[Edge]
    part: NDArray[np.int64]
    low: Floats
    high: Floats


def edges_of(ring: Ring) -> Iterator[Edge]:
    """From each vertex to the next, and from the last to the first."""
    return pairwise((*ring, ring[0]))


def shape_of(part: Iterable[Ring], frame: Frame) -> shapely.Polygon:
    """A part as shapely sees it, in the frame.

    >>> ring = (Point(0, 0), Point(4, 0), Point(0, 2))
    >>> shape_of([ring], Frame(Point(0, 0), 4))
    <POLYGON ((0 0, 1 0, 0 0.5, 0 0))>
    """
    shell, *holes = (frame.local((*ring, ring[0])) for ring in part)
    return shapely.Polygon(shell, holes)


def areas(geometry: BaseGeometry) -> Iterator[shapely.Polygon]:
    """The polygons in the result of an overlay, without its stray lines and points.

    >>> list(areas(shapely.GeometryCollection([shapely.Point(5, 5), shapely.box(0, 0, 1, 1)])))
    [<POLYGON ((1 0, 1 1, 0 1, 0 0, 1 0))>]
    """
    if isinstance(geometry, shapely.Polygon) and not geometry.is_empty:
        yield geometry
    elif isinstance(geometry, shapely.MultiPolygon | shapely.GeometryCollection):
        for member in shapely.get_parts(geometry):
            yield from areas(member)


def straight_steps(shape: BaseGeometry) -> Floats:
    """The two ends of each of a shape's edges.

    >>> straight_steps(shapely.box(0, 0, 2, 1))[0].tolist()
    [[2.0, 0.0], [2.0, 1.0]]
    """
    rings = shapely.get_rings(shapely.get_parts(shape))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    steps: Floats = np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]]
    return steps


def _made_valid(rounded: shapely.MultiPolygon) -> BaseGeometry:
    """Rounding can fold a sliver over. Then the lines are snapped, and each face is asked about."""
    if rounded.is_valid:
        return rounded
    lines = shapely.union_all(rounded.boundary, grid_size=GRID)
    faces = shapely.get_parts(shapely.polygonize([lines]))
    middles = shapely.get_coordinates(shapely.point_on_surface(faces))
    shapely.prepare(rounded)
    return shapely.union_all(faces[shapely.intersects_xy(rounded, middles)], grid_size=GRID)
