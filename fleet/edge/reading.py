"""Fleet files, and strategies as they are typed."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_, or_
from pathlib import Path
from typing import NamedTuple

from returns.result import Failure, Result

from escuadra_io.edge.files import AnyPath, read_bytes
from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.reader import Sheet, collect, parse_table
from escuadra_io.tables.rows import Column
from escuadra_io.tables.text import decode, encoding_to_write
from fleet.edge.entries import (
    COLUMNS,
    COUNT,
    Entry,
    FleetError,
    by_fleet,
    entry_of,
    one_fleet,
    warn_of_merging,
)
from fleet.edge.vocabulary import find_strategy
from fleet.engine.rules import Rule
from fleet.lazy import Fleet
from fleet.ship import Ship

MEGABYTES = 100

_LONGEST_STRATEGY = 500
_GROUPING_BRACKET = re.compile(r"\((?!\s*-?\d)")  # any but the one in dangerous(100)


class Layout(NamedTuple):
    """What a copy of a file keeps of its form."""

    optional: Sequence[Column]  # the optional columns that it has
    separator: str = ","
    encoding: str = "utf_8"


class FleetFile(NamedTuple):
    entries: Sequence[Entry]
    layout: Layout
    notes: tuple[Problem, ...]

    @property
    def fleet(self) -> Fleet:
        return one_fleet(self.entries)


def read_fleet(path: AnyPath) -> Result[Fleet, FleetError]:
    """The fleet in a table of name, durability, shield, attack and power, and maybe a count.

    Powers joined with + apply from left to right. A Failure has `kind`, `line` and `details`.
    docs/planning.md describes the file.
    """
    file = read_fleet_file(path).alt(FleetError.like)
    warn_of_merging(file.map(lambda found: found.entries).value_or(()), "read_fleets")
    return file.map(lambda found: found.fleet)


def read_fleets(path: AnyPath) -> Result[dict[str, Fleet], FleetError]:
    """The fleets in a file, by its column `fleet`. With none, it is one fleet of the file's name.

    docs/planning.md describes the file.
    """
    return read_fleet_file(path).bind(lambda file: fleets_in(file, path)).alt(FleetError.like)


def fleets_in(file: FleetFile, path: AnyPath) -> Result[dict[str, Fleet], Problem]:
    return by_fleet(file.entries, unnamed="stdin" if path == "-" else Path(path).stem)


def read_fleet_file(path: AnyPath) -> Result[FleetFile, Problem]:
    return Result.do(
        file
        for data in read_bytes(path, MEGABYTES)
        for text in decode(data)
        for file in parse_fleet(text, encoding_to_write(data))
    )


def parse_fleet(text: str, encoding: str = "utf_8") -> Result[FleetFile, Problem]:
    """The fleet in the text of a file. `encoding` is the one for a copy of it.

    >>> parse_fleet("Ghost;400;200;120;turbo + repair").unwrap().fleet[0]
    Ship('Ghost', durability=400, shield=200, attack=120, power=turbo + emergency_repair)
    """

    def file(table: Sheet) -> Result[FleetFile, Problem]:
        optional = [column for column in table.present if column.optional]
        layout = Layout(optional, table.separator, encoding)
        return collect(each_entry(table)).map(lambda rows: FleetFile(rows, layout, table.notes))

    return parse_table(text, COLUMNS).bind(file)


def each_entry(table: Sheet) -> Iterator[Result[Entry, Problem]]:
    counted = COUNT in table.present
    return (each.bind(lambda row: entry_of(row.values, row.line, counted)) for each in table.rows)


def parse_strategy(text: str) -> Result[Rule[Ship], Problem]:
    """Names combined with ~, & and |, which bind in that order.

    >>> parse_strategy("débiles & ~dangerous:100 | knockout")
    <Success: (weak & ~dangerous(100)) | knockout>
    """
    if _GROUPING_BRACKET.search(text) or len(text) > _LONGEST_STRATEGY:
        return Failure(Problem("strategy_syntax", details={"text": quoted(text)}))
    alternatives = collect(map(_conjunction, text.split("|")))
    return alternatives.map(lambda rules: reduce(or_, rules))


def _conjunction(text: str) -> Result[Rule[Ship], Problem]:
    conditions = collect(map(_condition, text.split("&")))
    return conditions.map(lambda rules: reduce(and_, rules))


def _condition(text: str) -> Result[Rule[Ship], Problem]:
    name = text.strip().lstrip("~ ")
    negations = text.removesuffix(name).count("~")
    return find_strategy(name).map(lambda rule: ~rule if negations % 2 else rule)
