"""The story's own question: one rebel ship for each enemy fleet, for the most harm in all."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from escuadra_io.display import Table, Tabular
from escuadra_io.problems import quoted, unwrapped
from escuadra_io.progress import Report, silent
from fleet.analysis.compare import compare
from fleet.analysis.counts import counted_in_order, from_tally, tally
from fleet.combat import all_attacks
from fleet.engine.named import names_of
from fleet.engine.operators import a_rule, some_strategies
from fleet.lazy import Fleet
from fleet.missions import mission, total_durability
from fleet.ship import Ship
from fleet.strategies import Strategies, Strategy, worthwhile


class Mission(NamedTuple):
    """A rebel sent to the fleet of this name. `durability` is what that fleet has left."""

    fleet: str
    rebel: Ship
    number: int | None  # which of the rebels with its name it is, from 1; None if it is alone
    strategy: Strategy
    attacked: int
    knocked_out: int
    durability: int


@dataclass(frozen=True, repr=False)
class Campaign(Tabular):
    """The missions in the order of the fleets, the fleets by name, and the rebels not sent."""

    missions: tuple[Mission, ...]
    before: Mapping[str, Fleet]
    after: Mapping[str, Fleet]
    home: Fleet
    strategies: tuple[Strategy, ...]

    @property
    def durability(self) -> int:
        """What is left in all the fleets, also in those that nobody attacks."""
        return sum(map(total_durability, self.after.values()))

    def strategy_name(self, mission: Mission) -> str:
        """Two strategies of one name, as lambdas are, are numbered by their place."""
        return names_of(self.strategies)[self.strategies.index(mission.strategy)]

    def __iter__(self) -> Iterator[Mission]:
        return iter(self.missions)

    def _table(self) -> Table:
        from fleet.views.text import campaign_table

        return campaign_table(self)


def best_campaign(
    rebels: Iterable[Ship],
    fleets: Mapping[str, Iterable[Ship]],
    strategies: Strategies,
    report: Report = silent,
) -> Campaign:
    """Weighs every rebel against every fleet, and then pairs them for the most harm in all.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING, weak
    >>> fleets = {"Hoth": [TIE_FIGHTER], "Endor": [TIE_FIGHTER, TIE_FIGHTER]}
    >>> [(each.fleet, each.rebel.name) for each in best_campaign([X_WING, VADER], fleets, [weak])]
    [('Endor', 'Nave de Darth Vader')]
    """
    choices = some_strategies(strategies)
    rules = [a_rule(choice) for choice in choices]
    squad = _some_rebels(rebels)
    before = _some_fleets(fleets)
    steps = count(1)

    def advance() -> None:
        report(next(steps), len(before) * (len(squad) + 1))

    def gains_against(fleet: Fleet) -> Iterator[int]:
        targets = list(tally(fleet, "a campaign"))
        attackers = [rebel for rebel, _ in squad]
        outcomes = all_attacks(attackers, [ship for ship, _ in targets])
        for rebel, attacked in zip(attackers, outcomes, strict=True):
            yield _most_harm(rebel, rules, targets, attacked)
            advance()

    gains = [list(gains_against(fleet)) for fleet in before.values()]
    chosen = best_assignment(gains, [times for _, times in squad], advance)
    places = {name: place for name, place in zip(before, chosen, strict=True) if place is not None}
    missions = tuple(_missions(places, squad, choices, before))
    struck = {
        each.fleet: mission(each.rebel, each.strategy, before[each.fleet]) for each in missions
    }
    sent = Counter(places.values())
    home = from_tally((rebel, times - sent[place]) for place, (rebel, times) in enumerate(squad))
    return Campaign(missions, before, before | struck, home, tuple(choices))


def _most_harm(
    rebel: Ship,
    strategies: Sequence[Strategy],
    targets: Sequence[tuple[Ship, int]],
    attacked: Sequence[Ship],
) -> int:
    """The durability that the rebel's best strategy takes from a fleet; negative if it heals."""
    losses = [
        times * (ship.durability - after.durability)
        for (ship, times), after in zip(targets, attacked, strict=True)
    ]
    if worthwhile in strategies:  # it attacks just where there is a loss, so none does better
        return sum(loss for loss in losses if loss > 0)
    at_stake = [(ship, loss) for (ship, _), loss in zip(targets, losses, strict=True) if loss]
    return max(sum(loss for ship, loss in at_stake if picks(rebel, ship)) for picks in strategies)


def _missions(
    places: Mapping[str, int],
    squad: Sequence[tuple[Ship, int]],
    strategies: Sequence[Strategy],
    fleets: Mapping[str, Fleet],
) -> Iterator[Mission]:
    """`places` has, for each fleet that is attacked, the place of its rebel in the squad."""
    namesakes: Counter[str] = Counter()
    numbers = []
    for rebel, times in squad:
        numbers.append(count(namesakes[rebel.name] + 1))
        namesakes[rebel.name] += times
    for name, place in places.items():
        rebel, _ = squad[place]
        number = next(numbers[place]) if namesakes[rebel.name] > 1 else None
        yield Mission(name, rebel, number, *compare(rebel, strategies, fleets[name]).best)


def _some_rebels(rebels: Iterable[Ship]) -> list[tuple[Ship, int]]:
    if isinstance(rebels, Mapping):
        raise TypeError("the rebels are a list of ships and come first, before the fleets")
    squad = counted_in_order(rebels, "choosing among the rebels")
    if not squad:
        raise ValueError("there must be at least one rebel to send")
    return squad


def _some_fleets(fleets: Mapping[str, Iterable[Ship]]) -> dict[str, Fleet]:
    if not isinstance(unwrapped(fleets, "the dict of fleets"), Mapping):
        example = '{"Hoth": ships}'
        raise TypeError(f"the fleets go by name, as in {example}, not in a {type(fleets).__name__}")
    if not fleets:
        raise ValueError("there must be at least one fleet to attack")
    known = {name: Fleet(ships) for name, ships in fleets.items()}
    for name, fleet in known.items():
        tally(fleet, f"a campaign against {quoted(str(name))}")  # refuses an infinite one at once
    return known


# Which rebel goes to which fleet: the assignment problem, by the Hungarian method.
#
# It works in whole numbers, so the answer is the best one at any size. scipy's solver rounds to
# floats, which cannot tell gains apart past 2**53, and needs a column for each copy of a rebel.
#
# Think of a market. Every rebel has a price, at first 0, and every fleet holds the rebel whose gain
# less its price is the greatest. Fleets come in one at a time. If the rebel that a newcomer wants
# is taken, prices rise just enough for a chain of fleets to move over and make room.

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
