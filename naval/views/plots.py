"""Pictures of the odds, of a reviewed game and of a tournament."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import nan
from typing import TYPE_CHECKING

from returns.result import Failure

from escuadra_io.pure.figures import literal, new_figure, new_panels
from naval.board import AXIS, CELLS, SIZE, Cell, Outcome, Shots
from naval.solver.advice import Advice, Move, advise
from naval.views.maps import hidden_marks, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def _draw_odds(axes: "Axes", shots: Shots, advice: Advice) -> None:
    grid = [[advice.odds.get(Cell(row, column), nan) for column in AXIS] for row in AXIS]
    top = max(advice.odds.values(), default=0) or 1
    edges = (0.5, SIZE + 0.5, SIZE + 0.5, 0.5)
    axes.imshow(grid, cmap="viridis", vmin=0, vmax=top, extent=edges)
    marks = hidden_marks(shots)
    for cell in CELLS:
        if cell in marks:
            label, colour = marks[cell], "gray" if marks[cell] == Outcome.MISS else "crimson"
        else:
            chance = advice.odds[cell]
            label, colour = percent(chance), "black" if chance > 0.6 * top else "white"
        weight = "bold" if cell in marks else "normal"
        axes.text(*cell[::-1], label, color=colour, weight=weight, ha="center", va="center", size=9)
    if advice.best:
        axes.plot(*advice.best[::-1], "s", markersize=19, fillstyle="none", color="crimson")
    axes.set(xticks=AXIS, yticks=AXIS, xlabel="column", ylabel="row")
    fits = f"{advice.known.layouts:,} layouts"
    axes.set_title(f"After {len(shots)} shot{'s' * (len(shots) != 1)}: {fits}", size=11)


def plot_odds(*histories: Shots) -> "Figure":
    """A heat map of the per cent chance of a ship on each cell, for each history of shots."""
    figure, panels = new_panels(len(histories), 4.4, 4.7)
    for axes, shots in zip(panels, histories, strict=True):
        if isinstance(advice := advise(shots), Failure):
            raise ValueError(f"these shots cannot be: {advice.failure()}")
        _draw_odds(axes, shots, advice.unwrap())
    return figure


def review_picture(sides: Mapping[str, Sequence[Move]]) -> "Figure":
    figure = new_figure(11, 4)
    skill, luck = figure.subplots(1, 2)
    for name, moves in sides.items():
        skill.plot(list(accumulate((move.given_up for move in moves), initial=0)), label=name)
        luck.plot(list(accumulate((move.luck for move in moves), initial=0)), label=name)
    skill.set(title="Skill: odds given up (less is better)", xlabel="shot", ylabel="hits")
    luck.set(title="Luck: hits above the sum of the odds", xlabel="shot", ylabel="hits")
    for axes in skill, luck:
        axes.axhline(0, color="gray", linewidth=0.8)
        axes.grid(alpha=0.3)
        axes.legend()
    return figure


def standings_picture(endings: Mapping[str, Sequence[float]]) -> "Figure":
    """From each shooter's share of games that ended on shot 0, 1, 2 and so on."""
    figure = new_figure(11, 4.2)
    spread, finished = figure.subplots(1, 2, sharex=True)
    lines = []
    for shares in endings.values():
        spread.step(range(len(shares)), shares, where="mid")
        lines += finished.step(range(len(shares)), list(accumulate(shares)), where="post")
    spread.set(title="Games that end on shot n", xlabel="n", xlim=(15, len(CELLS) + 1))
    finished.set(title="Games finished by shot n", xlabel="n")
    # The labels are passed by hand, as matplotlib hides those that start with an underscore.
    finished.legend(lines, map(literal, endings), loc="upper left")
    for axes in spread, finished:
        axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        axes.grid(alpha=0.3)
    return figure
