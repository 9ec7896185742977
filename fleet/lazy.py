"""Infinite fleets. The Fleet is Haskell's lazy list: a ship is made only when it is asked for.

A Fleet is a recipe for ships: a source, such as a list or the generator `iterated` below, and the
itertools calls that its values go through. Each method adds one call to the recipe, and reads
nothing. Only a loop, an index or a question such as `len` runs the recipe, much like this:

    ships = source()
    for call in calls:
        ships = call(ships)

Then each call pulls from the one before it just the ships that it needs.

A mission is a `map`. That is why on an infinite fleet it returns at once, with another infinite
fleet: it has attacked no ship yet. The total durability is a `sum`, which needs every ship before
it can answer. It would never end, and raises InfiniteFleetError instead.

>>> from fleet import VADER, mission, total_durability, weak
>>> after = mission(VADER, weak, INFINITE_FLEET)
>>> after.extent, after[1000].durability, total_durability(after.take(4))
('infinite', 25, 100)

In each method, look for the call. The helper around it only adds it to the recipe:

    _each      a call that gives one value for each: map
    _sliced    one that picks by position: islice
    _through   one that may give fewer: filter. `Size` says what is then known of the length
    _beside    one that reads two lists: zip
    _round     one that starts over at the end: cycle

A `shortcut` changes no answer, so skip it on a first reading. A cycle repeats the same few ships,
so work done on those stands for all: `Fleet.cycle(ships)[10**18]` needs a remainder, not a walk.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from itertools import accumulate, cycle, dropwhile, islice, starmap, takewhile
from typing import Any, Self, TypeVar, cast

from escuadra_io.display import Table, Tabular
from fleet.catalog import TIE_FIGHTER
from fleet.engine import laps
from fleet.engine.checks import a_collection, a_count, a_maker, of_one, of_two
from fleet.engine.lazy_list import InfiniteFleetError, LazyList, Value, never_ends, rereadable
from fleet.engine.positions import Positions, Size
from fleet.powers import turbo
from fleet.ship import Ship, a_ship

Other = TypeVar("Other")
New = TypeVar("New")


def iterated(function: Callable[[New], New], value: New) -> Iterator[New]:
    """Haskell's iterate. The loop never ends, but it waits at `yield` until more is asked for."""
    while True:
        yield value
        value = function(value)


def taken(n: int, values: Iterator[New]) -> Iterator[New]:
    return islice(values, n)


def dropped(n: int, values: Iterator[New]) -> Iterator[New]:
    return islice(values, n, None)


