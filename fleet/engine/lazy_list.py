"""The lazy list: a length, an index, a slice, `+`, `==`, `in` and a preview.

Every operation is held twice. The plain way is a recipe of itertools calls, which reads only what
is asked for. Where a cycle is involved there is also a shortcut, which is put off until a question
needs it, or until a plain read has gone round and round for a while.
"""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial, wraps
from itertools import count, cycle, islice, repeat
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
    cast,
    overload,
)

from more_itertools import ilen
from toolz import identity

from fleet.engine import laps
from fleet.engine.checks import Checker, a_collection, members
from fleet.engine.positions import INFINITE, UNKNOWN, Count, Positions, Size
from fleet.engine.runs import (
    Cyclic,
    Pick,
    Run,
    Series,
    Streamed,
    cut,
    each_through,
    joined,
    listed,
    paired,
    read,
    round_and_round,
    size_of,
    through,
    ticks,
    work_of,
)
from fleet.engine.stages import Meter, Stage, unmetered

if TYPE_CHECKING:  # Python 3.11's own TypeVar takes no default
    import typing_extensions

    from fleet.ship import Ship

    Value = typing_extensions.TypeVar("Value", default=Ship)
else:
    Value = TypeVar("Value")


T = TypeVar("T")
Sum = TypeVar("Sum", bound=Callable[..., int])
Step = Callable[..., Iterable[Run]]
"""From the runs of one list, or of two, to those of another."""

