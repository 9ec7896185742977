"""Ways to draw a layout at random. Each is a function from a random generator to a layout."""

from collections.abc import Callable, Mapping
from functools import cache
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from naval.board import LENGTHS, Ship
from naval.layout import Layout
from naval.solver.deduction import around, mask
from naval.solver.priors import bias, placements

Hider = Callable[[Random], Layout]


def uniform(rng: Random) -> Layout:
    """Every legal layout is equally likely.

    >>> [len(ship) for ship in uniform(Random(1)).ships]
    [5, 4, 3, 3, 2]
    """
    return _draw(rng)


def edges(rng: Random) -> Layout:
    """Every ship lies along the border."""
    return _draw(rng, "edges")


def apart(rng: Random) -> Layout:
    """No two ships touch, not even at a corner."""
    return _draw(rng, "apart")


def hard(rng: Random) -> Layout:
    """Three times likelier for each ship along the border: slow to find, yet never predictable."""
    return _draw(rng, "hard")


def human(rng: Random) -> Layout:
    """As people hide: each ring of the board holds a ship as often as in their fleets."""
    return _draw(rng, "human")


HIDERS: Mapping[str, Hider] = MappingProxyType(
    {hider.__name__: hider for hider in (uniform, edges, apart, hard, human)}
)


def hiding_rng(seed: int) -> Random:
    """The chance that draws the layout of the game with this seed."""
    return Random(f"layout {seed}")


class _Ticket(NamedTuple):
    """A placement, as it lies in an urn."""

    ship: Ship
    cells: int
    claims: int  # the cells that no other ship may have


def _draw(rng: Random, prior: str = "uniform") -> Layout:
    # A clash rejects the whole layout: redrawing one ship would favour some layouts over others.
    while True:
        ships = []
        claimed = 0
        for urn in _urns(prior):
            ticket = rng.choice(urn)
            if ticket.cells & claimed:
                break
            ships.append(ticket.ship)
            claimed |= ticket.claims
        else:
            return Layout(tuple(ships))


@cache
def _urns(prior: str) -> list[list[_Ticket]]:
    """For each ship, its placements, each as many times as its bias."""

    def tickets(ship: Ship) -> list[_Ticket]:
        cells = mask(ship)
        claims = cells | mask(around(ship)) if prior == "apart" else cells
        return [_Ticket(ship, cells, claims)] * bias(ship, prior)

    urn_of = {n: [each for ship in placements(n) for each in tickets(ship)] for n in set(LENGTHS)}
    return [urn_of[length] for length in LENGTHS]
