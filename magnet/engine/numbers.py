"""Exact numbers, and the points and straight lines that are made of them."""

from collections.abc import Iterable
from decimal import Context, Decimal, InvalidOperation
from fractions import Fraction
from math import inf
from numbers import Rational
from typing import NamedTuple

from escuadra_io.problems import unwrapped

Number = int | float | Fraction | Decimal | str
Pair = Iterable[Number]

_DIGITS = Context(prec=60)
_MOST_EXPONENT = 400  # past every float
_LONG_DENOMINATOR = 10**12
_MOST_PLACES = 20  # further from the decimal point, an exponent reads better than zeros


class Point(NamedTuple):
    """Two fractions. Points sort from left to right, and then upwards."""

    x: Fraction
    y: Fraction

    def __repr__(self) -> str:
        return f"({_written(self.x)}, {_written(self.y)})"


Edge = tuple[Point, Point]


def as_point(pair: Pair) -> Point:
    """The exact point of any two numbers. Anything else is a ValueError.

    >>> as_point([0.5, "1/3"])
    (0.5, 1/3)
    """
    if isinstance(pair, Point) and type(pair.x) is type(pair.y) is Fraction:
        return pair  # each step of a play asks again, so this must cost little
    unwrapped(pair, "the point")
    numbers = tuple(pair) if isinstance(pair, Iterable) else ()
    if isinstance(pair, str) or len(numbers) != 2:
        raise ValueError(f"a point is a pair of numbers (x, y), not {pair!r}")
    x, y = numbers
    return Point(_exact(x), _exact(y))


def _exact(number: Number) -> Fraction:
    """A float means the decimal that it prints as. What is not a finite number is a ValueError.

    >>> _exact(0.1), _exact("1/3")
    (Fraction(1, 10), Fraction(1, 3))
    """
    if isinstance(number, Fraction):
        return number
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    text = str(number)
    try:
        if "/" in text:
            return Fraction(text)
        decimal = Decimal(text)
        if decimal.is_finite() and abs(decimal.adjusted()) <= _MOST_EXPONENT:
            return Fraction(decimal)
    except (InvalidOperation, ZeroDivisionError):
        pass
    raise ValueError(f"{number!r} is not a finite number of a usable size")


def _written(number: Fraction) -> str:
    """A decimal, or a ratio if the decimal would not be exact and the ratio is short.

    >>> _written(Fraction(4, 5)), _written(Fraction(1, 3)), _written(Fraction(10**30))
    ('0.8', '1/3', '1e+30')
    """
    decimal = decimal_of(number)
    if decimal != number and number.denominator < _LONG_DENOMINATOR:
        return str(number)
    style = "f" if abs(decimal.adjusted()) <= _MOST_PLACES else "g"
    return format(decimal.normalize(_DIGITS), style)


def decimal_of(number: Fraction) -> Decimal:
    """The number to 60 digits, at sizes that a float cannot hold too.

    >>> decimal_of(Fraction(1, 8))
    Decimal('0.125')
    """
    return _DIGITS.divide(number.numerator, number.denominator)


def square_root(number: Fraction) -> float:
    """The root, even of a number that is too large or too small for a float.

    >>> square_root(Fraction(10**400))
    1e+200
    """
    return float(decimal_of(number).sqrt(_DIGITS))


class StraightLine(NamedTuple):
    """The points where a·x + b·y + c is 0. To the left of the line, it is positive.

    Whole numbers are as exact as fractions, and many times quicker: they never stop to reduce.
    """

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


def through(start: Point, end: Point) -> StraightLine:
    """The line that goes from one point to the other.

    >>> line = through(Point(0, 0), Point(4, 2))
    >>> line.slope, line.side(Point(0, 1)) > 0
    (Fraction(1, 2), True)
    """
    return StraightLine(*_cross_product(_over_one_bottom(start), _over_one_bottom(end)))


def meeting(one: StraightLine, other: StraightLine) -> Point:
    """Where two lines meet. They may not be parallel.

    >>> meeting(through(Point(0, 0), Point(1, 2)), through(Point(1, 0), Point(0, 1)))
    (1/3, 2/3)
    """
    x, y, bottom = _cross_product(one, other)
    return Point(Fraction(x, bottom), Fraction(y, bottom))


def in_line(a: Point, b: Point, c: Point) -> bool:
    """Whether one straight line goes through the three points.

    >>> in_line(Point(0, 0), Point(1, 2), Point(3, 6))
    True
    """
    return through(a, b).side(c) == 0


def _over_one_bottom(point: Point) -> tuple[int, int, int]:
    x_top, x_bottom = point.x.as_integer_ratio()
    y_top, y_bottom = point.y.as_integer_ratio()
    return x_top * y_bottom, y_top * x_bottom, x_bottom * y_bottom


def _cross_product(one: tuple[int, int, int], other: tuple[int, int, int]) -> tuple[int, int, int]:
    a, b, c = one
    d, e, f = other
    return b * f - c * e, c * d - a * f, a * e - b * d
