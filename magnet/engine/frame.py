"""Floating-point stand-ins for exact points, as precise at any offset and scale as near 0."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from magnet.geometry import Point, decimal_of

Floats = NDArray[np.float64]
EPSILON = 2.0**-52
FAR = 1e100  # stands for anything further off, so that a square never overflows


def _ratio(top: int, bottom: int) -> float:
    try:
        return max(-FAR, min(top / bottom, FAR))
    except OverflowError:
        return FAR if top > 0 else -FAR


class Frame(NamedTuple):
    """Local coordinates, in which a polygon lies between -1 and 1."""

    origin: Point
    unit: Fraction

    def local(self, points: Iterable[Point]) -> Floats:
        """Each is rounded once, so coordinates that are in order stay in order."""
        up, down = self.unit.denominator, self.unit.numerator
        numbers = (
            _ratio(
                (x.numerator * start.denominator - start.numerator * x.denominator) * up,
                x.denominator * start.denominator * down,
            )
            for point in points
            for x, start in zip(point, self.origin, strict=True)
        )
        return np.fromiter(numbers, float).reshape(-1, 2)

    def world(self, x: float, y: float) -> Point:
        return Point(
            self.origin.x + Fraction(x) * self.unit, self.origin.y + Fraction(y) * self.unit
        )

    def rounded(self, x: float, y: float, digits: int = 7) -> Point:
        """As `world`, to about so many decimal digits of the polygon's size."""
        places = digits - decimal_of(self.unit).adjusted() - 1
        return Point(*(round(value, places) for value in self.world(x, y)))

    @property
    def offset(self) -> float:
        """How many units the origin is from (0, 0): a float out there is that much coarser."""
        return _ratio(*(max(map(abs, self.origin)) / self.unit).as_integer_ratio())


def frame_of(points: Sequence[Point]) -> Frame:
    """Short decimals become whole numbers times a power of two, which floats hold exactly."""
    spans = (max(axis) - min(axis) for axis in zip(*points, strict=True))
    reach, grid = max(spans) or Fraction(1), 1
    for denominator in {x.denominator for point in points for x in point}:
        if (grid := lcm(grid, denominator)) * reach >= 2**53:
            return Frame(points[0], reach)
    return Frame(points[0], Fraction(2 ** int(grid * reach).bit_length(), grid))
