"""For trying things out: an attack step by step, random fleets, and powers of any function."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from random import Random

from fleet.catalog import SHIPS
from fleet.combat import activate, attack, damage
from fleet.engine.checks import whole
from fleet.engine.currying import named_power
from fleet.engine.operators import parts_of
from fleet.lazy import Fleet
from fleet.ship import Power, Ship

Steps = tuple[tuple[Power, Ship], ...]
"""Each part of a power, with the ship after it."""


@dataclass(frozen=True, repr=False)
class Explanation:
    """The two ships before and after their powers, the damage, and the target at the end."""

    attacker: Ship
    target: Ship
    charged_attacker: Ship
    charged_target: Ship
    damage: int
    result: Ship
    attacker_steps: Steps = ()
    target_steps: Steps = ()

    def __repr__(self) -> str:
        from fleet.views.text import explanation_text

        return explanation_text(self)


def explain(attacker: Ship, target: Ship, steps: bool = False) -> Explanation:
    """An attack step by step: both powers, the damage and the result.

    With `steps`, each part of a composed power has a line of its own.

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
    parts = (_steps(attacker), _steps(target)) if steps else ((), ())
    return Explanation(attacker, target, charged_attacker, charged_target, harm, result, *parts)


def _steps(ship: Ship) -> Steps:
    parts = parts_of(ship.power)
    _, *after = accumulate(parts, lambda so_far, part: part(so_far), initial=ship)
    return tuple(zip(parts, after, strict=True)) if len(parts) > 1 else ()


def random_fleet(size: int | None = None, seed: int = 0) -> Fleet:
    """Ships drawn from `SHIPS`, each stat from half to 1.5 times the usual; infinite with no size.

    >>> random_fleet(3, seed=7) == random_fleet(seed=7).take(3)
    True
    """
    fleet = Fleet.generate(partial(_random_ships, whole("the seed", seed)), infinite=True)
    return fleet if size is None else fleet.take(size)


def _random_ships(seed: int) -> Iterator[Ship]:
    rng = Random(seed)

    def varied(stat: int) -> int:
        return stat * rng.randint(50, 150) // 100

    while True:
        name, durability, shield, attack, power = rng.choice(SHIPS)
        yield Ship(name, varied(durability), varied(shield), varied(attack), power)


@named_power
def change_durability(function: Callable[[int], int], ship: Ship) -> Ship:
    """Makes the durability what the function gives for it, and stops at 0.

    >>> from fleet import X_WING
    >>> change_durability(lambda n: n * 2)(X_WING).durability
    600
    """
    return ship._replace(durability=_a_stat(function(ship.durability)))


@named_power
def change_shield(function: Callable[[int], int], ship: Ship) -> Ship:
    """Makes the shield what the function gives for it, and stops at 0.

    >>> from fleet import X_WING
    >>> change_shield(lambda n: n // 2)(X_WING).shield
    75
    """
    return ship._replace(shield=_a_stat(function(ship.shield)))


@named_power
def change_attack(function: Callable[[int], int], ship: Ship) -> Ship:
    """Makes the attack what the function gives for it, and stops at 0.

    >>> from fleet import X_WING
    >>> change_attack(lambda n: 50 - n)(X_WING).attack
    0
    """
    return ship._replace(attack=_a_stat(function(ship.attack)))


def _a_stat(value: object) -> int:
    return max(0, whole("a stat (divide with //, or use round)", value))
