"""Runs from what users hand in: collections, one-shot iterators and makers of iterators."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import count, cycle, repeat
from operator import length_hint
from typing import Any, Generic, TypeVar

from toolz import identity

from fleet.engine.checks import Check, members
from fleet.engine.memories import Remembered
from fleet.engine.runs import Cyclic, Run, Streamed
from fleet.engine.stages import Meter
from fleet.engine.windows import INFINITE, UNKNOWN, Count, Size, Window

T = TypeVar("T")


def run_of(values: Iterable[T], check: Callable[[Any], T] = identity) -> Run:
    """A collection is copied at once, and an iterator is remembered as it is read."""
    if isinstance(values, range) and check is identity:  # it cannot change, and may be huge
        return Cyclic(values, Window(length=len(values)))
    checked = map(check, values)
    if isinstance(values, Collection):
        period = tuple(checked)
        return Cyclic(period, Window(length=len(period)))
    infinite = is_endless_iterator(values)
    if infinite and isinstance(values, repeat):
        return repeated(next(checked), INFINITE)
    return Streamed(partial(_metered, Remembered(checked)), _size(infinite))


def repeated(value: object, times: Count) -> Run:
    return Cyclic((value,), Window(length=times))


def generated(make: Callable[[], Iterable[T]], check: Check[T], infinite: bool) -> Run:
    """A run that calls the function for each read."""
    return Streamed(_Maker(make, check), _size(infinite))


def is_endless_iterator(values: object) -> bool:
    """Whether this is a bare `itertools.cycle` or `count`, or a `repeat` with no count."""
    if isinstance(values, repeat):
        return length_hint(values, -1) < 0
    return isinstance(values, cycle | count)


def _size(infinite: bool) -> Size:
    return Size.exactly(INFINITE) if infinite else UNKNOWN


def _metered(values: Iterable[T], meter: Meter) -> Iterator[T]:
    return meter(iter(values))


class _Maker(Generic[T]):
    """Opens a new iterator for each read. A used one would pass for a shorter fleet."""

    def __init__(self, make: Callable[[], Iterable[T]], check: Check[T]) -> None:
        self._make = make
        self._check = check
        self._previous: object = None

    def __call__(self, meter: Meter) -> Iterator[T]:
        values = self._make()
        if values is self._previous and isinstance(values, Iterator):
            raise ValueError("the function gave a used iterator again; for one, write Fleet(it)")
        self._previous = values
        return meter(members(values, self._check))

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the iterator of the last read, which may not pickle."""
        return _Maker, (self._make, self._check)
