"""What is certain from a side's shots, found by looking for one fleet that explains them.

This asks only whether a layout exists, never how many, so it needs no compiled code.
A set of cells is an integer with one bit for each.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from naval.board import CELLS, INDEX, LENGTHS, Cell, Outcome, Ship, Shots, hit_cells, placements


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
    target, hit = mask([cell]), mask(hit_cells(shots))
    if outcome == Outcome.MISS:
        return tuple([ship for ship in earlier if not ship & target])
    sank = outcome == Outcome.SUNK
    return tuple([ship for ship in earlier if not ship & target or (ship & hit == ship) == sank])


def _search(options: Sequence[int], lengths: Sequence[int], *owed: int) -> tuple[int, ...] | None:
    """Disjoint placements of these lengths that cover the owed cells, the earlier sets first."""
    pending = next(filter(None, owed), 0)
    if not lengths:
        return None if pending else ()
    if not set(lengths) <= set(map(int.bit_count, options)):
        return None
    first = pending & -pending
    for ship in options:
        length = ship.bit_count()
        if (ship & first and length in lengths) if pending else length == lengths[0]:
            rest = list(lengths)
            rest.remove(length)
            clear = [other for other in options if not other & ship]
            found = _search(clear, rest, *(cells & ~ship for cells in owed))
            if found is not None:
                return (ship, *found)
    return None


def _explain(shots: Shots, options: Sequence[int]) -> tuple[int, ...] | None:
    # A sinking has few explanations, so starting there ends a hopeless search early.
    sunk = mask(cell for cell, outcome in shots if outcome == Outcome.SUNK)
    return _search(options, LENGTHS, sunk, mask(hit_cells(shots)))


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
    hit = mask(hit_cells(shots))

    def may_float(cell: int) -> bool:
        floating = [ship for ship in agreeing(shots) if not ship & cell or ship & ~hit]
        return any(ship & cell for ship in floating) and _explain(shots, floating) is not None

    return frozenset(cell for cell in CELLS if mask([cell]) & hit and not may_float(mask([cell])))
