"""Pictures of comparisons."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from escuadra_io.pure.figures import literal, new_figure
from fleet.analysis.comparisons import Comparison, compare
from fleet.engine.names import name_of
from fleet.lazy import Fleet
from fleet.ship import Ship
from fleet.strategies import Strategy

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_comparison(comparison: Comparison) -> "Figure":
    """Bars of the ships attacked, the ships knocked out and the durability left.

    docs/fleet.md shows the picture.
    """
    figure = new_figure(11, 1.6 + 0.42 * len(comparison.scores))
    panels = figure.subplots(1, 3, sharey=True, width_ratios=(1, 1, 1.6))
    places = range(len(comparison.scores))
    colours = ["tab:green" if score is comparison.best else "tab:gray" for score in comparison]
    columns = {
        "Ships attacked": [score.attacked for score in comparison],
        "Ships knocked out": [score.knocked_out for score in comparison],
        "Durability left (pale: before)": [score.durability for score in comparison],
    }
    for axes, (title, values) in zip(panels, columns.items(), strict=True):
        bars = axes.barh(places, list(map(float, values)), color=colours)
        labels = [f"{value:,}" if value < 10**9 else f"{value:.4g}" for value in values]
        axes.bar_label(bars, labels, padding=3)
        before = comparison.durability if axes is panels[-1] else 0
        reach = max(*values, before, 1)
        axes.set(title=title, xlim=(0, 1.22 * reach))
        axes.locator_params("x", nbins=5, integer=True)
    panels[-1].barh(places, float(comparison.durability), color="gainsboro", zorder=0)
    panels[0].set_yticks(places, _strategy_labels(comparison))
    panels[0].invert_yaxis()
    attacker = _label(comparison.attacker.name)
    figure.suptitle(f"{attacker} against {comparison.ships:,} ships; the best strategy in green")
    return figure


def plot_heat_map(
    attackers: Iterable[Ship], strategies: Iterable[Strategy], fleet: Iterable[Ship]
) -> "Figure":
    """The change in the fleet's durability, in per cent, for each attacker and strategy.

    docs/fleet.md describes it, and docs/notebooks/fleet.ipynb shows it.
    """
    strategies = tuple(strategies)
    fleet = Fleet(fleet)
    rows = [compare(attacker, strategies, fleet) for attacker in attackers]
    if not rows:
        raise ValueError("there must be at least one attacker")
    before = rows[0].durability
    grid = [[100 * (score.durability - before) / (before or 1) for score in row] for row in rows]
    reach = max(abs(change) for line in grid for change in line) or 1
    figure = new_figure(3.5 + 1.1 * len(strategies), 2 + 0.36 * len(rows))
    axes = figure.subplots()
    image = axes.imshow(grid, cmap="RdBu_r", vmin=-reach, vmax=reach, aspect="auto")
    for y, line in enumerate(grid):
        for x, change in enumerate(line):
            colour = "white" if abs(change) > 0.6 * reach else "black"
            axes.text(x, y, f"{change:+.1f}", color=colour, ha="center", va="center")
    axes.set_xticks(range(len(strategies)), _strategy_labels(rows[0]), rotation=25, ha="right")
    axes.set_yticks(range(len(rows)), [_label(row.attacker.name) for row in rows])
    axes.set_title("Change in the fleet's durability, % (red: the attack heals it)")
    figure.colorbar(image)
    return figure


def _strategy_labels(comparison: Comparison) -> list[str]:
    return [_label(name_of(score.strategy)) for score in comparison]


def _label(name: str) -> str:
    return literal(name if len(name) <= 40 else name[:37] + "...")
