"""Pictures of comparisons: of one attacker, of several, and over a range."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import TYPE_CHECKING

from escuadra_io.figures import new_figure, panel
from fleet.analysis.comparisons import Comparison, compare
from fleet.analysis.sweeps import Sweep
from fleet.engine.names import name_of
from fleet.engine.rules import some_strategies
from fleet.lazy import a_fleet_to_compare, tally
from fleet.ship import Ship
from fleet.strategies import Strategies
from fleet.views.labels import Scale, brief, briefly_counted, label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_LABELLED_ROWS = 60
_MOST_PER_CENT = 9999  # a wreck that repairs itself gains without bound


def plot_comparison(comparison: Comparison) -> "Figure":
    """Bars of the ships attacked, the ships knocked out and the durability left.

    docs/planning.md shows the picture.
    """
    figure = new_figure(11, 1.6 + 0.42 * len(comparison.scores))
    attacked, knocked_out, left = figure.subplots(1, 3, sharey=True, width_ratios=(1, 1, 1.6))
    best = "tab:red" if comparison.backfires else "tab:green"
    least = comparison.best.durability
    colours = [best if score.durability == least else "tab:gray" for score in comparison]
    _bars(attacked, "Ships attacked", [score.attacked for score in comparison], colours)
    _bars(knocked_out, "Ships knocked out", [score.knocked_out for score in comparison], colours)
    durabilities = [score.durability for score in comparison]
    _bars(left, "Durability left (dashed: before)", durabilities, colours, comparison.durability)
    attacked.set_yticks(range(len(colours)), _strategy_labels(comparison))
    attacked.invert_yaxis()
    fleet = briefly_counted(comparison.ships, "ship")
    figure.suptitle(f"{label(comparison.attacker.name)} against {fleet}; {_verdict(comparison)}")
    return figure


def plot_heat_map(
    attackers: Iterable[Ship],
    strategies: Strategies,
    fleet: Iterable[Ship],
    ax: "Axes | None" = None,
) -> "Figure":
    """The change in the fleet's durability, in per cent, for each attacker and strategy.

    docs/planning.md describes it, and docs/notebooks/fleet.ipynb shows it.
    """
    from matplotlib.colors import AsinhNorm

    choices = some_strategies(strategies)
    targets = a_fleet_to_compare(fleet)
    rows = [compare(each, choices, targets) for each, _ in tally(attackers, "a heat map")]
    if not rows:
        raise ValueError("there must be at least one attacker")
    grid = [[_per_cent(score.durability, row.durability) for score in row] for row in rows]
    reach = max(1, *(abs(change) for line in grid for change in line))
    labelled = len(rows) <= _MOST_LABELLED_ROWS
    height = 2.4 + 0.3 * len(rows) if labelled else 8
    figure, axes = panel(ax, 4.5 + 1.0 * len(choices), height)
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
        axes.set_ylabel("Attackers, in the order given")
    axes.set_xticks(range(len(choices)), _strategy_labels(rows[0]), rotation=25, ha="right")
    axes.set_title("Change in the fleet's durability, %\n(blue: harmed; red: healed)")
    ticks = [share * reach for share in (-1, -0.3, -0.1, 0, 0.1, 0.3, 1)]
    key = figure.colorbar(image, ax=axes)
    key.set_ticks(ticks, labels=list(map(_signed, ticks)))
    key.minorticks_off()
    return figure


def plot_sweep(sweep: Sweep, ax: "Axes | None" = None) -> "Figure":
    """A curve of the durability left for each strategy, with a star where the least is first met.

    docs/planning.md describes it, and docs/notebooks/fleet.ipynb shows it.
    """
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
    axes.legend(lines, [*map(label, sweep.names), "before", f"least: {brief(best.durability)}"])
    over = "Threshold" if sweep.over == "threshold" else f"The attacker's {sweep.over}"
    axes.set(xlabel=across.titled(over), ylabel=up.titled("Durability left"))
    axes.set_title(f"{label(first.attacker.name)} against {briefly_counted(first.ships, 'ship')}")
    return figure


def _bars(
    axes: "Axes", title: str, values: Sequence[int], colours: Sequence[str], mark: int = 0
) -> None:
    places = range(len(values))
    reach = max(*values, mark, 1)
    scale = Scale.of([reach])
    bars = axes.barh(places, list(map(scale, values)), color=colours)
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}  # hides the mark behind it
    axes.bar_label(bars, list(map(brief, values)), padding=4, bbox=backing)
    if mark:
        axes.axvline(scale(mark), color="black", linestyle="--", linewidth=1)
    room = 1.25 if reach < 10**6 else 1.55  # for the label at the end of the longest bar
    axes.set(title=title, xlim=(0, room * scale(reach)))
    axes.locator_params("x", nbins=5, integer=True)
    if scale.exponent:
        axes.set_xlabel(scale.titled("Amount"))


def _verdict(comparison: Comparison) -> str:
    if comparison.backfires:
        return "even the best, in red, leaves them stronger"
    if comparison.tied:
        return f"{len(comparison.tied)} strategies tie for the best, in green"
    return "the best strategy in green"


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
    return f"{per_cent:+.1f}"


def _strategy_labels(comparison: Comparison) -> list[str]:
    return [label(name_of(score.strategy)) for score in comparison]
