"""Runs of ships from what users hand in: lists, one-shot iterators and makers of iterators."""

from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from itertools import cycle, repeat, tee
from operator import length_hint

from fleet.engine.runs import ENDLESS, EVERYTHING, Cyclic, Meter, Run, Size, Streamed, exactly
from fleet.ship import Ship, a_ship

_UNKNOWN = Size(0, ENDLESS, endless=False)


def never_ends(ships: object) -> bool:
    """Whether this is a bare `itertools.cycle`, or a `repeat` with no count."""
    return isinstance(ships, cycle) or (isinstance(ships, repeat) and length_hint(ships, -1) < 0)


def checked(ships: Iterable[Ship]) -> Iterator[Ship]:
    if isinstance(ships, Ship | str) or not isinstance(ships, Iterable):
        found = "one ship; write [ship]" if isinstance(ships, Ship) else f"a {type(ships).__name__}"
        raise TypeError(f"a fleet is any iterable of ships, not {found}")
    return map(a_ship, ships)


def generated(make: Callable[[], Iterable[Ship]], infinite: bool) -> Run:
    previous: object = None

    def source(meter: Meter) -> Iterator[Ship]:
        nonlocal previous
        ships = make()
        if ships is previous and isinstance(ships, Iterator):
            raise ValueError("the function gave a used iterator again; for one, write Fleet(it)")
        previous = ships
        return meter(checked(ships))

    return Streamed(source, exactly(ENDLESS) if infinite else _UNKNOWN)


def _remembered(ships: Iterator[Ship]) -> Callable[[], Iterator[Ship]]:
    failures: list[BaseException] = []

    def pull() -> Ship | None:
        if failures:  # a generator that has raised looks finished, and the fleet merely shorter
            raise RuntimeError("this fleet's iterator broke on an earlier read") from failures[0]
        try:
            return next(ships, None)
        except BaseException as failure:
            failures.append(failure)
            raise

    (start,) = tee(iter(pull, None), 1)
    return lambda: copy(start)


def run_of(ships: Iterable[Ship]) -> Run:
    members = checked(ships)
    if isinstance(ships, Collection):
        return Cyclic(period := tuple(members), range(len(period)))
    if isinstance(ships, repeat) and never_ends(ships):
        return Cyclic((next(members),), EVERYTHING)
    return generated(_remembered(members), never_ends(ships))
