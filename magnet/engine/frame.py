"""Floating-point stand-ins for exact points, as precise at any offset and scale as near 0."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from sys import float_info
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from magnet.engine.numbers import Point, decimal_of

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

EPSILON = 2.0**-52
# Where shapes nearly share an edge, a floating-point overlay is now and then silently wrong.
# One that snaps to this grid is not.
GRID = 2.0**-44
_FAR = 1e100  # stands for anything further off, so that a square never overflows
_WHOLE_FLOATS = 2**53  # a float holds every whole number below this


class Frame(NamedTuple):
    """Local coordinates, in which a polygon lies between -1 and 1.

    >>> frame = Frame(origin=Point(Fraction(100), Fraction(0)), unit=Fraction(8))
    >>> frame.local([Point(104, 2)])
    array([[0.5 , 0.25]])
    >>> frame.world(0.5, 0.25)
    (104, 2)
    """

    origin: Point
    unit: Fraction

    def local(self, points: Iterable[Point]) -> Floats:
        """Each is rounded once, so coordinates that are in order stay in order."""
        origin, unit = self
        numbers = []
        for x, y in points:
            numbers.append(_units_from(origin.x, x, unit))
            numbers.append(_units_from(origin.y, y, unit))
        return np.array(numbers, float).reshape(-1, 2)

    def world(self, x: float, y: float) -> Point:
        """The exact point at these local coordinates."""
        return Point(
            self.origin.x + Fraction(x) * self.unit,
            self.origin.y + Fraction(y) * self.unit,
        )

    def rounded(self, x: float, y: float, digits: int = 7) -> Point:
        """As `world`, to about so many decimal digits of the polygon's size."""
        places = digits - decimal_of(self.unit).adjusted() - 1
        point = self.world(x, y)
        return Point(round(point.x, places), round(point.y, places))

    @property
    def fits_floats(self) -> bool:
        """Whether floats can hold the polygon's own coordinates."""
        return max(abs(self.origin.x), abs(self.origin.y), self.unit) < float_info.max

    @property
    def offset(self) -> float:
        """How many units the origin is from (0, 0): a float out there is that much coarser."""
        units = max(abs(self.origin.x), abs(self.origin.y)) / self.unit
        return _ratio(units.numerator, units.denominator)


def frame_of(points: Sequence[Point]) -> Frame:
    """Short decimals become whole numbers times a power of two, which floats hold exactly.

    >>> frame_of([Point(Fraction(1), Fraction(1)), Point(Fraction("1.3"), Fraction(1))])
    Frame(origin=(1, 1), unit=Fraction(2, 5))
    """
    origin = points[0]
    spans = (max(axis) - min(axis) for axis in zip(*points, strict=True))
    reach = max(spans) or Fraction(1)
    grid = 1
    for denominator in {number.denominator for point in points for number in point}:
        grid = lcm(grid, denominator)
        if grid * reach >= _WHOLE_FLOATS:
            return Frame(origin, reach)
    steps = int(grid * reach)
    return Frame(origin, Fraction(2 ** steps.bit_length(), grid))


def _units_from(start: Fraction, number: Fraction, unit: Fraction) -> float:
    """(number - start) / unit, in whole numbers: fractions would stop to reduce each step."""
    top, bottom = number.as_integer_ratio()
    start_top, start_bottom = start.as_integer_ratio()
    step = top * start_bottom - start_top * bottom
    return _ratio(step * unit.denominator, bottom * start_bottom * unit.numerator)


def _ratio(top: int, bottom: int) -> float:
    try:
        ratio = top / bottom
    except OverflowError:
        return _FAR if top > 0 else -_FAR
    if -_FAR < ratio < _FAR:
        return ratio
    return _FAR if top > 0 else -_FAR
