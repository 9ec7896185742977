"""Fleet files, and strategies as they are typed."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from returns.result import Failure, Result, Success
from toolz import compose_left

from escuadra_io.edge.sources import AnyPath, read_text
from escuadra_io.edge.writing import csv_bytes
from escuadra_io.pure import fields
from escuadra_io.pure.problems import Problem, quoted
from escuadra_io.reading.tables import Column, Row, Table, collect, parse_table
from fleet.edge.vocabulary import ATTACK, DURABILITY, SHIELD, find_power, find_strategy
from fleet.engine.rules import Rule
from fleet.lazy import Fleet
from fleet.ship import Power, Ship
from fleet.views.tables import ship_row

MEGABYTES = 100

_COLUMNS = (
    Column(("name", "nombre", "ship", "nave"), fields.text),
    Column(DURABILITY, fields.whole),
    Column(SHIELD, fields.whole),
    Column(ATTACK, fields.whole),
    Column(("power", "powers", "special power", "poder", "poderes", "poder especial"), fields.text),
)
_LONGEST_STRATEGY = 500
_GROUPING_BRACKET = re.compile(r"\((?!\s*-?\d)")  # any but the one in dangerous(100)


class FleetFile(NamedTuple):
    fleet: Fleet
    separator: str
    notes: tuple[Problem, ...]


def read_fleet(path: AnyPath) -> Result[Fleet, Problem]:
    """The fleet in a table of name, durability, shield, attack and power.

    Powers joined with + apply from left to right. A Failure has `kind`, `line` and `details`.
    docs/formats.md describes the file.
    """
    return read_fleet_file(path).map(lambda file: file.fleet)


def read_fleet_file(path: AnyPath) -> Result[FleetFile, Problem]:
    return read_text(path, MEGABYTES).bind(parse_fleet)


def parse_fleet(text: str) -> Result[FleetFile, Problem]:
    """The fleet in the text of a file.

    >>> parse_fleet("Ghost;400;200;120;turbo + repair").unwrap().fleet[0]
    Ship('Ghost', durability=400, shield=200, attack=120, power=turbo + emergency_repair)
    """

    def fleet(table: Table) -> Result[FleetFile, Problem]:
        ships = collect(row.bind(_ship) for row in table.rows)
        return ships.map(lambda found: FleetFile(Fleet(found), table.separator, table.notes))

    return parse_table(text, _COLUMNS).bind(fleet)


def fleet_bytes(fleet: Iterable[Ship], separator: str) -> bytes:
    """The contents of a fleet file."""
    rows = [Ship._fields, *map(ship_row, fleet)]
    return csv_bytes(rows, "," if separator == " " else separator)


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


def _ship(row: Row) -> Result[Ship, Problem]:
    name, durability, shield, attack, power_text = row.values
    for stat, value in (("durability", durability), ("shield", shield), ("attack", attack)):
        if value < 0:
            return Failure(Problem("negative", row.line, {"stat": stat, "value": value}))
    power = _power(power_text)
    if isinstance(power, Failure):
        return Failure(replace(power.failure(), line=row.line))
    return Success(Ship(name, durability, shield, attack, power.unwrap()))


@lru_cache(maxsize=1024)
def _power(text: str) -> Result[Power, Problem]:
    parts = collect(find_power(part.strip()) for part in text.split("+"))
    return parts.map(lambda each: compose_left(*each))
