"""A fleet as the rows of a table, for files and for records such as a DataFrame's."""

import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.problems import Problem, a_few, collect, located, quoted, unwrapped
from escuadra_io.tables.reader import Sheet
from escuadra_io.tables.rows import Column
from escuadra_io.words import N_, _
from fleet.analysis.campaign import Campaign
from fleet.analysis.compare import Comparison
from fleet.analysis.counts import counted_in_order, from_tally
from fleet.analysis.sweep import Sweep
from fleet.edge.names import ATTACK, DURABILITY, SHIELD, parse_power, power_text
from fleet.engine.named import name_of
from fleet.lazy import Fleet, tally
from fleet.missions import total_durability
from fleet.ship import Ship

T = TypeVar("T")
_MOST_ROWS = 1_000_000

_whole_field = lru_cache(maxsize=4096)(fields.whole)  # in a long file, the same numbers come back

NAME = Column(("name", "nombre", "ship", "nave"), fields.text)
STATS = tuple(Column(names, _whole_field) for names in (DURABILITY, SHIELD, ATTACK))
POWER = Column(
    ("power", "powers", "special power", "poder", "poderes", "poder especial"), fields.text
)
COUNT = Column(("count", "cantidad", "quantity", "qty", "cant"), _whole_field, optional=True)
FLEET = Column(("fleet", "flota", "fleet name", "nombre de la flota"), fields.text, optional=True)
COLUMNS = (NAME, *STATS, POWER, COUNT, FLEET)
_COLUMN_CALLED = {fields.folded(name): column for column in COLUMNS for name in column.names}

Ships = Iterable[Ship] | Mapping[str, Iterable[Ship]]
"""One fleet, or several by name."""


class FleetError(Problem):
    """Why a fleet cannot be read or written. It has `kind`, `line` and `details`."""


class ShipRow(NamedTuple):
    """One row: a ship, how many of it there are, and the name of their fleet if it has one."""

    ship: Ship
    times: int = 1
    fleet: str | None = None
    line: int | None = None


@runtime_checkable
class _DataFrame(Protocol):
    columns: Any  # which a Series lacks

    def to_dict(self, orient: Any, /) -> Any: ...


DataRow = dict[str, Any]
Records = Iterable[Mapping[Any, Any]] | _DataFrame


def from_records(records: Records) -> Fleet:
    """The fleet in a DataFrame, or in dicts, with the columns of a fleet file.

    A power is a name or a function. A bad record raises a ValueError with its place, from 1.

    >>> from_records([dict(name="Ghost", durability=4, shield=2, attack=1.0, power="turbo")])[0]
    Ship('Ghost', durability=4, shield=2, attack=1, power=turbo)
    """
    rows = _rows(records)
    warn_of_merging(rows, "fleets_from_records")
    return one_fleet(rows)


def fleets_from_records(records: Records) -> dict[str, Fleet]:
    """The fleets by the column `fleet`, as `campaign` takes them.

    >>> from fleet import X_WING
    >>> list(fleets_from_records(to_records({"Hoth": [X_WING], "Endor": [X_WING]})))
    ['Hoth', 'Endor']
    """
    return _required(by_fleet(_rows(records), unnamed="fleet"))


def to_records(ships: Ships | Comparison | Sweep | Campaign, counts: bool = True) -> list[DataRow]:
    """A dict for each row of a fleet, a dict of fleets or a result, as `DataFrame(...)` takes them.

    A ship that a fleet repeats is one row with a `count` or, with `counts=False`, a row each time.
    A power that no name stands for stays a function. A comparison has a row for each strategy, a
    sweep for each value and strategy, and a campaign for each fleet.

    >>> from fleet import TIE_FIGHTER, VADER, compare, weak
    >>> to_records([TIE_FIGHTER])
    [{'name': 'TIE Fighter', 'durability': 200, 'shield': 100, 'attack': 50, 'power': 'turbo'}]
    >>> to_records(compare(VADER, [weak], [TIE_FIGHTER]))
    [{'strategy': 'weak', 'attacked': 1, 'knocked_out': 0, 'durability': 25, 'change': -175}]
    """
    match ships:
        case Comparison():
            return _score_records(ships, ships.names)
        case Sweep():
            points = zip(ships.values, ships.comparisons, strict=True)
            return [
                {"value": value} | record
                for value, each in points
                for record in _score_records(each, ships.names)
            ]
        case Campaign():
            return list(_mission_records(ships))
    rows = rows_of(ships, "to_records", counts)
    optional = columns_for(rows)

    def record(row: ShipRow, text: str | None) -> DataRow:
        power = row.ship.power
        written = {"power": text if text == name_of(power) else power}
        extras = {COUNT: row.times, FLEET: row.fleet}
        return row.ship._asdict() | written | {column.name: extras[column] for column in optional}

    return list(map(record, rows, power_texts(rows)))


