"""Fleets and comparisons as tables, for the REPL and for notebooks."""

from escuadra_io.pure.display import Table, counted
from fleet.analysis.comparisons import Comparison, Score
from fleet.engine.names import name_of
from fleet.engine.previews import preview
from fleet.engine.windows import INFINITE, Count
from fleet.lazy import Fleet
from fleet.ship import Ship

_SHOWN = 10


def fleet_table(fleet: Fleet) -> Table:
    """The first ships, under a title that says what is known of the fleet's length."""
    look = preview(fleet, _SHOWN)
    if look.gave_up_after is None:
        footer = "..." if look.more else ""
    else:
        footer = f"... (looked at {look.gave_up_after:,} ships, and stopped)"
    rows = [ship_row(ship) for ship in look.values]
    return Table(_title(fleet, look.length), Ship._fields, rows, footer)


def comparison_table(comparison: Comparison) -> Table:
    def row(score: Score) -> tuple[object, ...]:
        strategy, attacked, knocked_out, left = score
        return name_of(strategy), attacked, knocked_out, left, left - comparison.durability

    fleet = f"{counted(comparison.ships, 'ship')} of durability {comparison.durability:,}"
    return Table(
        f"{comparison.attacker.name} against {fleet}",
        ("strategy", "attacked", "knocked out", "durability left", "change"),
        [row(score) for score in comparison],
        f"Best strategy: {name_of(comparison.best.strategy)}",
    )


def ship_row(ship: Ship) -> tuple[object, ...]:
    return ship.name, ship.durability, ship.shield, ship.attack, name_of(ship.power)


def _title(fleet: Fleet, length: Count | None) -> str:
    if length == INFINITE:
        return "Infinite fleet"
    if length is not None:
        return f"Fleet of {counted(int(length), 'ship')}"
    kind = "Finite fleet" if fleet.extent == "finite" else "Fleet"
    return f"{kind} of unknown length"
