"""Infinite fleets. A Fleet is Haskell's lazy list: a ship is made only when it is asked for.

A Fleet is a source, such as the generator `iterated` below, and the itertools calls that its values
go through. A method adds one call. A loop, an index or a total runs them all, in `_read`.

A mission is a `map`, so on an infinite fleet it returns at once, having attacked nobody yet.
A total is a `sum`, which needs every ship. It would never end, and raises InfiniteFleetError.

>>> from fleet import VADER, mission, total_durability, weak
>>> after = mission(VADER, weak, INFINITE_FLEET)
>>> after.extent, after[1000].durability, total_durability(after.take(4))
('infinite', 25, 100)

Two sources are special. Ships that are all at hand, as a list's are, go through each call at once,
so that a lambda is run before its variables change. And on a cycle one lap stands for all of them:
on a first reading, skip each `if self._cyclic`.
"""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import (
    accumulate,
    chain,
    cycle,
    dropwhile,
    islice,
    repeat,
    takewhile,
    zip_longest,
)
from operator import index
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar, overload

from more_itertools import ilen

from escuadra_io.display import Table, Tabular
from fleet.catalog import TIE_FIGHTER
from fleet.engine.checks import a_collection, a_function, natural, yes_or_no
from fleet.engine.cycles import LONGEST_LAP, Cycles
from fleet.engine.named import Function
from fleet.engine.preview import Preview, preview
from fleet.engine.sizes import FOREVER, Size
from fleet.engine.sources import Generated, Remembered, read_source, rereadable, size_of
from fleet.powers import turbo
from fleet.ship import Ship, a_ship

if TYPE_CHECKING:  # Python 3.11's own TypeVar takes no default
    import typing_extensions

    Value = typing_extensions.TypeVar("Value", default=Ship)
else:
    Value = TypeVar("Value")
New = TypeVar("New")

Ships = Annotated[Iterable[Ship], a_collection]
Call = Callable[..., Iterator[Any]]
Step = tuple[Call, "Fleet[Any] | None"]
"""A call, and the other fleet that it reads if it is a zip or a join."""

MOST_CALLS = 25_000  # each takes some of the machine's stack, and Python does not watch that


