"""Ways to draw a layout at random."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import combinations
from random import Random
from types import MappingProxyType

from naval.board import LENGTHS, SIZE, Ship, placements
from naval.layout import Layout

Hider = Callable[[Random], Layout]


def along_border(ship: Ship) -> bool:
    return any(ship[0][axis] == ship[-1][axis] in (1, SIZE) for axis in (0, 1))


def _distance(one: Ship, other: Ship) -> int:
    """King's moves between two placements: 0 if they overlap, 1 if they touch."""
    gaps = (
        near[0][axis] - far[-1][axis]
        for near, far in ((one, other), (other, one))
        for axis in (0, 1)
    )
    return max(0, *gaps)


@cache
def _urn(length: int, border: int, inner: int) -> Sequence[Ship]:
    ships = placements(length)
    return [ship for ship in ships for _ in range(border if along_border(ship) else inner)]


def _draw(rng: Random, border: int = 1, inner: int = 1, spacing: int = 1) -> Layout:
    # A clash rejects the whole fleet: redrawing one ship would favour some layouts over others.
    while True:
        ships = tuple(rng.choice(_urn(length, border, inner)) for length in LENGTHS)
        if all(_distance(*pair) >= spacing for pair in combinations(ships, 2)):
            return Layout(ships)


def uniform(rng: Random) -> Layout:
    """Every legal layout is equally likely."""
    return _draw(rng)


def edges(rng: Random) -> Layout:
    """Every ship lies along the border."""
    return _draw(rng, inner=0)


def apart(rng: Random) -> Layout:
    """No two ships touch, not even at a corner."""
    return _draw(rng, spacing=2)


def hard(rng: Random) -> Layout:
    """Three times likelier for each ship along the border: slow to find, yet never predictable."""
    return _draw(rng, border=3)


HIDERS: Mapping[str, Hider] = MappingProxyType(
    {hider.__name__: hider for hider in (uniform, edges, apart, hard)}
)
