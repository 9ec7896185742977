"""Fleets, comparisons, campaigns and attacks as tables and text, and as JSON."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from escuadra_io.display import Table, Tabular
from escuadra_io.problems import printable
from escuadra_io.words import N_, _, ngettext, pgettext
from fleet.analysis.campaign import Campaign, Mission
from fleet.analysis.compare import Comparison, StrategyScore
from fleet.analysis.counts import Namesakes, by_name
from fleet.analysis.extras import Explanation, Steps
from fleet.analysis.sweep import Sweep
from fleet.combat import out_of_combat
from fleet.engine.lazy_list import Preview, preview
from fleet.engine.named import name_of, value_text
from fleet.engine.positions import INFINITE, Count
from fleet.lazy import Fleet
from fleet.missions import total_durability
from fleet.ship import Ship

_NAMED_AT_HOME = 5
_STATS = (N_("durability"), N_("shield"), N_("attack"))


@dataclass(frozen=True, repr=False)
class Shown(Tabular):
    """Prints as the first values of the fleet, under what is known of its length."""

    fleet: Fleet[Any]
    wanted: int

    def _table(self) -> Table:
        look = preview(self.fleet, self.wanted)
        if not all(isinstance(value, Ship) for value in look.values):
            items = [*map(value_text, look.values), _rest(look, of_ships=False)]
            return Table("", (), [], f"[{', '.join(filter(None, items))}]")
        header = (_("name"), *map(_, _STATS), _("power"))
        rows = [(*fields, name_of(power)) for *fields, power in look.values]
        return Table(_title(look.length, look.bounded), header, rows, _rest(look, of_ships=True))


def _title(length: Count | None, bounded: bool) -> str:
    if length == INFINITE:
        return _("Infinite fleet")
    if length is not None:
        return ngettext("Fleet of {:,} ship", "Fleet of {:,} ships", int(length)).format(length)
    if bounded:
        return _("Finite fleet of unknown length")
    return _("Fleet of unknown length")


def _rest(look: Preview[Any], of_ships: bool) -> str:
    if look.gave_up_after is None:
        return "..." if look.more else ""
    if of_ships:
        return _("... (looked at {:,} ships, and stopped)").format(look.gave_up_after)
    return _("... (looked at {:,} values, and stopped)").format(look.gave_up_after)


def comparison_table(comparison: Comparison) -> Table:
    def row(name: str, score: StrategyScore) -> tuple[object, ...]:
        change = score.durability - comparison.durability
        return name, score.attacked, score.knocked_out, score.durability, change

    attacker, ships = comparison.attacker.name, comparison.ships
    title = ngettext(
        "{attacker} against {ships:,} ship of durability {durability:,}",
        "{attacker} against {ships:,} ships of durability {durability:,}",
        ships,
    )
    return Table(
        title.format(attacker=attacker, ships=ships, durability=comparison.durability),
        (_("strategy"), _("attacked"), _("knocked out"), _("durability left"), _("change")),
        list(map(row, comparison.names, comparison)),
        list(_remarks(comparison)),
    )


def _remarks(comparison: Comparison) -> Iterator[str]:
    least = comparison.best.durability
    named = zip(comparison.names, comparison, strict=True)
    best = [name for name, score in named if score.durability == least]
    if comparison.tied:
        *others, last = best
        tie = _("{others} and {last} tie; the first is taken")
        yield tie.format(others=", ".join(others), last=last)
    if comparison.backfires:
        warning = _("Even the best leaves the enemy stronger, by {gain:,}: better not to attack")
        yield warning.format(gain=comparison.best.durability - comparison.durability)
    yield _("Best strategy: {name}").format(name=best[0])


def campaign_table(campaign: Campaign) -> Table:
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


def sweep_table(sweep: Sweep) -> Table:
    """A row for each value, and a column for each strategy."""
    first = sweep.comparisons[0]
    value, strategy, least = sweep.best
    there = sweep.comparisons[sweep.values.index(value)]
    name = there.names[[score.strategy for score in there].index(strategy)]
    over = _("threshold") if sweep.over == "threshold" else _(sweep.over)
    title = _("Durability left of {before:,} by {attacker}")
    summary = _("Least: {least:,}, first at {over} {value}, by {strategy}")
    return Table(
        title.format(before=first.durability, attacker=first.attacker.name),
        (over, *sweep.names),
        list(zip(map(str, sweep.values), *sweep.curves, strict=True)),
        summary.format(least=least, over=over, value=value, strategy=name),
        numbers={over},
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


def explanation_text(steps: Explanation) -> str:
    blow = _("Attack {attack} against shield {shield}: damage {damage}").format(
        attack=steps.charged_attacker.attack,
        shield=steps.charged_target.shield,
        damage=steps.damage,
    )
    lines = (
        f"1. {_effects(steps.attacker, steps.charged_attacker)}",
        *_each_step(steps.attacker, steps.attacker_steps),
        f"2. {_effects(steps.target, steps.charged_target)}",
        *_each_step(steps.target, steps.target_steps),
        f"3. {blow}",
        f"4. {_aftermath(steps.target, steps.result)}",
    )
    return "\n".join(map(printable, lines))


def _effects(before: Ship, after: Ship) -> str:
    line = _("{ship} uses {power}: {changes}")
    return line.format(
        ship=before.name, power=name_of(before.power), changes=_changes(before, after)
    )


def _each_step(ship: Ship, steps: Steps) -> Iterator[str]:
    for power, after in steps:
        yield f"     {name_of(power)}: {_changes(ship, after)}"
        ship = after


def _changes(before: Ship, after: Ship) -> str:
    changes = [
        f"{_(stat)} {getattr(before, stat)} -> {getattr(after, stat)}"
        for stat in _STATS
        if getattr(before, stat) != getattr(after, stat)
    ]
    return ", ".join(changes) or _("no change")


def _aftermath(before: Ship, after: Ship) -> str:
    gain = after.durability - before.durability
    if out_of_combat(after):
        line = _("{ship} has durability 0, out of combat")
    elif gain > 0:
        line = _(
            "{ship} has durability {left}, {change} more than before: "
            "its own power outweighs the damage"
        )
    elif gain < 0:
        line = _("{ship} has durability {left}, {change} less than before")
    else:
        line = _("{ship} has durability {left}, the same as before")
    return line.format(ship=before.name, left=after.durability, change=abs(gain))


def score_text(score: StrategyScore) -> str:
    counts = f"attacked={score.attacked}, knocked_out={score.knocked_out}"
    return printable(
        f"StrategyScore({name_of(score.strategy)}, {counts}, durability={score.durability})"
    )


def comparison_json(comparison: Comparison) -> str:
    scores = [score._asdict() | {"strategy": name_of(score.strategy)} for score in comparison]
    return json.dumps(
        {
            "attacker": comparison.attacker.name,
            "ships": comparison.ships,
            "durability": comparison.durability,
            "strategies": scores,
            "best": name_of(comparison.best.strategy),
            "tied": [name_of(score.strategy) for score in comparison.tied],
            "backfires": comparison.backfires,
        }
    )


def campaign_json(campaign: Campaign) -> str:
    missions = [
        mission._asdict() | {"rebel": mission.rebel.name, "strategy": name_of(mission.strategy)}
        for mission in campaign
    ]
    fleets = [
        {
            "fleet": name,
            "before": total_durability(fleet),
            "durability": total_durability(campaign.after[name]),
        }
        for name, fleet in campaign.before.items()
    ]
    return json.dumps(
        {
            "before": sum(map(total_durability, campaign.before.values())),
            "durability": campaign.durability,
            "missions": missions,
            "fleets": fleets,
            "home": {name: group.ships for name, group in by_name(campaign.home).items()},
        }
    )
