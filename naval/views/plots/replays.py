"""A fleet, and the order in which it was fired at."""

from math import nan
from typing import TYPE_CHECKING

from escuadra_io.figures import literal, panel
from naval.board import AXIS, SIZE, Cell, Outcome, Shots
from naval.layout import Layout

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_HULL = 0.42  # half the width of a ship's outline, in cells


def replay_picture(layout: Layout, shots: Shots, title: str, ax: "Axes | None") -> "Figure":
    """Later shots are darker, hits are red, and each ship is outlined."""
    from matplotlib.patches import Rectangle

    figure, axes = panel(ax, 5, 5.4)
    order = {cell: number for number, (cell, _) in enumerate(shots, 1)}
    grid = [[order.get(Cell(row, column), nan) for column in AXIS] for row in AXIS]
    edges = (0.5, SIZE + 0.5, SIZE + 0.5, 0.5)
    last = max(len(shots), 1)
    # Only the pale part of the scale, so that every number can be read.
    axes.imshow(grid, cmap="Blues", vmin=-0.2 * last, vmax=2 * last, extent=edges)
    for ship in layout.ships:
        top, left = min(ship)
        bottom, right = max(ship)
        size = right - left + 2 * _HULL, bottom - top + 2 * _HULL
        axes.add_patch(Rectangle((left - _HULL, top - _HULL), *size, fill=False, linewidth=1.5))
    for number, ((row, column), outcome) in enumerate(shots, 1):
        colour, weight = ("black", "normal") if outcome == Outcome.MISS else ("crimson", "bold")
        axes.text(column, row, str(number), color=colour, weight=weight, ha="center", va="center")
    axes.set(xticks=AXIS, yticks=AXIS, xlabel="column", ylabel="row")
    axes.set_title("\n".join(map(literal, title.splitlines())), size=11)
    return figure
