"""Comparisons and campaigns as JSON."""

import json

from fleet.analysis.campaign import Campaign
from fleet.analysis.compare import Comparison
from fleet.analysis.counts import by_name
from fleet.engine.named import name_of
from fleet.missions import total_durability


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
