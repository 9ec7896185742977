"""The Fleet is Haskell's lazy list: a ship is made only when something asks for it.

So a fleet can be infinite: `Fleet.cycle`, `Fleet.repeat` and `Fleet.iterate` build one. Whatever
needs only some of its ships works, as a mission does. Whatever needs them all, as the total
durability does, would never end, and raises InfiniteFleetError instead.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Self, TypeVar

from toolz import iterate

from escuadra_io.display import Table, Tabular
from fleet.engine.checks import a_collection, a_count, a_maker, checked_power, of_one, of_two
from fleet.engine.lazy_list import InfiniteFleetError, LazyList, Value, never_ends, tallied
from fleet.ship import Power, Ship, a_ship

Other = TypeVar("Other")
New = TypeVar("New")


class Fleet(LazyList[Value], Tabular):
    """Ships in order, from any iterable. A one-shot iterator is remembered as it is read.

    It is immutable and can be read many times. It indexes, slices and joins as a list does.
    After `map`, `zip_with` or `scan` it may hold any values, and those print as a list.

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
    def cycle(ships: Iterable[Ship]) -> "Fleet":
        """These ships, read once, over and over. No ships make an empty fleet.

        >>> from fleet import TIE_FIGHTER, X_WING
        >>> Fleet.cycle([TIE_FIGHTER, X_WING])[10**18 + 1].name
        'X Wing'
        """
        return Fleet(ships)._cycled()

    @staticmethod
    def repeat(ship: Ship) -> "Fleet":
        """The same ship for ever.

        >>> from fleet import X_WING
        >>> Fleet.repeat(X_WING).take(2) == [X_WING, X_WING]
        True
        """
        return Fleet.cycle([a_ship(ship, "what is repeated")])

    @staticmethod
    def iterate(power: Power, ship: Ship) -> "Fleet":
        """The ship, the ship after the power, that one after the power, and so on for ever.

        >>> from fleet import TIE_FIGHTER, turbo
        >>> [ship.attack for ship in Fleet.iterate(turbo, TIE_FIGHTER).take(3)]
        [50, 75, 100]
        """
        first = a_ship(ship, "the second argument of iterate")
        step = checked_power(power, a_ship)
        return Fleet.generate(partial(iterate, step, first), infinite=True)

    @staticmethod
    def generate(make_iterator: Callable[[], Iterable[Ship]], infinite: bool = False) -> "Fleet":
        """Calls the function for each read and keeps nothing; it should give the same ships.

        >>> from fleet import X_WING
        >>> len(Fleet.generate(lambda: (X_WING._replace(shield=n) for n in range(5))))
        5
        """
        return Fleet._generated(a_maker(make_iterator), infinite)

    def take(self, n: int) -> Self:
        """The first n ships, or all if there are fewer.

        >>> from fleet import X_WING
        >>> len(Fleet.cycle([X_WING]).take(3))
        3
        """
        return self[: a_count(n)]

    def drop(self, n: int) -> Self:
        """All but the first n ships.

        >>> from fleet import SHIPS
        >>> Fleet(SHIPS).drop(2)[0].name
        'Nave de Darth Vader'
        """
        return self[a_count(n) :]

    def map(self, power: Callable[[Value], New]) -> "Fleet[New]":
        """Each ship after the power, or what any other function gives for it.

        >>> from fleet import X_WING, turbo
        >>> Fleet.iterate(turbo, X_WING).map(lambda ship: ship.attack)
        [100, 125, 150, 175, 200, 225, 250, 275, 300, 325, ...]
        """
        return Fleet._of(self._mapped(of_one(power, "map")))

    def filter(self, test: Callable[[Value], object]) -> Self:
        """The ships that pass the test.

        >>> from fleet import SHIPS
        >>> [ship.name for ship in Fleet(SHIPS).filter(lambda ship: ship.attack > 500)]
        ['Star Destroyer']
        """
        return self._filtered(of_one(test, "filter"))

    def take_while(self, test: Callable[[Value], object]) -> Self:
        """The ships before the first that fails the test.

        >>> from fleet import X_WING, turbo
        >>> len(Fleet.iterate(turbo, X_WING).take_while(lambda ship: ship.attack < 200))
        4
        """
        return self._taken_while(of_one(test, "take_while"))

    def drop_while(self, test: Callable[[Value], object]) -> Self:
        """The ships from the first that fails the test on.

        >>> from fleet import X_WING, turbo
        >>> Fleet.iterate(turbo, X_WING).drop_while(lambda ship: ship.attack < 190)[0].attack
        200
        """
        return self._dropped_while(of_one(test, "drop_while"))

    def zip_with(
        self, function: Callable[[Value, Other], New], other: Iterable[Other]
    ) -> "Fleet[New]":
        """The function of each ship and the other's value in the same place, until either ends.

        >>> from fleet import TIE_FIGHTER, VADER, X_WING, damage
        >>> Fleet.repeat(VADER).zip_with(damage, [TIE_FIGHTER, X_WING])
        [100, 50]
        """
        return Fleet._of(self._zipped(of_two(function, "zip_with"), other))

    def scan(self, function: Callable[[New, Value], New], start: New) -> "Fleet[New]":
        """Haskell's scanl: the start, and then the function of the last result and each ship.

        >>> from fleet import X_WING
        >>> Fleet.repeat(X_WING).scan(lambda total, ship: total + ship.durability, 0).take(4)
        [0, 300, 600, 900]
        """
        return Fleet._of(self._scanned(of_two(function, "scan"), start))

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


def tally(fleet: Iterable[Ship], question: str) -> Iterator[tuple[Ship, int]]:
    """Each ship and how many times it comes, for a question that needs them all.

    >>> from fleet import TIE_FIGHTER, X_WING
    >>> five = Fleet.cycle([TIE_FIGHTER, X_WING]).take(5)
    >>> [(ship.name, times) for ship, times in tally(five, "a census")]
    [('TIE Fighter', 3), ('X Wing', 2)]
    """
    if never_ends(fleet):
        raise InfiniteFleetError.of(question)
    return tallied(fleet, a_ship)


def a_fleet(ships: Iterable[Ship]) -> Fleet:
    """The check of a mission's fleet. A value that is no ship raises when it is read."""
    return Fleet(ships)._only_members()


def a_fleet_to_compare(ships: Iterable[Ship]) -> Fleet:
    """A fleet that each strategy can read in turn. Totals decide, so it cannot be infinite.

    >>> from fleet import SHIPS
    >>> a_fleet_to_compare(iter(SHIPS)) == Fleet(SHIPS)
    True
    """
    return a_fleet(a_finite_fleet(ships))


def a_finite_fleet(ships: Iterable[Ship]) -> Iterable[Ship]:
    """The same check, for a comparison that reads the ships once and keeps none."""
    if never_ends(ships):
        raise InfiniteFleetError.of("comparing strategies")
    return a_collection(ships, a_ship)
