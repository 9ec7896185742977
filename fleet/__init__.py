"""Star Wars in Haskell, in Python: immutable ships, composed powers and lazy fleets.

The exercise is in ship, powers, catalog, combat, strategies, missions and lazy, in that order.

>>> total_durability(mission(VADER, weak, Fleet.cycle([TIE_FIGHTER, X_WING])).take(10**18))
125000000000000000000
"""

from toolz import compose

from fleet.analysis.compare import compare
from fleet.analysis.explain import explain, explain_mission
from fleet.analysis.extras import (
    change_attack,
    change_durability,
    change_shield,
    random_fleet,
)
from fleet.analysis.sweep import sweep
from fleet.catalog import (
    MILLENNIUM_FALCON,
    SHIPS,
    TIE_FIGHTER,
    TIE_INTERCEPTOR,
    VADER,
    X_WING,
)
from fleet.combat import activate, attack, damage, out_of_combat
from fleet.edge.campaign import campaign
from fleet.edge.files import read_fleet, read_fleets, write_fleet
from fleet.edge.rows import fleets_from_records, from_records, to_records
from fleet.engine.operators import named_power, named_strategy, when
from fleet.lazy import INFINITE_FLEET, Fleet, InfiniteFleetError
from fleet.missions import best_mission, best_strategy, mission, total_durability
from fleet.powers import (
    add_attack,
    add_durability,
    add_shield,
    emergency_repair,
    no_power,
    reckless_turbo,
    shielded_repair,
    super_turbo,
    turbo,
)
from fleet.ship import Ship, changed
from fleet.strategies import dangerous, knockout, weak, worthwhile
from fleet.views.plots import (
    plot_before_after,
    plot_campaign,
    plot_comparison,
    plot_heat_map,
    plot_sweep,
)

__all__ = [
    "INFINITE_FLEET",
    "MILLENNIUM_FALCON",
    "SHIPS",
    "TIE_FIGHTER",
    "TIE_INTERCEPTOR",
    "VADER",
    "X_WING",
    "Fleet",
    "InfiniteFleetError",
    "Ship",
    "activate",
    "add_attack",
    "add_durability",
    "add_shield",
    "attack",
    "best_mission",
    "best_strategy",
    "campaign",
    "change_attack",
    "change_durability",
    "change_shield",
    "changed",
    "compare",
    "compose",
    "damage",
    "dangerous",
    "emergency_repair",
    "explain",
    "explain_mission",
    "fleets_from_records",
    "from_records",
    "knockout",
    "mission",
    "named_power",
    "named_strategy",
    "no_power",
    "out_of_combat",
    "plot_before_after",
    "plot_campaign",
    "plot_comparison",
    "plot_heat_map",
    "plot_sweep",
    "random_fleet",
    "read_fleet",
    "read_fleets",
    "reckless_turbo",
    "shielded_repair",
    "super_turbo",
    "sweep",
    "to_records",
    "total_durability",
    "turbo",
    "weak",
    "when",
    "worthwhile",
    "write_fleet",
]
