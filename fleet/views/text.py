"""Explanations and scores as text, and comparisons and campaigns as JSON."""

import json

from escuadra_io.problems import printable
from fleet.analysis.campaigns import Campaign
from fleet.analysis.comparisons import Comparison, Score
from fleet.analysis.counts import by_name
from fleet.analysis.explanations import Explanation
from fleet.combat import out_of_combat
from fleet.engine.names import name_of
from fleet.missions import total_durability
from fleet.ship import Ship


def explanation_text(steps: Explanation) -> str:
    attack = steps.charged_attacker.attack
    shield = steps.charged_target.shield
    verdict = _verdict(steps.target, steps.result)
    lines = (
        f"1. {_effects(steps.attacker, steps.charged_attacker)}",
        f"2. {_effects(steps.target, steps.charged_target)}",
        f"3. Attack {attack} against shield {shield}: damage {steps.damage}",
        f"4. {steps.target.name} has durability {steps.result.durability}, {verdict}",
    )
    return "\n".join(map(printable, lines))


def score_text(score: Score) -> str:
    counts = f"attacked={score.attacked}, knocked_out={score.knocked_out}"
    return printable(f"Score({name_of(score.strategy)}, {counts}, durability={score.durability})")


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


def _effects(before: Ship, after: Ship) -> str:
    changes = [
        f"{stat} {getattr(before, stat)} -> {getattr(after, stat)}"
        for stat in ("durability", "shield", "attack")
        if getattr(before, stat) != getattr(after, stat)
    ]
    return f"{before.name} uses {name_of(before.power)}: {', '.join(changes) or 'no change'}"


def _verdict(before: Ship, after: Ship) -> str:
    gain = after.durability - before.durability
    if out_of_combat(after):
        return "out of combat"
    if gain > 0:
        return f"{gain} more than before: its own power outweighs the damage"
    return f"{-gain} less than before" if gain else "the same as before"
