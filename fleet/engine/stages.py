"""A read: each value goes down a flat list of steps, in one loop.

Iterators that wrap one another would need a stack as deep as the list is long. The loop is also
Python's, not C's, so Ctrl-C stops it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

from fleet.engine.checks import stopped_by_mistake
from fleet.engine.positions import Positions

Step = Callable[[Any], Any]
"""Gives the value that goes on, or DROPPED."""
Test = Callable[[Any], object]
Meter = Callable[[Iterator[Any]], Iterator[Any]]
"""Wraps every source of a read, so that a preview can give up."""
Source = Callable[[Meter], Iterator[Any]]
Close = Callable[[], None]
"""A step calls it to say that it wants no more values."""
Stage = Callable[[Close, Meter], Step]
"""Makes a step anew for each read, because a step may count or remember."""

DROPPED = object()


class Inlet(NamedTuple):
    """A source whose values join after so many stages."""

    entry: int
    source: Source


def flow(inlets: Iterable[Inlet], stages: Iterable[Stage], meter: Meter) -> Iterator[Any]:
    """The values of each inlet in turn, through the stages from its entry on."""
    first_open = 0  # what enters before this would meet a stage that has closed

    def close(place: int) -> None:
        nonlocal first_open
        first_open = max(first_open, place + 1)

    steps = [stage(partial(close, place), meter) for place, stage in enumerate(stages)]
    try:
        for entry, source in inlets:
            if entry < first_open:
                continue
            ahead = steps[entry:]
            for value in source(meter):
                for step in ahead:
                    value = step(value)
                    if value is DROPPED:
                        break
                else:
                    yield value
                if entry < first_open:
                    break
    except StopIteration as stop:
        raise stopped_by_mistake() from stop


def through(steps: Sequence[Step], values: Iterable[Any]) -> Iterator[Any]:
    """The same for steps that only change values."""
    try:
        for value in values:
            for step in steps:
                value = step(value)
            yield value
    except StopIteration as stop:
        raise stopped_by_mistake() from stop


# With its first arguments given, each of these is a Stage.


def changing(change: Step, close: Close, meter: Meter) -> Step:
    return change


def keeping(test: Test, close: Close, meter: Meter) -> Step:
    return lambda value: value if test(value) else DROPPED


def picking(positions: Positions, close: Close, meter: Meter) -> Step:
    places = count()
    stop = positions.stop

    def step(value: object) -> object:
        place = next(places)
        if place + 1 == stop:
            close()
        is_picked = place >= positions.start and (place - positions.start) % positions.step == 0
        return value if is_picked else DROPPED

    return step


def taking_while(test: Test, close: Close, meter: Meter) -> Step:
    def step(value: object) -> object:
        if test(value):
            return value
        close()
        return DROPPED

    return step


def dropping_while(test: Test, close: Close, meter: Meter) -> Step:
    dropping = True

    def step(value: object) -> object:
        nonlocal dropping
        dropping = dropping and bool(test(value))
        return DROPPED if dropping else value

    return step


def scanning(function: Callable[..., object], start: object, close: Close, meter: Meter) -> Step:
    so_far = start

    def step(value: object) -> object:
        nonlocal so_far
        so_far = function(so_far, value)
        return so_far

    return step


def pairing(source: Source, close: Close, meter: Meter) -> Step:
    others = source(meter)

    def step(value: object) -> object:
        for other in others:
            return value, other
        close()
        return DROPPED

    return step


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
