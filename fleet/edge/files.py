"""Fleet files. Nothing is written that would not read back as the same ships."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.edge.files import AnyPath, csv_bytes, read_bytes, too_big, write_file
from escuadra_io.problems import Notify, Problem, collect, quoted
from escuadra_io.tables.forms import SEPARATORS
from escuadra_io.tables.reader import Sheet, parse_table
from escuadra_io.tables.rows import LONGEST_LINE, Column, Row
from escuadra_io.tables.text import decode, encoding_of
from escuadra_io.words import N_
from fleet.edge.names import MOST_POWERS
from fleet.edge.rows import (
    COLUMNS,
    COUNT,
    POWER,
    FleetError,
    ShipRow,
    Ships,
    by_fleet,
    columns_for,
    one_fleet,
    power_texts,
    rows_of,
    ship_row,
    spellings,
    unused_columns,
    warn_of_merging,
)
from fleet.engine.named import name_of
from fleet.lazy import Fleet
from fleet.ship import Ship

MEGABYTES = 10
_TOO_MANY_DIGITS = 10**fields.MOST_DIGITS
_TOO_LARGE = 10 ** (fields.MOST_EXPONENT + 1)
_SHORT = LONGEST_LINE // 10  # cells up to this long make a line that is within the limit
_MANY_POWERS = Problem.of(
    "many_powers", N_("is over the limit of {most:,} different powers"), most=MOST_POWERS
)


class FileForm(NamedTuple):
    """What a copy of a file keeps of its form."""

    optional: Sequence[Column]  # the optional columns that it has
    separator: str = ","
    encoding: str = "utf_8"


class FleetFile(NamedTuple):
    rows: Sequence[ShipRow]
    form: FileForm
    notes: tuple[Problem, ...]

    @property
    def fleet(self) -> Fleet:
        return one_fleet(self.rows)


def read_fleet(path: AnyPath) -> Result[Fleet, FleetError]:
    """The fleet in a table of name, durability, shield, attack and power, and maybe a count.

    Powers joined with + apply from left to right. A Failure has `kind`, `line` and `details`.
    docs/planning.md describes the file.
    """
    file = _read_and_warn(path).alt(FleetError.like)
    warn_of_merging(file.map(lambda found: found.rows).value_or(()), "read_fleets")
    return file.map(lambda found: found.fleet)


def read_fleets(path: AnyPath) -> Result[dict[str, Fleet], FleetError]:
    """The fleets in a file, by its column `fleet`. With none, it is one fleet of the file's name.

    docs/planning.md describes the file.
    """
    return _read_and_warn(path).bind(lambda file: fleets_in(file, path)).alt(FleetError.like)


def write_fleet(ships: Ships, path: AnyPath) -> Result[None, FleetError]:
    """Writes a fleet for `read_fleet`, or a dict of fleets for `read_fleets`.

    What would not read back the same, such as a power of your own, is a Failure, and the file is
    left as it was. docs/planning.md describes the file.
    """
    rows = rows_of(ships, "write_fleet")
    problem = _lost_fleet(list(map(str, ships)), rows) if isinstance(ships, Mapping) else None
    if problem:
        return Failure(FleetError.like(problem))
    return write_rows(rows, FileForm(columns_for(rows)), path).alt(FleetError.like)


def fleets_in(file: FleetFile, path: AnyPath) -> Result[dict[str, Fleet], Problem]:
    return by_fleet(file.rows, unnamed="stdin" if path == "-" else Path(path).stem)


def read_fleet_file(path: AnyPath, notify: Notify) -> Result[FleetFile, Problem]:
    return Result.do(
        file
        for data in read_bytes(path, MEGABYTES)
        for text in decode(data, notify)
        for file in parse_fleet(text, _encoding_of_copy(data))
    )


def _read_and_warn(path: AnyPath) -> Result[FleetFile, Problem]:
    """Warns whoever called the caller, if the ships' names may be garbled."""
    notes: list[Problem] = []
    file = read_fleet_file(path, notes.extend)
    for note in notes:
        warnings.warn(note.describe(path), stacklevel=3)
    return file


def _encoding_of_copy(data: bytes) -> str:
    """A copy keeps the file's byte order mark. With none, it is in UTF-8."""
    encoding = encoding_of(data)
    return encoding if encoding in ("utf-8-sig", "utf-16", "utf-32") else "utf-8"


def parse_fleet(text: str, encoding: str = "utf_8") -> Result[FleetFile, Problem]:
    """The fleet in the text of a file. `encoding` is the one for a copy of it.

    >>> parse_fleet("Ghost;400;200;120;turbo + repair").unwrap().fleet[0]
    Ship('Ghost', durability=400, shield=200, attack=120, power=turbo + emergency_repair)
    """

    def file(table: Sheet) -> Result[FleetFile, Problem]:
        optional = [column for column in table.present if column.optional]
        form = FileForm(optional, table.separator, encoding)
        notes = (*table.notes, *unused_columns(table))
        return collect(_ship_rows(table)).map(lambda rows: FleetFile(rows, form, notes))

    return parse_table(text, COLUMNS).bind(file)


