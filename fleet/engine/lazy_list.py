"""The lazy list: how runs give a length, an index, a slice, `+`, `==`, `in` and a preview."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import chain, count, cycle, islice, repeat
from operator import index, length_hint
from threading import RLock
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
    overload,
)

from toolz import identity

from fleet.engine.checks import Checker, a_collection, members
from fleet.engine.positions import EVERYTHING, INFINITE, UNKNOWN, Count, Positions, Size
from fleet.engine.runs import (
    Cyclic,
    Run,
    Streamed,
    Test,
    cut,
    dropped_while,
    equal,
    read,
    scanned,
    size_of,
    taken_while,
    work_of,
    zipped,
)
from fleet.engine.stages import Meter, Stage, guarded

if TYPE_CHECKING:  # Python 3.11's own TypeVar takes no default
    import typing_extensions

    from fleet.ship import Ship

    Value = typing_extensions.TypeVar("Value", default=Ship)
else:
    Value = TypeVar("Value")


T = TypeVar("T")


class InfiniteFleetError(Exception):
    """The answer needs every ship of a fleet that never ends.

    It is no TypeError, because `list` would swallow that and go on reading.

    >>> from fleet import SHIPS, Fleet
    >>> list(Fleet.cycle(SHIPS))
    Traceback (most recent call last):
    fleet.engine.lazy_list.InfiniteFleetError: len() or list() needs every ship, ...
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
    _member: ClassVar[Checker[Any]]

    def __init__(self, values: Iterable[T]) -> None:
        if isinstance(values, LazyList):
            self._runs = values._runs
            self._checked = values._checked
        else:
            self._runs = _nonempty([_run_of(a_collection(values, self._member), self._member)])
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
        return read(self._runs)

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
            other = self._with([_run_of(other)])
        if not isinstance(other, LazyList):
            return NotImplemented
        answer = equal(self._runs, other._runs)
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
            for value in self._cut(Positions(place, length=1)):
                return value
        raise IndexError(f"the fleet has no ship at position {key}")

    def _slice(self, key: slice) -> Self:
        if all(index(number or 0) >= 0 for number in (key.start, key.stop, key.step)):
            return self._cut(Positions.of_slice(key))
        places = range(self._count("counting from the end"))[key]
        if not places:
            return self._with([])
        rising = places if places.step > 0 else places[::-1]
        part = self._cut(Positions.of_slice(slice(rising[0], rising[-1] + 1, rising.step)))
        return part if places.step > 0 else part._backwards()

    def _cut(self, positions: Positions) -> Self:
        return self._with(cut(self._runs, positions))

    def _backwards(self) -> Self:
        match self._runs:
            case [Cyclic() as only]:
                return self._with([only._replace(positions=only.positions.backwards())])
        return self._with([_run_of(list(iter(self))[::-1])])

    def _mapped(self, change: Callable[[T], object]) -> Iterable[Run]:
        stage = Stage(partial(map, guarded(change)))
        return [run.mapped(stage) for run in self._runs]

    def _filtered(self, test: Test) -> Self:
        return self._with(run.filtered(guarded(test)) for run in self._runs)

    def _taken_while(self, test: Test) -> Self:
        return self._with(taken_while(self._runs, guarded(test)))

    def _dropped_while(self, test: Test) -> Self:
        return self._with(dropped_while(self._runs, guarded(test)))

    def _zipped(self, function: Callable[..., object], other: Iterable[object]) -> Iterable[Run]:
        return zipped(guarded(function), self._runs, self._of_anything(other)._runs)

    def _scanned(self, function: Callable[..., object], start: object) -> Iterable[Run]:
        return scanned(self._runs, guarded(function), start)

    def _only_members(self) -> Self:
        """The same list, but reading a value that fails the check raises."""
        if self._checked:
            return self
        check = Stage(partial(map, self._member))
        return self._made(tuple(run.mapped(check) for run in self._runs), checked=True)

    def _cycled(self) -> Self:
        if self._size.endless:
            return self
        period = tuple(iter(self))  # without iter, tuple would ask for len and read it twice
        return self._with([Cyclic(period, EVERYTHING)] if period else [])

    @property
    def _size(self) -> Size:
        return size_of(self._runs)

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
        return cls._of([_run_of(values)])

    @classmethod
    def _generated(cls, make: Callable[[], Iterable[T]], infinite: bool) -> Self:
        return cls._of([_generated_run(make, cls._member, infinite)], checked=True)

    @classmethod
    def _repeating(cls, counts: Iterable[tuple[T, Count]]) -> Self:
        runs = (_repeated(cls._member(value), times) for value, times in counts if times > 0)
        return cls._made(tuple(runs), checked=True)

    @classmethod
    def _made(cls, runs: tuple[Run, ...], checked: bool) -> Self:
        made = cls.__new__(cls)
        made._runs = runs
        made._checked = checked
        return made


def never_ends(values: object) -> bool:
    """Whether reading to the end is known never to return."""
    return values._size.endless if isinstance(values, LazyList) else _is_endless_iterator(values)


