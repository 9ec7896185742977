"""The story's own question: one rebel ship for each enemy fleet, for the most harm in all."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from escuadra_io.display import Table, Tabular
from escuadra_io.problems import quoted, unwrapped
from fleet.analysis.assignment import best_assignment
from fleet.analysis.comparisons import compare
from fleet.analysis.counts import counted_in_order, from_tally
from fleet.combat import activate, hit
from fleet.engine.rules import some_strategies
from fleet.lazy import Fleet, tally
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

    @property
    def durability(self) -> int:
        """What is left in all the fleets, also in those that nobody attacks."""
        return sum(map(total_durability, self.after.values()))

    def __iter__(self) -> Iterator[Mission]:
        return iter(self.missions)

    def _table(self) -> Table:
        from fleet.views.tables import campaign_table

        return campaign_table(self)


class _Target(NamedTuple):
    ship: Ship
    charged: Ship  # after its own power, which is the same whoever attacks
    times: int


def best_campaign(
    rebels: Iterable[Ship],
    fleets: Mapping[str, Iterable[Ship]],
    strategies: Strategies,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Campaign:
    """Weighs every rebel against every fleet, and then pairs them for the most harm in all.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING, weak
    >>> fleets = {"Hoth": [TIE_FIGHTER], "Endor": [TIE_FIGHTER, TIE_FIGHTER]}
    >>> [(each.fleet, each.rebel.name) for each in best_campaign([X_WING, VADER], fleets, [weak])]
    [('Endor', 'Nave de Darth Vader')]
    """
    choices = some_strategies(strategies)
    squad = _some_rebels(rebels)
    before = _some_fleets(fleets)
    steps = count(1)

    def advance() -> None:
        report(next(steps), len(before) * (len(squad) + 1))

    def gains_against(fleet: Fleet) -> Iterator[int]:
        targets = [_Target(ship, activate(ship), n) for ship, n in tally(fleet, "a campaign")]
        for rebel, _ in squad:
            yield _most_harm(rebel, choices, targets)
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
    return Campaign(missions, before, before | struck, home)


def _most_harm(rebel: Ship, strategies: Sequence[Strategy], targets: Sequence[_Target]) -> int:
    """The durability that the rebel's best strategy takes from a fleet; negative if it heals."""
    charged = activate(rebel)
    losses = [
        target.times * (target.ship.durability - hit(charged, target.charged).durability)
        for target in targets
    ]
    if worthwhile in strategies:  # it attacks just where there is a loss, so none does better
        return sum(loss for loss in losses if loss > 0)
    at_stake = [(target.ship, loss) for target, loss in zip(targets, losses, strict=True) if loss]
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
