"""How a fleet is held: as runs of ships, each a recipe that can be read again and again.

Operations extend a flat recipe instead of wrapping an iterator, so a long chain of missions needs
no deep stack. Windows are ranges, and a range that reaches ENDLESS has no end.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, cycle, islice, repeat
from math import gcd
from typing import NamedTuple

from toolz import compose_left, identity

from fleet.ship import Power, Ship

ENDLESS = 1 << 4096
EVERYTHING = range(ENDLESS)

Test = Callable[[Ship], object]
Meter = Callable[[Iterator[Ship]], Iterator[Ship]]
"""Wraps every source of a read, so that a preview can give up."""
Tally = Iterator[tuple[Ship, int]]


def count_of(window: range) -> int:
    if window.stop >= ENDLESS:
        return ENDLESS
    return max(0, -((window.start - window.stop) // window.step))


def _sliced(ships: Iterator[Ship], window: range) -> Iterator[Ship]:
    if not window:
        return iter(())
    stop = window[-1] + 1 if window.stop <= sys.maxsize else None
    return islice(ships, min(window.start, sys.maxsize), stop, min(window.step, sys.maxsize))


class Size(NamedTuple):
    """Bounds on the number of ships, and whether a read to the end is sure never to return."""

    least: int
    most: int
    endless: bool

    @property
    def exact(self) -> int | None:
        return self.least if self.least == self.most else None


def exactly(ships: int) -> Size:
    return Size(ships, ships, ships == ENDLESS)


def size_of(runs: Sequence["Run"]) -> Size:
    sizes = [run.size for run in runs]
    least, most = (min(sum(size[bound] for size in sizes), ENDLESS) for bound in (0, 1))
    return Size(least, most, any(size.endless for size in sizes))


class Cyclic(NamedTuple):
    """Ship i is `period[window[i] % len(period)]` after the changes. A list is a single lap."""

    period: tuple[Ship, ...]
    window: range
    changes: tuple[Power, ...] = ()

    @property
    def size(self) -> Size:
        return exactly(count_of(self.window))

    @property
    def work(self) -> int:
        return len(self.changes)

    @property
    def _lap(self) -> int:
        """After how many ships the run repeats, or ends."""
        ships = len(self.period)
        return min(ships // gcd(ships, self.window.step), self.size.most)

    def _one_lap(self) -> Iterator[Ship]:
        ships = (self.period[place % len(self.period)] for place in self.window[: self._lap])
        return map(compose_left(*self.changes), ships)

    def read(self, meter: Meter) -> Iterator[Ship]:
        ships = self._one_lap() if self._lap == self.size.most else cycle(self._one_lap())
        return meter(_sliced(ships, range(self.size.most)))

    def tally(self) -> Tally:
        laps, extra = divmod(self.size.most, self._lap or 1)
        return zip(self._one_lap(), chain(repeat(laps + 1, extra), repeat(laps)), strict=False)

    def mapped(self, change: Power) -> "Run":
        return self._replace(changes=(*self.changes, change))

    def cut(self, part: slice) -> "Run":
        return self._replace(window=self.window[part])

    def filtered(self, test: Test) -> "Run":
        if self._lap == self.size.most:
            return Streamed(self.read, self.size, work=self.work).filtered(test)
        # One lap decides them all, so the result is cyclic too, or known to be empty.
        lap = list(self._one_lap())
        passes = [bool(test(ship)) for ship in lap]
        laps, extra = divmod(self.size.most, len(lap))
        kept = laps * sum(passes) + sum(passes[:extra])
        window = EVERYTHING if kept and self.size.endless else range(kept)
        return Cyclic(tuple(compress(lap, passes)), window)


class _Stage(NamedTuple):
    """A slice, then steps: each changes a ship, or drops it by returning None."""

    window: range = EVERYTHING
    steps: tuple[Callable[[Ship], Ship | None], ...] = ()
    drops: bool = False

    def _through(self, ship: Ship) -> Ship | None:
        for step in self.steps:
            if (after := step(ship)) is None:
                return None
            ship = after
        return ship

    def apply(self, ships: Iterator[Ship]) -> Iterator[Ship]:
        return filter(None, map(self._through, _sliced(ships, self.window)))


def _kept(test: Test, ship: Ship) -> Ship | None:
    return ship if test(ship) else None


class Streamed(NamedTuple):
    """Ships from a source that is opened anew for each read, through a list of stages."""

    source: Callable[[Meter], Iterator[Ship]]
    size: Size
    stages: tuple[_Stage, ...] = (_Stage(),)
    work: int = 0  # steps for each ship

    def read(self, meter: Meter) -> Iterator[Ship]:
        ships = self.source(meter)
        for stage in self.stages:
            ships = stage.apply(ships)
        return ships

    def tally(self) -> Tally:
        return zip(self.read(identity), repeat(1))

    def _ending(self, *last: _Stage) -> "Streamed":
        return self._replace(stages=(*self.stages[:-1], *last))

    def _then(self, step: Callable[[Ship], Ship | None], drops: bool) -> "Streamed":
        window, steps, dropped = self.stages[-1]
        longer = self._ending(_Stage(window, (*steps, step), dropped or drops))
        return longer._replace(work=self.work + 1)

    def mapped(self, change: Power) -> "Run":
        return self._then(change, drops=False)

    def filtered(self, test: Test) -> "Run":
        return self._then(partial(_kept, test), drops=True)._replace(
            size=self.size._replace(least=0)
        )

    def cut(self, part: slice) -> "Run":
        last = self.stages[-1]
        if last.drops:
            shorter = self._ending(last, _Stage(EVERYTHING[part]))
        else:  # the slice can go first, and the ships it skips are never worked on
            shorter = self._ending(last._replace(window=last.window[part]))
        least, most = (count_of(range(bound)[part]) for bound in self.size[:2])
        return shorter._replace(size=Size(least, most, self.size.endless and most == ENDLESS))


Run = Cyclic | Streamed


def read(runs: Iterable[Run], meter: Meter = identity) -> Iterator[Ship]:
    return chain.from_iterable(run.read(meter) for run in runs)


def cut(runs: Sequence[Run], window: range) -> Iterator[Run]:
    """The ships at these rising positions, still as runs wherever their sizes are known."""
    offset = 0
    for place, run in enumerate(runs):
        start = window.start - offset
        stop = None if window.stop >= ENDLESS else max(window.stop - offset, 0)
        part = slice(start if start >= 0 else start % window.step, stop, window.step)
        if run.size.exact is None and place < len(runs) - 1:
            rest = runs[place:]
            work = max(each.work for each in rest)
            yield Streamed(partial(read, rest), size_of(rest), work=work).cut(part)
            return
        yield run.cut(part)
        offset += run.size.most