def tallied(values: Iterable[T], check: Checker[T]) -> Iterator[tuple[T, int]]:
    """Each value with the number of times that it comes, in one pass that keeps nothing."""
    if isinstance(values, LazyList):
        return chain.from_iterable(run.tally() for run in values._only_members()._runs)
    return zip(members(values, check), repeat(1))


def _nonempty(parts: Iterable[Run]) -> tuple[Run, ...]:
    return tuple(run for run in parts if run.size.most > 0)


_PATIENCE = 20_000  # steps that may go on values that are not shown, for each ten wanted


class Preview(NamedTuple, Generic[T]):
    values: list[T]
    length: Count | None  # of the whole list, if it is known
    more: bool = False  # whether another value was seen after these
    gave_up_after: int | None = None  # how many were looked at, if the search was stopped


class _GaveUp(Exception):
    pass


def preview(lazy: LazyList[T], wanted: int) -> Preview[T]:
    """The first values, or as many of them as a short search finds.

    >>> from fleet import SHIPS, Fleet
    >>> look = preview(Fleet(iter(SHIPS)), 20)
    >>> look.length, look.more
    (12, False)
    """
    needed = min(wanted + 1, sys.maxsize)  # one more tells whether the list goes on
    spare = _PATIENCE * max(wanted, 10) // 10 // (work_of(lazy._runs) + 1)
    patience = 2 * needed + spare  # a zip reads two values for each that it gives
    looked_at = count()

    def meter(values: Iterator[T]) -> Iterator[T]:
        for value in values:
            if next(looked_at) == patience:
                raise _GaveUp
            yield value

    found: list[T] = []
    try:
        for value in islice(read(lazy._runs, meter), needed):
            found.append(value)
    except _GaveUp:
        return Preview(found, lazy._size.exact, gave_up_after=patience)
    if len(found) == needed:
        return Preview(found[:wanted], lazy._size.exact, more=True)
    return Preview(found, len(found))


def _run_of(values: Iterable[T], check: Callable[[Any], T] = identity) -> Run:
    """A collection is copied at once, and an iterator is remembered as it is read."""
    if isinstance(values, range) and check is identity:  # it cannot change, and may be huge
        return Cyclic(values, Positions(length=len(values)))
    checked = map(check, values)
    if isinstance(values, Collection):
        period = tuple(checked)
        return Cyclic(period, Positions(length=len(period)))
    infinite = _is_endless_iterator(values)
    if infinite and isinstance(values, repeat):
        return _repeated(next(checked), INFINITE)
    return Streamed(partial(_metered, Remembered(checked)), _size(infinite))


def _repeated(value: object, times: Count) -> Run:
    return Cyclic((value,), Positions(length=times))


def _generated_run(make: Callable[[], Iterable[T]], check: Checker[T], infinite: bool) -> Run:
    """A run that calls the function for each read."""
    return Streamed(_Maker(make, check), _size(infinite))


def _is_endless_iterator(values: object) -> bool:
    """Whether this is a bare `itertools.cycle` or `count`, or a `repeat` with no count."""
    if isinstance(values, repeat):
        return length_hint(values, -1) < 0
    return isinstance(values, cycle | count)


def _size(infinite: bool) -> Size:
    return Size.exactly(INFINITE) if infinite else UNKNOWN


def _metered(values: Iterable[T], meter: Meter) -> Iterator[T]:
    return meter(iter(values))


class _Maker(Generic[T]):
    """Opens a new iterator for each read. A used one would pass for a shorter fleet."""

    def __init__(self, make: Callable[[], Iterable[T]], check: Checker[T]) -> None:
        self._make = make
        self._check = check
        self._previous: object = None

    def __call__(self, meter: Meter) -> Iterator[T]:
        values = self._make()
        if values is self._previous and isinstance(values, Iterator):
            raise ValueError("the function gave a used iterator again; for one, write Fleet(it)")
        self._previous = values
        return meter(members(values, self._check))

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the iterator of the last read, which may not pickle."""
        return _Maker, (self._make, self._check)


class Remembered(Generic[T]):
    """The values of an iterator, kept as they are first read.

    >>> letters = Remembered(iter("ab"))
    >>> list(letters), list(letters)
    (['a', 'b'], ['a', 'b'])
    """

    def __init__(self, rest: Iterator[T], seen: Iterable[T] = (), broken: bool = False) -> None:
        self._rest = rest
        self._seen = list(seen)
        self._failure: BaseException | None = RuntimeError("before pickling") if broken else None
        self._lock = RLock()

    def __iter__(self) -> Iterator[T]:
        for place in count():
            if place == len(self._seen) and not self._reaches(place):
                return
            yield self._seen[place]

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            return Remembered, (self._rest, tuple(self._seen), self._failure is not None)

    def _reaches(self, place: int) -> bool:
        """Reads one more value, unless another thread just has."""
        with self._lock:
            if place < len(self._seen):
                return True
            if self._failure is not None:  # a generator that has raised would look finished
                message = "this fleet's iterator broke on an earlier read"
                raise RuntimeError(message) from self._failure
            try:
                self._seen.append(next(self._rest))
            except StopIteration:
                self._rest = iter(())
                return False
            except BaseException as failure:
                self._failure = failure
                raise
            return True
