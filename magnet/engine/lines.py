"""Straight lines in whole numbers, which are as exact as fractions and many times quicker."""

from fractions import Fraction
from math import inf
from typing import NamedTuple

from magnet.engine.points import Point


class Line(NamedTuple):
    """The points where a·x + b·y + c is 0. To the left of the line, it is positive."""

    a: int
    b: int
    c: int

    @property
    def slope(self) -> Fraction | float:
        """Infinite if the line is upright."""
        return Fraction(-self.a, self.b) if self.b else inf

    def side(self, point: Point) -> int:
        """Positive if the point is to the left, negative to the right, and 0 on the line."""
        x, y, bottom = _over_one_bottom(point)
        return self.a * x + self.b * y + self.c * bottom


def through(start: Point, end: Point) -> Line:
    """The line that goes from one point to the other.

    >>> line = through(Point(0, 0), Point(4, 2))
    >>> line.slope, line.side(Point(0, 1)) > 0
    (Fraction(1, 2), True)
    """
    return Line(*_cross_product(_over_one_bottom(start), _over_one_bottom(end)))


def meeting(one: Line, other: Line) -> Point:
    """Where two lines meet. They may not be parallel.

    >>> meeting(through(Point(0, 0), Point(1, 2)), through(Point(1, 0), Point(0, 1)))
    (1/3, 2/3)
    """
    x, y, bottom = _cross_product(one, other)
    return Point(Fraction(x, bottom), Fraction(y, bottom))


def _over_one_bottom(point: Point) -> tuple[int, int, int]:
    x_top, x_bottom = point.x.as_integer_ratio()
    y_top, y_bottom = point.y.as_integer_ratio()
    return x_top * y_bottom, y_top * x_bottom, x_bottom * y_bottom


def _cross_product(one: tuple[int, int, int], other: tuple[int, int, int]) -> tuple[int, int, int]:
    a, b, c = one
    d, e, f = other
    return b * f - c * e, c * d - a * f, a * e - b * d
