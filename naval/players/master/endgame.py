"""The last few layouts, played perfectly: every shot and every answer is tried to the end."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import and_, or_

from toolz import groupby

from naval.solver.deduction import members

Fleet = tuple[int, ...]  # each ship as a set of lanes, with a bit for each


def perfect_shots(fleets: Sequence[Fleet], hit: int) -> list[int]:
    """The lanes that leave the fewest misses to expect, when the fleets are equally likely.

    A ship that may lie on lanes 0-1 or on 1-2: lane 1 is a sure hit.

    >>> perfect_shots([(0b011,), (0b110,)], hit=0)
    [1]
    """

    def worth_trying(left: tuple[Fleet, ...], hit: int) -> int:
        """A sure hit is free and can only teach, so none is ever better put off."""
        covered = [sum(fleet) & ~hit for fleet in left]
        return reduce(and_, covered) or reduce(or_, covered)

    def misses_after(cell: int, left: tuple[Fleet, ...], hit: int) -> int:
        def answer(fleet: Fleet) -> bool | None:
            return next((ship & ~hit == cell for ship in fleet if ship & cell), None)

        return sum(
            len(part) + misses(tuple(part), hit)
            if sunk is None
            else misses(tuple(part), hit | cell)
            for sunk, part in groupby(answer, left).items()
        )

    @cache
    def misses(left: tuple[Fleet, ...], hit: int) -> int:
        """In all, over these fleets."""
        if len(set(map(sum, left))) == 1:
            return 0
        return min(misses_after(cell, left, hit) for cell in members(worth_trying(left, hit)))

    start = tuple(fleets)
    costs = {cell: misses_after(cell, start, hit) for cell in members(worth_trying(start, hit))}
    return [cell.bit_length() - 1 for cell, cost in costs.items() if cost == min(costs.values())]
