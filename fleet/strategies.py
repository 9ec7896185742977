"""A strategy says whether an attacker attacks a target: it answers True or False.

Any such function is one, and so is a function of the target alone.
`@named_strategy` makes it print by name, combine with & (and), | (or) and ~ (not), and take its
arguments a few at a time: `dangerous(100)` is a strategy, and `weak(VADER)` a test of a target.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated

from fleet.combat import attack, out_of_combat
from fleet.engine.operators import a_strategy, named_strategy, some_strategies
from fleet.ship import Ship

Strategy = Annotated[Callable[..., bool], a_strategy]
Strategies = Annotated[Iterable[Strategy] | Mapping[str, Strategy], some_strategies]


@named_strategy
def weak(attacker: Ship, target: Ship) -> bool:
    """Ships with a shield under 200.

    >>> from fleet import VADER, X_WING
    >>> weak(VADER, X_WING), weak(X_WING, VADER)
    (True, False)
    """
    return target.shield < 200


@named_strategy
def dangerous(threshold: float, attacker: Ship, target: Ship) -> bool:
    """Ships with an attack over the threshold, which comes first: `dangerous(100)` is a strategy.

    >>> from fleet import VADER, X_WING
    >>> dangerous(100, X_WING, VADER), dangerous(300)(X_WING, VADER)
    (True, False)
    """
    return target.attack > threshold


@named_strategy
def knockout(attacker: Ship, target: Ship) -> bool:
    """Ships that the attack would leave out of combat.

    >>> from fleet import VADER, X_WING, changed
    >>> knockout(VADER, X_WING), knockout(VADER, changed(X_WING, durability=-225))
    (False, True)
    """
    return out_of_combat(attack(attacker, target))


@named_strategy
def worthwhile(attacker: Ship, target: Ship) -> bool:
    """The new strategy: ships that the attack would leave with less durability.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING
    >>> worthwhile(VADER, X_WING), worthwhile(TIE_FIGHTER, X_WING)
    (True, False)
    """
    return attack(attacker, target).durability < target.durability
