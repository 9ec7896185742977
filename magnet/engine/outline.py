"""The polygon: exact rings, with floating-point copies that narrow down the exact work."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from magnet.engine.frame import Floats, Frame
from magnet.geometry import Point

Ring = tuple[Point, ...]
Part = tuple[Ring, ...]  # the outer ring, then its holes


class Edges(NamedTuple):
    ends: list[tuple[Point, Point]]
    part: NDArray[np.int64]
    low: Floats  # the corners of each edge's box, in the frame
    high: Floats


def sides(ring: Ring) -> Iterator[tuple[Point, Point]]:
    return zip(ring, (*ring[1:], ring[0]), strict=True)


def shape_of(part: Iterable[Ring], frame: Frame) -> shapely.Polygon:
    shell, *holes = (frame.local(ring) for ring in part)
    return shapely.Polygon(shell, holes)


@dataclass(frozen=True, repr=False)
class Polygon:
    """Made by `polygon` or `read_polygon`. `vertices` has each magnet once, in the order listed."""

    parts: tuple[Part, ...]
    vertices: tuple[Point, ...]
    frame: Frame = field(compare=False)

    def __repr__(self) -> str:
        rings = sum(map(len, self.parts))
        if rings == 1 and len(self.vertices) <= 8:
            return f"Polygon({', '.join(map(repr, self.vertices))})"
        pieces = f"parts={len(self.parts)}, holes={rings - len(self.parts)}"
        return f"Polygon(vertices={len(self.vertices)}, {pieces})"

    @cached_property
    def sites(self) -> Floats:
        """The vertices, in the frame."""
        return self.frame.local(self.vertices)

    @cached_property
    def edges(self) -> Edges:
        rings = list(chain.from_iterable(self.parts))
        starts = [self.frame.local(ring) for ring in rings]
        a, b = np.concatenate(starts), np.concatenate([np.roll(xy, -1, axis=0) for xy in starts])
        part = np.repeat(range(len(self.parts)), [sum(map(len, part)) for part in self.parts])
        ends = list(chain.from_iterable(map(sides, rings)))
        return Edges(ends, part, np.minimum(a, b), np.maximum(a, b))

    @cached_property
    def shape(self) -> BaseGeometry:
        """The whole area, in the frame."""
        parts = [shape_of(part, self.frame) for part in self.parts]
        return parts[0] if len(parts) == 1 else shapely.union_all(parts)


def a_polygon(value: Polygon) -> Polygon:
    if not isinstance(value, Polygon):
        hint = "polygon(vertices).unwrap() or read_polygon(path).unwrap() gives one"
        raise TypeError(f"expected a Polygon, not a {type(value).__name__}; {hint}")
    return value
