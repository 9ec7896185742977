"""How long work says how far it has come. edge/progress.py shows that as a bar."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Report = Callable[[int, int], object]  # takes the steps done, and the steps in all

_STEP = 500


def silent(done: int, total: int) -> None:
    """The report of work that nobody follows."""


def followed(items: Sequence[T], report: Report) -> Iterator[T]:
    """The items, with a report now and then of how many are done.

    >>> list(followed("abc", print))
    3 3
    ['a', 'b', 'c']
    """
    for done, item in enumerate(items, 1):
        yield item
        if done % _STEP == 0 or done == len(items):
            report(done, len(items))


def share_of(report: Report, start: int, stop: int) -> Report:
    """The report of one stage, which takes the whole work from `start` to `stop` per cent.

    >>> share_of(print, 50, 100)(1, 5)
    60 100
    """
    return lambda done, total: report(start + (stop - start) * done // total, 100)
