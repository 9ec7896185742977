"""What is certain from a side's shots, found by looking for one fleet that explains them.

This asks only whether a layout exists, never how many, so it needs no compiled code.
A set of cells is an integer with one bit for each.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from toolz import groupby

from naval.board import CELLS, INDEX, LENGTHS, Cell, Outcome, Ship, Shots, hit_cells, placements

Lengths = tuple[int, ...]


def mask(cells: Iterable[Cell]) -> int:
    return sum(1 << INDEX[cell] for cell in cells)


@cache
def ships_by_mask() -> dict[int, Ship]:
    """Every placement of every ship, the longest first."""
    return {mask(ship): ship for length in dict.fromkeys(LENGTHS) for ship in placements(length)}


@lru_cache(maxsize=512)
def agreeing(shots: Shots) -> tuple[int, ...]:
    """The placements that would have answered as heard, each taken on its own."""
    if not shots:
        return tuple(ships_by_mask())
    earlier, (cell, outcome) = agreeing(shots[:-1]), shots[-1]
    target = mask([cell])
    if outcome == Outcome.MISS:
        return tuple([ship for ship in earlier if not ship & target])
    hit, sank = mask(hit_cells(shots)), outcome == Outcome.SUNK
    return tuple([ship for ship in earlier if not ship & target or (ship & hit == ship) == sank])


def members(cells: int) -> Iterator[int]:
    """Each cell of a set, as a set of its own."""
    while cells:
        yield (cell := cells & -cells)
        cells ^= cell


def _without(lengths: Lengths, length: int) -> Lengths:
    place = lengths.index(length)
    return lengths[:place] + lengths[place + 1 :]


def _explain(shots: Shots, options: Sequence[int]) -> tuple[int, ...] | None:
    """Five of these placements that do not overlap and that cover every hit."""
    hit = mask(hit_cells(shots))
    footprints = {(ship.bit_count(), ship & hit) for ship in options if ship & hit}
    starting_at = groupby(lambda footprint: footprint[1] & -footprint[1], footprints)

    @cache
    def hopeful(owed: int, lengths: Lengths) -> bool:
        """Whether the hits can be shared out if ships may cross elsewhere: a quick way to fail."""
        return not owed or any(
            hopeful(owed ^ cells, _without(lengths, length))
            for length, cells in starting_at.get(owed & -owed, ())
            if length in lengths and not cells & ~owed
        )

    def search(left: dict[int, list[int]], owed: int, lengths: Lengths) -> tuple[int, ...] | None:
        if not lengths or not all(left.values()):
            return None if lengths else ()
        useful = [
            ship
            for length, ships in left.items()
            for ship in ships
            if ship & owed and hopeful(owed & ~ship, _without(lengths, length))
        ]
        # Every hit and every ship needs a placement. The need with the fewest goes first.
        needs = [[ship for ship in useful if ship & cell] for cell in members(owed)]
        for ship in min(needs or left.values(), key=len):
            rest = _without(lengths, ship.bit_count())
            clear = {n: [other for other in left[n] if not other & ship] for n in set(rest)}
            if (found := search(clear, owed & ~ship, rest)) is not None:
                return (ship, *found)
        return None

    by_length = groupby(int.bit_count, options)
    return search({n: by_length.get(n, []) for n in LENGTHS}, hit, LENGTHS)


@lru_cache(maxsize=512)
def fitting_fleet(shots: Shots) -> tuple[Ship, ...] | None:
    """One legal fleet that would have given these answers, or None if there is none."""
    if shots and shots[-1].outcome == Outcome.MISS:  # most misses leave the last fleet standing
        earlier = fitting_fleet(shots[:-1])
        if not any(shots[-1].cell in ship for ship in earlier or ()):
            return earlier
    found = _explain(shots, agreeing(shots))
    return tuple(ships_by_mask()[ship] for ship in found) if found else None


def surely_sunk(shots: Shots) -> frozenset[Cell]:
    """The cells that belong to a sunk ship in every layout that fits.

    >>> from naval.board import Shot
    >>> print(*sorted(surely_sunk((Shot(Cell(1, 1), "T"), Shot(Cell(1, 2), "H")))))
    1;1 1;2
    """
    hit = sunk = mask(hit_cells(shots))  # until a fleet is found in which the cell floats
    for cell in members(hit):
        if cell & sunk:
            floating = [ship for ship in agreeing(shots) if not ship & cell or ship & ~hit]
            fleet = _explain(shots, floating) if any(ship & cell for ship in floating) else None
            sunk &= ~sum(ship for ship in fleet or () if ship & ~hit)
    return frozenset(CELLS[cell.bit_length() - 1] for cell in members(sunk))
