"""The lazy list: how runs give a length, an index, a slice, `+`, `==` and `in`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat
from operator import index
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, overload

from fleet.engine import pairs, series
from fleet.engine.checks import Check, a_collection, members
from fleet.engine.runs import Cyclic, Run
from fleet.engine.sources import generated, is_endless_iterator, repeated, run_of
from fleet.engine.stages import Test
from fleet.engine.windows import EVERYTHING, INFINITE, Count, Size, Window

T = TypeVar("T")


class InfiniteFleetError(Exception):
    """The answer needs every ship of a fleet that never ends.

    It is no TypeError, because `list` would swallow that and go on reading.

    >>> from fleet import SHIPS, Fleet
    >>> list(Fleet.cycle(SHIPS))
    Traceback (most recent call last):
    fleet.engine.sequence.InfiniteFleetError: len() or list() needs every ship, ...
    """

    @classmethod
    def of(cls, what: str) -> "InfiniteFleetError":
        """The error for this question.

        >>> print(InfiniteFleetError.of("a census"))
        a census needs every ship, and this fleet is infinite, ...
        """
        return cls(
            f"{what} needs every ship, and this fleet is infinite, so reading it would never end; "
            "use a finite part, such as Fleet(ships).take(1000)"
        )


class LazyList(Generic[T]):
    """Immutable, readable many times, and maybe infinite. A subclass gives `_member`, its check."""

    __slots__ = ("_checked", "_runs")
    _runs: tuple[Run, ...]
    _checked: bool  # whether all its values pass that check; a map may give anything
    _member: ClassVar[Check[Any]]

    def __init__(self, values: Iterable[T]) -> None:
        if isinstance(values, LazyList):
            self._runs = values._runs
            self._checked = values._checked
        else:
            self._runs = _nonempty([run_of(a_collection(values, self._member), self._member)])
            self._checked = True

    @property
    def extent(self) -> Literal["finite", "infinite", "unknown"]:
        """What is known of its length without reading it.

        >>> from fleet import SHIPS, Fleet
        >>> Fleet(SHIPS).extent, Fleet.cycle(SHIPS).extent, Fleet(iter(SHIPS)).extent
        ('finite', 'infinite', 'unknown')
        """
        if self._size.most < INFINITE:
            return "finite"
        return "infinite" if self._size.least == INFINITE else "unknown"

    def __iter__(self) -> Iterator[T]:
        return series.read(self._runs)

    def __reversed__(self) -> Iterator[T]:
        return iter(self[::-1])

    def __len__(self) -> int:
        return self._count("len() or list()")

    def __bool__(self) -> bool:
        return self._size.least > 0 or any(True for _ in self)

    def __contains__(self, value: object) -> bool:
        return any(value in run.distinct() for run in self._runs)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list) or type(other) is tuple:
            other = self._with([run_of(other)])
        if not isinstance(other, LazyList):
            return NotImplemented
        answer = pairs.equal(self._runs, other._runs)
        if answer is None:
            raise InfiniteFleetError.of("==")
        return answer

    def __add__(self, other: Iterable[T]) -> Self:
        following = self._alike(other)
        if self._runs and self._runs[-1].size.endless:  # nothing can follow such a run
            return self
        return self._made(self._runs + following._runs, self._checked and following._checked)

    def __radd__(self, other: Iterable[T]) -> Self:
        return self._alike(other) + self

    @overload
    def __getitem__(self, key: int) -> T: ...
    @overload
    def __getitem__(self, key: slice) -> Self: ...
    def __getitem__(self, key: int | slice) -> T | Self:
        return self._slice(key) if isinstance(key, slice) else self._at(index(key))

    def _at(self, key: int) -> T:
        place = key if key >= 0 else key + self._count("counting from the end")
        if place >= 0:
            for value in self._cut(Window(place, length=1)):
                return value
        raise IndexError(f"the fleet has no ship at position {key}")

    def _slice(self, key: slice) -> Self:
        if all(index(number or 0) >= 0 for number in (key.start, key.stop, key.step)):
            return self._cut(Window.of_slice(key))
        places = range(self._count("counting from the end"))[key]
        if not places:
            return self._with([])
        rising = places if places.step > 0 else places[::-1]
        part = self._cut(Window.of_slice(slice(rising[0], rising[-1] + 1, rising.step)))
        return part if places.step > 0 else part._backwards()

    def _cut(self, window: Window) -> Self:
        return self._with(series.cut(self._runs, window))

    def _backwards(self) -> Self:
        match self._runs:
            case [Cyclic() as only]:
                return self._with([only._replace(window=only.window.backwards())])
        return self._with([run_of(list(iter(self))[::-1])])

    def _mapped(self, change: Callable[[T], object]) -> Iterable[Run]:
        return (run.mapped(change) for run in self._runs)

    def _filtered(self, test: Test) -> Self:
        return self._with(run.filtered(test) for run in self._runs)

    def _taken_while(self, test: Test) -> Self:
        return self._with(series.taken_while(self._runs, test))

    def _dropped_while(self, test: Test) -> Self:
        return self._with(series.dropped_while(self._runs, test))

    def _zipped(self, function: Callable[..., object], other: Iterable[object]) -> Iterable[Run]:
        return pairs.zipped(function, self._runs, self._of_anything(other)._runs)

    def _scanned(self, function: Callable[..., object], start: object) -> Iterable[Run]:
        return series.scanned(self._runs, function, start)

    def _only_members(self) -> Self:
        """The same list, but reading a value that fails the check raises."""
        return self if self._checked else self._of(self._mapped(self._member), checked=True)

    def _cycled(self) -> Self:
        if self._size.endless:
            return self
        period = tuple(iter(self))  # without iter, tuple would ask for len and read it twice
        return self._with([Cyclic(period, EVERYTHING)] if period else [])

    @property
    def _size(self) -> Size:
        return series.size_of(self._runs)

    def _count(self, question: str) -> int:
        size = self._size
        if size.endless:
            raise InfiniteFleetError.of(question)
        if size.exact is None:
            return sum(times for run in self._runs for _, times in run.tally())
        return int(size.exact)

    def _alike(self, values: Iterable[T]) -> Self:
        """Values to join to these, checked only if these are."""
        if not self._checked:
            return self._of_anything(values)
        alike = self._with([])
        LazyList.__init__(alike, values)
        return alike

    def _with(self, runs: Iterable[Run]) -> Self:
        """A list of some of the same values."""
        return self._of(runs, self._checked)

    @classmethod
    def _of(cls, runs: Iterable[Run], checked: bool = False) -> Self:
        return cls._made(_nonempty(runs), checked)

    @classmethod
    def _of_anything(cls, values: Iterable[object]) -> Self:
        if isinstance(values, LazyList):
            return cls._made(values._runs, values._checked)
        values = values if isinstance(values, str) else a_collection(values, cls._member)
        return cls._of([run_of(values)])

    @classmethod
    def _generated(cls, make: Callable[[], Iterable[T]], infinite: bool) -> Self:
        return cls._of([generated(make, cls._member, infinite)], checked=True)

    @classmethod
    def _repeating(cls, counts: Iterable[tuple[T, Count]]) -> Self:
        runs = (repeated(cls._member(value), times) for value, times in counts if times > 0)
        return cls._made(tuple(runs), checked=True)

    @classmethod
    def _made(cls, runs: tuple[Run, ...], checked: bool) -> Self:
        made = cls.__new__(cls)
        made._runs = runs
        made._checked = checked
        return made


def never_ends(values: object) -> bool:
    """Whether reading to the end is known never to return."""
    return values._size.endless if isinstance(values, LazyList) else is_endless_iterator(values)


def tallied(values: Iterable[T], check: Check[T]) -> Iterator[tuple[T, int]]:
    """Each value with the number of times that it comes, in one pass that keeps nothing."""
    if isinstance(values, LazyList):
        return chain.from_iterable(run.tally() for run in values._only_members()._runs)
    return zip(members(values, check), repeat(1))


def _nonempty(parts: Iterable[Run]) -> tuple[Run, ...]:
    return tuple(run for run in parts if run.size.most > 0)
