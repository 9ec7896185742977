"""A fleet as the rows of a table: what files and records have in common."""

import unicodedata
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.rows import Column
from fleet.analysis.counts import counted_in_order, from_tally
from fleet.edge.vocabulary import ATTACK, DURABILITY, SHIELD, parse_power, power_text
from fleet.engine.records import unchecked
from fleet.lazy import Fleet
from fleet.ship import Ship

_whole = lru_cache(maxsize=4096)(fields.whole)  # in a long file, the same numbers come back

NAME = Column(("name", "nombre", "ship", "nave"), fields.text)
STATS = tuple(Column(names, _whole) for names in (DURABILITY, SHIELD, ATTACK))
POWER = Column(
    ("power", "powers", "special power", "poder", "poderes", "poder especial"), fields.text
)
COUNT = Column(("count", "cantidad", "quantity", "qty", "cant"), _whole, optional=True)
FLEET = Column(("fleet", "flota", "fleet name", "nombre de la flota"), fields.text, optional=True)
COLUMNS = (NAME, *STATS, POWER, COUNT, FLEET)

Ships = Iterable[Ship] | Mapping[str, Iterable[Ship]]
"""One fleet, or several by name."""


class FleetError(Problem):
    """Why a fleet cannot be read or written. It has `kind`, `line` and `details`."""


class Entry(NamedTuple):
    """One row: a ship, how many of it there are, and the name of their fleet if it has one."""

    ship: Ship
    times: int = 1
    fleet: str | None = None
    line: int | None = None


def entry_of(values: Sequence[Any], line: int, counted: bool) -> Result[Entry, Problem]:
    """From a value for each of COLUMNS. `counted` says whether the table has a count."""
    name, durability, shield, attack, power, times, fleet = values
    if durability < 0 or shield < 0 or attack < 0:
        stats = {"durability": durability, "shield": shield, "attack": attack}
        stat = next(stat for stat in stats if stats[stat] < 0)
        return Failure(Problem("negative", line, {"stat": stat, "value": stats[stat]}))
    if not counted:
        times = 1
    elif times is None:
        return Failure(Problem("no_count", line))
    elif times < 0:
        return Failure(Problem("negative_count", line, {"value": times}))
    if isinstance(power, str):
        found = parse_power(power)
        if isinstance(found, Failure):
            return Failure(replace(found.failure(), line=line))
        power = found.unwrap()
    ship = unchecked(Ship, (name, durability, shield, attack, power))
    return Success(Entry(ship, times, fleet, line))


def entries_of(ships: Ships, question: str) -> list[Entry]:
    """The rows for one fleet, or for several by name."""
    if not isinstance(ships, Mapping):
        return [Entry(*pair) for pair in counted_in_order(ships, question)]
    return [
        Entry(ship, times, str(name))
        for name, fleet in ships.items()
        for ship, times in counted_in_order(fleet, question)
    ]


def columns_for(entries: Sequence[Entry]) -> list[Column]:
    """The optional columns without which these rows would lose something."""
    needed = {
        COUNT: any(entry.times != 1 for entry in entries),
        FLEET: any(entry.fleet is not None for entry in entries),
    }
    return [column for column in needed if needed[column]]


def power_texts(entries: Sequence[Entry]) -> list[str | None]:
    """The `power_text` of each row, worked out once for the many rows that share a power."""
    powers = {id(entry.ship.power): entry.ship.power for entry in entries}  # some may not hash
    texts = {key: power_text(power) for key, power in powers.items()}
    return [texts[id(entry.ship.power)] for entry in entries]


def one_fleet(entries: Sequence[Entry]) -> Fleet:
    """All the ships, whatever their fleets."""
    if all(entry.times == 1 for entry in entries):
        return Fleet([entry.ship for entry in entries])
    return from_tally((entry.ship, entry.times) for entry in entries)


def merge_notes(entries: Sequence[Entry]) -> list[Problem]:
    """What to say when rows of several fleets are taken as one."""
    names = list(spellings(entry.fleet for entry in entries).values())
    if len(names) < 2:
        return []
    shown = ", ".join(map(quoted, names[:3])) + (", ..." if len(names) > 3 else "")
    return [FleetError("several_fleets", details={"count": len(names), "names": shown})]


def warn_of_merging(entries: Sequence[Entry], instead: str) -> None:
    """Warns whoever called the caller."""
    for note in merge_notes(entries):
        warnings.warn(f"{note}; {instead} keeps them apart", stacklevel=3)


def by_fleet(entries: Sequence[Entry], unnamed: str) -> Result[dict[str, Fleet], Problem]:
    """The fleets in the order first met. If no row names one, they are all the fleet `unnamed`."""
    names = spellings(entry.fleet for entry in entries)
    if not names:
        return Success({unnamed: one_fleet(entries)} if entries else {})
    rows: dict[str, list[Entry]] = {name: [] for name in names.values()}
    for entry in entries:
        if entry.fleet is None:
            return Failure(Problem("no_fleet", entry.line))
        rows[names[_as_read(entry.fleet)]].append(entry)
    return Success({name: one_fleet(its_rows) for name, its_rows in rows.items()})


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
