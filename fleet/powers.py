"""Powers: functions from a ship to a ship.

`compose` is Haskell's dot, and applies from right to left. `@named_power` makes a function print by
name, join with + (from left to right) and take its amount first: `add_attack(25)` is a power too.

To make your own, compose these, or write a function with `changed`, which adds to a stat and stops
it at 0; `ship._replace(shield=0)` sets one. Then give it to a ship, with
`Ship("Ghost", 400, 200, 120, mine)` or `X_WING._replace(power=mine)`.

>>> super_turbo(Ship("S", 100, 100, 100, no_power))
Ship('S', durability=55, shield=100, attack=175, power=no_power)
"""

from toolz import compose

from fleet.engine.operators import named_power
from fleet.ship import Ship, a_ship


@named_power
def add_durability(amount: int, ship: Ship) -> Ship:
    """Adds the amount to the durability. A negative amount takes away, and stops at 0.

    >>> from fleet import X_WING
    >>> add_durability(50, X_WING).durability
    350
    """
    name, durability, shield, attack, power = a_ship(ship, "the ship")
    return Ship(name, max(0, durability + amount), shield, attack, power)


@named_power
def add_shield(amount: int, ship: Ship) -> Ship:
    """Adds the amount to the shield. A negative amount takes away, and stops at 0.

    >>> from fleet import X_WING
    >>> add_shield(-999)(X_WING).shield
    0
    """
    name, durability, shield, attack, power = a_ship(ship, "the ship")
    return Ship(name, durability, max(0, shield + amount), attack, power)


@named_power
def add_attack(amount: int, ship: Ship) -> Ship:
    """Adds the amount to the attack. A negative amount takes away, and stops at 0.

    >>> from fleet import X_WING
    >>> add_attack(-30, X_WING).attack
    70
    """
    name, durability, shield, attack, power = a_ship(ship, "the ship")
    return Ship(name, durability, shield, max(0, attack + amount), power)


@named_power
def turbo(ship: Ship) -> Ship:
    """Raises the attack by 25.

    >>> turbo(Ship("S", 100, 100, 100, no_power))
    Ship('S', durability=100, shield=100, attack=125, power=no_power)
    """
    return add_attack(25, ship)


emergency_repair = named_power(
    compose(add_durability(50), add_attack(-30)),
    "emergency_repair",
    doc="Raises the durability by 50, but lowers the attack by 30.",
)

super_turbo = named_power(
    compose(add_durability(-45), turbo, turbo, turbo),
    "super_turbo",
    doc="Three turbos, which cost 45 of durability.",
)

shielded_repair = named_power(
    compose(add_shield(100), emergency_repair),
    "shielded_repair",
    doc="An emergency repair, and 100 more of shield.",
)

reckless_turbo = named_power(
    compose(add_shield(-45), turbo, turbo, turbo),
    "reckless_turbo",
    doc="The new ship's power: three turbos, as in Super Turbo, but they cost 45 of shield.",
)


@named_power
def no_power(ship: Ship) -> Ship:
    """Leaves the ship as it is.

    >>> no_power(Ship("S", 100, 100, 100, no_power))
    Ship('S', durability=100, shield=100, attack=100, power=no_power)
    """
    return ship
