"""Fleet files, and the names of powers, ships and strategies as people write them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple, TypeVar

from returns.result import Failure, Result, Success
from toolz import compose_left

from escuadra_io.edge.sources import AnyPath, read_text
from escuadra_io.edge.writing import csv_bytes
from escuadra_io.pure import fields
from escuadra_io.pure.problems import Problem, quoted
from escuadra_io.reading.tables import Column, Row, Table, collect, parse_table
from fleet import catalog, powers, strategies
from fleet.engine.names import name_of
from fleet.lazy import Fleet
from fleet.ship import Power, Ship
from fleet.strategies import Rule

T = TypeVar("T")
MEGABYTES = 100

_COLUMNS = (
    Column(("name", "nombre", "ship", "nave"), fields.text),
    Column(("durability", "durabilidad"), fields.whole),
    Column(("shield", "shields", "escudo", "escudos"), fields.whole),
    Column(("attack", "ataque"), fields.whole),
    Column(("power", "powers", "special power", "poder", "poderes", "poder especial"), fields.text),
)
_POWERS = {
    name: power
    for power, others in {
        powers.turbo: ("movimiento turbo",),
        powers.emergency_repair: (
            "repair",
            "reparación de emergencia",
            "reparación emergencia",
            "reparación",
        ),
        powers.super_turbo: ("movimiento super turbo",),
        powers.shielded_repair: ("reparación con escudos",),
        powers.reckless_turbo: ("turbo temerario",),
        powers.no_power: ("none", "ninguno", "sin poder"),
    }.items()
    for name in (name_of(power), *others)
}
_CHANGES = {
    name: change
    for change, column in zip(
        (powers.add_durability, powers.add_shield, powers.add_attack), _COLUMNS[1:4], strict=True
    )
    for name in (change.__name__, *column.names)
}
_STRATEGIES = {
    name: strategy
    for strategy, others in {
        strategies.weak: ("débiles", "naves débiles"),
        strategies.knockout: ("fuera de combate",),
        strategies.worthwhile: ("conveniente",),
    }.items()
    for name in (strategy.name, *others)
}
_THRESHOLDS = ("dangerous", "peligrosas", "peligrosidad")
_ATTACKERS = {ship.name: ship for ship in catalog.SHIPS} | {
    "Vader": catalog.VADER,
    "Darth Vader": catalog.VADER,
    "Falcon": catalog.MILLENNIUM_FALCON,
    "Halcón Milenario": catalog.MILLENNIUM_FALCON,
    "TIE": catalog.TIE_FIGHTER,
}
_WITH_NUMBER = re.compile(r"([^\W\d]++)[\s:=(>]*+(-?\d{1,50})\s*\)?")


def _look_up(what: str, text: str, known: Mapping[str, T], *hints: str) -> Result[T, Problem]:
    """Whatever the case, accents and spacing. A Failure has the nearest valid name."""
    names = {fields.folded(name): name for name in reversed([*known, *hints])}
    name = text if text in known else names.get(fields.folded(text))
    if name is not None and name in known:
        return Success(known[name])
    nearest = names[get_close_matches(fields.folded(text)[:60], list(names)[-5000:], 1, 0)[0]]
    details = {"what": what, "text": quoted(text), "nearest": quoted(nearest)}
    return Failure(Problem("unknown_name", details=details))


def _one_power(text: str) -> Result[Power, Problem]:
    if (match := _WITH_NUMBER.fullmatch(text)) and match[1].lower() in _CHANGES:
        return Success(_CHANGES[match[1].lower()](int(match[2])))
    return _look_up("power", text, _POWERS)


@lru_cache(maxsize=1024)
def _power(text: str) -> Result[Power, Problem]:
    parts = collect(_one_power(part.strip()) for part in text.split("+"))
    return parts.map(lambda each: compose_left(*each))


def _ship(row: Row) -> Result[Ship, Problem]:
    name, durability, shield, attack, power = row.values
    for column, stat in zip(_COLUMNS[1:4], (durability, shield, attack), strict=True):
        if stat < 0:
            return Failure(Problem("negative", row.line, {"stat": column.names[0], "value": stat}))
    if isinstance(found := _power(power), Failure):
        return Failure(replace(found.failure(), line=row.line))
    return Success(Ship(name, durability, shield, attack, found.unwrap()))


class FleetFile(NamedTuple):
    fleet: Fleet
    separator: str
    notes: tuple[Problem, ...]


def parse_fleet(text: str) -> Result[FleetFile, Problem]:
    def fleet(table: Table) -> Result[FleetFile, Problem]:
        ships = collect(row.bind(_ship) for row in table.rows)
        return ships.map(lambda found: FleetFile(Fleet(found), table.separator, table.notes))

    return parse_table(text, _COLUMNS).bind(fleet)


def read_fleet_file(path: AnyPath) -> Result[FleetFile, Problem]:
    return read_text(path, MEGABYTES).bind(parse_fleet)


def read_fleet(path: AnyPath) -> Result[Fleet, Problem]:
    """The fleet in a table of name, durability, shield, attack and power.

    Powers joined with + apply from left to right. A Failure has `kind`, `line` and `details`.
    """
    return read_fleet_file(path).map(lambda file: file.fleet)


def fleet_bytes(fleet: Iterable[Ship], separator: str) -> bytes:
    rows = [Ship._fields, *((*ship[:-1], name_of(ship.power)) for ship in fleet)]
    return csv_bytes(rows, "," if separator == " " else separator)


def find_attacker(name: str, fleet: Iterable[Ship]) -> Result[Ship, Problem]:
    """The first ship of that name in the fleet, or else the one in the catalogue."""
    own: dict[str, Ship] = {}
    for ship in fleet:
        own.setdefault(ship.name, ship)
    wanted = fields.folded(name)
    named = {key: ship for key, ship in own.items() if fields.folded(key) == wanted}
    return _look_up("ship", name, named or own | _ATTACKERS)


def _one_strategy(text: str) -> Result[Rule, Problem]:
    name = text.strip().lstrip("~ ")
    if (match := _WITH_NUMBER.fullmatch(name)) and match[1].lower() in _THRESHOLDS:
        found: Result[Rule, Problem] = Success(strategies.dangerous(int(match[2])))
    else:
        found = _look_up("strategy", name, _STRATEGIES, "dangerous:100")
    return found.map(lambda rule: ~rule if text.removesuffix(name).count("~") % 2 else rule)


def parse_strategy(text: str) -> Result[Rule, Problem]:
    """Names combined with ~, & and |, which bind in that order.

    >>> parse_strategy("débiles & ~dangerous:100 | knockout")
    <Success: (weak & ~dangerous(100)) | knockout>
    """

    def term(text: str) -> Result[Rule, Problem]:
        return collect(map(_one_strategy, text.split("&"))).map(lambda all_: reduce(and_, all_))

    if re.search(r"\((?!\s*-?\d)", text) or len(text) > 500:
        return Failure(Problem("strategy_syntax", details={"text": quoted(text)}))
    return collect(map(term, text.split("|"))).map(lambda any_: reduce(or_, any_))
