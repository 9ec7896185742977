"""How a lazy list is held: as runs of values, each a recipe that can be read again and again.

An operation extends a flat recipe in constant time, so a long chain of missions needs no deep
stack. Both kinds of run answer the same methods, and hold values of any type.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, compress, cycle, repeat
from math import gcd
from typing import Any, NamedTuple

from toolz import identity

from fleet.engine.chains import EMPTY, Chain, extended
from fleet.engine.stages import (
    Inlet,
    Meter,
    Source,
    Stage,
    Step,
    Test,
    changing,
    flow,
    keeping,
    picking,
    through,
)
from fleet.engine.windows import EVERYTHING, INFINITE, Size, Window

Tally = Iterator[tuple[Any, int]]
"""Values, each with the number of times that it comes."""
MUCH_WORK = 50
"""A recipe of more steps is too long to read again in each round, or inside another."""


class Cyclic(NamedTuple):
    """The values of the period, repeated, at the window's positions, after the changes.

    A list is a single lap.
    """

    period: Sequence[Any]
    window: Window
    changes: Chain[Step] = EMPTY

    @property
    def size(self) -> Size:
        return Size.exactly(self.window.length)

    @property
    def work(self) -> int:
        """The steps that each value costs."""
        return len(self.changes)

    @property
    def lap(self) -> int:
        """After how many values the run repeats, or ends."""
        period = len(self.period)
        return int(min(period // gcd(period, self.window.step), self.window.length))

    @property
    def repeats(self) -> bool:
        return self.lap < self.window.length

    def read(self, meter: Meter) -> Iterator[Any]:
        if not self.repeats:
            return meter(self.distinct())
        # A bare cycle runs in C alone, where Ctrl-C is never noticed.
        laps = (value for value in cycle(self.distinct()))
        return meter(Window(length=self.window.length).pick(laps))

    def tally(self) -> Tally:
        """One lap stands for all of them. The run must be finite."""
        laps, extra = divmod(int(self.window.length), self.lap)
        times = chain(repeat(laps + 1, extra), repeat(laps))
        return zip(self.distinct(), times, strict=False)

    def distinct(self) -> Iterator[Any]:
        """Every value at least once: one lap, without those that only repeat it."""
        values = (self.period[place % len(self.period)] for place in self.window.first(self.lap))
        return through(tuple(self.changes), values) if self.changes else values

    def mapped(self, change: Step) -> "Cyclic":
        return Cyclic(self.period, self.window, self.changes.then(change))

    def cut(self, part: Window) -> "Cyclic":
        return Cyclic(self.period, self.window.narrowed(part), self.changes)

    def filtered(self, test: Test) -> "Run":
        if not self.repeats:
            return self.streamed().filtered(test)
        # One lap decides them all, so the result is cyclic too, or known to be empty.
        lap = list(self.distinct())
        passes = list(through([test, bool], lap))
        kept = tuple(compress(lap, passes))
        if self.size.endless:
            return Cyclic(kept, Window(length=INFINITE if kept else 0))
        laps, extra = divmod(int(self.window.length), len(lap))
        return Cyclic(kept, Window(length=laps * len(kept) + sum(passes[:extra])))

    def condensed(self) -> "Cyclic":
        """With many changes worked into its lap, so that a search each round is not quadratic."""
        if self.work <= MUCH_WORK or not self.repeats:
            return self
        return Cyclic(tuple(self.distinct()), Window(length=self.window.length))

    def streamed(self) -> "Streamed":
        return Streamed(self.read, self.size, self.work)


class Streamed(NamedTuple):
    """Values from a source that is opened anew for each read, through a list of stages.

    The last slice and changes are kept apart, so that the values which a further slice skips are
    never worked on.
    """

    source: Source
    size: Size
    work: int = 0  # the steps that each value costs
    stages: Chain[Stage] = EMPTY
    before: Chain[Inlet] = EMPTY  # read before the source, the latest first
    after: Chain[Inlet] = EMPTY
    window: Window = EVERYTHING
    changes: Chain[Step] = EMPTY

    @property
    def repeats(self) -> bool:
        return False

    def read(self, meter: Meter) -> Iterator[Any]:
        run = self._settled()
        inlets = [*reversed(run.before), Inlet(0, run.source), *run.after]
        return flow(inlets, run.stages, meter)

    def tally(self) -> Tally:
        return zip(self.read(identity), repeat(1))

    def distinct(self) -> Iterator[Any]:
        return self.read(identity)

    def mapped(self, change: Step) -> "Streamed":
        return self._replace(changes=self.changes.then(change), work=self.work + 1)

    def cut(self, part: Window) -> "Streamed":
        return self._replace(window=self.window.narrowed(part), size=self.size.cut(part))

    def filtered(self, test: Test) -> "Streamed":
        return self.then(partial(keeping, test), self.size._replace(least=0))

    def condensed(self) -> "Streamed":
        return self

    def streamed(self) -> "Streamed":
        return self

    def then(self, stage: Stage, size: Size) -> "Streamed":
        """One more stage, which leaves it this size."""
        run = self._settled()
        return run._replace(stages=run.stages.then(stage), size=size, work=run.work + 1)

    def between(self, earlier: Source, later: Source, size: Size) -> "Streamed":
        """With other values on either side, which meet none of the stages so far."""
        run = self._settled()
        before = run.before.then(Inlet(len(run.stages), earlier))
        after = run.after.then(Inlet(len(run.stages), later))
        return run._replace(before=before, after=after, size=size, work=run.work + 1)

    def _settled(self) -> "Streamed":
        """The same values, with the last slice and changes among the stages."""
        source = self.source
        stages = self.stages
        if self.window != EVERYTHING:
            if stages or self.before:
                stages = stages.then(partial(picking, self.window))
            else:  # for speed, the source itself is sliced
                source = partial(_picked, self.window, source)
        stages = extended(stages, (partial(changing, change) for change in self.changes))
        return Streamed(source, self.size, self.work, stages, self.before, self.after)


def _picked(window: Window, source: Source, meter: Meter) -> Iterator[Any]:
    return window.pick(source(meter))


Run = Cyclic | Streamed
