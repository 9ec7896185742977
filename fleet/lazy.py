"""The Fleet: immutable, lazy, readable many times, and safe to look at when it is infinite."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, count, islice, repeat, starmap, zip_longest
from operator import eq, index
from typing import Literal, overload

from toolz import iterate

from escuadra_io.pure.display import Table, Tabular
from fleet.engine import runs
from fleet.engine.names import name_of
from fleet.engine.runs import ENDLESS, EVERYTHING, Cyclic, Run, Tally, Test
from fleet.engine.sources import checked, generated, never_ends, run_of
from fleet.ship import Power, Ship, a_power, a_ship, whole

_SHOWN = 10
_PATIENCE = 20_000  # steps that a preview may spend on ships that it cannot show


class InfiniteFleetError(Exception):
    """The answer needs every ship of a fleet that never ends.

    It is no TypeError, because `list` would swallow that and go on reading.
    """

    @classmethod
    def of(cls, what: str) -> "InfiniteFleetError":
        return cls(
            f"{what} needs every ship, and this fleet is infinite, so reading it would never end; "
            "use a finite part, such as Fleet(ships).take(1000)"
        )


class _GaveUp(Exception):
    pass


def _returning_ships(power: Power) -> Power:
    a_power(power)
    return lambda ship: a_ship(power(ship), "what a power returns")


class Fleet(Tabular):
    """Ships in order, from any iterable. A one-shot iterator is remembered as it is read.

    >>> from fleet import TIE_FIGHTER, X_WING
    >>> Fleet.cycle([TIE_FIGHTER, X_WING])[10**18 + 1].name
    'X Wing'
    """

    __slots__ = ("_runs",)
    _runs: tuple[Run, ...]

    def __init__(self, ships: Iterable[Ship] = ()) -> None:
        self._runs = ships._runs if isinstance(ships, Fleet) else (run_of(ships),)

    @staticmethod
    def _of(parts: Iterable[Run]) -> "Fleet":
        fleet = Fleet.__new__(Fleet)
        fleet._runs = tuple(run for run in parts if run.size.most)
        return fleet

    @staticmethod
    def cycle(ships: Iterable[Ship]) -> "Fleet":
        """These ships, read once, over and over. No ships make an empty fleet."""
        if (fleet := Fleet(ships))._size.endless:
            return fleet
        period = tuple(iter(fleet))
        return Fleet._of([Cyclic(period, EVERYTHING)] if period else [])

    @staticmethod
    def iterate(power: Power, ship: Ship) -> "Fleet":
        """The ship, the ship after the power, that one after the power, and so on for ever."""
        first = a_ship(ship, "the second argument of iterate")
        return Fleet.generate(partial(iterate, _returning_ships(power), first), infinite=True)

    @staticmethod
    def generate(make_iterator: Callable[[], Iterable[Ship]], infinite: bool = False) -> "Fleet":
        """Calls the function for each read and keeps nothing; it should give the same ships."""
        if not callable(make_iterator):
            raise TypeError("generate takes a function that makes the ships; or write Fleet(ships)")
        return Fleet._of([generated(make_iterator, infinite)])

    @property
    def _size(self) -> runs.Size:
        return runs.size_of(self._runs)

    @property
    def extent(self) -> Literal["finite", "infinite", "unknown"]:
        if self._size.most < ENDLESS:
            return "finite"
        return "infinite" if self._size.least == ENDLESS else "unknown"

    def take(self, n: int) -> "Fleet":
        """The first n ships, or all if there are fewer."""
        if whole("the number of ships", n) < 0:
            raise ValueError(f"the number of ships cannot be negative, and is {n}")
        return self[:n]

    def map(self, power: Power) -> "Fleet":
        """Each ship after the power."""
        change = _returning_ships(power)
        return Fleet._of(run.mapped(change) for run in self._runs)

    def filter(self, test: Test) -> "Fleet":
        """The ships that pass the test."""
        if not callable(test):
            raise TypeError(f"filter takes a function of a ship, not {test!r}")
        return Fleet._of(run.filtered(test) for run in self._runs)

    def __iter__(self) -> Iterator[Ship]:
        return runs.read(self._runs)

    def __reversed__(self) -> Iterator[Ship]:
        return iter(self[::-1])

    def _count(self, what: str) -> int:
        known = None if self._size.endless else self._size.exact
        return sum(times for _, times in tally(self, what)) if known is None else known

    def __len__(self) -> int:
        return self._count("len() or list()")

    def __bool__(self) -> bool:
        return self._size.least > 0 or any(self)

    def __contains__(self, ship: object) -> bool:
        return any(ship == member for run in self._runs for member, _ in run.tally())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Fleet):
            return NotImplemented
        if self._runs == other._runs:
            return True
        if self._size.endless and other._size.endless:
            raise InfiniteFleetError.of("==")
        return all(starmap(eq, zip_longest(self, other)))

    def __add__(self, other: Iterable[Ship]) -> "Fleet":
        joined = Fleet(other)
        endless = any(run.size.endless for run in self._runs[-1:])  # nothing can follow such a run
        joined._runs = self._runs if endless else self._runs + joined._runs
        return joined

    def __radd__(self, other: Iterable[Ship]) -> "Fleet":
        return Fleet(other) + self

    @overload
    def __getitem__(self, key: int) -> Ship: ...
    @overload
    def __getitem__(self, key: slice) -> "Fleet": ...
    def __getitem__(self, key: int | slice) -> "Ship | Fleet":
        if not isinstance(key, slice):
            place = index(key) + (self._count("counting from the end") if key < 0 else 0)
            for ship in self[place : place + 1] if place >= 0 else ():
                return ship
            raise IndexError(f"the fleet has no ship at position {key}")
        backward = any(index(end or 0) < 0 for end in (key.start, key.stop, key.step))
        window = (range(self._count("counting from the end")) if backward else EVERYTHING)[key]
        if window.step > 0:
            return Fleet._of(runs.cut(self._runs, window))
        if len(self._runs) == 1 and isinstance(only := self._runs[0], Cyclic):
            return Fleet._of([only.cut(key)])
        return Fleet(list(self[window[-1] : window[0] + 1 : -window.step] if window else ())[::-1])

    def _table(self) -> Table:
        work = max((run.work for run in self._runs), default=0)
        looked, patience = count(), _SHOWN + 1 + _PATIENCE // (work + 1)

        def meter(ships: Iterator[Ship]) -> Iterator[Ship]:
            for ship in ships:
                if next(looked) == patience:
                    raise _GaveUp
                yield ship

        shown: list[Ship] = []
        try:
            shown += islice(runs.read(self._runs, meter), _SHOWN + 1)
        except _GaveUp:
            size, footer = self._size.exact, f"... (looked at {patience:,} ships, and stopped)"
        else:
            size, footer = (self._size.exact, "...") if shown[_SHOWN:] else (len(shown), "")
        if size is None:
            title = f"{'Finite fleet' if self.extent == 'finite' else 'Fleet'} of unknown length"
        else:
            title = (
                "Infinite fleet"
                if size == ENDLESS
                else f"Fleet of {size:,} ship{'s' * (size != 1)}"
            )
        rows = [(*ship[:-1], name_of(ship.power)) for ship in shown[:_SHOWN]]
        return Table(title, Ship._fields, rows, footer)


def tally(fleet: Iterable[Ship], what: str) -> Tally:
    """Every ship with its multiplicity: one lap of a cyclic fleet stands for all of them."""
    if fleet._size.endless if isinstance(fleet, Fleet) else never_ends(fleet):
        raise InfiniteFleetError.of(what)
    if isinstance(fleet, Fleet):
        return chain.from_iterable(run.tally() for run in fleet._runs)
    return zip(checked(fleet), repeat(1))
