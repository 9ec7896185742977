"""The names of powers, strategies and ships, as people write them."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache, reduce
from operator import add, and_, or_
from typing import TypeVar

from returns.result import Failure, Result, Success

from escuadra_io.fields import folded
from escuadra_io.problems import Problem, collect, quoted
from escuadra_io.words import N_
from fleet import catalog, powers, strategies
from fleet.engine.named import name_of
from fleet.engine.operators import NamedPower, NamedStrategy, steps_of
from fleet.ship import Power, Ship

T = TypeVar("T")

MOST_POWERS = 20_000  # different ones in a file: each takes the memory of many ships
DURABILITY = ("durability", "durabilidad")
SHIELD = ("shield", "shields", "escudo", "escudos")
ATTACK = ("attack", "ataque")


def _by_name(other_names: Mapping[T, tuple[str, ...]]) -> dict[str, T]:
    """Each value under its own name, and under its others."""
    return {
        name: value for value, others in other_names.items() for name in (name_of(value), *others)
    }


_POWERS = _by_name(
    {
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
    }
)
_POWERS_BY_AMOUNT = _by_name(
    {powers.add_durability: DURABILITY, powers.add_shield: SHIELD, powers.add_attack: ATTACK}
)
_STRATEGIES = _by_name(
    {
        strategies.weak: ("débiles", "naves débiles"),
        strategies.knockout: ("fuera de combate",),
        strategies.worthwhile: ("conveniente",),
    }
)
_STRATEGIES_BY_THRESHOLD = _by_name({strategies.dangerous: ("peligrosas", "peligrosidad")})
_ATTACKERS = {ship.name: ship for ship in catalog.SHIPS} | {
    "Vader": catalog.VADER,
    "Darth Vader": catalog.VADER,
    "Falcon": catalog.MILLENNIUM_FALCON,
    "Halcón Milenario": catalog.MILLENNIUM_FALCON,
    "TIE": catalog.TIE_FIGHTER,
}
_WITH_NUMBER = re.compile(r"(?P<name>[^\W\d]++)[\s:=(>]*+(?P<number>[+-]?\d{1,50})\s*\)?")
_JOINING_PLUS = re.compile(r"\+(?!\d)")  # any but the one in "shield +100"
_LONGEST_STRATEGY = 500
_GROUPING_BRACKET = re.compile(r"\((?!\s*-?\d)")  # any but the one in dangerous(100)
_UNKNOWN = {
    "power": N_("there is no power called {text}; the nearest is {nearest}"),
    "strategy": N_("there is no strategy called {text}; the nearest is {nearest}"),
    "ship": N_("there is no ship called {text}; the nearest is {nearest}"),
}

# These keep the search for the nearest name quick, whatever the file holds.
_MOST_LETTERS = 60
_MOST_NAMES = 5000


@lru_cache(maxsize=MOST_POWERS)
def parse_power(text: str) -> Result[Power, Problem]:
    """Powers joined with +, which apply from left to right."""
    parts = collect(_find_power(part.strip()) for part in _JOINING_PLUS.split(text))
    return parts.map(lambda each: reduce(add, each))


def power_text(power: Power) -> str | None:
    """What `parse_power` reads as this power, or None if the package's names cannot say it.

    >>> from fleet import named_power, turbo
    >>> power_text(named_power(turbo + turbo, "afterburner")), power_text(lambda ship: ship)
    ('turbo + turbo', None)
    """
    texts = [_step_text(step) for step in steps_of(power)]
    return None if None in texts else " + ".join(map(str, texts))


def _step_text(step: Power) -> str | None:
    if _find_power(name_of(step)) == Success(step):
        return name_of(step)
    if isinstance(step, NamedPower) and not step.args:  # another name for a power
        return power_text(step.func)
    return None


def _find_power(text: str) -> Result[Power, Problem]:
    """One power, by its name or as a stat and an amount.

    >>> _find_power("Reparación"), _find_power("escudo -10")
    (<Success: emergency_repair>, <Success: add_shield(-10)>)
    """
    power = _with_number(text, _POWERS_BY_AMOUNT)
    return _look_up("power", text, _POWERS) if power is None else Success(power)


def parse_strategy(text: str) -> Result[NamedStrategy[...], Problem]:
    """Names combined with ~, & and |, which bind in that order.

    >>> parse_strategy("débiles & ~dangerous:100 | knockout")
    <Success: (weak & ~dangerous(100)) | knockout>
    """
    if _GROUPING_BRACKET.search(text) or len(text) > _LONGEST_STRATEGY:
        message = N_("{text} is not a strategy; join a few names with ~ & |, no brackets")
        return Failure(Problem.of("strategy_syntax", message, text=quoted(text)))
    alternatives = collect(map(_conjunction, text.split("|")))
    return alternatives.map(lambda rules: reduce(or_, rules))


def _conjunction(text: str) -> Result[NamedStrategy[...], Problem]:
    conditions = collect(map(_condition, text.split("&")))
    return conditions.map(lambda rules: reduce(and_, rules))


def _condition(text: str) -> Result[NamedStrategy[...], Problem]:
    name = text.strip().lstrip("~ ")
    negations = text.removesuffix(name).count("~")
    return _find_strategy(name).map(lambda rule: ~rule if negations % 2 else rule)


def _find_strategy(text: str) -> Result[NamedStrategy[...], Problem]:
    """One strategy, by its name and its threshold if it has one.

    >>> _find_strategy("peligrosas: 100")
    <Success: dangerous(100)>
    """
    strategy = _with_number(text, _STRATEGIES_BY_THRESHOLD)
    if strategy is None:
        return _look_up("strategy", text, _STRATEGIES, "dangerous:100")
    return Success(strategy)


def find_attacker(name: str, fleet: Iterable[Ship]) -> Result[Ship, Problem]:
    """The first ship of that name in the fleet, or else the one in the catalogue.

    >>> find_attacker("falcon", []).unwrap().name
    'Millennium Falcon'
    """
    own: dict[str, Ship] = {}
    for ship in fleet:
        own.setdefault(ship.name, ship)
    wanted = _key(name)
    named = {key: ship for key, ship in own.items() if _key(key) == wanted}
    return _look_up("ship", name, named or own | _ATTACKERS)


def differs_from_catalogue(name: str, ship: Ship) -> bool:
    """Whether the catalogue knows the name too, for a ship with other stats or another power."""
    usual = find_attacker(name, ()).value_or(ship)
    return usual._replace(name=ship.name) != ship


def _with_number(text: str, known: Mapping[str, Callable[[int], T]]) -> T | None:
    match = _WITH_NUMBER.fullmatch(text)
    if match is None:
        return None
    make = known.get(match["name"].lower())
    return None if make is None else make(int(match["number"]))


def _look_up(what: str, text: str, known: Mapping[str, T], *hints: str) -> Result[T, Problem]:
    """Whatever the case, accents and spacing. A Failure has the nearest valid name."""
    if text in known:
        return Success(known[text])
    names = {_key(name): name for name in reversed([*known, *hints])}
    name = names.get(_key(text))
    if name is not None and name in known:
        return Success(known[name])
    candidates = list(names)[-_MOST_NAMES:]
    (nearest,) = get_close_matches(_key(text)[:_MOST_LETTERS], candidates, n=1, cutoff=0)
    details = {"what": what, "text": quoted(text), "nearest": quoted(names[nearest])}
    return Failure(Problem("unknown_name", None, details, _UNKNOWN[what]))


def _key(name: str) -> str:
    """A name with no letter or digit, such as ★, has only its signs to be known by."""
    return folded(name) or name.strip()
