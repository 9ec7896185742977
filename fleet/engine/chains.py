"""An immutable list that grows at its end in constant time."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Chain(Generic[T]):
    """It shares its earlier links, where a tuple would copy them. Start from `EMPTY`.

    >>> list(EMPTY.then("a").then("b"))
    ['a', 'b']
    """

    __slots__ = ("_earlier", "_last", "_length")

    def __init__(self, earlier: "Chain[T] | None", last: T) -> None:
        self._earlier = earlier
        self._last = last
        self._length: int = 0 if earlier is None else earlier._length + 1

    def then(self, value: T) -> "Chain[T]":
        return Chain(self, value)

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        link = self
        while link._earlier is not None:
            yield link._last
            link = link._earlier

    def __iter__(self) -> Iterator[T]:
        return reversed([*self.__reversed__()])

    def __reduce__(self) -> tuple[Any, ...]:
        """Flat, because pickle would recurse once for each link."""
        return _chain_of, (tuple(self),)


EMPTY: Chain[Any] = Chain(None, None)


def extended(chain: Chain[T], values: Iterable[T]) -> Chain[T]:
    return reduce(Chain.then, values, chain)


def _chain_of(values: Iterable[T]) -> Chain[T]:
    return extended(EMPTY, values)
