"""A fleet's first ships as a table, or its first values as a list."""

from dataclasses import dataclass
from typing import Any

from escuadra_io.display import Table, Tabular, counted
from fleet.engine.names import value_text
from fleet.engine.previews import Preview, preview
from fleet.engine.windows import INFINITE, Count
from fleet.lazy import Fleet
from fleet.ship import Ship
from fleet.views.tables import ship_row


@dataclass(frozen=True, repr=False)
class Shown(Tabular):
    """Prints as the first values of the fleet, under what is known of its length."""

    fleet: Fleet[Any]
    wanted: int

    def _table(self) -> Table:
        look = preview(self.fleet, self.wanted)
        if all(isinstance(value, Ship) for value in look.values):
            rows = [ship_row(ship) for ship in look.values]
            return Table(_title(self.fleet, look.length), Ship._fields, rows, _rest(look, "ship"))
        items = [*map(value_text, look.values), _rest(look, "value")]
        return Table("", (), [], f"[{', '.join(filter(None, items))}]")


def _title(fleet: Fleet[Any], length: Count | None) -> str:
    if length == INFINITE:
        return "Infinite fleet"
    if length is not None:
        return f"Fleet of {counted(int(length), 'ship')}"
    kind = "Finite fleet" if fleet.extent == "finite" else "Fleet"
    return f"{kind} of unknown length"


def _rest(look: Preview[Any], noun: str) -> str:
    if look.gave_up_after is not None:
        return f"... (looked at {counted(look.gave_up_after, noun)}, and stopped)"
    return "..." if look.more else ""
