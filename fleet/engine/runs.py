"""How a lazy list is held: as runs of values, each a recipe that can be read again and again.

An operation extends a flat recipe in constant time, so a long chain of missions needs no deep
stack. Both kinds of run answer the same methods, and hold values of any type.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import (
    accumulate,
    chain,
    compress,
    cycle,
    dropwhile,
    islice,
    repeat,
    starmap,
    takewhile,
    zip_longest,
)
from math import gcd, lcm
from operator import eq, itemgetter
from typing import Any, NamedTuple

from toolz import identity

from fleet.engine.positions import EVERYTHING, INFINITE, Count, Positions, Size
from fleet.engine.stages import EMPTY, Chain, Meter, Source, Stage, extended, flow

Test = Callable[[Any], object]
Tally = Iterator[tuple[Any, int]]
"""Values, each with the number of times that it comes."""
MUCH_WORK = 50
"""A recipe of more steps is too long to read again in each round, or inside another."""


class Cyclic(NamedTuple):
    """The values of the period, repeated, at the positions's positions, after the changes.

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
        if not self.repeats:
            return meter(self.distinct())
        # A bare cycle runs in C alone, where Ctrl-C is never noticed.
        laps = (value for value in cycle(self.distinct()))
        return meter(Positions(length=self.positions.length).pick(laps))

    def tally(self) -> Tally:
        """One lap stands for all of them. The run must be finite."""
        laps, extra = divmod(int(self.positions.length), self.lap)
        times = chain(repeat(laps + 1, extra), repeat(laps))
        return zip(self.distinct(), times, strict=False)

    def distinct(self) -> Iterator[Any]:
        """Every value at least once: one lap, without those that only repeat it."""
        values = (self.period[place % len(self.period)] for place in self.positions.first(self.lap))
        return flow(values, tuple(self.changes), identity) if self.changes else values

    def mapped(self, change: Stage) -> "Cyclic":
        return Cyclic(self.period, self.positions, self.changes.then(change))

    def cut(self, part: Positions) -> "Cyclic":
        return Cyclic(self.period, self.positions.narrowed(part), self.changes)

    def filtered(self, test: Test) -> "Run":
        if not self.repeats:
            return self.streamed().filtered(test)
        # One lap decides them all, so the result is cyclic too, or known to be empty.
        lap = list(self.distinct())
        passes = [bool(test(value)) for value in lap]
        kept = tuple(compress(lap, passes))
        if self.size.endless:
            return Cyclic(kept, Positions(length=INFINITE if kept else 0))
        laps, extra = divmod(int(self.positions.length), len(lap))
        return Cyclic(kept, Positions(length=laps * len(kept) + sum(passes[:extra])))

    def condensed(self) -> "Cyclic":
        """With many changes worked into its lap, so that a search each round is not quadratic."""
        if self.work <= MUCH_WORK or not self.repeats:
            return self
        return Cyclic(tuple(self.distinct()), Positions(length=self.positions.length))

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
    positions: Positions = EVERYTHING
    changes: Chain[Stage] = EMPTY

    @property
    def repeats(self) -> bool:
        return False

    def read(self, meter: Meter) -> Iterator[Any]:
        return flow(self.source(meter), tuple(self._all_stages()), meter)

    def tally(self) -> Tally:
        return zip(self.read(identity), repeat(1))

    def distinct(self) -> Iterator[Any]:
        return self.read(identity)

    def mapped(self, change: Stage) -> "Streamed":
        return self._replace(changes=self.changes.then(change), work=self.work + 1)

    def cut(self, part: Positions) -> "Streamed":
        positions = self.positions.narrowed(part)
        return Streamed(
            self.source, self.size.cut(part), self.work, self.stages, positions, self.changes
        )

    def filtered(self, test: Test) -> "Streamed":
        return self.then(Stage(partial(filter, test)), Size(0, self.size.most, self.size.endless))

    def condensed(self) -> "Streamed":
        return self

    def streamed(self) -> "Streamed":
        return self

    def then(self, stage: Stage, size: Size) -> "Streamed":
        """One more stage, which leaves it this size."""
        return Streamed(self.source, size, self.work + 1, self._all_stages().then(stage))

    def _all_stages(self) -> Chain[Stage]:
        stages = self.stages
        if self.positions != EVERYTHING:
            stages = stages.then(Stage(self.positions.pick, positions=self.positions))
        return extended(stages, self.changes)


Run = Cyclic | Streamed


Series = Sequence[Run]


def read(runs: Iterable[Run], meter: Meter = identity) -> Iterator[Any]:
    return chain.from_iterable(run.read(meter) for run in runs)


def size_of(runs: Iterable[Run]) -> Size:
    return Size.total([run.size for run in runs])


def work_of(runs: Iterable[Run]) -> int:
    return max((run.work for run in runs), default=0)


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


