"""Fleets as ships with their counts, so that a billion of one ship cost as much as one."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from more_itertools import ilen

from fleet.engine.cycles import Cycles
from fleet.lazy import Fleet, new_fleet, tally
from fleet.ship import Ship

MOST_UNROLLED = 100_000


def from_tally(counts: Iterable[tuple[Ship, int]]) -> Fleet:
    """Each ship so many times. A count costs the same whatever its size.

    >>> from fleet import TIE_FIGHTER, X_WING
    >>> from_tally([(TIE_FIGHTER, 10**9), (X_WING, 1)])[-1].name
    'X Wing'
    """
    return new_fleet(Cycles(((ship,), times) for ship, times in counts))


def counted_in_order(ships: Iterable[Ship], question: str) -> list[tuple[Ship, int]]:
    """Each ship and how many of it come in a row.

    A cycle of more than MOST_UNROLLED ships is one lap instead, each ship with its total.

    >>> from fleet import TIE_FIGHTER, X_WING
    >>> four = Fleet.cycle([TIE_FIGHTER, X_WING]).take(3) + [TIE_FIGHTER]
    >>> [(ship.name, times) for ship, times in counted_in_order(four, "a census")]
    [('TIE Fighter', 1), ('X Wing', 1), ('TIE Fighter', 2)]
    """
    pairs = [(ship, times) for ship, times in tally(ships, question) if times]
    size = sum(times for _, times in pairs)
    if size == len(pairs) or size > MOST_UNROLLED:
        return pairs
    return [(ship, ilen(alike)) for ship, alike in groupby(ships)]


class Namesakes(NamedTuple):
    ships: int = 0
    durability: int = 0


def by_name(ships: Iterable[Ship]) -> dict[str, Namesakes]:
    """How many ships have each name, and their durability in all.

    >>> from fleet import X_WING
    >>> by_name([X_WING, X_WING._replace(durability=1)])
    {'X Wing': Namesakes(ships=2, durability=301)}
    """
    groups: dict[str, Namesakes] = {}
    for ship, times in tally(ships, "adding up by name"):
        size, durability = groups.get(ship.name, Namesakes())
        groups[ship.name] = Namesakes(size + times, durability + times * ship.durability)
    return groups
