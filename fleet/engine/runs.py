"""How a lazy list is held: as runs of values, each a recipe that can be read again and again.

An operation extends a flat recipe in constant time, and reads nothing. Both kinds of run answer the
same methods, and hold values of any type.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, cycle, repeat, tee
from math import gcd
from operator import itemgetter
from typing import Any, NamedTuple

from fleet.engine.positions import INFINITE, Positions, Size
from fleet.engine.stages import EMPTY, Chain, Meter, Source, Stage, extended, flow, unmetered

_MUCH_WORK = 50  # a recipe of more steps is too long to read inside another

Pick = Callable[[Iterator[Any]], Iterator[Any]]


class Cyclic(NamedTuple):
    """The values of the period, repeated, at these positions, after the changes.

    A list is a single lap.
    """

    period: Sequence[Any]
    positions: Positions
    changes: Chain[Stage] = EMPTY

    @property
    def size(self) -> Size:
        return Size.exactly(self.positions.length)

    @property
    def work(self) -> int:
        """The steps that each value costs."""
        return len(self.changes)

    @property
    def lap(self) -> int:
        """After how many values the run repeats, or ends."""
        period = len(self.period)
        return int(min(period // gcd(period, self.positions.step), self.positions.length))

    @property
    def repeats(self) -> bool:
        return self.lap < self.positions.length

    def read(self, meter: Meter) -> Iterator[Any]:
        lap = meter(self.distinct(), False)
        if not self.repeats:
            return lap
        return Positions(length=self.positions.length).pick(
            round_and_round(cycle, lap, ticks(meter))
        )

    def distinct(self) -> Iterator[Any]:
        """Every value at least once: one lap, without those that only repeat it."""
        period, length = self.period, len(self.period)
        values = (period[place % length] for place in self.positions.first(self.lap))
        return flow(values, tuple(self.changes))

    def mapped(self, change: Stage) -> "Cyclic":
        return Cyclic(self.period, self.positions, self.changes.then(change))

    def cut(self, part: Positions, pick: Pick | None = None) -> "Cyclic":
        return Cyclic(self.period, self.positions.narrowed(part), self.changes)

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
    last_slice: Stage | None = None
    changes: Chain[Stage] = EMPTY

    @property
    def repeats(self) -> bool:
        return False

    def read(self, meter: Meter) -> Iterator[Any]:
        return flow(self.source(meter), tuple(self._all_stages()), meter)

    def distinct(self) -> Iterator[Any]:
        return self.read(unmetered)

    def mapped(self, change: Stage) -> "Streamed":
        changes = self.changes.then(change)
        return Streamed(
            self.source, self.size, self.work + 1, self.stages, self.last_slice, changes
        )

    def cut(self, part: Positions, pick: Pick | None = None) -> "Streamed":
        """`pick` is the slice as its caller wrote it. Two slices in a row become one."""
        size = self.size.cut(part)
        if self.last_slice and self.last_slice.positions:
            part, pick = self.last_slice.positions.narrowed(part), None
        if pick is None or part.start > sys.maxsize or sys.maxsize < part.length < INFINITE:
            pick = part.pick
        return Streamed(
            self.source, size, self.work, self.stages, Stage(pick, (), part), self.changes
        )

    def streamed(self) -> "Streamed":
        return self

    def then(self, stage: Stage, size: Size) -> "Streamed":
        """One more stage, which leaves it this size."""
        return Streamed(self.source, size, self.work + 1, self._all_stages().then(stage))

    def _all_stages(self) -> Chain[Stage]:
        stages = self.stages.then(self.last_slice) if self.last_slice else self.stages
        return extended(stages, self.changes) if self.changes else stages


Run = Cyclic | Streamed
Series = Sequence[Run]


def listed(values: Sequence[Any]) -> Cyclic:
    return Cyclic(values, Positions(length=len(values)))


def read(runs: Iterable[Run], meter: Meter = unmetered) -> Iterator[Any]:
    return chain.from_iterable(run.read(meter) for run in runs)


def size_of(runs: Iterable[Run]) -> Size:
    return Size.total([run.size for run in runs])


def work_of(runs: Iterable[Run]) -> int:
    return max((run.work for run in runs), default=0)


def each_through(stage: Stage, runs: Series) -> list[Run]:
    """Through a stage that gives one value for each, so that a slice may skip it."""
    return [run.mapped(stage) for run in runs]


def through(stage: Stage, size: Callable[[Size], Size], runs: Series) -> list[Run]:
    """Through any stage. `size` says what is known of the length after it."""
    run = merged(runs)
    return [run.then(stage, size(run.size))]


def joined(first: Series, second: Series) -> Series:
    return first if first and first[-1].size.endless else (*first, *second)


def paired(pair: Callable[..., Iterator[Any]], left: Series, right: Series) -> list[Run]:
    """Side by side. The longer recipe is extended rather than wrapped, so nothing nests deep."""
    if work_of(right) > max(work_of(left), _MUCH_WORK):
        return each_through(Stage(partial(map, itemgetter(1, 0))), paired(pair, right, left))
    size = size_of(left).zipped(size_of(right))
    run = merged(left).cut(Positions(length=size.most))
    return [
        run.then(Stage(pair, (partial(read, right),)), size)._replace(
            work=max(run.work, work_of(right)) + 1
        )
    ]


def round_and_round(cycle: Pick, values: Iterator[Any], ticks: Iterator[bool]) -> Iterator[Any]:
    """The cycle of the values, which takes a tick for each after the first lap."""
    first_lap, again = tee(values)
    return chain(first_lap, compress(cycle(again), ticks))


def ticks(meter: Meter) -> Iterator[bool]:
    # A generator, since a bare cycle runs in C alone, where Ctrl-C is never noticed.
    return meter((True for _ in repeat(None)), True)


def merged(runs: Series) -> Streamed:
    """All as one run. The longest recipe is extended rather than wrapped, so nothing nests deep."""
    if not runs:
        return Streamed(partial(read, ()), Size.exactly(0))
    if len(runs) == 1:
        return runs[0].streamed()
    longest = max(range(len(runs)), key=lambda place: runs[place].work)
    earlier = partial(read, runs[:longest])
    later = partial(read, runs[longest + 1 :])
    return runs[longest].streamed().then(Stage(_between, (earlier, later)), size_of(runs))


def _between(values: Iterator[Any], earlier: Iterator[Any], later: Iterator[Any]) -> Iterator[Any]:
    return chain(earlier, values, later)


def cut(positions: Positions, runs: Series, pick: Pick | None = None) -> Iterator[Run]:
    """The values at these rising positions, still as runs wherever their sizes are known."""
    for place, run in enumerate(runs):
        if positions.length == 0:
            return
        length = run.size.exact
        if length is None:  # only reading can tell where the next run starts
            yield merged(runs[place:]).cut(positions, pick)
            return
        if positions.start < length:
            yield run.cut(positions, pick)
        if length == INFINITE:
            return
        positions, pick = positions.past(int(length)), None
