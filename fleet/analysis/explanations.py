"""An attack, step by step."""

from dataclasses import dataclass

from fleet.combat import activate, attack, damage
from fleet.ship import Ship


@dataclass(frozen=True, repr=False)
class Explanation:
    """The two ships before and after their powers, the damage, and the target at the end."""

    attacker: Ship
    target: Ship
    charged_attacker: Ship
    charged_target: Ship
    damage: int
    result: Ship

    def __repr__(self) -> str:
        from fleet.views.text import explanation_text

        return explanation_text(self)


def explain(attacker: Ship, target: Ship) -> Explanation:
    """An attack step by step: both powers, the damage and the result.

    >>> from fleet import TIE_FIGHTER, VADER
    >>> explain(VADER, TIE_FIGHTER)
    1. Nave de Darth Vader uses super_turbo: durability 500 -> 455, attack 200 -> 275
    2. TIE Fighter uses turbo: attack 50 -> 75
    3. Attack 275 against shield 100: damage 175
    4. TIE Fighter has durability 25, 175 less than before
    """
    charged_attacker = activate(attacker)
    charged_target = activate(target)
    harm = damage(charged_attacker, charged_target)
    result = attack(attacker, target)
    return Explanation(attacker, target, charged_attacker, charged_target, harm, result)
