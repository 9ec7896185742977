"""What is known of a fleet's length without reading it."""

from decimal import Decimal
from typing import NamedTuple, cast

FOREVER = cast(int, Decimal("Infinity"))
"""The length of an infinite fleet. `math.inf` would overflow beside a very large int."""


class Size(NamedTuple):
    """The length is between `least` and `most`.

    A fleet is `endless` if reading it is sure never to end. A filter of an infinite fleet is: it
    may have few ships, but the search for one more goes on.
    """

    least: int = 0
    most: int = FOREVER
    endless: bool = False

    @staticmethod
    def exactly(length: int) -> "Size":
        return Size(length, length, endless=length == FOREVER)

    @property
    def exact(self) -> int | None:
        return self.least if self.least == self.most else None

    def sliced(self, start: int, stop: int, step: int) -> "Size":
        least = slice_length(start, min(stop, self.least), step)
        most = slice_length(start, min(stop, self.most), step)
        return Size(least, most, self.endless and stop == FOREVER)

    def filtered(self) -> "Size":
        return Size(0, self.most, self.endless)

    def joined(self, other: "Size") -> "Size":
        return Size(self.least + other.least, self.most + other.most, self.endless or other.endless)

    def zipped(self, other: "Size") -> "Size":
        least = min(self.least, other.least)
        most = min(self.most, other.most)
        return Size(least, most, self.endless and other.endless)


def slice_length(start: int, stop: int, step: int) -> int:
    """The length of `range(start, stop, step)`, which may be for ever."""
    return max(0, (stop - start + step - 1) // step)