def _ship_rows(table: Sheet) -> Iterator[Result[ShipRow, Problem]]:
    counted = COUNT in table.present
    place = COLUMNS.index(POWER)
    powers = set()

    def read(row: Row) -> Result[ShipRow, Problem]:
        powers.add(row.values[place])
        if len(powers) > MOST_POWERS:
            return Failure(_MANY_POWERS)
        return ship_row(row.values, row.line, counted)

    return (each.bind(read) for each in table.rows)


def write_rows(rows: Sequence[ShipRow], form: FileForm, path: AnyPath) -> Result[None, Problem]:
    if not rows:
        message = N_("not written: a fleet file needs at least one ship")
        return Failure(Problem.of("no_ships", message))
    powers = power_texts(rows)
    if len(set(powers)) > MOST_POWERS:
        return Failure(_MANY_POWERS)
    return (
        collect(map(_cells_of, rows, powers))
        .bind(lambda lines: _with_readable_text(lines, form))
        .bind(lambda lines: _within_limit(_contents(lines, form)))
        .bind(lambda data: write_file(path, data))
    )


@dataclass(slots=True)
class _Cells:
    """The cells of a row, each under the name of its column."""

    name: str
    durability: int | str
    shield: int | str
    attack: int | str
    power: str
    count: int | str
    fleet: str | None


def _cells_of(row: ShipRow, power: str | None) -> Result[_Cells, Problem]:
    ship = row.ship
    if power is None:
        message = N_(
            "not written: a file has no name for {power}, the power of {name}; use the "
            "package's powers, joined with +"
        )
        details = {"name": quoted(ship.name), "power": quoted(name_of(ship.power))}
        return Failure(Problem("odd_power", None, details, message))
    numbers = (ship.durability, ship.shield, ship.attack, row.times)
    if not all(map(_fits, numbers)):
        limits = {"digits": fields.MOST_DIGITS, "exponent": fields.MOST_EXPONENT}
        message = N_(
            "not written: a number of {name} is over a file's limit of {digits} digits "
            "and exponent {exponent}"
        )
        return Failure(Problem.of("odd_number", message, name=quoted(ship.name), **limits))
    durability, shield, attack, count = map(_number, numbers)
    return Success(_Cells(ship.name, durability, shield, attack, power, count, row.fleet))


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


def _with_readable_text(lines: list[_Cells], form: FileForm) -> Result[list[_Cells], Problem]:
    """Rows with unusual text are tried on the reader itself. To try them all would be slow."""
    tried = [row for row in lines if not _is_plain(row)]
    table = decode(_contents(tried, form)).bind(lambda text: parse_table(text, COLUMNS))
    read = (each.value_or(None) for each in table.map(_ship_rows).value_or(()))
    for row, back in zip_longest(tried, read):
        if back is None or (back.ship.name, back.fleet) != (row.name, row.fleet):
            names = [row.name] if row.fleet is None else [row.name, row.fleet]
            message = N_(
                "not written: the row of {names} would not read back the same; avoid an "
                "empty name, a line break, spaces or quotes around a name, and a very long "
                "row"
            )
            return Failure(Problem.of("odd_text", message, names=", ".join(map(quoted, names))))
    return Success(lines)


def _is_plain(row: _Cells) -> bool:
    names = [row.name] if row.fleet is None else [row.name, row.fleet]
    return len(row.power) <= _SHORT and all(map(_is_plain_name, names))


def _is_plain_name(name: str) -> bool:
    has_plain_ends = name[:1].isalnum() and name[-1:].isalnum()
    return has_plain_ends and name.isprintable() and len(name) <= _SHORT


def _contents(lines: Sequence[_Cells], form: FileForm) -> bytes:
    separator = "," if form.separator == " " else form.separator
    declaration = [] if separator in SEPARATORS else [("sep=", "")]
    header = [*Ship._fields, *(column.name for column in form.optional)]
    cells = map(attrgetter(*header), lines)
    return csv_bytes([*declaration, header, *cells], separator, form.encoding)


def _within_limit(data: bytes) -> Result[bytes, Problem]:
    if len(data) > MEGABYTES * 1_000_000:
        return Failure(too_big(MEGABYTES))
    return Success(data)


def _lost_fleet(names: Sequence[str], rows: Sequence[ShipRow]) -> Problem | None:
    """A fleet is in a file only by its rows, under a name that no other has."""
    written = set(spellings(row.fleet for row in rows).values())
    for name in names:
        if name not in written:
            message = N_(
                "not written: the fleet {name} would be lost; each needs ships, and a name "
                "that differs from the others in more than letter case"
            )
            return Problem.of("lost_fleet", message, name=quoted(name))
        written.remove(name)
    return None
