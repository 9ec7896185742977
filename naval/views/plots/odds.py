"""The odds as a heat map."""

from math import nan
from typing import TYPE_CHECKING

from returns.result import Failure

from escuadra_io.pure.display import counted
from escuadra_io.pure.figures import new_panels
from naval.board import AXIS, SIZE, Cell, Outcome, Shots
from naval.solver.advice import Advice, advise
from naval.views.maps import hidden_marks, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BRIGHT = 0.6  # from this share of the highest chance, the colour map needs dark letters


def plot_odds(*histories: Shots) -> "Figure":
    """A heat map of the per cent chance of a ship on each cell, for each history of shots.

    Shots that fit no fleet raise ValueError. docs/naval.md shows the picture.
    """
    figure, panels = new_panels(len(histories), 4.4, 4.7)
    for axes, shots in zip(panels, histories, strict=True):
        advice = advise(shots)
        if isinstance(advice, Failure):
            raise ValueError(f"these shots cannot be: {advice.failure()}")
        _draw_odds(axes, shots, advice.unwrap())
    return figure


def _draw_odds(axes: "Axes", shots: Shots, advice: Advice) -> None:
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
    axes.set_title(f"After {fired}: {fitting}", size=11)


def _label(axes: "Axes", cell: Cell, text: str, colour: str, weight: str = "normal") -> None:
    row, column = cell
    axes.text(column, row, text, color=colour, weight=weight, ha="center", va="center", size=9)