_PATIENCE = 20_000  # steps that a preview may spend on values that it does not show, for each ten
_ROUNDS = 2_000  # steps that a plain read may spend on repeats, before it takes the shortcut
_SHORT = 10_000  # values, of a list that is worth keeping from one look to the next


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

    __slots__ = ("_checked", "_counted", "_runs", "_shortcut")
    _runs: Series
    _shortcut: "_Shortcut | None"
    _checked: bool  # whether all its values pass that check; a map may give anything
    _counted: Series | None  # what `len` had to read, for the read that follows it in `list`
    _member: ClassVar["staticmethod[[Any], Any]"]

    def __init__(self, values: Iterable[T]) -> None:
        if isinstance(values, LazyList):
            self._hold(values._runs, values._checked, values._shortcut)
        else:
            self._hold(_runs_of(a_collection(values, self._member), self._member), checked=True)

    @property
    def extent(self) -> Literal["finite", "infinite", "unknown"]:
        """What is known of its length without reading it, or from one lap of a cycle.

        >>> from fleet import SHIPS, Fleet
        >>> Fleet(SHIPS).extent, Fleet.cycle(SHIPS).extent, Fleet(iter(SHIPS)).extent
        ('finite', 'infinite', 'unknown')
        """
        size = size_of(self._runs)
        if size.least < INFINITE == size.most:
            size = size_of(self._by_laps())
        if size.most < INFINITE:
            return "finite"
        return "infinite" if size.least == INFINITE else "unknown"

    def __iter__(self) -> Iterator[T]:
        counted, self._counted = self._counted, None
        runs, shortcut = self._ways() if counted is None else (counted, None)
        if shortcut:
            given = 0
            with suppress(_GaveUp):
                for value in read(runs, _limit(_ROUNDS // (work_of(runs) + 1), only_repeated=True)):
                    yield value
                    given += 1
                return
            runs = list(cut(Positions(start=given), shortcut.taken()))
        yield from read(runs)

    def __reversed__(self) -> Iterator[T]:
        return iter(self[::-1])

    def __len__(self) -> int:
        return self._count("len() or list()")

    def __bool__(self) -> bool:
        return size_of(self._runs).least > 0 or any(True for _ in self)

    def __contains__(self, value: object) -> bool:
        return any(value in run.distinct() for run in self._settled())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list) or type(other) is tuple:
            other = self._of(other)
        if not isinstance(other, LazyList):
            return NotImplemented
        answer = self._runs is other._runs or laps.equal(self._settled(), other._settled())
        if answer is None:
            raise InfiniteFleetError.of("==")
        return answer

    def __add__(self, other: Iterable[T]) -> Self:
        following = self._alike(other)
        return self._derived(joined, self._checked and following._checked, other=following)

    def __radd__(self, other: Iterable[T]) -> Self:
        return self._alike(other) + self

    @overload
    def __getitem__(self, key: int) -> T: ...
    @overload
    def __getitem__(self, key: slice) -> Self: ...
    def __getitem__(self, key: int | slice) -> T | Self:
        return self._slice(key) if isinstance(key, slice) else self._at(index(key))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._made, (self._by_laps(), self._checked)

    # How an operation is built. None of these reads a value.

    def _each(self, function: Pick) -> Self:
        """Through a call that gives one value for each. On a cycle, one lap of it is enough."""
        return self._derived(partial(each_through, Stage(function)), checked=False)

    def _through(
        self, function: Pick, size: Callable[[Size], Size], shortcut: Step | None = None
    ) -> Self:
        """Through any call of itertools. `size` says what is known of the length after it."""
        return self._derived(partial(through, Stage(function), size), self._checked, shortcut)

    def _sliced(self, function: Pick | None, shortcut: Positions) -> Self:
        """Through a call that picks these positions. A list or a cycle goes straight to them."""
        return self._derived(partial(cut, shortcut, pick=function), self._checked)

    def _beside(
        self, function: Callable[..., Iterator[Any]], other: Iterable[object], shortcut: Step
    ) -> Self:
        """Through a call that pairs its values with another's."""
        return self._derived(partial(paired, function), False, shortcut, self._of(other))

    def _round(self, function: Pick, shortcut: Step) -> Self:
        """Through a call that gives its values over and over."""
        plain = partial(through, Stage(partial(round_and_round, function), (ticks,)), Size.cycled)
        runs, earlier = self._ways()
        later = _Shortcut(shortcut, [earlier or runs], metered=True)
        return self._made(_nonempty(plain(runs)), self._checked, later)

    def _derived(
        self,
        plain: Step,
        checked: bool,
        shortcut: Step | None = None,
        other: "LazyList[Any] | None" = None,
    ) -> Self:
        if not (self._shortcut or shortcut or other is not None):  # the usual case, kept quick
            return self._made(list(plain(self._runs)), checked)
        ways = [self._ways()] if other is None else [self._ways(), other._ways()]
        later = None
        if any(
            earlier or (shortcut and any(run.repeats for run in runs)) for runs, earlier in ways
        ):
            step = partial(shortcut, plain) if shortcut else plain
            later = _Shortcut(step, [earlier or runs for runs, earlier in ways])
        return self._made(_nonempty(plain(*[runs for runs, _ in ways])), checked, later)

    def _alike(self, values: Iterable[T]) -> Self:
        """Values to join to these, checked only if these are."""
        if isinstance(values, LazyList) or not self._checked:
            return self._of(values)
        return self._made(_runs_of(a_collection(values, self._member), self._member), checked=True)

    @classmethod
    def _of(cls, values: Iterable[object]) -> Self:
        if isinstance(values, LazyList):
            return cls._made(values._runs, values._checked, values._shortcut)
        values = values if isinstance(values, str) else a_collection(values, cls._member)
        return cls._made(_runs_of(values), checked=False)

    @classmethod
    def _generated(cls, make: Callable[[], Iterable[Any]], infinite: bool, checked: bool) -> Self:
        source = _Maker(make, cls._member if checked else None)
        return cls._made([Streamed(source, _size(infinite))], checked)

    @classmethod
    def _repeating(cls, counts: Iterable[tuple[T, Count]]) -> Self:
        runs = (Cyclic((cls._member(value),), Positions(length=times)) for value, times in counts)
        return cls._made(_nonempty(runs), checked=True)

    @classmethod
    def _made(cls, runs: Series, checked: bool, shortcut: "_Shortcut | None" = None) -> Self:
        made = cls.__new__(cls)
        made._hold(runs, checked, shortcut)
        return made

    def _hold(self, runs: Series, checked: bool, shortcut: "_Shortcut | None" = None) -> None:
        self._runs = runs
        self._checked = checked
        self._shortcut = shortcut
        self._counted = None

    # How a question is answered.

    def _in_brief(self) -> str:
        """For a list inside another value, which is not read."""
        length = size_of(self._runs).exact
        if length == INFINITE:
            return "infinite Fleet"
        return "Fleet" if length is None else f"Fleet of {length:,}"

    def _ways(self) -> "tuple[Series, _Shortcut | None]":
        """The runs to read, and the shortcut if it has yet to be taken."""
        if self._shortcut and self._shortcut.runs is not None:
            return self._shortcut.runs, None
        return self._runs, self._shortcut

    def _by_laps(self) -> Series:
        return self._shortcut.taken() if self._shortcut else self._runs

    def _settled(self, rounds: int = _ROUNDS) -> Series:
        """Runs for a question about all the values: those of a short plain read, or the laps."""
        runs, shortcut = self._ways()
        size = size_of(runs)
        if shortcut and not size.endless and size.least <= _SHORT:
            meter = _limit(rounds // (work_of(runs) + 1), only_repeated=True)
            with suppress(_GaveUp):
                values = tuple(islice(read(runs, meter), _SHORT + 1))
                if len(values) <= _SHORT:
                    return _nonempty([listed(values)])
        return self._by_laps()

    def _finite(self, question: str, rounds: int = _ROUNDS) -> Series:
        runs = self._settled(rounds)
        if size_of(runs).endless:
            raise InfiniteFleetError.of(question)
        return runs

    def _whole(self, question: str) -> Iterator[T]:
        """The values, for a question that needs them all."""
        return read(self._finite(question))

    def _count(self, question: str) -> int:
        known = size_of(self._counted or self._runs).exact
        if known is not None and known < INFINITE:
            return int(known)
        runs = self._finite(question)
        if size_of(runs).exact is None and not any(run.repeats for run in runs):
            values = read(runs)
            first = tuple(islice(values, _SHORT))
            if more := ilen(values):
                return len(first) + more
            runs = _nonempty([listed(first)])
        self._counted = runs
        return sum(
            ilen(run.distinct()) if run.size.exact is None else int(run.size.most) for run in runs
        )

    def _at(self, key: int) -> T:
        place = key if key >= 0 else key + self._count("counting from the end")
        if place >= 0:
            for value in self._sliced(None, Positions(place, length=1)):
                return value
        raise IndexError(f"the fleet has no ship at position {key}")

    def _slice(self, key: slice) -> Self:
        if all(index(number or 0) >= 0 for number in (key.start, key.stop, key.step)):
            return self._sliced(None, Positions.of_slice(key))
        places = range(self._count("counting from the end"))[key]
        if not places:
            return self._made([], self._checked)
        rising = places if places.step > 0 else places[::-1]
        part = self._slice(slice(rising[0], rising[-1] + 1, rising.step))
        return part if places.step > 0 else self._made([_backwards(part._by_laps())], self._checked)


class _Shortcut:
    """The runs of a list with its laps worked out, when they are first asked for."""

    __slots__ = ("_inputs", "_metered", "_step", "runs")

    def __init__(
        self, step: Step, inputs: "Sequence[_Shortcut | Series]", metered: bool = False
    ) -> None:
        self._step = step
        self._inputs = inputs
        self._metered = metered  # whether the step takes a meter
        self.runs: Series | None = None

    def taken(self, meter: Meter = unmetered) -> Series:
        waiting = [self]  # a stack of our own, as there may be thousands, each after another
        while self.runs is None:
            last = waiting[-1]
            inputs = [each.runs if isinstance(each, _Shortcut) else each for each in last._inputs]
            if None in inputs:
                waiting.append(cast(_Shortcut, last._inputs[inputs.index(None)]))
            else:
                step = partial(last._step, meter=meter) if last._metered else last._step
                last.runs = _nonempty(step(*inputs))
                waiting.pop()
        return self.runs


def sum_of(check: Checker[T]) -> Callable[[Sum], Sum]:
    """A decorator for a sum over a fleet. It refuses an infinite one, and sums a lap only once."""

    def decorate(total: Sum) -> Sum:
        @wraps(total)
        def summed(fleet: Iterable[T]) -> int:
            runs = finite_runs(fleet, check, total.__name__)
            return sum(laps.added_up(total, run) for run in runs)

        return cast(Sum, summed)

    return decorate


def never_ends(values: object) -> bool:
    """Whether it is plain, without reading anything, that a read to the end would never return."""
    if not isinstance(values, LazyList):
        return _is_endless_iterator(values)
    runs, shortcut = values._ways()
    return size_of(runs).least == INFINITE if shortcut else size_of(runs).endless


def finite_runs(
    values: Iterable[T], check: Checker[T], question: str, rounds: int = _ROUNDS
) -> Series:
    """The checked values, for a question that needs them all, in one pass that keeps nothing."""
    if isinstance(values, LazyList):
        ships = values if values._checked else values._each(partial(map, check))
        return ships._finite(question, rounds)
    if never_ends(values):
        raise InfiniteFleetError.of(question)
    return [Streamed(partial(_metered, members(values, check)), UNKNOWN)]


class Preview(NamedTuple, Generic[T]):
    values: list[T]
    length: Count | None  # of the whole list, if it is known
    more: bool = False  # whether another value was seen after these
    gave_up_after: int | None = None  # how many were looked at, if the search was stopped
    bounded: bool = False  # whether a list of unknown length is sure to end


def preview(lazy: LazyList[T], wanted: int) -> Preview[T]:
    """The first values, or as many of them as a short search finds.

    >>> from fleet import SHIPS, Fleet
    >>> look = preview(Fleet(iter(SHIPS)), 20)
    >>> look.length, look.more
    (12, False)
    """
    needed = min(wanted + 1, sys.maxsize)  # one more tells whether the list goes on
    runs, shortcut = lazy._ways()
    spare = _PATIENCE * max(wanted, 10) // 10 // (work_of(runs) + 1)
    patience = 2 * needed + spare  # a zip reads two values for each that it gives
    found: list[T] = []
    with suppress(_GaveUp):
        for value in islice(read(runs, _limit(patience)), needed):
            found.append(value)
        if len(found) < needed:
            return Preview(found, len(found))
    length = size_of(runs).exact
    if shortcut and (length is None or len(found) < needed):  # one lap may tell more
        with suppress(_GaveUp):
            shortcut.taken(_limit(patience))
            return preview(lazy, wanted)
    bounded = size_of(runs).most < INFINITE
    if len(found) < needed:
        return Preview(found, length, gave_up_after=patience, bounded=bounded)
    return Preview(found[:wanted], length, more=True, bounded=bounded)


class _GaveUp(Exception):
    pass


def _limit(most: int, only_repeated: bool = False) -> Meter:
    """A meter that gives up after so many values, from all the sources of a read together."""
    looked_at = count()

    def limited(values: Iterator[T]) -> Iterator[T]:
        for value in values:
            if next(looked_at) >= most:
                raise _GaveUp
            yield value

    return lambda values, repeated: limited(values) if repeated or not only_repeated else values


def _nonempty(runs: Iterable[Run]) -> Series:
    return [run for run in runs if run.size.most > 0]


def _backwards(runs: Series) -> Run:
    match runs:
        case [Cyclic() as only]:
            return only._replace(positions=only.positions.backwards())
    return listed(list(read(runs))[::-1])


def _runs_of(values: Iterable[T], check: Callable[[Any], T] = identity) -> Series:
    """A collection is copied at once, and an iterator is remembered as it is read."""
    if isinstance(values, range) and check is identity:  # it cannot change, and may be huge
        return _nonempty([listed(values)])
    checked = map(check, values)
    if isinstance(values, Collection):
        return _nonempty([listed(tuple(checked))])
    infinite = _is_endless_iterator(values)
    if infinite and isinstance(values, repeat):
        return [Cyclic((next(checked),), Positions())]
    return [Streamed(partial(_metered, Remembered(checked)), _size(infinite))]


def _is_endless_iterator(values: object) -> bool:
    """Whether this is a bare `itertools.cycle` or `count`, or a `repeat` with no count."""
    if isinstance(values, repeat):
        return length_hint(values, -1) < 0
    return isinstance(values, cycle | count)


def _size(infinite: bool) -> Size:
    return Size.exactly(INFINITE) if infinite else UNKNOWN


def _metered(values: Iterable[T], meter: Meter) -> Iterator[T]:
    return meter(iter(values), False)


class _Maker(Generic[T]):
    """Opens a new iterator for each read. A used one would pass for a shorter fleet."""

    def __init__(self, make: Callable[[], Iterable[T]], check: Checker[T] | None) -> None:
        self._make = make
        self._check = check
        self._previous: object = None

    def __call__(self, meter: Meter) -> Iterator[T]:
        values = self._make()
        if values is self._previous and isinstance(values, Iterator):
            raise ValueError("the function gave a used iterator again; for one, write Fleet(it)")
        self._previous = values
        return meter(members(values, self._check) if self._check else iter(values), False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the iterator of the last read, which may not pickle."""
        return _Maker, (self._make, self._check)


def rereadable(value: T) -> T:
    """A value that will be used many times: an iterator would be used up by the first."""
    return cast(T, Remembered(value)) if isinstance(value, Iterator) else value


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
