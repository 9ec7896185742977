"""Fleets from and to records: a dict for each row, as a DataFrame gives and takes them."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any, Protocol, TypeVar, runtime_checkable

from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.legacy import describe
from escuadra_io.problems import Problem, unwrapped
from escuadra_io.tables.reader import collect
from escuadra_io.tables.rows import Column
from fleet.edge.entries import (
    COLUMNS,
    COUNT,
    FLEET,
    POWER,
    Entry,
    Ships,
    by_fleet,
    columns_for,
    entries_of,
    entry_of,
    one_fleet,
    power_texts,
    warn_of_merging,
)
from fleet.engine.names import name_of
from fleet.lazy import Fleet
from fleet.views.words import WORDS

T = TypeVar("T")
_COLUMN_CALLED = {fields.folded(name): column for column in COLUMNS for name in column.names}


@runtime_checkable
class _DataFrame(Protocol):
    def to_dict(self, orient: Any, /) -> Any: ...


Records = Iterable[Mapping[Any, Any]] | _DataFrame


def from_records(records: Records) -> Fleet:
    """The fleet in a DataFrame, or in dicts, with the columns of a fleet file.

    A power is a name or a function. A bad record raises a ValueError with its place, from 1.

    >>> from_records([dict(name="Ghost", durability=4, shield=2, attack=1.0, power="turbo")])[0]
    Ship('Ghost', durability=4, shield=2, attack=1, power=turbo)
    """
    entries = _entries(records)
    warn_of_merging(entries, "fleets_from_records")
    return one_fleet(entries)


def fleets_from_records(records: Records) -> dict[str, Fleet]:
    """The fleets by the column `fleet`, as `campaign` takes them.

    >>> from fleet import X_WING
    >>> list(fleets_from_records(to_records({"Hoth": [X_WING], "Endor": [X_WING]})))
    ['Hoth', 'Endor']
    """
    return _required(by_fleet(_entries(records), unnamed="fleet"))


def to_records(ships: Ships) -> list[dict[str, Any]]:
    """A dict for each row of a fleet, or of a dict of fleets, as `DataFrame(...)` takes them.

    There is a `count` if some row needs one. A power that no name stands for stays a function.

    >>> from fleet import TIE_FIGHTER
    >>> to_records([TIE_FIGHTER])
    [{'name': 'TIE Fighter', 'durability': 200, 'shield': 100, 'attack': 50, 'power': 'turbo'}]
    """
    entries = entries_of(ships, "to_records")
    optional = columns_for(entries)

    def record(entry: Entry, text: str | None) -> dict[str, Any]:
        power = entry.ship.power
        written = {"power": text if text == name_of(power) else power}
        extras = {COUNT: entry.times, FLEET: entry.fleet}
        return entry.ship._asdict() | written | {column.name: extras[column] for column in optional}

    return list(map(record, entries, power_texts(entries)))


def _entries(records: Records) -> list[Entry]:
    records = unwrapped(records, "the records")
    rows = records.to_dict("records") if isinstance(records, _DataFrame) else records
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise TypeError(f"records are a DataFrame or a list of dicts, not a {type(rows).__name__}")
    return [_required(_entry(row, place)) for place, row in enumerate(rows, start=1)]


def _entry(record: object, place: int) -> Result[Entry, Problem]:
    if not isinstance(record, Mapping):
        raise TypeError(f"record {place} must be a dict, not a {type(record).__name__}")
    cells: dict[Column, object] = {}
    for key, cell in record.items():
        column = _column_called(str(key))
        if column in cells:
            return Failure(Problem("record_repeats", place, {"column": column.name}))
        if column:
            cells[column] = cell
    values = collect(_value(cells, column, place) for column in COLUMNS)
    return values.bind(lambda found: entry_of(found, place, counted=COUNT in cells))


@lru_cache(maxsize=256)
def _column_called(key: str) -> Column | None:
    return _COLUMN_CALLED.get(fields.folded(key))


def _value(cells: Mapping[Column, object], column: Column, place: int) -> Result[Any, Problem]:
    cell = cells.get(column)
    if _is_missing(cell):
        if column.optional:
            return Success(None)
        return Failure(Problem("record_lacks", place, {"column": column.name}))
    if column.read is not fields.text:
        where = {"field": column.name}
        return _whole(cell).alt(
            lambda bad: Problem(bad.kind, place, {**bad.details, **where}, bad.message)
        )
    return Success(cell if column is POWER and callable(cell) else str(cell))


def _is_missing(cell: object) -> bool:
    """None, NaN and pandas' NA: the last two are not equal to themselves."""
    if cell is None:
        return True
    try:
        return bool(cell != cell)
    except TypeError:  # NA is neither true nor false
        return True


def _whole(cell: Any) -> Result[int, Problem]:
    """An int, one of numpy's, a whole float, or a number as a file has it."""
    is_number = isinstance(cell, Real | Decimal) and not isinstance(cell, bool)
    if not is_number:
        return fields.whole(str(cell))
    try:
        number = int(cell)
    except OverflowError:
        return fields.not_number(str(cell))
    return Success(number) if number == cell else fields.not_whole(str(cell))


def _required(result: Result[T, Problem]) -> T:
    """The value, or a ValueError in which the problem's line is the place of a record."""
    if isinstance(result, Failure):
        problem = result.failure()
        cause = Problem(problem.kind, details=problem.details, message=problem.message)
        raise ValueError(describe(cause, WORDS, source=f"record {problem.line}"))
    return result.unwrap()
