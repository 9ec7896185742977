"""A strategy says whether an attacker attacks a target.

Any such function is one, and so is a function of the target alone.
The decorators give each a name to print, and let it combine with & (and), | (or) and ~ (not).
"""

from collections.abc import Callable

from fleet.combat import attack, out_of_combat
from fleet.engine.currying import strategy, strategy_by_threshold
from fleet.engine.operators import AnyChoices
from fleet.ship import Ship

Strategy = Callable[[Ship, Ship], bool]
Strategies = AnyChoices[Ship]  # several, in a list or in a dict of names


@strategy
def weak(attacker: Ship, target: Ship) -> bool:
    """Ships with a shield under 200.

    >>> from fleet import VADER, X_WING
    >>> weak(VADER, X_WING), weak(X_WING, VADER)
    (True, False)
    """
    return target.shield < 200


@strategy_by_threshold
def dangerous(threshold: float, attacker: Ship, target: Ship) -> bool:
    """Ships with an attack over the threshold, which comes first: `dangerous(100)` is a strategy.

    >>> from fleet import VADER, X_WING
    >>> dangerous(100)(X_WING, VADER), dangerous(300)(X_WING, VADER)
    (True, False)
    """
    return target.attack > threshold


@strategy
def knockout(attacker: Ship, target: Ship) -> bool:
    """Ships that the attack would leave out of combat.

    >>> from fleet import VADER, X_WING
    >>> knockout(VADER, X_WING), knockout(VADER, X_WING._replace(durability=75))
    (False, True)
    """
    return out_of_combat(attack(attacker, target))


@strategy
def worthwhile(attacker: Ship, target: Ship) -> bool:
    """The new strategy: ships that the attack would leave with less durability.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING
    >>> worthwhile(VADER, X_WING), worthwhile(TIE_FIGHTER, X_WING)
    (True, False)
    """
    return attack(attacker, target).durability < target.durability
