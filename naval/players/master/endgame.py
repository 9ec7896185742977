"""The last few layouts, played perfectly: every shot and every answer is tried to the end."""

from collections.abc import Iterator, Sequence
from functools import cache, partial, reduce
from operator import and_, or_

from toolz import groupby

from naval.board import Outcome
from naval.referee import outcome_of
from naval.solver.deduction import members

Fleet = tuple[int, ...]  # each ship as a set of lanes, with a bit for each
Fleets = tuple[Fleet, ...]


def perfect_shots(fleets: Sequence[Fleet], hit: int) -> list[int]:
    """The lanes that leave the fewest misses to expect, when the fleets are equally likely.

    A ship that may lie on lanes 0-1 or on 1-2: lane 1 is a sure hit.

    >>> perfect_shots([(0b011,), (0b110,)], hit=0)
    [1]
    """

    @cache
    def misses(left: Fleets, hit: int) -> int:
        """Under perfect play, summed over these fleets."""
        if len(set(map(sum, left))) == 1:  # all lie on the same cells
            return 0
        return min(misses_after(cell, left, hit) for cell in _worth_trying(left, hit))

    def misses_after(cell: int, left: Fleets, hit: int) -> int:
        by_outcome = groupby(partial(_outcome, cell, hit), left)
        missed = by_outcome.pop(Outcome.MISS, [])
        after_a_miss = len(missed) + misses(tuple(missed), hit) if missed else 0
        return after_a_miss + sum(misses(tuple(part), hit | cell) for part in by_outcome.values())

    start = tuple(fleets)
    costs = {cell: misses_after(cell, start, hit) for cell in _worth_trying(start, hit)}
    return [cell.bit_length() - 1 for cell, cost in costs.items() if cost == min(costs.values())]


def _worth_trying(fleets: Fleets, hit: int) -> Iterator[int]:
    """A sure hit is free and can only teach, so none is ever better put off."""
    intact = [sum(fleet) & ~hit for fleet in fleets]
    sure = reduce(and_, intact)
    return members(sure or reduce(or_, intact))


def _outcome(cell: int, hit: int, fleet: Fleet) -> Outcome:
    for ship in fleet:
        if ship & cell:
            return outcome_of((ship & ~hit).bit_count())
    return outcome_of(0)
