"""Runs from what users hand in: collections, one-shot iterators and makers of iterators."""

from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from functools import partial
from itertools import cycle, repeat, tee
from operator import length_hint
from typing import Generic, Self, TypeVar

from fleet.engine.checks import Check, members
from fleet.engine.runs import Cyclic, Meter, Run, Streamed
from fleet.engine.windows import EVERYTHING, INFINITE, UNKNOWN, Size, Window

T = TypeVar("T")


def run_of(values: Iterable[T], check: Check[T]) -> Run:
    """A collection is copied at once, and an iterator is remembered as it is read."""
    checked = members(values, check)
    if isinstance(values, Collection):
        period = tuple(checked)
        return Cyclic(period, Window(length=len(period)))
    infinite = is_endless_iterator(values)
    if infinite and isinstance(values, repeat):
        return Cyclic((next(checked),), EVERYTHING)
    # A tee that is never advanced keeps all that its copies read.
    (start,) = tee(_Unbroken(checked), 1)
    return generated(partial(copy, start), check, infinite)


def generated(make: Callable[[], Iterable[T]], check: Check[T], infinite: bool) -> Run:
    """A run that calls the function for each read."""
    return Streamed(_Maker(make, check), Size.exactly(INFINITE) if infinite else UNKNOWN)


def is_endless_iterator(values: object) -> bool:
    """Whether this is a bare `itertools.cycle`, or a `repeat` with no count."""
    if isinstance(values, repeat):
        return length_hint(values, -1) < 0
    return isinstance(values, cycle)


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


class _Unbroken(Generic[T]):
    """Once it has raised, it keeps raising. A generator would look finished instead."""

    def __init__(self, values: Iterator[T]) -> None:
        self._values = values
        self._failure: BaseException | None = None

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> T:
        if self._failure is not None:
            raise RuntimeError("this fleet's iterator broke on an earlier read") from self._failure
        try:
            return next(self._values)
        except StopIteration:
            raise
        except BaseException as failure:
            self._failure = failure
            raise
