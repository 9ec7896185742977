"""Explanations and scores as text, and comparisons as JSON."""

import json

from fleet.analysis.comparisons import Comparison, Score
from fleet.analysis.explanations import Explanation
from fleet.combat import out_of_combat
from fleet.engine.names import name_of
from fleet.ship import Ship


def explanation_text(steps: Explanation) -> str:
    attack = steps.charged_attacker.attack
    shield = steps.charged_target.shield
    verdict = _verdict(steps.target, steps.result)
    return (
        f"1. {_effects(steps.attacker, steps.charged_attacker)}\n"
        f"2. {_effects(steps.target, steps.charged_target)}\n"
        f"3. Attack {attack} against shield {shield}: damage {steps.damage}\n"
        f"4. {steps.target.name} has durability {steps.result.durability}, {verdict}"
    )


def score_text(score: Score) -> str:
    counts = f"attacked={score.attacked}, knocked_out={score.knocked_out}"
    return f"Score({name_of(score.strategy)}, {counts}, durability={score.durability})"


def comparison_json(comparison: Comparison) -> str:
    scores = [score._asdict() | {"strategy": name_of(score.strategy)} for score in comparison]
    return json.dumps(
        {
            "attacker": comparison.attacker.name,
            "ships": comparison.ships,
            "durability": comparison.durability,
            "strategies": scores,
            "best": name_of(comparison.best.strategy),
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
