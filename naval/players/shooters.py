"""The built-in strategies, from the weakest to the strongest."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from random import Random
from struct import unpack
from types import MappingProxyType

from naval.board import (
    CELLS,
    DIRECTIONS,
    INDEX,
    Cell,
    Ship,
    Shooter,
    Shots,
    hit_cells,
    ship_from,
    unfired,
)
from naval.solver.deduction import agreeing, fitting_fleet, mask, ships_by_mask

_LEAD = 30  # how much likelier a placement is for each open hit that it explains


def _likely_afloat(shots: Shots) -> tuple[list[Ship], set[Cell]]:
    """The ships afloat in one fleet that fits the shots, and the hits on them."""
    hit = set(hit_cells(shots))
    ships = [ship for ship in fitting_fleet(shots) or () if not hit.issuperset(ship)]
    return ships, {cell for ship in ships for cell in ship if cell in hit}


@cache
def _counters() -> dict[int, int]:
    """Each placement as one integer with 32 bits to a cell, so that one sum counts all cells."""
    ships = ships_by_mask().items()
    return {bits: sum(1 << 32 * INDEX[cell] for cell in ship) for bits, ship in ships}


def _best(scores: Mapping[Cell, int], rng: Random) -> Cell:
    top = max(scores.values())
    return rng.choice([cell for cell, score in scores.items() if score == top])


def _follow_up(shots: Shots, wounds: set[Cell], rng: Random) -> Cell:
    """A cell next to an open hit; one that extends a line of hits if there is any."""
    scores = dict.fromkeys(unfired(shots), 0)
    for wound in wounds:
        for direction, (down, right) in DIRECTIONS.items():
            if (ahead := ship_from(wound, direction, 2)[1]) in scores:
                in_line = (wound.row - down, wound.column - right) in wounds
                scores[ahead] = max(scores[ahead], 1 + in_line)
    return _best(scores, rng)


def random(shots: Shots, rng: Random) -> Cell:
    """Any cell not yet tried."""
    return rng.choice(unfired(shots))


def hunt(shots: Shots, rng: Random) -> Cell:
    """At random until something is hit, then around the hit until it sinks."""
    _, wounds = _likely_afloat(shots)
    return _follow_up(shots, wounds, rng) if wounds else random(shots, rng)


def parity(shots: Shots, rng: Random) -> Cell:
    """As `hunt`, but searching one colour of the checkerboard: every ship has a cell on it."""
    _, wounds = _likely_afloat(shots)
    if wounds:
        return _follow_up(shots, wounds, rng)
    colour = sum(shots[0].cell) % 2 if shots else rng.randrange(2)
    return _best({cell: sum(cell) % 2 == colour for cell in unfired(shots)}, rng)


def density(shots: Shots, rng: Random) -> Cell:
    """The cell under the most placements, counting each ship as if it were alone."""
    afloat, wounds = _likely_afloat(shots)
    lengths, open_hits = Counter(map(len, afloat)), mask(wounds)
    wrecks = mask(hit_cells(shots)) & ~open_hits
    counters = _counters()
    total = sum(
        twins * _LEAD ** (ship & open_hits).bit_count() * counters[ship]
        for ship in agreeing(shots)
        if not ship & wrecks and (twins := lengths.get(ship.bit_count()))
    )
    counts = unpack(f"<{len(CELLS)}I", total.to_bytes(4 * len(CELLS), "little"))
    return _best({cell: counts[INDEX[cell]] for cell in unfired(shots)}, rng)


def greedy(shots: Shots, rng: Random) -> Cell:
    """The most likely cell, by the exact count of layouts."""
    from naval.solver.kernel import positions  # numba loads on the first shot, not on import

    return positions.greedy(shots, rng)


def master(shots: Shots, rng: Random) -> Cell:
    """The exact odds, weighed against a plan for the rest of the search."""
    from naval.players.master import policy

    return policy.master(shots, rng)


SHOOTERS: Mapping[str, Shooter] = MappingProxyType(
    {shooter.__name__: shooter for shooter in (random, hunt, parity, density, greedy, master)}
)
