"""The lazy list: how runs give a length, an index, a slice, `+`, `==` and `in`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat, starmap, zip_longest
from operator import eq, index
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, overload

from fleet.engine import runs
from fleet.engine.checks import Check, members
from fleet.engine.runs import Cyclic, Run
from fleet.engine.sources import generated, is_endless_iterator, run_of
from fleet.engine.windows import EVERYTHING, INFINITE, Size, Window

T = TypeVar("T")

_MISSING = object()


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

    __slots__ = ("_runs",)
    _runs: tuple[Run, ...]
    _member: ClassVar[Check[Any]]

    def __init__(self, values: Iterable[T]) -> None:
        self._runs = self._runs_of(values)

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
        return runs.read(self._runs)

    def __reversed__(self) -> Iterator[T]:
        return iter(self[::-1])

    def __len__(self) -> int:
        return self._count("len() or list()")

    def __bool__(self) -> bool:
        return self._size.least > 0 or any(True for _ in self)

    def __contains__(self, value: object) -> bool:
        return any(value in run.distinct() for run in self._runs)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LazyList):
            return NotImplemented
        if self._runs == other._runs:
            return True
        if self._size.endless and other._size.endless:
            raise InfiniteFleetError.of("==")
        return all(starmap(eq, zip_longest(self, other, fillvalue=_MISSING)))

    def __add__(self, other: Iterable[T]) -> Self:
        following = self._runs_of(other)
        if self._runs and self._runs[-1].size.endless:  # nothing can follow such a run
            return self
        return self._of_nonempty(self._runs + following)

    def __radd__(self, other: Iterable[T]) -> Self:
        return self._of_nonempty(self._runs_of(other)) + self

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
            return self._of([])
        rising = places if places.step > 0 else places[::-1]
        part = self._cut(Window.of_slice(slice(rising[0], rising[-1] + 1, rising.step)))
        return part if places.step > 0 else part._backwards()

    def _cut(self, window: Window) -> Self:
        return self._of(runs.cut(self._runs, window))

    def _backwards(self) -> Self:
        match self._runs:
            case [Cyclic() as only]:
                return self._of([only._replace(window=only.window.backwards())])
        return self._of(self._runs_of(list(iter(self))[::-1]))

    def _mapped(self, change: Callable[[T], T]) -> Self:
        return self._of(run.mapped(change) for run in self._runs)

    def _filtered(self, test: Callable[[T], object]) -> Self:
        return self._of(run.filtered(test) for run in self._runs)

    def _cycled(self) -> Self:
        if self._size.endless:
            return self
        period = tuple(iter(self))  # without iter, tuple would ask for len and read it twice
        return self._of([Cyclic(period, EVERYTHING)] if period else [])

    @property
    def _size(self) -> Size:
        return runs.size_of(self._runs)

    def _count(self, question: str) -> int:
        size = self._size
        if size.endless:
            raise InfiniteFleetError.of(question)
        if size.exact is None:
            return sum(times for _, times in tallied(self, self._member))
        return int(size.exact)

    @classmethod
    def _generated(cls, make: Callable[[], Iterable[T]], infinite: bool) -> Self:
        return cls._of([generated(make, cls._member, infinite)])

    @classmethod
    def _runs_of(cls, values: Iterable[T]) -> tuple[Run, ...]:
        if isinstance(values, LazyList):
            return values._runs
        return _nonempty([run_of(values, cls._member)])

    @classmethod
    def _of(cls, parts: Iterable[Run]) -> Self:
        return cls._of_nonempty(_nonempty(parts))

    @classmethod
    def _of_nonempty(cls, parts: tuple[Run, ...]) -> Self:
        made = cls.__new__(cls)
        made._runs = parts
        return made


def never_ends(values: object) -> bool:
    """Whether reading to the end is known never to return."""
    return values._size.endless if isinstance(values, LazyList) else is_endless_iterator(values)


def tallied(values: Iterable[T], check: Check[T]) -> Iterator[tuple[T, int]]:
    """Each value with the number of times that it comes, in one pass that keeps nothing."""
    if isinstance(values, LazyList):
        return chain.from_iterable(run.tally() for run in values._runs)
    return zip(members(values, check), repeat(1))


def _nonempty(parts: Iterable[Run]) -> tuple[Run, ...]:
    return tuple(run for run in parts if run.size.most > 0)
