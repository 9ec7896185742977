"""Powers: functions from a ship to a ship.

`compose` is Haskell's dot, and applies from right to left. Under `@power`, a name stands for the
power that its definition returns, like Haskell's `turbo = addAttack 25`, so one writes
`turbo(ship)`. Under `@power_by_amount` the amount comes first: `add_attack(25)` is a power.
Powers also join with `+`, which applies from left to right.
"""

from toolz import compose

from fleet.engine.currying import power, power_by_amount
from fleet.ship import Power, Ship, changed


@power_by_amount
def add_durability(amount: int, ship: Ship) -> Ship:
    """Adds the amount to the durability. A negative amount takes away, and stops at 0.

    >>> from fleet import X_WING
    >>> add_durability(50)(X_WING).durability
    350
    """
    return changed(ship, durability=amount)


@power_by_amount
def add_shield(amount: int, ship: Ship) -> Ship:
    """Adds the amount to the shield. A negative amount takes away, and stops at 0.

    >>> from fleet import X_WING
    >>> add_shield(-999)(X_WING).shield
    0
    """
    return changed(ship, shield=amount)


@power_by_amount
def add_attack(amount: int, ship: Ship) -> Ship:
    """Adds the amount to the attack. A negative amount takes away, and stops at 0.

    >>> from fleet import X_WING
    >>> add_attack(-30)(X_WING).attack
    70
    """
    return changed(ship, attack=amount)


@power
def turbo() -> Power:
    """Raises the attack by 25.

    >>> turbo(Ship("S", 100, 100, 100, no_power))
    Ship('S', durability=100, shield=100, attack=125, power=no_power)
    """
    return add_attack(25)


@power
def emergency_repair() -> Power:
    """Raises the durability by 50, but lowers the attack by 30.

    >>> emergency_repair(Ship("S", 100, 100, 100, no_power))
    Ship('S', durability=150, shield=100, attack=70, power=no_power)
    """
    return compose(add_durability(50), add_attack(-30))


@power
def super_turbo() -> Power:
    """Three turbos, which cost 45 of durability.

    >>> super_turbo(Ship("S", 100, 100, 100, no_power))
    Ship('S', durability=55, shield=100, attack=175, power=no_power)
    """
    return compose(add_durability(-45), turbo, turbo, turbo)


@power
def shielded_repair() -> Power:
    """An emergency repair, and 100 more of shield.

    >>> shielded_repair(Ship("S", 100, 100, 100, no_power))
    Ship('S', durability=150, shield=200, attack=70, power=no_power)
    """
    return compose(add_shield(100), emergency_repair)


@power
def reckless_turbo() -> Power:
    """The new ship's power: three turbos, as in Super Turbo, but they cost 45 of shield.

    >>> reckless_turbo(Ship("S", 100, 100, 100, no_power))
    Ship('S', durability=100, shield=55, attack=175, power=no_power)
    """
    return compose(add_shield(-45), turbo, turbo, turbo)


@power
def no_power() -> Power:
    """Leaves the ship as it is.

    >>> no_power(Ship("S", 100, 100, 100, no_power))
    Ship('S', durability=100, shield=100, attack=100, power=no_power)
    """
    return lambda ship: ship
