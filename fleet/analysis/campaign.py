"""The story's own question: one rebel ship for each enemy fleet, for the most harm in all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from escuadra_io.display import Table, Tabular
from escuadra_io.problems import quoted, unwrapped
from escuadra_io.progress import Report, silent
from escuadra_io.words import _, ngettext, pgettext
from fleet.analysis.assignment import best_assignment
from fleet.analysis.compare import compare
from fleet.analysis.counts import Namesakes, by_name, counted_in_order, from_tally
from fleet.analysis.labels import names_of
from fleet.combat import activate, hit
from fleet.engine.operators import a_strategy, picks, some_strategies
from fleet.lazy import Fleet, tally
from fleet.missions import mission, total_durability
from fleet.ship import Ship
from fleet.strategies import Strategies, Strategy, worthwhile

_NAMED_AT_HOME = 5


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
        return _table(self)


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
    rules = [a_strategy(choice) for choice in choices]
    squad = _some_rebels(rebels)
    before = _some_fleets(fleets)
    steps = count(1)

    def advance() -> None:
        report(next(steps), len(before) * (len(squad) + 1))

    def gains_against(fleet: Fleet) -> Iterator[int]:
        targets = list(tally(fleet, "a campaign"))
        # An attack is two powers and a hit, so each ship's power serves for all its attacks.
        charged_targets = [activate(ship) for ship, _times in targets]
        for rebel, _times in squad:
            charged = activate(rebel)
            attacked = [hit(charged, target) for target in charged_targets]
            yield _most_harm(rebel, rules, targets, attacked)
            advance()

    gains = [list(gains_against(fleet)) for fleet in before.values()]
    chosen = best_assignment(gains, [times for _rebel, times in squad], advance)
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
    at_stake = [(ship, loss) for (ship, _times), loss in zip(targets, losses, strict=True) if loss]
    return max(
        sum(loss for ship, loss in at_stake if picks(each, rebel, ship)) for each in strategies
    )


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
        rebel, _times = squad[place]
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


def _table(campaign: Campaign) -> Table:
    """A row for each fleet, attacked or not."""
    missions = {mission.fleet: mission for mission in campaign}
    before = {name: total_durability(fleet) for name, fleet in campaign.before.items()}

    def row(name: str) -> tuple[object, ...]:
        if name not in missions:
            return str(name), "-", "-", 0, before[name], 0
        sent = missions[name]
        outcome = (sent.knocked_out, sent.durability, sent.durability - before[name])
        return str(name), rebel_name(sent), campaign.strategy_name(sent), *outcome

    home = by_name(campaign.home)
    rebels = len(missions) + sum(group.ships for group in home.values())
    total = sum(before.values())
    left = campaign.durability
    title = _("{rebels} against {fleets} of durability {total:,}").format(
        rebels=ngettext("{:,} rebel", "{:,} rebels", rebels).format(rebels),
        fleets=ngettext("{:,} fleet", "{:,} fleets", len(before)).format(len(before)),
        total=total,
    )
    summary = _("Durability left: {left:,} ({harm:,} less)").format(left=left, harm=total - left)
    return Table(
        title,
        (
            _("fleet"),
            _("rebel"),
            _("strategy"),
            _("knocked out"),
            pgettext("durability", "left"),
            _("change"),
        ),
        [row(name) for name in before],
        [_at_home(home), summary],
    )


def rebel_name(mission: Mission) -> str:
    """Such as `X Wing #2`, where several rebels share the name."""
    name = mission.rebel.name
    return name if mission.number is None else f"{name} #{mission.number}"


def _at_home(home: Mapping[str, Namesakes]) -> str:
    many = _("{} x {:,}")
    names = [name if n == 1 else many.format(name, n) for name, (n, _total) in home.items()]
    shown = ", ".join(names[:_NAMED_AT_HOME])
    more = len(names) - _NAMED_AT_HOME
    if more <= 0:
        return _("At home: {names}").format(names=shown) if names else ""
    line = ngettext(
        "At home: {names} and {more:,} other name",
        "At home: {names} and {more:,} other names",
        more,
    )
    return line.format(names=shown, more=more)
