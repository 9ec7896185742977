"""A look at the first values of a lazy list, which gives up rather than hang."""

import sys
from collections.abc import Iterator
from itertools import count, islice
from typing import Generic, NamedTuple, TypeVar

from fleet.engine import series
from fleet.engine.sequence import LazyList
from fleet.engine.windows import Count

T = TypeVar("T")

_PATIENCE = 20_000  # steps that may go on values that are not shown, for each ten wanted


class Preview(NamedTuple, Generic[T]):
    values: list[T]
    length: Count | None  # of the whole list, if it is known
    more: bool = False  # whether another value was seen after these
    gave_up_after: int | None = None  # how many were looked at, if the search was stopped


class _GaveUp(Exception):
    pass


def preview(lazy: LazyList[T], wanted: int) -> Preview[T]:
    """The first values, or as many of them as a short search finds.

    >>> from fleet import SHIPS, Fleet
    >>> look = preview(Fleet(iter(SHIPS)), 20)
    >>> look.length, look.more
    (12, False)
    """
    needed = min(wanted + 1, sys.maxsize)  # one more tells whether the list goes on
    spare = _PATIENCE * max(wanted, 10) // 10 // (series.work_of(lazy._runs) + 1)
    patience = 2 * needed + spare  # a zip reads two values for each that it gives
    looked_at = count()

    def meter(values: Iterator[T]) -> Iterator[T]:
        for value in values:
            if next(looked_at) == patience:
                raise _GaveUp
            yield value

    found: list[T] = []
    try:
        for value in islice(series.read(lazy._runs, meter), needed):
            found.append(value)
    except _GaveUp:
        return Preview(found, lazy._size.exact, gave_up_after=patience)
    if len(found) == needed:
        return Preview(found[:wanted], lazy._size.exact, more=True)
    return Preview(found, len(found))
