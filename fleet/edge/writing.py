"""Fleets as files. Nothing is written that would not read back as the same ships."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from operator import attrgetter

from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.edge.files import AnyPath, csv_bytes, write_file
from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.forms import SEPARATORS
from escuadra_io.tables.reader import collect, parse_table
from escuadra_io.tables.rows import LONGEST_LINE
from escuadra_io.tables.text import decode
from fleet.edge.entries import (
    COLUMNS,
    Entry,
    FleetError,
    Ships,
    columns_for,
    entries_of,
    power_texts,
    spellings,
)
from fleet.edge.reading import MEGABYTES, Layout, each_entry
from fleet.engine.names import name_of
from fleet.ship import Ship

_TOO_MANY_DIGITS = 10**fields.MOST_DIGITS
_TOO_LARGE = 10 ** (fields.MOST_EXPONENT + 1)
_SHORT = LONGEST_LINE // 10  # cells up to this long make a line that is within the limit


def write_fleet(ships: Ships, path: AnyPath) -> Result[None, FleetError]:
    """Writes a fleet for `read_fleet`, or a dict of fleets for `read_fleets`.

    What would not read back the same, such as a power of your own, is a Failure, and the file is
    left as it was. docs/planning.md describes the file.
    """
    entries = entries_of(ships, "write_fleet")
    problem = _lost_fleet(list(map(str, ships)), entries) if isinstance(ships, Mapping) else None
    if problem:
        return Failure(FleetError.like(problem))
    return write_entries(entries, Layout(columns_for(entries)), path).alt(FleetError.like)


def write_entries(entries: Sequence[Entry], layout: Layout, path: AnyPath) -> Result[None, Problem]:
    if not entries:
        return Failure(Problem("no_ships"))
    return (
        collect(map(_row, entries, power_texts(entries)))
        .bind(lambda rows: _with_readable_text(rows, layout))
        .bind(lambda rows: _within_limit(_contents(rows, layout)))
        .bind(lambda data: write_file(path, data))
    )


@dataclass(slots=True)
class _Row:
    """The cells of a row, each under the name of its column."""

    name: str
    durability: int | str
    shield: int | str
    attack: int | str
    power: str
    count: int | str
    fleet: str | None


def _row(entry: Entry, power: str | None) -> Result[_Row, Problem]:
    ship = entry.ship
    if power is None:
        details = {"name": quoted(ship.name), "power": quoted(name_of(ship.power))}
        return Failure(Problem("odd_power", details=details))
    numbers = (ship.durability, ship.shield, ship.attack, entry.times)
    if not all(map(_fits, numbers)):
        limits = {"digits": fields.MOST_DIGITS, "exponent": fields.MOST_EXPONENT}
        return Failure(Problem("odd_number", details={"name": quoted(ship.name), **limits}))
    durability, shield, attack, count = map(_number, numbers)
    return Success(_Row(ship.name, durability, shield, attack, power, count, entry.fleet))


def _fits(number: int) -> bool:
    if number < _TOO_MANY_DIGITS:
        return True
    return number < _TOO_LARGE and fields.whole(str(_number(number))) == Success(number)


def _number(number: int) -> int | str:
    """One with more digits than the reader takes may fit with an exponent.

    >>> _number(1500), _number(15 * 10**60)
    (1500, '15e60')
    """
    if number < _TOO_MANY_DIGITS:
        return number
    digits = str(number)
    significant = digits.rstrip("0")
    return f"{significant}e{len(digits) - len(significant)}"


def _with_readable_text(rows: list[_Row], layout: Layout) -> Result[list[_Row], Problem]:
    """Rows with unusual text are tried on the reader itself. To try them all would be slow."""
    doubtful = [row for row in rows if not _is_plain(row)]
    table = decode(_contents(doubtful, layout)).bind(lambda text: parse_table(text, COLUMNS))
    read = (entry.value_or(None) for entry in table.map(each_entry).value_or(()))
    for row, back in zip_longest(doubtful, read):
        if back is None or (back.ship.name, back.fleet) != (row.name, row.fleet):
            names = [row.name] if row.fleet is None else [row.name, row.fleet]
            return Failure(Problem("odd_text", details={"names": ", ".join(map(quoted, names))}))
    return Success(rows)


def _is_plain(row: _Row) -> bool:
    if row.fleet is not None and not _is_plain_name(row.fleet):
        return False
    return _is_plain_name(row.name) and len(row.power) <= _SHORT


def _is_plain_name(name: str) -> bool:
    has_plain_ends = name[:1].isalnum() and name[-1:].isalnum()
    return has_plain_ends and name.isprintable() and len(name) <= _SHORT


def _contents(rows: Sequence[_Row], layout: Layout) -> bytes:
    separator = "," if layout.separator == " " else layout.separator
    declaration = [] if separator in SEPARATORS else [("sep=", "")]
    header = [*Ship._fields, *(column.name for column in layout.optional)]
    cells = map(attrgetter(*header), rows)
    return csv_bytes([*declaration, header, *cells], separator, layout.encoding)


def _within_limit(data: bytes) -> Result[bytes, Problem]:
    if len(data) > MEGABYTES * 1_000_000:
        return Failure(Problem("too_big", details={"megabytes": MEGABYTES}))
    return Success(data)


def _lost_fleet(names: Sequence[str], entries: Sequence[Entry]) -> Problem | None:
    """A fleet is in a file only by its rows, under a name that no other has."""
    written = set(spellings(entry.fleet for entry in entries).values())
    for name in names:
        if name not in written:
            return Problem("lost_fleet", details={"name": quoted(name)})
        written.remove(name)
    return None
