"""Points with exact coordinates."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from escuadra_io.problems import unwrapped
from magnet.engine.arithmetic import Number, difference, exact, written


class Point(NamedTuple):
    """Two fractions. Points sort from left to right, and then upwards."""

    x: Fraction
    y: Fraction

    def __repr__(self) -> str:
        return f"({written(self.x)}, {written(self.y)})"


Pair = Iterable[Number]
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
    return Point(exact(x), exact(y))


def in_line(a: Point, b: Point, c: Point) -> bool:
    """Whether one straight line goes through the three points.

    >>> in_line(Point(0, 0), Point(1, 2), Point(3, 6))
    True
    """
    # The slopes are compared in whole numbers: fractions would stop to reduce each step.
    b_run, b_rise = _direction(a, b)
    c_run, c_rise = _direction(a, c)
    return b_run * c_rise == b_rise * c_run


def _direction(start: Point, end: Point) -> tuple[int, int]:
    """Two whole numbers in the proportion of the step from start to end."""
    run, run_bottom = difference(end.x, start.x)
    rise, rise_bottom = difference(end.y, start.y)
    return run * rise_bottom, rise * run_bottom
