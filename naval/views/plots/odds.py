"""The odds as a heat map."""

from math import nan
from typing import TYPE_CHECKING

from returns.result import Failure

from escuadra_io.display import counted
from escuadra_io.figures import new_panels, panel
from naval.board import AXIS, SIZE, Cell, Outcome, Shots
from naval.solver.advice import Advice, advise
from naval.views.maps import hidden_marks, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDTH = 4.4
_HEIGHT = 4.7
_BRIGHT = 0.6  # from this share of the highest chance, the colour map needs dark letters


def plot_odds(*histories: Shots, layouts: str = "uniform", ax: "Axes | None" = None) -> "Figure":
    """A heat map of the per cent chance of a ship on each cell, for each history of shots.

    `layouts` is as for `posterior`. A single history may be drawn on your own `ax`.
    Shots that fit no fleet raise ValueError. docs/naval.md shows the picture.
    """
    if ax is None:
        figure, panels = new_panels(len(histories), _WIDTH, _HEIGHT)
    elif len(histories) == 1:
        figure, _ = panel(ax, _WIDTH, _HEIGHT)
        panels = [ax]
    else:
        raise ValueError(f"ax takes one history of shots, not {len(histories)}")
    for axes, shots in zip(panels, histories, strict=True):
        advice = advise(shots, layouts)
        if isinstance(advice, Failure):
            raise ValueError(f"these shots cannot be: {advice.failure()}")
        _draw_odds(axes, shots, advice.unwrap(), layouts)
    return figure


def _draw_odds(axes: "Axes", shots: Shots, advice: Advice, layouts: str) -> None:
    grid = [[advice.odds.get(Cell(row, column), nan) for column in AXIS] for row in AXIS]
    top = max(advice.odds.values(), default=0) or 1
    edges = (0.5, SIZE + 0.5, SIZE + 0.5, 0.5)
    axes.imshow(grid, cmap="viridis", vmin=0, vmax=top, extent=edges)
    for cell, chance in advice.odds.items():
        _label(axes, cell, percent(chance), "black" if chance > _BRIGHT * top else "white")
    for cell, mark in hidden_marks(shots).items():
        _label(axes, cell, mark, "gray" if mark == Outcome.MISS else "crimson", weight="bold")
    if advice.best:
        row, column = advice.best
        axes.plot(column, row, "s", markersize=19, fillstyle="none", color="crimson")
    axes.set(xticks=AXIS, yticks=AXIS, xlabel="column", ylabel="row")
    fired = counted(len(shots), "shot")
    fitting = counted(advice.known.layouts, "layout")
    known = fitting if layouts == "uniform" else f"hidden as {layouts}"
    axes.set_title(f"After {fired}: {known}", size=11)


def _label(axes: "Axes", cell: Cell, text: str, colour: str, weight: str = "normal") -> None:
    row, column = cell
    axes.text(column, row, text, color=colour, weight=weight, ha="center", va="center", size=9)
