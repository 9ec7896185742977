"""How a lazy list is held: as runs of values, each a recipe that can be read again and again.

An operation extends a flat recipe instead of wrapping an iterator, so a long chain of missions
needs no deep stack. Both kinds of run answer the same methods, and hold values of any type.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, cycle, repeat
from math import gcd
from operator import is_not
from typing import Any, NamedTuple

from toolz import compose_left, identity

from fleet.engine.windows import EVERYTHING, INFINITE, Size, Window

Step = Callable[[Any], Any]
Test = Callable[[Any], object]
Meter = Callable[[Iterator[Any]], Iterator[Any]]
"""Wraps every source of a read, so that a preview can give up."""
Tally = Iterator[tuple[Any, int]]
"""Values, each with the number of times that it comes."""

_DROPPED = object()


class Cyclic(NamedTuple):
    """The values of the period, repeated, at the window's positions, after the changes.

    A list is a single lap.
    """

    period: tuple[Any, ...]
    window: Window
    changes: tuple[Step, ...] = ()

    @property
    def size(self) -> Size:
        return Size.exactly(self.window.length)

    @property
    def work(self) -> int:
        """The steps that each value costs."""
        return len(self.changes)

    def read(self, meter: Meter) -> Iterator[Any]:
        values = cycle(self._one_lap()) if self._repeats else self._one_lap()
        return meter(Window(length=self.window.length).pick(values))

    def tally(self) -> Tally:
        """One lap stands for all of them. The run must be finite."""
        laps, extra = divmod(int(self.window.length), self._lap)
        times = chain(repeat(laps + 1, extra), repeat(laps))
        return zip(self._one_lap(), times, strict=False)

    def distinct(self) -> Iterator[Any]:
        """Every value at least once, leaving out the laps that only repeat."""
        return self._one_lap()

    def mapped(self, change: Step) -> "Run":
        return self._replace(changes=(*self.changes, change))

    def cut(self, part: Window) -> "Run":
        return self._replace(window=self.window.narrowed(part))

    def filtered(self, test: Test) -> "Run":
        if not self._repeats:
            return Streamed(self.read, self.size, work=self.work).filtered(test)
        # One lap decides them all, so the result is cyclic too, or known to be empty.
        lap = list(self._one_lap())
        passes = [bool(test(value)) for value in lap]
        kept = tuple(compress(lap, passes))
        if self.size.endless:
            return Cyclic(kept, Window(length=INFINITE if kept else 0))
        laps, extra = divmod(int(self.window.length), len(lap))
        return Cyclic(kept, Window(length=laps * len(kept) + sum(passes[:extra])))

    @property
    def _lap(self) -> int:
        """After how many values the run repeats, or ends."""
        period = len(self.period)
        return int(min(period // gcd(period, self.window.step), self.window.length))

    @property
    def _repeats(self) -> bool:
        return self._lap < self.window.length

    def _one_lap(self) -> Iterator[Any]:
        values = (self.period[place % len(self.period)] for place in self.window.first(self._lap))
        return map(compose_left(*self.changes), values)


class Stage(NamedTuple):
    """A slice, and then steps. Each step changes a value, or drops it."""

    window: Window = EVERYTHING
    steps: tuple[Step, ...] = ()
    drops: bool = False

    def apply(self, values: Iterator[Any]) -> Iterator[Any]:
        results = map(self._through, self.window.pick(values))
        return filter(partial(is_not, _DROPPED), results) if self.drops else results

    def _through(self, value: object) -> object:
        for step in self.steps:
            value = step(value)
            if value is _DROPPED:
                break
        return value


class Streamed(NamedTuple):
    """Values from a source that is opened anew for each read, through a list of stages."""

    source: Callable[[Meter], Iterator[Any]]
    size: Size
    stages: tuple[Stage, ...] = (Stage(),)
    work: int = 0  # the steps that each value costs

    def read(self, meter: Meter) -> Iterator[Any]:
        values = self.source(meter)
        for stage in self.stages:
            values = stage.apply(values)
        return values

    def tally(self) -> Tally:
        return zip(self.read(identity), repeat(1))

    def distinct(self) -> Iterator[Any]:
        return self.read(identity)

    def mapped(self, change: Step) -> "Run":
        return self._then(change, drops=False)

    def filtered(self, test: Test) -> "Run":
        longer = self._then(partial(_kept, test), drops=True)
        return longer._replace(size=self.size._replace(least=0))

    def cut(self, part: Window) -> "Run":
        *earlier, last = self.stages
        if last.drops:
            stages = (*earlier, last, Stage(part))
        else:  # the slice can go first, and the values that it skips are never worked on
            stages = (*earlier, last._replace(window=last.window.narrowed(part)))
        return self._replace(stages=stages, size=self.size.cut(part))

    def _then(self, step: Step, drops: bool) -> "Streamed":
        *earlier, last = self.stages
        longer = Stage(last.window, (*last.steps, step), last.drops or drops)
        return self._replace(stages=(*earlier, longer), work=self.work + 1)


def _kept(test: Test, value: object) -> object:
    return value if test(value) else _DROPPED


Run = Cyclic | Streamed


def read(runs: Iterable[Run], meter: Meter = identity) -> Iterator[Any]:
    return chain.from_iterable(run.read(meter) for run in runs)


def size_of(runs: Iterable[Run]) -> Size:
    return Size.total([run.size for run in runs])


def work_of(runs: Iterable[Run]) -> int:
    return max((run.work for run in runs), default=0)


def cut(runs: Sequence[Run], window: Window) -> Iterator[Run]:
    """The values at these rising positions, still as runs wherever their sizes are known."""
    for place, run in enumerate(runs):
        length = run.size.exact
        if place == len(runs) - 1 or length == INFINITE:
            yield run.cut(window)
            return
        if length is None:  # only reading can tell where the next run starts
            rest = runs[place:]
            yield Streamed(partial(read, rest), size_of(rest), work=work_of(rest)).cut(window)
            return
        yield run.cut(window)
        window = window.past(int(length))
