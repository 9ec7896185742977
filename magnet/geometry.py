"""Points with exact coordinates, and the exercise's formulas."""

from collections.abc import Iterable
from decimal import Context, Decimal, InvalidOperation
from fractions import Fraction
from numbers import Rational
from typing import NamedTuple

Number = int | float | Fraction | Decimal | str
Pair = Iterable[Number]
_DIGITS = Context(prec=60)
_MOST_EXPONENT = 400  # past every float


def exact(number: Number) -> Fraction:
    """A float means the decimal that it prints as. What is not a finite number is a ValueError.

    >>> exact(0.1), exact("1/3")
    (Fraction(1, 10), Fraction(1, 3))
    """
    if isinstance(number, Fraction):
        return number
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    try:
        if "/" in (text := str(number)):
            return Fraction(text)
        if (decimal := Decimal(text)).is_finite() and abs(decimal.adjusted()) <= _MOST_EXPONENT:
            return Fraction(decimal)
    except (InvalidOperation, ZeroDivisionError):
        pass
    raise ValueError(f"{number!r} is not a finite number of a usable size")


def decimal_of(number: Fraction) -> Decimal:
    return _DIGITS.divide(number.numerator, number.denominator)


def _written(number: Fraction) -> str:
    decimal = decimal_of(number)
    if decimal != number and number.denominator < 10**12:
        return str(number)
    return f"{decimal.normalize(_DIGITS):{'f' if abs(decimal.adjusted()) < 21 else 'g'}}"


class Point(NamedTuple):
    x: Fraction
    y: Fraction

    def __repr__(self) -> str:
        return f"({_written(self.x)}, {_written(self.y)})"


def as_point(pair: Pair) -> Point:
    if isinstance(pair, str) or not isinstance(pair, Iterable) or len(both := tuple(pair)) != 2:
        raise ValueError(f"a point is a pair of numbers (x, y), not {pair!r}")
    return Point(exact(both[0]), exact(both[1]))


def squared_distance(one: Point, other: Point) -> Fraction:
    return (one.x - other.x) ** 2 + (one.y - other.y) ** 2


def distance(one: Pair, other: Pair) -> float:
    """`distancia`. Verdicts never depend on it: they compare exact squares.

    >>> distance((0, 3), (4, 0))
    5.0
    """
    return float(decimal_of(squared_distance(as_point(one), as_point(other))).sqrt(_DIGITS))


def double_distance(point: Pair, vertex: Pair) -> Point:
    """`doblaDistancia`: where the magnet at the vertex throws the one at the point.

    >>> double_distance((0.8, 0.9), (0, 0))
    (1.6, 1.8)
    """
    p, v = as_point(point), as_point(vertex)
    return Point(p.x + (p.x - v.x), p.y + (p.y - v.y))


def turn(a: Point, b: Point, c: Point) -> Fraction:
    """Positive if c is to the left of the line from a to b, and 0 if it is on it."""
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
