"""The Fleet is Haskell's lazy list: a ship is made only when something asks for it.

So a fleet can be infinite: `Fleet.cycle` and `Fleet.iterate` build one. Whatever needs only some of
its ships works, as a mission does. Whatever needs them all, as the total durability does, would
never end, and raises InfiniteFleetError instead.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from toolz import iterate

from escuadra_io.pure.display import Table, Tabular
from fleet.engine.checks import a_collection, a_count, a_maker, a_test, checked_power
from fleet.engine.sequence import InfiniteFleetError, LazyList, never_ends, tallied
from fleet.ship import Power, Ship, a_ship


class Fleet(LazyList[Ship], Tabular):
    """Ships in order, from any iterable. A one-shot iterator is remembered as it is read.

    It is immutable and can be read many times. It indexes, slices and joins as a list does.

    >>> from fleet import TIE_FIGHTER, X_WING
    >>> Fleet([TIE_FIGHTER]) + [X_WING]
    Fleet of 2 ships
    name         durability  shield  attack  power
    TIE Fighter         200     100      50  turbo
    X Wing              300     150     100  emergency_repair
    """

    __slots__ = ()
    _member = staticmethod(a_ship)

    def __init__(self, ships: Iterable[Ship] = ()) -> None:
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

    def take(self, n: int) -> "Fleet":
        """The first n ships, or all if there are fewer.

        >>> from fleet import X_WING
        >>> len(Fleet.cycle([X_WING]).take(3))
        3
        """
        return self[: a_count(n)]

    def map(self, power: Power) -> "Fleet":
        """Each ship after the power.

        >>> from fleet import X_WING, turbo
        >>> Fleet.cycle([X_WING]).map(turbo)[0].attack
        125
        """
        return self._mapped(checked_power(power, a_ship))

    def filter(self, test: Callable[[Ship], object]) -> "Fleet":
        """The ships that pass the test.

        >>> from fleet import SHIPS
        >>> [ship.name for ship in Fleet(SHIPS).filter(lambda ship: ship.attack > 500)]
        ['Star Destroyer']
        """
        return self._filtered(a_test(test))

    def _table(self) -> Table:
        from fleet.views.tables import fleet_table

        return fleet_table(self)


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


def a_fleet_to_compare(ships: Iterable[Ship]) -> Fleet:
    """A fleet that each strategy can read in turn. Totals decide, so it cannot be infinite.

    >>> from fleet import SHIPS
    >>> a_fleet_to_compare(iter(SHIPS)) == Fleet(SHIPS)
    True
    """
    return Fleet(a_finite_fleet(ships))


def a_finite_fleet(ships: Iterable[Ship]) -> Iterable[Ship]:
    """The same check, for a comparison that reads the ships once and keeps none."""
    if never_ends(ships):
        raise InfiniteFleetError.of("comparing strategies")
    return a_collection(ships, a_ship)
