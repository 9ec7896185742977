"""A one-shot iterator that can be read many times, and by several threads."""

from collections.abc import Iterable, Iterator
from itertools import count
from threading import RLock
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Remembered(Generic[T]):
    """The values of an iterator, kept as they are first read.

    >>> letters = Remembered(iter("ab"))
    >>> list(letters), list(letters)
    (['a', 'b'], ['a', 'b'])
    """

    def __init__(self, rest: Iterator[T], seen: Iterable[T] = (), broken: bool = False) -> None:
        self._rest = rest
        self._seen = list(seen)
        self._failure: BaseException | None = RuntimeError("before pickling") if broken else None
        self._lock = RLock()

    def __iter__(self) -> Iterator[T]:
        for place in count():
            if place == len(self._seen) and not self._reaches(place):
                return
            yield self._seen[place]

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            return Remembered, (self._rest, tuple(self._seen), self._failure is not None)

    def _reaches(self, place: int) -> bool:
        """Reads one more value, unless another thread just has."""
        with self._lock:
            if place < len(self._seen):
                return True
            if self._failure is not None:  # a generator that has raised would look finished
                message = "this fleet's iterator broke on an earlier read"
                raise RuntimeError(message) from self._failure
            try:
                self._seen.append(next(self._rest))
            except StopIteration:
                self._rest = iter(())
                return False
            except BaseException as failure:
                self._failure = failure
                raise
            return True
