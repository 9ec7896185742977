"""How long each shooter's games take."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from escuadra_io.figures import literal, new_figure
from naval.board import CELLS
from naval.players.scores import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def standings_picture(
    endings: Mapping[str, Sequence[float]], curves: Mapping[str, Mapping[int, Estimate]]
) -> "Figure":
    """From each shooter's share of games that ended on shot 0, 1, 2..., and its curve, if any."""
    panels = 3 if curves else 2
    figure = new_figure(14 if curves else 11, 4.2)
    spread = figure.add_subplot(1, panels, 1)
    finished = figure.add_subplot(1, panels, 2, sharex=spread)
    if curves:
        _draw_curves(figure.add_subplot(1, panels, 3), curves)
    lines = []
    for shares in endings.values():
        spread.step(range(len(shares)), shares, where="mid")
        lines += finished.step(range(len(shares)), list(accumulate(shares)), where="post")
    spread.set(title="Games that end on shot n", xlabel="n", xlim=(15, len(CELLS) + 1))
    finished.set(title="Games finished by shot n", xlabel="n")
    # The labels are passed by hand, as matplotlib hides those that start with an underscore.
    finished.legend(lines, map(literal, endings), loc="best")
    for axes in spread, finished:
        axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        axes.grid(alpha=0.3)
    return figure


def _draw_curves(axes: "Axes", curves: Mapping[str, Mapping[int, Estimate]]) -> None:
    for curve in curves.values():
        places = list(curve)
        (line,) = axes.plot(places, [shots.mean for shots in curve.values()], marker=".")
        low = [shots.mean - shots.margin for shots in curve.values()]
        high = [shots.mean + shots.margin for shots in curve.values()]
        axes.fill_between(places, low, high, color=line.get_color(), alpha=0.15, linewidth=0)
    axes.set(title="Mean shots through a series (95% bands)", xlabel="game of the series")
    axes.locator_params(axis="x", integer=True)
    axes.grid(alpha=0.3)
