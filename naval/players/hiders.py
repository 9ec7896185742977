"""Ways to draw a layout at random."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import product
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from naval.board import INDEX, LENGTHS, SIZE, Cell, Ship, placements
from naval.layout import Layout
from naval.solver.deduction import mask

Hider = Callable[[Random], Layout]


def along_border(ship: Ship) -> bool:
    return any(ship[0][axis] == ship[-1][axis] in (1, SIZE) for axis in (0, 1))


class _Berth(NamedTuple):
    ship: Ship
    cells: int
    claims: int  # the cells that no other ship may have


@cache
def _urns(border: int, inner: int, gap: int) -> list[list[_Berth]]:
    """For each ship, its placements, each as many times as its weight."""

    def berths(ship: Ship) -> list[_Berth]:
        (top, left), (bottom, right) = ship[0], ship[-1]
        near = product(range(top - gap, bottom + gap + 1), range(left - gap, right + gap + 1))
        claims = mask(Cell(*cell) for cell in near if cell in INDEX)
        return [_Berth(ship, mask(ship), claims)] * (border if along_border(ship) else inner)

    return [[each for ship in placements(length) for each in berths(ship)] for length in LENGTHS]


def _draw(rng: Random, border: int = 1, inner: int = 1, gap: int = 0) -> Layout:
    # A clash rejects the whole fleet: redrawing one ship would favour some layouts over others.
    while True:
        ships, claimed = [], 0
        for ship, cells, claims in map(rng.choice, _urns(border, inner, gap)):
            if cells & claimed:
                break
            ships.append(ship)
            claimed |= claims
        else:
            return Layout(tuple(ships))


def uniform(rng: Random) -> Layout:
    """Every legal layout is equally likely."""
    return _draw(rng)


def edges(rng: Random) -> Layout:
    """Every ship lies along the border."""
    return _draw(rng, inner=0)


def apart(rng: Random) -> Layout:
    """No two ships touch, not even at a corner."""
    return _draw(rng, gap=1)


def hard(rng: Random) -> Layout:
    """Three times likelier for each ship along the border: slow to find, yet never predictable."""
    return _draw(rng, border=3)


HIDERS: Mapping[str, Hider] = MappingProxyType(
    {hider.__name__: hider for hider in (uniform, edges, apart, hard)}
)
