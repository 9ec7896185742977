"""How a fleet prints. The search for its first values gives up rather than hang."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from escuadra_io.display import Table, Tabular
from escuadra_io.words import _, ngettext
from fleet.engine.named import name_of, value_text
from fleet.engine.sizes import FOREVER, Size
from fleet.engine.sources import GaveUp


@dataclass(frozen=True, repr=False)
class Preview(Tabular):
    """A fleet's first values. Ships print as a table, and any other values as a list."""

    values: list[Any]
    size: Size
    more: bool = False  # whether another value was seen after these
    gave_up_after: int | None = None  # how many were looked at, if the search was stopped
    of_ships: bool = True

    def rest(self) -> str:
        """What stands for the values that are not shown."""
        if self.gave_up_after is None:
            return "..." if self.more else ""
        if self.of_ships:
            return _("... (looked at {:,} ships, and stopped)").format(self.gave_up_after)
        return _("... (looked at {:,} values, and stopped)").format(self.gave_up_after)

    def title(self) -> str:
        length = self.size.exact
        if length == FOREVER:
            return _("Infinite fleet")
        if length is not None:
            return ngettext("Fleet of {:,} ship", "Fleet of {:,} ships", length).format(length)
        if self.size.most < FOREVER:
            return _("Finite fleet of unknown length")
        return _("Fleet of unknown length")

    def _table(self) -> Table:
        if not self.of_ships:
            items = [*map(value_text, self.values), self.rest()]
            return Table("", (), [], f"[{', '.join(filter(None, items))}]")
        header = (_("name"), _("durability"), _("shield"), _("attack"), _("power"))
        rows = [(*fields, name_of(power)) for *fields, power in self.values]
        return Table(self.title(), header, rows, self.rest())


def preview(read: Callable[[int], Iterator[Any]], size: Size, wanted: int, spare: int) -> Preview:
    """The first values. The search may also look at `spare` that it does not show."""
    needed = min(wanted + 1, sys.maxsize)  # one more tells whether the fleet goes on
    limit = 2 * needed + spare
    found: list[Any] = []
    try:
        for value in islice(read(limit), needed):
            found.append(value)
    except GaveUp:
        return Preview(found, size, gave_up_after=limit)
    if len(found) < needed:
        return Preview(found, Size.exactly(len(found)))
    return Preview(found[:wanted], size, more=True)