def _score_records(comparison: Comparison, names: Sequence[str]) -> list[DataRow]:
    return [
        score._asdict() | {"strategy": name, "change": score.durability - comparison.durability}
        for name, score in zip(names, comparison, strict=True)
    ]


def _mission_records(campaign: Campaign) -> Iterator[DataRow]:
    """A fleet that nobody attacks has a row too, so that the durabilities add up."""
    missions = {mission.fleet: mission for mission in campaign}
    for name, fleet in campaign.before.items():
        before = total_durability(fleet)
        if sent := missions.get(name):
            names = {"rebel": sent.rebel.name, "strategy": campaign.strategy_name(sent)}
            yield sent._asdict() | names | {"change": sent.durability - before}
        else:
            nobody = {"fleet": name, "rebel": None, "number": None, "strategy": None}
            yield nobody | {"attacked": 0, "knocked_out": 0, "durability": before, "change": 0}


def _rows(records: Records) -> list[ShipRow]:
    records = unwrapped(records, "the records")
    dicts = records.to_dict("records") if isinstance(records, _DataFrame) else records
    if isinstance(dicts, str | Mapping) or not isinstance(dicts, Iterable):
        raise TypeError(f"records are a DataFrame or a list of dicts, not a {type(dicts).__name__}")
    return [_required(_row(row, place)) for place, row in enumerate(dicts, start=1)]


def _row(record: object, place: int) -> Result[ShipRow, Problem]:
    if not isinstance(record, Mapping):
        raise TypeError(f"record {place} must be a dict, not a {type(record).__name__}")
    cells: dict[Column, object] = {}
    for key, cell in record.items():
        column = _column_called(str(key))
        if column in cells:
            message = N_("two keys name the column {column}; keep one")
            return Failure(Problem.of("record_repeats", message, line=place, column=column.name))
        if column:
            cells[column] = cell
    values = collect(_value(cells, column, place) for column in COLUMNS)
    return values.bind(lambda found: ship_row(found, place, counted=COUNT in cells))


@lru_cache(maxsize=256)
def _column_called(key: str) -> Column | None:
    return _COLUMN_CALLED.get(fields.folded(key))


def _value(cells: Mapping[Column, object], column: Column, place: int) -> Result[Any, Problem]:
    cell = cells.get(column)
    if _is_missing(cell):
        if column.optional:
            return Success(None)
        message = N_("{column} is missing, or is None or NaN")
        return Failure(Problem.of("record_lacks", message, line=place, column=column.name))
    if column.read is not fields.text:
        return _whole(cell).alt(lambda bad: located(bad, place, field=column.name))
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
        place = _("record {number}").format(number=problem.line)
        raise ValueError(replace(problem, line=None).describe(place))
    return result.unwrap()


def ship_row(values: Sequence[Any], line: int, counted: bool) -> Result[ShipRow, Problem]:
    """From a value for each of COLUMNS. `counted` says whether the table has a count."""
    name, durability, shield, attack, power, times, fleet = values
    if durability < 0 or shield < 0 or attack < 0:
        stats = {"durability": durability, "shield": shield, "attack": attack}
        stat = next(stat for stat in stats if stats[stat] < 0)
        message = N_("{stat} is {value}; a stat cannot be negative")
        return Failure(Problem.of("negative", message, line=line, stat=stat, value=stats[stat]))
    if not counted:
        times = 1
    elif times is None:
        message = N_("the count is missing or NaN; write one in every row")
        return Failure(Problem.of("no_count", message, line=line))
    elif times < 0:
        message = N_("the count is {value}; it cannot be negative")
        return Failure(Problem.of("negative_count", message, line=line, value=times))
    if isinstance(power, str):
        found = parse_power(power)
        if isinstance(found, Failure):
            return Failure(replace(found.failure(), line=line))
        power = found.unwrap()
    ship = Ship(name, durability, shield, attack, power)
    return Success(ShipRow(ship, times, fleet, line))