class Fleet(LazyList[Value], Tabular):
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

    __slots__ = ()
    _member = staticmethod(a_ship)

    def __init__(self: "Fleet[Ship]", ships: Iterable[Ship] = ()) -> None:
        super().__init__(ships)

    @staticmethod
    def of(values: Iterable[New]) -> "Fleet[New]":
        """A lazy list of anything.

        >>> from itertools import count
        >>> Fleet.of(count()).map(lambda n: Ship(f"Clone {n}", 100, n, 10, turbo))[7].name
        'Clone 7'
        """
        return Fleet._of(values)

    @staticmethod
    def cycle(ships: Iterable[Ship]) -> "Fleet":
        """These ships, over and over. No ships make an empty fleet.

        >>> from fleet import TIE_FIGHTER, X_WING
        >>> Fleet.cycle([TIE_FIGHTER, X_WING])[10**18 + 1].name
        'X Wing'
        """
        return Fleet(ships)._round(cycle, shortcut=laps.cycled)

    @staticmethod
    def repeat(ship: Ship) -> "Fleet":
        """The same ship for ever.

        >>> from fleet import X_WING
        >>> Fleet.repeat(X_WING).take(2) == [X_WING, X_WING]
        True
        """
        return Fleet.cycle([a_ship(ship, "what is repeated")])

    @staticmethod
    def iterate(power: Callable[[New], New], ship: New) -> "Fleet[New]":
        """The ship, the ship after the power, that one after the power, and so on for ever.

        Any start will do, with any function of it: here, a fleet after each round of missions.

        >>> from fleet import VADER, X_WING, mission, total_durability, weak
        >>> Fleet.iterate(mission(VADER, weak), [X_WING]).map(total_durability).take(6)
        [300, 225, 150, 75, 0, 0]
        """
        values = partial(iterated, of_one(power, "iterate"), rereadable(ship))
        return Fleet._generated(values, infinite=True, checked=False)

    @staticmethod
    def generate(make_iterator: Callable[[], Iterable[Ship]], infinite: bool = False) -> "Fleet":
        """Calls the function for each read and keeps nothing; it should give the same ships.

        >>> from fleet import X_WING, changed
        >>> len(Fleet.generate(lambda: (changed(X_WING, shield=n) for n in range(5))))
        5
        """
        return Fleet._generated(a_maker(make_iterator), infinite, checked=True)

    def take(self, n: int) -> Self:
        """The first n ships, or all if there are fewer.

        >>> from fleet import X_WING
        >>> len(Fleet.cycle([X_WING]).take(3))
        3
        """
        n = a_count(n)
        return self._sliced(partial(taken, n), shortcut=Positions(length=n))

    def drop(self, n: int) -> Self:
        """All but the first n ships.

        >>> from fleet import SHIPS
        >>> Fleet(SHIPS).drop(2)[0].name
        'Nave de Darth Vader'
        """
        n = a_count(n)
        return self._sliced(partial(dropped, n), shortcut=Positions(start=n))

    def map(self, power: Callable[[Value], New]) -> "Fleet[New]":
        """Each ship after the power, or what any other function gives for it.

        >>> from fleet import X_WING, turbo
        >>> Fleet.iterate(turbo, X_WING).map(lambda ship: ship.attack)
        [100, 125, 150, 175, 200, 225, 250, 275, 300, 325, ...]
        """
        return cast("Fleet[New]", self._each(partial(map, of_one(power, "map"))))

    def filter(self, test: Callable[[Value], object]) -> Self:
        """The ships that pass the test.

        >>> from fleet import SHIPS
        >>> [ship.name for ship in Fleet(SHIPS).filter(lambda ship: ship.attack > 500)]
        ['Star Destroyer']
        """
        test = of_one(test, "filter")
        shortcut = partial(laps.filtered, test)
        return self._through(partial(filter, test), Size.thinned, shortcut)

    def take_while(self, test: Callable[[Value], object]) -> Self:
        """The ships before the first that fails the test.

        >>> from fleet import X_WING, turbo
        >>> len(Fleet.iterate(turbo, X_WING).take_while(lambda ship: ship.attack < 200))
        4
        """
        test = of_one(test, "take_while")
        shortcut = partial(laps.taken_while, test)
        return self._through(partial(takewhile, test), Size.ended_early, shortcut)

    def drop_while(self, test: Callable[[Value], object]) -> Self:
        """The ships from the first that fails the test on.

        >>> from fleet import X_WING, turbo
        >>> Fleet.iterate(turbo, X_WING).drop_while(lambda ship: ship.attack < 190)[0].attack
        200
        """
        test = of_one(test, "drop_while")
        shortcut = partial(laps.dropped_while, test)
        return self._through(partial(dropwhile, test), Size.thinned, shortcut)

    def zip_with(
        self, function: Callable[[Value, Other], New], other: Iterable[Other]
    ) -> "Fleet[New]":
        """The function of each ship and the other's value in the same place, until either ends.

        >>> from fleet import TIE_FIGHTER, VADER, X_WING, damage
        >>> Fleet.repeat(VADER).zip_with(damage, [TIE_FIGHTER, X_WING])
        [100, 50]
        """
        pairs: Fleet[Any] = self._beside(zip, other, shortcut=laps.paired)
        return pairs._each(partial(starmap, of_two(function, "zip_with")))

    def scan(self, function: Callable[[New, Value], New], start: New) -> "Fleet[New]":
        """Haskell's scanl: the start, and then the function of the last result and each ship.

        >>> from fleet import X_WING
        >>> Fleet.repeat(X_WING).scan(lambda total, ship: total + ship.durability, 0).take(4)
        [0, 300, 600, 900]
        """
        values = Fleet[Any]._of([start]) + self
        return values._through(partial(accumulate, func=of_two(function, "scan")), Size.same)

    def fold(self, function: Callable[[New, Value], New], start: New) -> New:
        """Haskell's foldl: the last value of the scan. It needs every ship, so it is not lazy.

        >>> from fleet import SHIPS
        >>> Fleet(SHIPS).fold(lambda most, ship: max(most, ship.attack), 0)
        550
        """
        return reduce(of_two(function, "fold"), self._whole("fold"), start)

    def show(self, n: int) -> Tabular:
        """A view of the first n ships. The fleet itself prints as `show(10)`.

        >>> from fleet import SHIPS
        >>> Fleet(SHIPS).show(12)
        Fleet of 12 ships
        ...
        Star Destroyer            2,000     380     550  emergency_repair
        """
        from fleet.views.text import Shown

        return Shown(self, a_count(n))

    def _table(self) -> Table:
        return self.show(10)._table()


INFINITE_FLEET = Fleet.iterate(turbo, TIE_FIGHTER)
"""TIE Fighters without end, each with 25 more attack than the one before."""


def a_finite_fleet(ships: Iterable[Ship]) -> Iterable[Ship]:
    """The check of a fleet on which strategies are compared: totals decide."""
    if never_ends(ships):
        raise InfiniteFleetError.of("comparing strategies")
    return a_collection(ships, a_ship)


def a_fleet_to_compare(ships: Iterable[Ship]) -> Fleet:
    """The same, for a fleet that each strategy reads in turn."""
    return Fleet(a_finite_fleet(ships))
