"""Which rebel goes to which fleet: the assignment problem, by the Hungarian method.

It works in whole numbers, so the answer is the best one at any size. scipy's solver rounds to
floats, which cannot tell gains apart past 2**53, and needs a column for each copy of a rebel.

Think of a market. Every rebel has a price, at first 0, and every fleet holds the rebel whose gain
less its price is the greatest. Fleets come in one at a time. If the rebel that a newcomer wants
is taken, prices rise just enough for a chain of fleets to move over and make room.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

Gains = Sequence[Sequence[int]]
"""`gains[fleet][rebel]` is what sending that rebel to that fleet is worth."""


def best_assignment(
    gains: Gains, counts: Sequence[int], advance: Callable[[], None] = lambda: None
) -> list[int | None]:
    """The rebel for each fleet, or None, for the greatest gain in all.

    There are `counts[rebel]` of each rebel. `advance` is called after each fleet.

    >>> best_assignment([[10, 9], [8, 1], [0, -5]], counts=[1, 1])
    [1, 0, None]
    """
    # Sending nobody is one more rebel, who gains nothing and never runs out.
    market = _Market([[*row, 0] for row in gains], [*counts, len(gains)])
    for fleet in range(len(gains)):
        market.admit(fleet)
        advance()
    chosen = (market.rebel_of[fleet] for fleet in range(len(gains)))
    worth = market.gains
    return [rebel if worth[fleet][rebel] > 0 else None for fleet, rebel in enumerate(chosen)]


class _Search(NamedTuple):
    free: int  # the rebel with a copy to spare, where the cheapest chain of moves ends
    taker: list[int]  # for each rebel, the fleet that takes it in the cheapest chain to it
    rises: dict[int, int]  # by how much the price of each rebel that was passed over goes up


class _Market:
    def __init__(self, gains: Gains, counts: Sequence[int]) -> None:
        self.gains = gains
        self.counts = counts
        self.prices = [0] * len(counts)
        self.rebel_of: dict[int, int] = {}
        self.fleets_of: list[set[int]] = [set() for _ in counts]

    def admit(self, newcomer: int) -> None:
        """Gives the fleet a rebel, and keeps the assignment the best for those admitted."""
        search = self._cheapest_chain(newcomer)
        for dearer, rise in search.rises.items():
            self.prices[dearer] += rise
        rebel: int | None = search.free
        while rebel is not None:
            rebel = self._move(search.taker[rebel], rebel)

    def _cheapest_chain(self, newcomer: int) -> _Search:
        """Dijkstra's search over the rebels, where a step is a fleet that changes its rebel."""
        prices = self.prices
        cost = [price - gain for price, gain in zip(prices, self.gains[newcomer], strict=True)]
        taker = [newcomer] * len(cost)
        # The first wins a tie, and one with a copy to spare ends the search.
        waiting = sorted(range(len(cost)), key=self._is_taken)
        passed = []
        while self._is_taken(rebel := min(waiting, key=cost.__getitem__)):
            waiting.remove(rebel)
            passed.append(rebel)
            for fleet in self.fleets_of[rebel]:
                gains = self.gains[fleet]
                giving_up = cost[rebel] + gains[rebel] - prices[rebel]
                for other in waiting:
                    moving = giving_up - gains[other] + prices[other]
                    if moving < cost[other]:
                        cost[other] = moving
                        taker[other] = fleet
        return _Search(rebel, taker, {each: cost[rebel] - cost[each] for each in passed})

    def _is_taken(self, rebel: int) -> bool:
        return len(self.fleets_of[rebel]) >= self.counts[rebel]

    def _move(self, fleet: int, rebel: int) -> int | None:
        """Gives the fleet this rebel, and returns the one that it had."""
        released = self.rebel_of.get(fleet)
        if released is not None:
            self.fleets_of[released].remove(fleet)
        self.rebel_of[fleet] = rebel
        self.fleets_of[rebel].add(fleet)
        return released
