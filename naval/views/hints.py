"""What `naval hint` says of a position: in words, as JSON and as a heat map."""

import json
from collections.abc import Iterator
from math import nan
from typing import TYPE_CHECKING

from returns.result import Failure

from escuadra_io.figures import new_panels, panel
from escuadra_io.words import _, ngettext, pgettext
from naval.board import AXIS, SIZE, Cell, Shot, Shots
from naval.play.chart import Mark, Square, hidden_chart, with_odds
from naval.solver.advice import Advice, advise
from naval.views.maps import percent, spoken_marks

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDTH = 4.4
_HEIGHT = 4.7
_BRIGHT = 0.6  # from this heat, the colour map needs dark letters


def hint_lines(advice: Advice, planned: Cell | None, prior: str = "uniform") -> Iterator[str]:
    """The words under the map. `planned` is master's cell, named if it is not a likeliest one.

    >>> print(*hint_lines(advise(()).unwrap(), Cell(4, 4)), sep="\\n")
    30,093,975,536 layouts fit. Numbers are % chances; ** is certain.
    Best shot: 5;5 (21.4%)
    Looking further ahead, master would fire at 4;4.
    """
    yield _("{known}. Numbers are % chances; ** is certain.").format(known=_known(advice, prior))
    if not advice.best:
        yield _("The whole fleet has sunk.")
        return
    chance = advice.odds[advice.best]
    yield _("Best shot: {cell} ({chance:.1%})").format(cell=advice.best, chance=chance)
    if planned and advice.odds[planned] < chance:
        yield _("Looking further ahead, master would fire at {cell}.").format(cell=planned)


def hint_json(advice: Advice) -> str:
    """The exact counts, for a program.

    >>> hint_json(advise(()).unwrap())
    '{"layouts": 30093975536, "counts": [[2407483864, ...]], "best": [5, 5]}'
    """
    known = advice.known
    return json.dumps({"layouts": known.layouts, "counts": known.counts, "best": advice.best})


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
    for axes, history in zip(panels, histories, strict=True):
        shots = tuple(Shot(Cell(*cell), outcome) for cell, outcome in history)  # pairs will do
        advice = advise(shots, layouts)
        if isinstance(advice, Failure):
            raise ValueError(f"these shots cannot be: {advice.failure()}")
        _draw_odds(axes, shots, advice.unwrap(), layouts)
    return figure


def _known(advice: Advice, prior: str) -> str:
    """With any prior but the uniform one, the total is of weights and not of layouts."""
    if prior != "uniform":
        return _("For a fleet hidden as {prior}").format(prior=prior)
    count = advice.known.layouts
    return ngettext("{count:,} layout fits", "{count:,} layouts fit", count).format(count=count)


def _draw_odds(axes: "Axes", shots: Shots, advice: Advice, prior: str) -> None:
    chart = with_odds(hidden_chart(shots), advice.odds)
    heat = [
        [square.heat if square.mark == Mark.SEA else nan for square in row] for row in chart.rows
    ]
    axes.imshow(heat, cmap="viridis", vmin=0, vmax=1, extent=(0.5, SIZE + 0.5, SIZE + 0.5, 0.5))
    for square in chart.squares.values():
        _label(axes, square)
    if advice.best:
        row, column = advice.best
        axes.plot(column, row, "s", markersize=19, fillstyle="none", color="crimson")
    axes.set(xticks=AXIS, xlabel=pgettext("board", "column"))
    axes.set(yticks=AXIS, ylabel=pgettext("board", "row"))
    count = len(shots)
    fired = ngettext("After {count} shot", "After {count} shots", count).format(count=count)
    axes.set_title(f"{fired}\n{_known(advice, prior)}", size=11)


def _label(axes: "Axes", square: Square) -> None:
    if square.mark == Mark.SEA:
        text = percent(square.chance or 0)
        colour = "black" if square.heat > _BRIGHT else "white"
    else:
        text = spoken_marks()[square.mark]
        colour = "gray" if square.mark == Mark.MISS else "crimson"
    weight = "normal" if square.mark == Mark.SEA else "bold"
    row, column = square.cell
    axes.text(column, row, text, color=colour, weight=weight, ha="center", va="center", size=9)