class Fleet(Tabular, Generic[Value]):
    """Ships in order, from any iterable. A one-shot iterator is remembered as it is read.

    It is immutable and can be read many times. It indexes, slices and joins as a list does.
    From `of`, `iterate`, `map`, `zip_with` or `scan` it may hold any values, which print as a list.

    >>> from fleet import TIE_FIGHTER, X_WING
    >>> Fleet([TIE_FIGHTER]) + [X_WING]
    Fleet of 2 ships
    name         durability  shield  attack  power
    TIE Fighter         200     100      50  turbo
    X Wing              300     150     100  emergency_repair
    """

    __slots__ = ("_depth", "_maps", "_size", "_source", "_steps")
    _source: Any  # a tuple if the ships are at hand, `Cycles`, or anything that can be read again
    _steps: tuple[Step, ...]
    _maps: tuple[Function, ...]  # come after the steps, so that a slice can go in before them
    _size: Size
    _depth: int  # how many calls a value may have to go through

    def __new__(cls, ships: Iterable[Ship] = ()) -> "Fleet[Ship]":
        if isinstance(ships, Fleet):
            return ships
        return Fleet.of(ships)._mapped(a_ship)

    @staticmethod
    def of(values: Iterable[New]) -> "Fleet[New]":
        """A lazy list of anything.

        >>> from itertools import count
        >>> Fleet.of(count()).map(lambda n: Ship(f"Clone {n}", 100, n, 10, turbo))[7].name
        'Clone 7'
        """
        if isinstance(values, Fleet):
            return values
        if isinstance(values, range | Remembered):  # which cannot change
            return new_fleet(values)
        if isinstance(values, Collection) and not isinstance(values, Ship):
            return new_fleet(tuple(values))  # a copy, since a list may change
        return new_fleet(Remembered(iter(a_collection(values))))

    @staticmethod
    def cycle(ships: Iterable[Ship]) -> "Fleet":
        """These ships, over and over. No ships make an empty fleet.

        >>> from fleet import TIE_FIGHTER, X_WING
        >>> Fleet.cycle([TIE_FIGHTER, X_WING])[10**18 + 1].name
        'X Wing'
        """
        fleet = Fleet(ships)
        if fleet._size.endless:
            return fleet
        if fleet._at_hand:
            return new_fleet(Cycles([(fleet._source, FOREVER)]))
        lap = preview(fleet._read, fleet._size, LONGEST_LAP, spare=0)
        if lap.more or lap.gave_up_after:  # too long a lap to wait for
            return fleet._through(cycle, Size(FOREVER if lap.values else 0, endless=True))
        return new_fleet(Cycles([(tuple(lap.values), FOREVER)]))

    @staticmethod
    def repeat(ship: Ship) -> "Fleet":
        """The same ship for ever.

        >>> from fleet import X_WING
        >>> Fleet.repeat(X_WING).take(2) == [X_WING, X_WING]
        True
        """
        return Fleet.cycle([a_ship(ship, "what is repeated")])

    @staticmethod
    def iterate(function: Callable[[New], New], start: New) -> "Fleet[New]":
        """The start, the function of it, the function of that, and so on for ever.

        The start may be a ship or anything else: here, a fleet after each round of missions.

        >>> from fleet import VADER, X_WING, mission, total_durability, weak
        >>> Fleet.iterate(mission(VADER, weak), [X_WING]).map(total_durability).take(6)
        [300, 225, 150, 75, 0, 0]
        """
        function = a_function(function, 1, "the function of iterate")
        source = Generated(partial(iterated, function, rereadable(start)))
        return new_fleet(source, Size.exactly(FOREVER))

    @staticmethod
    def generate(make_iterator: Callable[[], Iterable[Ship]], infinite: bool = False) -> "Fleet":
        """Calls the function for each read and keeps nothing; it should give the same ships.

        >>> from fleet import X_WING, changed
        >>> len(Fleet.generate(lambda: (changed(X_WING, shield=n) for n in range(5))))
        5
        """
        if not callable(make_iterator):
            raise TypeError("generate takes a function that makes the ships; or write Fleet(ships)")
        size = Size.exactly(FOREVER) if infinite else Size()
        return new_fleet(Generated(make_iterator), size)._mapped(a_ship)

    def take(self, n: int) -> "Fleet[Value]":
        """The first n ships, or all if there are fewer.

        >>> from fleet import X_WING
        >>> len(Fleet.cycle([X_WING]).take(3))
        3
        """
        return self._sliced(0, natural("the number of ships", n))

    def drop(self, n: int) -> "Fleet[Value]":
        """All but the first n ships.

        >>> from fleet import SHIPS
        >>> Fleet(SHIPS).drop(2)[0].name
        'Nave de Darth Vader'
        """
        return self._sliced(natural("the number of ships", n), FOREVER)

    def map(self, function: Callable[[Value], New]) -> "Fleet[New]":
        """Each ship after a power, or what any other function gives for it.

        >>> from fleet import X_WING, turbo
        >>> Fleet.iterate(turbo, X_WING).map(lambda ship: ship.attack)
        [100, 125, 150, 175, 200, 225, 250, 275, 300, 325, ...]
        """
        function = a_function(function, 1, "the function of map")
        return self._mapped(partial(guarded, function))

    def filter(self, test: Callable[[Value], bool]) -> "Fleet[Value]":
        """The ships that pass the test.

        >>> from fleet import SHIPS
        >>> [ship.name for ship in Fleet(SHIPS).filter(lambda ship: ship.attack > 500)]
        ['Star Destroyer']
        """
        test = partial(passes, a_function(test, 1, "the test of filter"))
        if self._cyclic:
            return new_fleet(self._cycles().filtered(test))
        return self._through(partial(filter, test), self._size.filtered())

    def take_while(self, test: Callable[[Value], bool]) -> "Fleet[Value]":
        """The ships before the first that fails the test.

        >>> from fleet import X_WING, turbo
        >>> len(Fleet.iterate(turbo, X_WING).take_while(lambda ship: ship.attack < 200))
        4
        """
        test = partial(passes, a_function(test, 1, "the test of take_while"))
        if self._cyclic:
            cycles = self._cycles()
            return new_fleet(cycles)._sliced(0, cycles.leading(test))
        return self._through(partial(takewhile, test), Size(most=self._size.most))

    def drop_while(self, test: Callable[[Value], bool]) -> "Fleet[Value]":
        """The ships from the first that fails the test on.

        >>> from fleet import X_WING, turbo
        >>> Fleet.iterate(turbo, X_WING).drop_while(lambda ship: ship.attack < 190)[0].attack
        200
        """
        test = partial(passes, a_function(test, 1, "the test of drop_while"))
        if self._cyclic:
            cycles = self._cycles()
            dropped = cycles.leading(test)
            return new_fleet(()) if dropped == FOREVER else new_fleet(cycles).drop(dropped)
        return self._through(partial(dropwhile, test), self._size.filtered())

    def zip_with(self, function: Callable[[Value, Any], New], other: Iterable[Any]) -> "Fleet[New]":
        """The function of each ship and the other's value in the same place, until either ends.

        >>> from fleet import TIE_FIGHTER, VADER, X_WING, damage
        >>> Fleet.repeat(VADER).zip_with(damage, [TIE_FIGHTER, X_WING])
        [100, 50]
        """
        function = a_function(function, 2, "the function of zip_with")
        other = Fleet.of(other)
        pairs = self._through(zip, self._size.zipped(other._size), other)
        return pairs.map(partial(on_pair, function))

    def scan(self, function: Callable[[New, Value], New], start: New) -> "Fleet[New]":
        """Haskell's scanl: the start, and then the function of the last result and each ship.

        >>> from fleet import X_WING
        >>> Fleet.repeat(X_WING).scan(lambda total, ship: total + ship.durability, 0).take(4)
        [0, 300, 600, 900]
        """
        function = partial(guarded, a_function(function, 2, "the function of scan"))
        return self._through(partial(scanned, function, start), self._size.joined(Size.exactly(1)))

    def fold(self, function: Callable[[New, Value], New], start: New) -> New:
        """Haskell's foldl: the last value of the scan. It needs every ship, so it is not lazy.

        >>> from fleet import SHIPS
        >>> Fleet(SHIPS).fold(lambda most, ship: max(most, ship.attack), 0)
        550
        """
        return reduce(a_function(function, 2, "the function of fold"), finite(self, "fold"), start)

    def show(self, n: int) -> Tabular:
        """A view of the first n ships. The fleet itself prints as `show(10)`.

        >>> from fleet import SHIPS
        >>> Fleet(SHIPS).show(12)
        Fleet of 12 ships
        ...
        Star Destroyer            2,000     380     550  emergency_repair
        """
        look = first_of(self, natural("the number of ships", n))
        return replace(look, of_ships=all(isinstance(value, Ship) for value in look.values))

    @property
    def extent(self) -> Literal["finite", "infinite", "unknown"]:
        """What is known of its length without reading it.

        >>> from fleet import SHIPS
        >>> Fleet(SHIPS).extent, Fleet.cycle(SHIPS).extent, Fleet(iter(SHIPS)).extent
        ('finite', 'infinite', 'unknown')
        """
        if self._size.most < FOREVER:
            return "finite"
        return "infinite" if self._size.least == FOREVER else "unknown"

    # How a fleet is read, and how a call is added.

    def _read(self, limit: int | None = None) -> Iterator[Value]:
        """Stacks the calls on the source. Each will pull from the one below only what it needs.

        Printing gives a `limit`: the most values that it may take from a source.
        """
        values = read_source(self._source, limit)
        for call, other in self._steps:
            values = call(values) if other is None else call(values, other._read(limit))
        for function in self._maps:
            values = map(function, values)
        return values

    def _mapped(self, function: Function) -> "Fleet[Any]":
        """Through a map: now if the ships are at hand, and otherwise when it is read."""
        if self._at_hand:
            return new_fleet(tuple(map(function, self._source)))
        maps = (*self._maps, function)
        return new_fleet(self._source, self._size, self._steps, maps, self._depth + 1)

    def _through(self, call: Call, size: Size, other: "Fleet[Any] | None" = None) -> "Fleet[Any]":
        """Through any other call. `size` is what will be known of the length."""
        inputs = [self] if other is None else [self, other]
        if all(each._at_hand for each in inputs):
            return new_fleet(tuple(call(*inputs)))
        maps: list[Step] = [(partial(map, function), None) for function in self._maps]
        steps = (*self._steps, *maps, (call, other))
        return new_fleet(self._source, size, steps, depth=max(each._depth for each in inputs) + 1)

    def _sliced(self, start: int, stop: int, step: int = 1) -> "Fleet[Value]":
        """A slice goes before the last maps, so a ship that is skipped is never attacked."""
        source = self._source
        if self._cyclic:
            part = source.sliced(start, stop, step)
        elif isinstance(source, tuple | range) and not self._steps:
            part = source[start : min(stop, len(source)) : step]
        else:
            call: Call = partial(sliced, start, stop, step)
            size = self._size.sliced(start, stop, step)
            return new_fleet(
                source, size, (*self._steps, (call, None)), self._maps, self._depth + 1
            )
        return new_fleet(part, maps=self._maps, depth=self._depth)

    @property
    def _at_hand(self) -> bool:
        return isinstance(self._source, tuple) and not self._steps

    @property
    def _cyclic(self) -> bool:
        return isinstance(self._source, Cycles) and not self._steps

    def _cycles(self) -> Cycles:
        """A fleet that is cyclic or at hand, as laps and counts. Each lap goes through the maps."""
        if self._at_hand:
            return Cycles([(self._source, len(self._source))])
        runs = []
        for lap, length in self._source.runs:
            for function in self._maps:
                lap = tuple(map(function, lap))
            runs.append((lap, length))
        return Cycles(runs)

    def _cyclic_with(self, other: "Fleet[Any]") -> bool:
        if self._cyclic:
            return other._cyclic or other._at_hand
        return self._at_hand and other._cyclic

    # What any Python list can do.

    def __iter__(self) -> Iterator[Value]:
        return self._read()

    def __reversed__(self) -> Iterator[Value]:
        return iter(self[::-1])

    def __len__(self) -> int:
        return self._length("len() or list()")

    def _length(self, question: str) -> int:
        known = finite(self, question)._size.exact
        return ilen(iter(self)) if known is None else known

    def __bool__(self) -> bool:
        return self._size.least > 0 or any(True for _ in self)

    def __contains__(self, value: object) -> bool:
        if self._cyclic:
            return any(value in lap for lap, _ in self._cycles().runs)
        return any(each == value for each in self)

    @overload
    def __getitem__(self, key: int) -> Value: ...
    @overload
    def __getitem__(self, key: slice) -> "Fleet[Value]": ...
    def __getitem__(self, key: int | slice) -> "Value | Fleet[Value]":
        if isinstance(key, slice):
            return self._part(key)
        place = index(key) + (self._length("counting from the end") if key < 0 else 0)
        if place >= 0:
            for value in self._sliced(place, place + 1)._read():
                return value
        raise IndexError(f"the fleet has no ship at position {key}")

    def _part(self, key: slice) -> "Fleet[Value]":
        start = 0 if key.start is None else index(key.start)
        stop = FOREVER if key.stop is None else index(key.stop)
        step = 1 if key.step is None else index(key.step)
        if step == 0:
            raise ValueError("slice step cannot be zero")
        if start >= 0 and stop >= 0 and step > 0:
            return self._sliced(start, stop, step)
        places = range(self._length("counting from the end"))[key]
        if not places:
            return new_fleet(())
        if step > 0:
            return self._sliced(places.start, places.stop, step)
        forwards = self._sliced(places[-1], places[0] + 1, -step)
        if forwards._cyclic:
            return new_fleet(forwards._cycles().backwards())
        return new_fleet(tuple(iter(forwards))[::-1])

    def __add__(self, other: Iterable[Value]) -> "Fleet[Value]":
        other = Fleet.of(other)
        if self._cyclic_with(other):
            return new_fleet(Cycles(self._cycles().runs + other._cycles().runs))
        return self._through(chain, self._size.joined(other._size), other)

    def __radd__(self, other: Iterable[Value]) -> "Fleet[Value]":
        return Fleet.of(other) + self

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list) or type(other) is tuple:
            other = Fleet.of(other)
        if not isinstance(other, Fleet):
            return NotImplemented
        if self is other:
            return True
        if self._cyclic_with(other):
            return self._cycles().equals(other._cycles())
        if self._size.endless:
            finite(other, "==")
        if (self._size.endless or other._size.endless) and "finite" in (self.extent, other.extent):
            return False
        return all(one == another for one, another in zip_longest(self, other, fillvalue=object()))

    def __reduce__(self) -> tuple[Any, ...]:
        return new_fleet, (self._source, self._size, self._steps, self._maps, self._depth)

    def _table(self) -> Table:
        return self.show(10)._table()


