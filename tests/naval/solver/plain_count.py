"""The exact count in plain Python: list every layout that fits, and count them.

It is far too slow before most of the sea is known. The compiled kernel gives the same numbers at
once, and the tests compare the two.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod

from naval import Posterior
from naval.board import AXIS, LENGTHS, Cell, Ship, Shots, hit_cells
from naval.referee import outcome_of
from naval.solver.deduction import around
from naval.solver.priors import bias, placements

Ships = tuple[Ship, ...]


def count(shots: Shots, prior: str = "uniform") -> Posterior:
    """How many layouts would have answered as heard, and how many have a ship on each cell."""
    fitting = 0
    ships_on: Counter[Cell] = Counter()
    for ships in layouts(shots):
        if prior == "apart" and any(around(a).intersection(b) for a, b in combinations(ships, 2)):
            continue
        times = prod(bias(ship, prior) for ship in ships)
        fitting += times
        ships_on.update({cell: times for ship in ships for cell in ship})
    counts = tuple(tuple(ships_on[Cell(row, column)] for column in AXIS) for row in AXIS)
    return Posterior(fitting, counts)


def layouts(shots: Shots) -> Iterator[Ships]:
    """Every layout that would have answered as heard, with its ships in the order of LENGTHS."""
    options = [[ship for ship in placements(length) if agrees(ship, shots)] for length in LENGTHS]
    return _side_by_side(options, frozenset(hit_cells(shots)))


def agrees(ship: Ship, shots: Shots) -> bool:
    """Whether a ship lying here would have answered as heard to each shot at its own cells."""
    intact = set(ship)
    for cell, outcome in shots:
        if cell in intact:
            if outcome != outcome_of(len(intact)):
                return False
            intact.remove(cell)
    return True


def _side_by_side(options: Sequence[Sequence[Ship]], hits: frozenset[Cell]) -> Iterator[Ships]:
    """One ship from each list of options, so that none overlap and every hit is on one."""
    reachable = {cell for ships in options for ship in ships for cell in ship}
    room = sum(len(ships[0]) for ships in options if ships)
    if not hits <= reachable or len(hits) > room or not all(options):
        return
    if not options:
        yield ()
        return
    first, *others = options
    for ship in first:
        taken = set(ship)
        clear = [[other for other in ships if taken.isdisjoint(other)] for ships in others]
        for rest in _side_by_side(clear, hits - taken):
            yield (ship, *rest)
