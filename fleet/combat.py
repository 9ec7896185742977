"""One ship attacks another."""

from dataclasses import dataclass

from fleet.engine.names import name_of
from fleet.ship import Ship, a_ship, changed


def activate(ship: Ship) -> Ship:
    """The ship after using its own power."""
    return a_ship(ship.power(ship), "what a power returns")


def damage(attacker: Ship, target: Ship) -> int:
    return max(0, attacker.attack - target.shield)


def struck_by(charged: Ship, target: Ship) -> Ship:
    """The second half of an attack, by a ship that has used its power already."""
    target = activate(target)
    return changed(target, durability=-damage(charged, target))


def attack(attacker: Ship, target: Ship) -> Ship:
    """The target after both have used their powers and it has taken the damage.

    It keeps the effects of its own power, so it may end up better off: `explain` shows how.
    """
    return struck_by(activate(attacker), target)


def out_of_combat(ship: Ship) -> bool:
    return ship.durability == 0


def _effects(before: Ship, after: Ship) -> str:
    stats = ((s, getattr(before, s), getattr(after, s)) for s in ("durability", "shield", "attack"))
    changes = [f"{stat} {old} -> {new}" for stat, old, new in stats if old != new]
    return f"{before.name} uses {name_of(before.power)}: {', '.join(changes) or 'no change'}"


@dataclass(frozen=True, repr=False)
class Explanation:
    attacker: Ship
    target: Ship
    charged_attacker: Ship
    charged_target: Ship
    damage: int
    result: Ship

    def __repr__(self) -> str:
        attack, shield = self.charged_attacker.attack, self.charged_target.shield
        gain = self.result.durability - self.target.durability
        if out_of_combat(self.result):
            verdict = "out of combat"
        elif gain > 0:
            verdict = f"{gain} more than before: its own power outweighs the damage"
        else:
            verdict = f"{-gain} less than before" if gain else "the same as before"
        return (
            f"1. {_effects(self.attacker, self.charged_attacker)}\n"
            f"2. {_effects(self.target, self.charged_target)}\n"
            f"3. Attack {attack} against shield {shield}: damage {self.damage}\n"
            f"4. {self.target.name} has durability {self.result.durability}, {verdict}"
        )


def explain(attacker: Ship, target: Ship) -> Explanation:
    """An attack step by step: both powers, the damage and the result."""
    charged = activate(attacker), activate(target)
    return Explanation(attacker, target, *charged, damage(*charged), attack(attacker, target))