def iterated(function: Callable[[New], New], value: New) -> Iterator[New]:
    """Haskell's iterate. The loop never ends, but it waits at `yield` until more is asked for."""
    while True:
        yield value
        value = function(value)


def sliced(start: int, stop: int, step: int, values: Iterator[New]) -> Iterator[New]:
    far = sys.maxsize  # the most that islice takes, and more than anyone will wait for
    return islice(values, min(start, far), min(stop, far), min(step, far))


def on_pair(function: Callable[..., New], pair: tuple[Any, Any]) -> New:
    return function(*pair)


def scanned(function: Callable[..., New], start: New, values: Iterator[Any]) -> Iterator[New]:
    return accumulate(chain([start], values), function)


def guarded(function: Callable[..., New], *values: Any) -> New:
    """Calls the function. Itertools would take its StopIteration for the end of the fleet."""
    try:
        return function(*values)
    except StopIteration as stop:
        raise RuntimeError("a power, strategy or test raised StopIteration") from stop


def passes(test: Callable[[Any], bool], value: Any) -> bool:
    return yes_or_no(guarded(test, value), test)


def new_fleet(
    source: Iterable[Any],
    size: Size | None = None,
    steps: tuple[Step, ...] = (),
    maps: tuple[Function, ...] = (),
    depth: int = 0,
) -> Fleet[Any]:
    """Fills in the fields of a Fleet. With no `size`, it is that of the source."""
    if depth > MOST_CALLS:
        raise RecursionError(
            f"a lazy fleet holds at most {MOST_CALLS:,} operations, one upon another; "
            "now and then keep the ships so far, as in list(fleet.take(1000))"
        )
    fleet: Fleet[Any] = object.__new__(Fleet)
    fleet._source = source
    fleet._size = size_of(source) if size is None else size
    fleet._steps = steps
    fleet._maps = maps
    fleet._depth = depth
    return fleet


