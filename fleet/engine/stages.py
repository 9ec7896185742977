"""A read: an iterator goes through a list of stages, each of them a call of itertools."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import repeat, starmap
from typing import Any, Generic, NamedTuple, TypeVar

from toolz import partition_all

from fleet.engine.positions import Positions

T = TypeVar("T")
Meter = Callable[[Iterator[Any], bool], Iterator[Any]]
"""Wraps every source of a read, so that it can be given up. True is for a lap that is repeated."""
Source = Callable[[Meter], Iterator[Any]]

_DEEPEST = 100  # iterators inside one another; tens of thousands would overflow the stack


class Stage(NamedTuple):
    """A function from an iterator to an iterator, such as `partial(filter, test)`."""

    function: Callable[..., Iterator[Any]]
    others: tuple[Source, ...] = ()  # its further arguments, opened anew for each read
    positions: Positions | None = None  # what it picks, if it is a slice


def unmetered(values: Iterator[T], repeated: bool) -> Iterator[T]:
    return values


def flow(values: Iterator[Any], stages: Sequence[Stage], meter: Meter = unmetered) -> Iterator[Any]:
    """The values through each stage in turn.

    >>> list(flow(iter([0, -2]), [Stage(partial(filter, bool)), Stage(partial(map, abs))]))
    [2]
    """
    if len(stages) > _DEEPEST:
        return _in_relays(values, stages, meter)
    for function, others, _ in stages:
        values = (
            function(values, *[source(meter) for source in others]) if others else function(values)
        )
    return values


def _in_relays(values: Iterator[Any], stages: Sequence[Stage], meter: Meter) -> Iterator[Any]:
    """A long list of stages, in legs. A leg that needs a value stops, and the one before runs.

    An iterator of itertools goes on where an exception stopped it; only `islice` does not.
    """
    first, *others = partition_all(_DEEPEST, map(_resumable, stages))
    batons = [_Baton() for _ in others]
    legs = [flow(values, first, meter), *map(flow, batons, others, repeat(meter))]
    leg = last = len(batons)
    while True:
        try:
            value = next(legs[leg])
        except _Waiting:
            leg -= 1
        except StopIteration:
            if leg == last:
                return
            batons[leg].ended = True
            leg += 1
        else:
            if leg == last:
                yield value
            else:
                batons[leg].values.append(value)
                leg += 1


class _Waiting(Exception):
    pass


class _Baton(Iterator[Any]):
    """What one leg hands to the next."""

    def __init__(self) -> None:
        self.values: deque[Any] = deque()
        self.ended = False

    def __next__(self) -> Any:
        if self.values:
            return self.values.popleft()
        raise StopIteration if self.ended else _Waiting


def _resumable(stage: Stage) -> Stage:
    return stage if stage.positions is None else Stage(partial(_counted_slice, stage.positions))


def _counted_slice(positions: Positions, values: Iterator[Any]) -> Iterator[Any]:
    start, step, stop = positions.start, positions.step, positions.stop
    place = -1

    def following() -> Any:
        nonlocal place
        while place + 1 < stop:
            value = next(values)
            place += 1
            if place >= start and (place - start) % step == 0:
                return value
        raise StopIteration

    return starmap(following, repeat(()))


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

    def __iter__(self) -> Iterator[T]:
        values = []
        link = self
        while link._earlier is not None:
            values.append(link._last)
            link = link._earlier
        return reversed(values)

    def __reduce__(self) -> tuple[Any, ...]:
        """Flat, because pickle would recurse once for each link."""
        return _chain_of, (tuple(self),)


EMPTY: Chain[Any] = Chain(None, None)


def extended(chain: Chain[T], values: Iterable[T]) -> Chain[T]:
    return reduce(Chain.then, values, chain)


def _chain_of(values: Iterable[T]) -> Chain[T]:
    return extended(EMPTY, values)
