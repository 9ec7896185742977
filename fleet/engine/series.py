"""Runs one after another, and the operations that reach across them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from toolz import identity

from fleet.engine.runs import Cyclic, Run, Streamed
from fleet.engine.stages import Meter, Test, dropping_while, scanning, taking_while
from fleet.engine.windows import INFINITE, Count, Size, Window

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
    return runs[longest].streamed().between(earlier, later, size_of(runs))


def cut(runs: Series, window: Window) -> Iterator[Run]:
    """The values at these rising positions, still as runs wherever their sizes are known."""
    for place, run in enumerate(runs):
        if window.length == 0:
            return
        length = run.size.exact
        if length is None:  # only reading can tell where the next run starts
            yield merged(runs[place:]).cut(window)
            return
        yield run.cut(window)
        if length == INFINITE:
            return
        window = window.past(int(length))


def taken_while(runs: Series, test: Test) -> Iterable[Run]:
    runs = [run.condensed() for run in runs]
    leading = _leading(runs, test)
    if leading is not None:
        return cut(runs, Window(length=leading))
    run = merged(runs)
    return [run.then(partial(taking_while, test), Size(0, run.size.most, endless=False))]


def dropped_while(runs: Series, test: Test) -> Iterable[Run]:
    runs = [run.condensed() for run in runs]
    leading = _leading(runs, test)
    if leading is not None:
        return [] if leading == INFINITE else cut(runs, Window(start=int(leading)))
    run = merged(runs)
    return [run.then(partial(dropping_while, test), run.size._replace(least=0))]


def scanned(runs: Series, function: Callable[..., object], start: object) -> Iterable[Run]:
    run = merged(runs)
    first = Cyclic((start,), Window(length=1))
    return [first, run.then(partial(scanning, function, start), run.size)]


def _leading(runs: Series, test: Test) -> Count | None:
    """How many pass before the first that fails, where one lap of each run can tell.

    It is INFINITE if none fails, and None for runs that are better left unread until needed.
    """
    if not any(run.repeats for run in runs) or not all(isinstance(run, Cyclic) for run in runs):
        return None
    passed = 0
    for run in runs:
        for place, passes in enumerate(run.mapped(test).distinct()):
            if not passes:
                return passed + place
        if run.size.endless:
            break
        passed += int(run.size.most)
    return INFINITE