INFINITE_FLEET = Fleet.iterate(turbo, TIE_FIGHTER)
"""TIE Fighters without end, each with 25 more attack than the one before."""


class InfiniteFleetError(Exception):
    """The answer needs every ship of a fleet that never ends.

    It is no TypeError, because `list` would swallow that and go on reading.

    >>> list(INFINITE_FLEET)
    Traceback (most recent call last):
    fleet.lazy.InfiniteFleetError: len() or list() needs every ship, ...
    """


def finite(fleet: Fleet[New], question: str) -> Fleet[New]:
    """The fleet, for a question that needs all its ships."""
    if fleet._size.endless:
        raise InfiniteFleetError(
            f"{question} needs every ship, and this fleet is infinite, so reading it would never "
            "end; use a finite part, such as Fleet(ships).take(1000)"
        )
    return fleet


def tally(ships: Iterable[Ship], question: str) -> Iterator[tuple[Ship, int]]:
    """Each ship and how many times it comes: once, unless the fleet goes round in laps.

    >>> from fleet import X_WING
    >>> five = Fleet.cycle([TIE_FIGHTER, X_WING]).take(5)
    >>> [(ship.name, times) for ship, times in tally(five, "a census")]
    [('TIE Fighter', 3), ('X Wing', 2)]
    """
    if not isinstance(ships, Fleet):  # one pass is enough, so an iterator need not be remembered
        ships = new_fleet(a_collection(ships))
    fleet = finite(ships, question)
    if fleet._cyclic:
        return ((a_ship(ship), times) for ship, times in fleet._cycles().tally())
    return zip(map(a_ship, fleet), repeat(1))


def first_of(fleet: Fleet[Any], wanted: int) -> Preview:
    """Its first values, for printing. The longer the chain of calls, the shorter the search."""
    spare = min(2_000 * max(wanted, 10), LONGEST_LAP // 2) // (fleet._depth + 1)
    return preview(fleet._read, fleet._size, wanted, spare)
