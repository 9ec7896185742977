"""Pictures of comparisons, sweeps and campaigns, with names and numbers of any size."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from escuadra_io.figures import panel
from escuadra_io.words import _, pgettext, speaking
from fleet.analysis.campaign import Campaign, rebel_name
from fleet.analysis.compare import Comparison, compare, matchup
from fleet.analysis.counts import Namesakes, by_name
from fleet.analysis.labels import Scale, a_language, brief, label, number_ticks, written
from fleet.analysis.sweep import Sweep
from fleet.engine.checks import wrong_kind
from fleet.engine.operators import some_strategies
from fleet.lazy import Fleet, Ships, finite, tally
from fleet.missions import total_durability
from fleet.strategies import Strategies

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_BARS = 25
_MOST_LABELLED_ROWS = 60
_MOST_PER_CENT = 9999  # a wreck that repairs itself gains without bound


def plot_comparison(comparison: Comparison, *, lang: str | None = None) -> "Figure":
    """Bars of the ships attacked and knocked out, the durability taken, and the gap to the best.

    docs/planning.md shows the picture.
    """
    if not isinstance(comparison, Comparison):
        raise wrong_kind("what is plotted", "the result of compare(...)", comparison)
    return comparison.plot(lang=lang)


def plot_heat_map(
    attackers: Ships,
    strategies: Strategies,
    fleet: Ships,
    ax: "Axes | None" = None,
    *,
    lang: str | None = None,
) -> "Figure":
    """The change in the fleet's durability, in per cent, for each attacker and strategy.

    docs/planning.md describes it.
    """
    choices = some_strategies(strategies)
    targets = finite(Fleet(fleet), "comparing strategies")
    rows = [compare(each, choices, targets) for each, _times in tally(attackers, "a heat map")]
    if not rows:
        raise ValueError("there must be at least one attacker")
    with speaking(a_language(lang)):
        return _heat_map(rows, ax)


def _heat_map(rows: Sequence[Comparison], ax: "Axes | None") -> "Figure":
    from matplotlib.colors import AsinhNorm

    names = rows[0].names
    grid = [[_per_cent(score.durability, row.durability) for score in row] for row in rows]
    reach = max(1, *(abs(change) for line in grid for change in line))
    labelled = len(rows) <= _MOST_LABELLED_ROWS
    height = 2.4 + 0.3 * len(rows) if labelled else 8
    figure, axes = panel(ax, 4.5 + 1.0 * len(names), height)
    # On an even scale, one strong attacker would leave every other row nearly white.
    norm = AsinhNorm(linear_width=reach / 30, vmin=-reach, vmax=reach)
    image = axes.imshow(grid, cmap="RdBu_r", norm=norm, aspect="auto", interpolation="nearest")
    if labelled:
        axes.set_yticks(range(len(rows)), [label(row.attacker.name) for row in rows])
        for y, line in enumerate(grid):
            for x, change in enumerate(line):
                colour = "black" if 0.2 < norm(change) < 0.8 else "white"
                axes.text(x, y, _signed(change), color=colour, ha="center", va="center")
    else:
        axes.set_ylabel(_("Attackers, in the order given"))
    axes.set_xticks(range(len(names)), list(map(label, names)), rotation=25, ha="right")
    axes.set_title(_("Change in the fleet's durability, %\n(blue: harmed; red: healed)"))
    ticks = [share * reach for share in (-1, -0.3, -0.1, 0, 0.1, 0.3, 1)]
    key = figure.colorbar(image, ax=axes)
    key.set_ticks(ticks, labels=list(map(_signed, ticks)))
    key.minorticks_off()
    return figure


def plot_sweep(sweep: Sweep, ax: "Axes | None" = None, *, lang: str | None = None) -> "Figure":
    """A curve of the durability left for each strategy, with a star where the least is first met.

    docs/planning.md describes it.
    """
    if not isinstance(sweep, Sweep):
        raise wrong_kind("what is plotted", "the result of sweep(...)", sweep)
    with speaking(a_language(lang)):
        return _curves(sweep, ax)


def _curves(sweep: Sweep, ax: "Axes | None") -> "Figure":
    figure, axes = panel(ax, 8, 4.5)
    first = sweep.comparisons[0]
    across = Scale.of(sweep.values)
    up = Scale.of([first.durability, *map(max, sweep.curves)])
    lines = []
    # Dashes let a curve show through another that ties with it.
    for curve, style in zip(sweep.curves, cycle(["-", "--", "-.", ":"])):
        points = sorted(zip(map(across, sweep.values), map(up, curve), strict=True))
        lines += axes.plot(*zip(*points, strict=True), linestyle=style, marker=".", markersize=4)
    lines.append(axes.axhline(up(first.durability), color="gray", linewidth=0.8, zorder=0))
    best = sweep.best
    lines += axes.plot(across(best.value), up(best.durability), "k*", markersize=11)
    least = _("least: {durability}").format(durability=brief(best.durability))
    axes.legend(lines, [*map(label, sweep.names), _("before"), least])
    over = (
        _("Threshold")
        if sweep.over == "threshold"
        else _("The attacker's {stat}").format(stat=_(sweep.over))
    )
    axes.set(xlabel=across.titled(over), ylabel=up.titled(_("Durability left")))
    axes.set_title(matchup(first))
    number_ticks(axes.xaxis, axes.yaxis)
    return figure


def plot_before_after(
    before: Ships, after: Ships, ax: "Axes | None" = None, *, lang: str | None = None
) -> "Figure":
    """A bar for the ships of each name: the durability that they kept, lost and gained.

    docs/planning.md describes it.
    """
    with speaking(a_language(lang)):
        old = by_name(before)
        new = by_name(after)
        if isinstance(before, Iterator) and bool(old) != bool(new):
            raise TypeError(
                "an iterator gives its ships only once, and both sides need them; "
                "write ships = list(ships) before the mission"
            )
        bars = [
            _Bar(
                label(name) if group.ships == 1 else f"{label(name)} x {brief(group.ships)}",
                old.get(name, Namesakes()).durability,
                new.get(name, Namesakes()).durability,
            )
            for name, group in (old | new).items()
        ]
        return _plot_bars(bars, _("The {shown} of {all:,} names that change the most"), ax)


def plot_campaign(
    campaign: Campaign, ax: "Axes | None" = None, *, lang: str | None = None
) -> "Figure":
    """A bar for each fleet: the durability that it keeps and loses, and who attacks it.

    docs/planning.md shows the picture.
    """
    if not isinstance(campaign, Campaign):
        raise wrong_kind("what is plotted", "the result of campaign(...)", campaign)
    with speaking(a_language(lang)):
        notes = {
            each.fleet: f"{label(rebel_name(each))}, {label(campaign.strategy_name(each))}"
            for each in campaign
        }
        bars = [
            _Bar(
                label(name),
                total_durability(fleet),
                total_durability(campaign.after[name]),
                notes.get(name, _("nobody is sent")),
            )
            for name, fleet in campaign.before.items()
        ]
        return _plot_bars(bars, _("The {shown} of {all:,} fleets that change the most"), ax)


def _per_cent(after: int, before: int) -> float:
    whole = before or 1
    return min(100 * (after - before), _MOST_PER_CENT * whole) / whole


def _signed(per_cent: float) -> str:
    """A change too small for one decimal is not shown as none.

    >>> [_signed(change) for change in (0, -0.004, 2.5, _MOST_PER_CENT)]
    ['0', '≈0', '+2.5', '≥9999']
    """
    if per_cent >= _MOST_PER_CENT:
        return f"≥{_MOST_PER_CENT}"
    if round(per_cent, 1) == 0:
        return "≈0" if per_cent else "0"
    return written(per_cent, "+.1f")


class _Bar(NamedTuple):
    name: str
    before: int
    after: int
    note: str = ""

    @property
    def change(self) -> int:
        return self.after - self.before


def _plot_bars(bars: Sequence[_Bar], if_too_many: str, ax: "Axes | None") -> "Figure":
    before = sum(bar.before for bar in bars)
    after = sum(bar.after for bar in bars)
    title = _("Durability: {} before, {} after").format(brief(before), brief(after))
    if len(bars) > _MOST_BARS:
        title += "\n" + if_too_many.format(shown=_MOST_BARS, all=len(bars))
        bars = nlargest(_MOST_BARS, bars, key=lambda bar: abs(bar.change))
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
    axes.barh(places, kept, color="silver", label=pgettext("durability", "kept"))
    if any(lost):
        axes.barh(places, lost, left=kept, color="tab:blue", label=pgettext("durability", "lost"))
    if any(gained):
        axes.barh(
            places, gained, left=kept, color="tab:red", label=pgettext("durability", "gained")
        )
    for place, bar, end in zip(places, bars, ends, strict=True):
        sign = "+" if bar.change > 0 else ""
        axes.text(scale(end), place, f" {sign}{brief(bar.change)}", va="center")
    axes.set_yticks(places, [f"{bar.name}\n{bar.note}".strip() for bar in bars], fontsize=9)
    axes.set_xlim(0, 1.25 * (scale(max(ends, default=0)) or 1))
    axes.set_ylim(len(bars) - 0.4, -1.6)  # the first bar on top, under a free row for the legend
    axes.set_xlabel(scale.titled(_("Durability")))
    number_ticks(axes.xaxis)
    axes.legend(loc="upper right", ncols=3, frameon=False, borderaxespad=0.1)
