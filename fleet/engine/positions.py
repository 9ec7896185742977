"""Positions and sizes in a sequence that may be infinite."""

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import index
from typing import NamedTuple, TypeVar

T = TypeVar("T")

INFINITE = math.inf
Count = int | float
"""A whole number of any size, or INFINITE."""


class Positions(NamedTuple):
    """Evenly spaced positions, as in a range, but there may be infinitely many.

    >>> odd = Positions(start=1, step=2)
    >>> odd.narrowed(Positions(start=10, length=3)).first(3)
    range(21, 27, 2)
    """

    start: int = 0
    step: int = 1
    length: Count = INFINITE

    @staticmethod
    def of_slice(key: slice) -> "Positions":
        """The positions that a slice with no negative numbers picks."""
        step = 1 if key.step is None else index(key.step)
        if step == 0:
            raise ValueError("slice step cannot be zero")
        onward = Positions(index(key.start or 0), step)
        if key.stop is None:
            return onward
        return onward._replace(length=onward.count_below(index(key.stop)))

    def count_below(self, limit: Count) -> Count:
        """How many of the positions, which must rise, exist in a sequence of this length."""
        if limit == INFINITE:
            return self.length
        room = max(0, limit - self.start)
        return min(self.length, (room + self.step - 1) // self.step)

    @property
    def stop(self) -> Count:
        """Just past the last of the positions, which must rise."""
        if self.length in (0, INFINITE):
            return self.length
        return self.position(int(self.length) - 1) + 1

    def position(self, place: int) -> int:
        return self.start + place * self.step

    def first(self, n: int) -> range:
        return range(self.start, self.position(n), self.step)

    def narrowed(self, part: "Positions") -> "Positions":
        """Slicing by this window and then by the part, as one window."""
        start = self.position(part.start)
        return Positions(start, self.step * part.step, part.count_below(self.length))

    def past(self, skipped: int) -> "Positions":
        """What is left for the rest of a sequence, after this many of its values."""
        used = int(self.count_below(skipped))
        if used == self.length:
            return Positions(length=0)
        left = INFINITE if self.length == INFINITE else self.length - used
        return Positions(self.position(used) - skipped, self.step, left)

    def backwards(self) -> "Positions":
        """The same positions, which must be finite, from the last to the first."""
        last = self.position(int(self.length) - 1)
        return Positions(last, -self.step, self.length)

    def pick(self, values: Iterator[T]) -> Iterator[T]:
        """The values at these rising positions. Nothing is read after the last of them."""
        if self.length == 0:
            return iter(())
        # islice takes nothing above sys.maxsize, and no read lives long enough to get there.
        reachable_stop = int(self.stop) if self.stop <= sys.maxsize else None
        start = min(self.start, sys.maxsize)
        return islice(values, start, reachable_stop, min(self.step, sys.maxsize))


EVERYTHING = Positions()


class Size(NamedTuple):
    """Bounds on the number of values, and whether a read to the end is sure never to return.

    A filter of an infinite sequence may hold anything from none to INFINITE, and is endless.
    """

    least: Count
    most: Count
    endless: bool

    @staticmethod
    def exactly(count: Count) -> "Size":
        return Size(count, count, endless=count == INFINITE)

    @staticmethod
    def total(sizes: Sequence["Size"]) -> "Size":
        if len(sizes) == 1:
            return sizes[0]
        least = _sum(size.least for size in sizes)
        most = _sum(size.most for size in sizes)
        return Size(least, most, any(size.endless for size in sizes))

    @property
    def exact(self) -> Count | None:
        return self.least if self.least == self.most else None

    def cut(self, part: Positions) -> "Size":
        least = part.count_below(self.least)
        most = part.count_below(self.most)
        return Size(least, most, self.endless and most == INFINITE)

    def thinned(self) -> "Size":
        """After any of the values may have been left out."""
        return Size(0, self.most, self.endless)

    def ended_early(self) -> "Size":
        return Size(0, self.most, endless=False)

    def same(self) -> "Size":
        return self

    def cycled(self) -> "Size":
        """A cycle of nothing ends at once, so only one that has a value is sure to be endless."""
        endless = self.endless or self.least > 0
        return Size(INFINITE if self.least else 0, INFINITE if self.most else 0, endless)

    def zipped(self, other: "Size") -> "Size":
        least = min(self.least, other.least)
        most = min(self.most, other.most)
        return Size(least, most, self.endless and other.endless)


UNKNOWN = Size(0, INFINITE, endless=False)


def _sum(counts: Iterable[Count]) -> Count:
    """INFINITE is never added to, as a float cannot meet an integer of hundreds of digits."""
    terms = list(counts)
    return INFINITE if INFINITE in terms else sum(terms)
