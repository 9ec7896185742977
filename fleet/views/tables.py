"""Fleets and comparisons as tables, for the REPL and for notebooks."""

from collections.abc import Iterator, Mapping

from escuadra_io.display import Table, counted
from fleet.analysis.campaigns import Campaign, Mission
from fleet.analysis.comparisons import Comparison, Score
from fleet.analysis.counts import Group, by_name
from fleet.analysis.sweeps import Sweep
from fleet.engine.names import name_of
from fleet.missions import total_durability
from fleet.ship import Ship

_NAMED_AT_HOME = 5


def comparison_table(comparison: Comparison) -> Table:
    def row(score: Score) -> tuple[object, ...]:
        strategy, attacked, knocked_out, left = score
        return name_of(strategy), attacked, knocked_out, left, left - comparison.durability

    fleet = f"{counted(comparison.ships, 'ship')} of durability {comparison.durability:,}"
    return Table(
        f"{comparison.attacker.name} against {fleet}",
        ("strategy", "attacked", "knocked out", "durability left", "change"),
        [row(score) for score in comparison],
        [*remarks(comparison), f"Best strategy: {name_of(comparison.best.strategy)}"],
    )


def remarks(comparison: Comparison) -> Iterator[str]:
    """What the name of the best strategy does not tell."""
    if comparison.tied:
        *others, last = (name_of(score.strategy) for score in comparison.tied)
        yield f"{', '.join(others)} and {last} tie; the first is taken"
    if comparison.backfires:
        gain = comparison.best.durability - comparison.durability
        yield f"Even the best leaves the enemy stronger, by {gain:,}: better not to attack"


def campaign_table(campaign: Campaign) -> Table:
    """A row for each fleet, attacked or not."""
    missions = {mission.fleet: mission for mission in campaign}
    before = {name: total_durability(fleet) for name, fleet in campaign.before.items()}

    def row(name: str) -> tuple[object, ...]:
        if name not in missions:
            return str(name), "-", "-", 0, before[name], 0
        sent = missions[name]
        outcome = (sent.knocked_out, sent.durability, sent.durability - before[name])
        return str(name), rebel_name(sent), name_of(sent.strategy), *outcome

    home = by_name(campaign.home)
    rebels = len(missions) + sum(group.ships for group in home.values())
    total = sum(before.values())
    left = campaign.durability
    fleets = f"{counted(len(before), 'fleet')} of durability {total:,}"
    return Table(
        f"{counted(rebels, 'rebel')} against {fleets}",
        ("fleet", "rebel", "strategy", "knocked out", "left", "change"),
        [row(name) for name in before],
        [_at_home(home), f"Durability left: {left:,} ({total - left:,} less)"],
    )


def sweep_table(sweep: Sweep) -> Table:
    """A row for each value, and a column for each strategy."""
    first = sweep.comparisons[0]
    value, strategy, least = sweep.best
    return Table(
        f"Durability left of {first.durability:,} by {first.attacker.name}",
        (sweep.over, *sweep.names),
        list(zip(map(str, sweep.values), *sweep.curves, strict=True)),
        f"Least: {least:,}, first at {sweep.over} {value}, by {name_of(strategy)}",
        numbers={sweep.over},
    )


def rebel_name(mission: Mission) -> str:
    """Such as `X Wing #2`, where several rebels share the name."""
    name = mission.rebel.name
    return name if mission.number is None else f"{name} #{mission.number}"


def _at_home(home: Mapping[str, Group]) -> str:
    names = [name if ships == 1 else f"{name} x {ships:,}" for name, (ships, _) in home.items()]
    more = len(names) - _NAMED_AT_HOME
    ending = f" and {counted(more, 'other name')}" if more > 0 else ""
    return f"At home: {', '.join(names[:_NAMED_AT_HOME])}{ending}" if names else ""


def ship_row(ship: Ship) -> tuple[object, ...]:
    return ship.name, ship.durability, ship.shield, ship.attack, name_of(ship.power)
