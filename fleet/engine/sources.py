"""Where a fleet's values come from. A Python iterator is used up by one read; a source is not."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import count, cycle, repeat
from operator import length_hint
from threading import RLock
from typing import Any

from fleet.engine.cycles import Cycles
from fleet.engine.sizes import FOREVER, Size


def size_of(values: Iterable[Any]) -> Size:
    """What can be told without reading. Three of itertools' iterators are known never to end."""
    if isinstance(values, Collection):
        return Size.exactly(len(values))
    if isinstance(values, Cycles):
        return Size.exactly(values.length)
    if isinstance(values, Remembered):
        return size_of(values.rest)
    for_ever = isinstance(values, repeat) and length_hint(values, -1) < 0
    return Size.exactly(FOREVER) if for_ever or isinstance(values, cycle | count) else Size()


def rereadable(value: Any) -> Any:
    """For an argument that will be used many times."""
    return Remembered(value) if isinstance(value, Iterator) else value


class Remembered:
    """The values of an iterator, kept as they are first read.

    >>> letters = Remembered(iter("ab"))
    >>> list(letters), list(letters)
    (['a', 'b'], ['a', 'b'])
    """

    def __init__(
        self, rest: Iterator[Any], seen: Iterable[Any] = (), failure: BaseException | None = None
    ) -> None:
        self.rest = rest
        self.seen = list(seen)
        self.failure = failure
        self.lock = RLock()

    def __iter__(self) -> Iterator[Any]:
        for place in count():
            with self.lock:
                if place == len(self.seen) and not self.read_one_more():
                    return
            yield self.seen[place]

    def read_one_more(self) -> bool:
        if self.failure is not None:  # a generator that has raised would look finished
            raise RuntimeError("this fleet's iterator broke on an earlier read") from self.failure
        try:
            self.seen.append(next(self.rest))
        except StopIteration:
            self.rest = iter(())
            return False
        except BaseException as failure:
            self.failure = failure
            raise
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return Remembered, (self.rest, self.seen, self.failure)


class Generated:
    """Calls a function for each read, and keeps no values."""

    def __init__(self, make: Callable[[], Iterable[Any]]) -> None:
        self.make = make
        self.previous: object = None

    def __iter__(self) -> Iterator[Any]:
        values = self.make()
        if values is self.previous and isinstance(values, Iterator):  # it would look shorter
            raise ValueError("the function gave a used iterator again; for one, write Fleet(it)")
        self.previous = values
        return iter(values)

    def __reduce__(self) -> tuple[Any, ...]:
        return Generated, (self.make,)


class GaveUp(Exception):
    """A read has taken from a source all the values that it was allowed."""


def read_source(source: Iterable[Any], limit: int | None) -> Iterator[Any]:
    """The source's values. This loop is in Python, so Ctrl-C is heard whatever calls follow."""
    for looked_at, value in enumerate(source):
        if looked_at == limit:
            raise GaveUp
        yield value
