"""Two lazy lists side by side: whether they are equal, and their zip."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, starmap, zip_longest
from math import lcm
from operator import eq
from typing import Any

from toolz import identity

from fleet.engine.runs import MUCH_WORK, Cyclic, Run
from fleet.engine.series import Series, merged, size_of
from fleet.engine.stages import pairing
from fleet.engine.windows import INFINITE, Count, Size, Window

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
            enough = Window(length=left.lap + right.lap)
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
            yield _paired(right, left).mapped(partial(_of_swapped_pair, function))
        else:
            yield _paired(left, right).mapped(partial(_of_pair, function))


def _paired(left: Run, right: Run) -> Run:
    size = left.size.zipped(right.size)
    if isinstance(left, Cyclic) and isinstance(right, Cyclic):
        lap = lcm(left.lap, right.lap)
        if lap < size.most and lap <= max(_LONGEST_LAP, left.lap, right.lap):
            pairs = zip(left.read(identity), right.read(identity), strict=False)
            return Cyclic(tuple(islice(pairs, lap)), Window(length=size.most))
    run = left.streamed().cut(Window(length=size.most)).then(partial(pairing, right.read), size)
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
        stack.append(run.cut(Window(start=int(length))))
    return run.cut(Window(length=length))


def _has_laps(runs: Series) -> bool:
    return any(run.repeats for run in runs) and all(run.size.exact for run in runs)


def _sizes_differ(one: Size, other: Size) -> bool:
    """A list that never ends equals no finite one, even if no further value ever comes."""
    if one.endless or other.endless:
        return min(one.most, other.most) < INFINITE
    return one.most < other.least or other.most < one.least


def _of_pair(function: Callable[..., object], pair: tuple[Any, Any]) -> object:
    return function(*pair)


def _of_swapped_pair(function: Callable[..., object], pair: tuple[Any, Any]) -> object:
    return function(*reversed(pair))
