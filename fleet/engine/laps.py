"""The shortcuts for cycles: one lap stands for all of them.

Each gives the same values as the plain operation that it is handed, but as runs whose lengths are
known. It reads a lap to do so, and is put off until a question needs it.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, islice, repeat, starmap, zip_longest
from math import lcm
from operator import eq
from typing import Any

from fleet.engine.positions import EVERYTHING, INFINITE, Count, Positions, Size
from fleet.engine.runs import Cyclic, Run, Series, cut, merged, read, size_of
from fleet.engine.stages import Meter, unmetered

Test = Callable[[Any], object]
Plain = Callable[..., Iterable[Run]]

_MISSING = object()
_LONGEST_LAP = 100_000  # of a zip that stays cyclic


def cycled(runs: Series, meter: Meter) -> Series:
    """A lap of unknown length may prove endless, so the meter may give it up."""
    size = size_of(runs)
    if size.endless:
        return runs
    lap = tuple(read(runs, meter if size.exact is None else unmetered))
    return [Cyclic(lap, EVERYTHING)] if lap else []


def filtered(test: Test, plain: Plain, runs: Series) -> Iterator[Run]:
    """A lap decides them all, so the result is cyclic too, or known to be empty."""
    for run in runs:
        if not run.repeats:
            yield from plain([run])
            continue
        lap = list(run.distinct())
        passes = [bool(test(value)) for value in lap]
        kept = tuple(compress(lap, passes))
        if run.size.endless:
            yield Cyclic(kept, Positions(length=INFINITE if kept else 0))
        else:
            laps, extra = divmod(int(run.size.most), len(lap))
            yield Cyclic(kept, Positions(length=laps * len(kept) + sum(passes[:extra])))


def taken_while(test: Test, plain: Plain, runs: Series) -> Iterable[Run]:
    if not _all_cyclic(runs):
        return plain(runs)
    runs = list(map(_condensed, runs))
    return cut(Positions(length=_leading(test, runs)), runs)


def dropped_while(test: Test, plain: Plain, runs: Series) -> Iterable[Run]:
    if not _all_cyclic(runs):
        return plain(runs)
    runs = list(map(_condensed, runs))
    leading = _leading(test, runs)
    return [] if leading == INFINITE else cut(Positions(start=int(leading)), runs)


def paired(plain: Plain, one: Series, other: Series) -> Iterator[Run]:
    """Two cycles side by side repeat after the least common multiple of their laps."""
    for left, right in _aligned(one, other):
        if isinstance(left, Cyclic) and isinstance(right, Cyclic):
            lap = lcm(left.lap, right.lap)
            if lap < left.size.most and lap <= max(_LONGEST_LAP, left.lap, right.lap):
                pairs = islice(read(plain([left], [right])), lap)
                yield Cyclic(tuple(pairs), Positions(length=left.size.most))
                continue
        yield from plain([left], [right])


def added_up(total: Callable[[Iterable[Any]], int], run: Run) -> int:
    """A sum over a finite run is the sum over a lap, so many times, and over what is left."""
    if not run.repeats:
        return total(run.distinct())
    lap = list(run.distinct())
    laps, extra = divmod(int(run.size.most), len(lap))
    return laps * total(lap) + total(lap[:extra])


def tallied(run: Run) -> Iterator[tuple[Any, int]]:
    """Each value of a finite run's lap, with the number of times that it comes."""
    laps, extra = divmod(int(run.size.most), run.lap) if isinstance(run, Cyclic) else (1, 0)
    return zip(run.distinct(), chain(repeat(laps + 1, extra), repeat(laps)), strict=False)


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
        values = zip_longest(left.read(unmetered), right.read(unmetered), fillvalue=_MISSING)
        if not all(starmap(eq, values)):
            return False
    return True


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


def _all_cyclic(runs: Series) -> bool:
    return any(run.repeats for run in runs) and all(isinstance(run, Cyclic) for run in runs)


def _condensed(run: Run) -> Run:
    """With its changes worked into its lap, so that a search in each round is not quadratic."""
    return Cyclic(tuple(run.distinct()), Positions(length=run.size.most)) if run.repeats else run


def _leading(test: Test, runs: Series) -> Count:
    """How many pass before the first that fails; INFINITE if none does."""
    passed = 0
    for run in runs:
        for place, value in enumerate(run.distinct()):
            if not test(value):
                return passed + place
        if run.size.endless:
            break
        passed += int(run.size.most)
    return INFINITE
