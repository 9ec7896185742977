"""Pictures of durability before and after: of a fleet, and of a campaign."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

from escuadra_io.figures import panel
from fleet.analysis.campaigns import Campaign
from fleet.analysis.counts import Group, by_name
from fleet.engine.names import name_of
from fleet.missions import total_durability
from fleet.ship import Ship
from fleet.views.labels import Scale, brief, label
from fleet.views.tables import rebel_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_BARS = 25


class _Bar(NamedTuple):
    name: str
    before: int
    after: int
    note: str = ""

    @property
    def change(self) -> int:
        return self.after - self.before


def plot_before_after(
    before: Iterable[Ship], after: Iterable[Ship], ax: "Axes | None" = None
) -> "Figure":
    """A bar for the ships of each name: the durability that they kept, lost and gained.

    docs/planning.md describes it, and docs/notebooks/fleet.ipynb shows it.
    """
    old = by_name(before)
    new = by_name(after)
    bars = [
        _Bar(
            label(name) if group.ships == 1 else f"{label(name)} x {brief(group.ships)}",
            old.get(name, Group()).durability,
            new.get(name, Group()).durability,
        )
        for name, group in (old | new).items()
    ]
    return _plot_bars(bars, "names", ax)


def plot_campaign(campaign: Campaign, ax: "Axes | None" = None) -> "Figure":
    """A bar for each fleet: the durability that it keeps and loses, and who attacks it.

    docs/planning.md shows the picture.
    """
    notes = {
        each.fleet: f"{label(rebel_name(each))}, {label(name_of(each.strategy))}"
        for each in campaign
    }
    bars = [
        _Bar(
            label(name),
            total_durability(fleet),
            total_durability(campaign.after[name]),
            notes.get(name, "nobody is sent"),
        )
        for name, fleet in campaign.before.items()
    ]
    return _plot_bars(bars, "fleets", ax)


def _plot_bars(bars: Sequence[_Bar], what: str, ax: "Axes | None") -> "Figure":
    before = sum(bar.before for bar in bars)
    after = sum(bar.after for bar in bars)
    title = f"Durability: {brief(before)} before, {brief(after)} after"
    if len(bars) > MOST_BARS:
        title += f"\nThe {MOST_BARS} of {len(bars):,} {what} that change the most"
        bars = nlargest(MOST_BARS, bars, key=lambda bar: abs(bar.change))
    row_height = 0.42 if any(bar.note for bar in bars) else 0.3
    figure, axes = panel(ax, 9, 1.8 + row_height * len(bars))
    _draw_bars(axes, bars)
    axes.set_title(title)
    return figure


def _draw_bars(axes: "Axes", bars: Sequence[_Bar]) -> None:
    places = range(len(bars))
    ends = [max(bar.before, bar.after) for bar in bars]
    scale = Scale.of(ends)
    kept = [scale(min(bar.before, bar.after)) for bar in bars]
    lost = [scale(max(0, -bar.change)) for bar in bars]
    gained = [scale(max(0, bar.change)) for bar in bars]
    axes.barh(places, kept, color="silver", label="kept")
    if any(lost):
        axes.barh(places, lost, left=kept, color="tab:blue", label="lost")
    if any(gained):
        axes.barh(places, gained, left=kept, color="tab:red", label="gained")
    for place, bar, end in zip(places, bars, ends, strict=True):
        sign = "+" if bar.change > 0 else ""
        axes.text(scale(end), place, f" {sign}{brief(bar.change)}", va="center")
    axes.set_yticks(places, [f"{bar.name}\n{bar.note}".strip() for bar in bars], fontsize=9)
    axes.set_xlim(0, 1.25 * (scale(max(ends, default=0)) or 1))
    axes.set_ylim(len(bars) - 0.4, -1.6)  # the first bar on top, under a free row for the legend
    axes.set_xlabel(scale.titled("Durability"))
    axes.legend(loc="upper right", ncols=3, frameon=False, borderaxespad=0.1)