def cut(runs: Series, positions: Positions) -> Iterator[Run]:
    """The values at these rising positions, still as runs wherever their sizes are known."""
    for place, run in enumerate(runs):
        if positions.length == 0:
            return
        length = run.size.exact
        if length is None:  # only reading can tell where the next run starts
            yield merged(runs[place:]).cut(positions)
            return
        yield run.cut(positions)
        if length == INFINITE:
            return
        positions = positions.past(int(length))


def taken_while(runs: Series, test: Test) -> Iterable[Run]:
    runs = [run.condensed() for run in runs]
    leading = _leading(runs, test)
    if leading is not None:
        return cut(runs, Positions(length=leading))
    run = merged(runs)
    return [run.then(Stage(partial(takewhile, test)), Size(0, run.size.most, endless=False))]


def dropped_while(runs: Series, test: Test) -> Iterable[Run]:
    runs = [run.condensed() for run in runs]
    leading = _leading(runs, test)
    if leading is not None:
        return [] if leading == INFINITE else cut(runs, Positions(start=int(leading)))
    run = merged(runs)
    return [run.then(Stage(partial(dropwhile, test)), run.size._replace(least=0))]


def scanned(runs: Series, function: Callable[..., object], start: object) -> Iterable[Run]:
    run = merged([Cyclic((start,), Positions(length=1)), *runs])
    return [run.then(Stage(partial(accumulate, func=function)), run.size)]


def _leading(runs: Series, test: Test) -> Count | None:
    """How many pass before the first that fails, where one lap of each run can tell.

    It is INFINITE if none fails, and None for runs that are better left unread until needed.
    """
    if not any(run.repeats for run in runs) or not all(isinstance(run, Cyclic) for run in runs):
        return None
    passed = 0
    for run in runs:
        for place, passes in enumerate(map(test, run.distinct())):
            if not passes:
                return passed + place
        if run.size.endless:
            break
        passed += int(run.size.most)
    return INFINITE


_MISSING = object()
_LONGEST_LAP = 100_000  # of a zip that is worked out at once, to stay cyclic


def equal(one: Series, other: Series) -> bool | None:
    """None if only an endless read could tell."""
    if one == other:
        return True
    if _sizes_differ(size_of(one), size_of(other)):
        return False
    for left, right in _aligned(one, other):
        if isinstance(left, Cyclic) and isinstance(right, Cyclic):
            # Two cycles that agree for both their laps together agree for ever (Fine and Wilf).
            enough = Positions(length=left.lap + right.lap)
            left = left.cut(enough)
            right = right.cut(enough)
        if left.size.endless and right.size.endless:
            return None
        values = zip_longest(left.read(identity), right.read(identity), fillvalue=_MISSING)
        if not all(starmap(eq, values)):
            return False
    return True


def zipped(function: Callable[..., object], one: Series, other: Series) -> Iterator[Run]:
    """The function of each two values in the same place, until either list ends."""
    for left, right in _aligned(one, other):
        if right.work > max(left.work, MUCH_WORK):
            pairs = _paired(right, left).mapped(Stage(partial(map, itemgetter(1, 0))))
        else:
            pairs = _paired(left, right)
        yield pairs.mapped(Stage(partial(starmap, function)))


def _paired(left: Run, right: Run) -> Run:
    size = left.size.zipped(right.size)
    if isinstance(left, Cyclic) and isinstance(right, Cyclic):
        lap = lcm(left.lap, right.lap)
        if lap < size.most and lap <= max(_LONGEST_LAP, left.lap, right.lap):
            pairs = zip(left.read(identity), right.read(identity), strict=False)
            return Cyclic(tuple(islice(pairs, lap)), Positions(length=size.most))
    run = (
        left.streamed()
        .cut(Positions(length=size.most))
        .then(Stage(zip, (partial(read, [right]),)), size)
    )
    return run._replace(work=max(run.work, right.work + 1))


def _aligned(one: Series, other: Series) -> Iterator[tuple[Run, Run]]:
    """Stretches of equal length, so that cycle meets cycle; or else each list whole."""
    if not (_has_laps(one) and _has_laps(other)):
        yield merged(one), merged(other)
        return
    lefts = list(reversed(one))
    rights = list(reversed(other))
    while lefts and rights:
        length = min(lefts[-1].size.most, rights[-1].size.most)
        yield _popped(lefts, length), _popped(rights, length)


def _popped(stack: list[Run], length: Count) -> Run:
    """So many values from the run on top, which keeps the rest."""
    run = stack.pop()
    if length < run.size.most:
        stack.append(run.cut(Positions(start=int(length))))
    return run.cut(Positions(length=length))


def _has_laps(runs: Series) -> bool:
    return any(run.repeats for run in runs) and all(run.size.exact for run in runs)


def _sizes_differ(one: Size, other: Size) -> bool:
    """A list that never ends equals no finite one, even if no further value ever comes."""
    if one.endless or other.endless:
        return min(one.most, other.most) < INFINITE
    return one.most < other.least or other.most < one.least