def rows_of(ships: Ships, question: str, counts: bool = True) -> list[ShipRow]:
    """The rows for one fleet, or for several by name."""
    in_order = counted_in_order if counts else _one_by_one
    if not isinstance(ships, Mapping):
        return [ShipRow(*pair) for pair in in_order(ships, question)]
    return [
        ShipRow(ship, times, str(name))
        for name, fleet in ships.items()
        for ship, times in in_order(fleet, question)
    ]


def _one_by_one(ships: Iterable[Ship], question: str) -> list[tuple[Ship, int]]:
    fleet = Fleet(ships)
    if sum(times for _ship, times in tally(fleet, question)) > _MOST_ROWS:
        raise ValueError(
            f"counts=False gives at most {_MOST_ROWS:,} rows for a fleet; leave it out"
        )
    return [(ship, 1) for ship in fleet]


def columns_for(rows: Sequence[ShipRow]) -> list[Column]:
    """The optional columns without which these rows would lose something."""
    needed = {
        COUNT: any(row.times != 1 for row in rows),
        FLEET: any(row.fleet is not None for row in rows),
    }
    return [column for column in needed if needed[column]]


def power_texts(rows: Sequence[ShipRow]) -> list[str | None]:
    """The `power_text` of each row, worked out once for the many rows that share a power."""
    powers = {id(row.ship.power): row.ship.power for row in rows}  # some may not hash
    texts = {key: power_text(power) for key, power in powers.items()}
    return [texts[id(row.ship.power)] for row in rows]


def one_fleet(rows: Sequence[ShipRow]) -> Fleet:
    """All the ships, whatever their fleets."""
    if all(row.times == 1 for row in rows):
        return Fleet([row.ship for row in rows])
    return from_tally((row.ship, row.times) for row in rows)


def merge_notes(rows: Sequence[ShipRow]) -> list[Problem]:
    """What to say when rows of several fleets are taken as one."""
    names = list(spellings(row.fleet for row in rows).values())
    if len(names) < 2:
        return []
    shown = a_few(list(map(quoted, names)))
    message = N_("its {count:,} fleets ({names}) are taken as one")
    return [FleetError.of("several_fleets", message, count=len(names), names=shown)]


def unused_columns(table: Sheet) -> list[Problem]:
    """In a table with no count, a column of another name might be meant as one."""
    unused = [quoted(name) for name in table.header if name and not _column_called(name)]
    if not unused or COUNT in table.present:
        return []
    message = N_("columns that are not used: {names}; if one counts the ships, name it 'count'")
    return [Problem.of("unused_columns", message, names=a_few(unused))]


def warn_of_merging(rows: Sequence[ShipRow], instead: str) -> None:
    """Warns whoever called the caller."""
    for note in merge_notes(rows):
        warnings.warn(f"{note}; {instead} keeps them apart", stacklevel=3)


def by_fleet(rows: Sequence[ShipRow], unnamed: str) -> Result[dict[str, Fleet], Problem]:
    """The fleets in the order first met. If no row names one, they are all the fleet `unnamed`."""
    names = spellings(row.fleet for row in rows)
    if not names:
        return Success({unnamed: one_fleet(rows)} if rows else {})
    grouped: dict[str, list[ShipRow]] = {name: [] for name in names.values()}
    for row in rows:
        if row.fleet is None:
            message = N_("the fleet's name is missing; write one in every row")
            return Failure(Problem.of("no_fleet", message, line=row.line))
        grouped[names[_as_read(row.fleet)]].append(row)
    return Success({name: one_fleet(its_rows) for name, its_rows in grouped.items()})


def spellings(names: Iterable[str | None]) -> dict[str, str]:
    """Names that read alike are one fleet, and the first spelling stands.

    >>> spellings(["Hoth", "HOTH.", None, "Endor"])
    {'hoth': 'Hoth', 'endor': 'Endor'}
    """
    first: dict[str, str] = {}
    for name in filter(None, dict.fromkeys(names)):
        first.setdefault(_as_read(name), name)
    return first


@lru_cache  # a file repeats a few names on many rows
def _as_read(name: str) -> str:
    """Less its case, doubled spaces and last full stop, and with each letter in one form."""
    words = unicodedata.normalize("NFKC", name).casefold().split()
    return " ".join(words).removesuffix(".")
