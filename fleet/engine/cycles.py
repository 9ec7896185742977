"""A lap and a count: the one place where arithmetic stands in for a walk.

`Fleet.cycle(ships)` is one lap that goes on for ever. A file's row with a count is a lap of one
ship. Joining them gives several, one after another.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, cycle, islice
from typing import Any

from fleet.engine.sizes import FOREVER, slice_length

LONGEST_LAP = 100_000  # that is worked out from a lazy fleet; a longer one is read in order

Lap = tuple[Any, ...]
Run = tuple[Lap, int]
"""A lap, and how many values are read from it, going round and round."""


class Cycles:
    """Runs, one after another.

    >>> letters = Cycles([(("a", "b", "c"), 10**18), (("z",), 2)])
    >>> list(letters.sliced(10**18 - 2, FOREVER, 1))
    ['c', 'a', 'z', 'z']
    """

    def __init__(self, runs: Iterable[Run]) -> None:
        self.runs: list[Run] = []
        self.length = 0
        for lap, length in runs:
            if lap and length and self.length != FOREVER:
                self.runs.append((lap[: min(length, len(lap))], length))
                self.length += length

    def __iter__(self) -> Iterator[Any]:
        for lap, length in self.runs:
            yield from islice(cycle(lap), min(length, sys.maxsize))

    def tally(self) -> Iterator[tuple[Any, int]]:
        """Each value of each lap, and how many times it comes. There must be an end."""
        for lap, length in self.runs:
            whole_laps, rest = divmod(length, len(lap))
            for place, value in enumerate(lap):
                yield value, whole_laps + (place < rest)

    def sliced(self, start: int, stop: int, step: int) -> "Cycles":
        runs = []
        for lap, length in self.runs:
            taken = slice_length(start, min(stop, length), step)
            runs.append((lap_from(lap, start, step, taken), taken))
            if stop <= length:
                break
            start += taken * step - length
            stop -= length
        return Cycles(runs)

    def backwards(self) -> "Cycles":
        runs = reversed(self.runs)
        return Cycles((lap_from(lap, length - 1, -1, length), length) for lap, length in runs)

    def filtered(self, test: Callable[[Any], bool]) -> "Cycles":
        runs = []
        for lap, length in self.runs:
            passes = [test(value) for value in lap]
            if length != FOREVER:
                whole_laps, rest = divmod(length, len(lap))
                length = whole_laps * sum(passes) + sum(passes[:rest])
            runs.append((tuple(compress(lap, passes)), length))
        return Cycles(runs)

    def leading(self, test: Callable[[Any], bool]) -> int:
        """How many values pass the test before one fails."""
        passed = 0
        for lap, length in self.runs:
            for place, value in enumerate(lap):
                if not test(value):
                    return passed + place
            passed += length
        return passed

    def equals(self, other: "Cycles") -> bool:
        """Two cycles of laps p and q are equal if their first p + q values are."""
        ours = self.runs[::-1]
        theirs = other.runs[::-1]
        while ours and theirs:
            (one, length), (another, its_length) = ours[-1], theirs[-1]
            shared = min(length, its_length)
            enough = min(shared, len(one) + len(another))
            if list(islice(cycle(one), enough)) != list(islice(cycle(another), enough)):
                return False
            for stack in (ours, theirs):  # what is left of the longer run is compared next
                lap, length = stack.pop()
                if length > shared:
                    turn = shared % len(lap)
                    stack.append((lap[turn:] + lap[:turn], length - shared))
        return ours == theirs


def lap_from(lap: Lap, start: int, step: int, length: int) -> Lap:
    """The lap that is met by going round from `start`, `step` at a time."""
    values = []
    for n in range(min(length, len(lap))):
        values.append(lap[(start + n * step) % len(lap)])
    return tuple(values)
