"""What `naval hint` says of a position: in words, as JSON and as a heat map."""

import json
from collections.abc import Iterator
from math import nan
from typing import TYPE_CHECKING, NamedTuple

from escuadra_io.figures import panel, panels
from escuadra_io.problems import or_raise
from escuadra_io.words import _, ngettext
from naval.board import AXIS, SIZE, Cell, Shot, Shots, sinkings
from naval.sitting.chart import ROW_LETTERS, Chart, Mark, Square, hidden_chart, name_of, with_odds
from naval.sitting.match import Position
from naval.solver.advice import Advice, advise
from naval.solver.deduction import sunk_apart
from naval.views.maps import DIM, SIGNS, Line, Span, legend, map_lines, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDTH = 4.4
_HEIGHT = 4.7
_BRIGHT = 0.6  # from this heat, the colour map needs dark letters


def plot_odds(*histories: Shots, layouts: str = "uniform", ax: "Axes | None" = None) -> "Figure":
    """A heat map of the per cent chance of a ship on each cell, for each history of shots.

    `layouts` is as for `posterior`. A single history may be drawn on your own `ax`.
    Shots that fit no fleet raise ValueError. docs/naval.md shows the picture.
    """
    figure, grid = panels(ax, len(histories), "history of shots", _WIDTH, _HEIGHT)
    for axes, history in zip(grid, histories, strict=True):
        shots = tuple(Shot(Cell(*cell), outcome) for cell, outcome in history)  # pairs will do
        advice = or_raise(advise(shots, layouts), ValueError, "these shots cannot be: ")
        OddsMap(Position(shots, layouts), advice).draw(axes)
    return figure


class OddsMap(NamedTuple):
    """A position with its odds. `lettered` names its cells as B5, and not as 2;5."""

    known: Position
    advice: Advice
    lettered: bool = False

    def lines(self, due: int = 1, planned: Cell | None = None) -> list[Line]:
        """The map, and words under it. `planned` is master's cell, named if not a likeliest one.

        >>> from naval.views.maps import plain
        >>> opening = OddsMap(Position((), "uniform"), advise(()).unwrap(), lettered=True)
        >>> print(*map(plain, opening.lines(planned=Cell(4, 4))[-3:]), sep="\\n")
        30,093,975,536 layouts fit. Numbers are % chances; ** is certain.
        Best shot: E5 (21.4%)
        Looking further ahead, master would fire at D4.
        """
        grid = map_lines(self._chart(), rows=ROW_LETTERS if self.lettered else AXIS)
        words = ([Span(sentence)] for sentence in self._sentences(due, planned))
        return [*grid, [], [Span(legend(), DIM)], *words]

    def json(self) -> str:
        """The exact counts, for a program."""
        counted = self.advice.known
        best = self.advice.best
        return json.dumps({"layouts": counted.layouts, "counts": counted.counts, "best": best})

    def picture(self) -> "Figure":
        figure, axes = panel(None, _WIDTH, _HEIGHT)
        self.draw(axes)
        return figure

    def draw(self, axes: "Axes") -> None:
        chart = self._chart()
        heat = [[each.heat if each.mark == Mark.SEA else nan for each in row] for row in chart.rows]
        axes.imshow(heat, cmap="viridis", vmin=0, vmax=1, extent=(0.5, SIZE + 0.5, SIZE + 0.5, 0.5))
        for square in chart.squares.values():
            _label(axes, square)
        if self.advice.best:
            row, column = self.advice.best
            axes.plot(column, row, "s", markersize=19, fillstyle="none", color="crimson")
        axes.set(xticks=AXIS, yticks=AXIS, xlabel=_("column"), ylabel=_("row"))
        if self.lettered:
            axes.set_yticklabels(list(ROW_LETTERS))
        count = len(self.known.shots)
        fired = ngettext("After {count} shot", "After {count} shots", count).format(count=count)
        axes.set_title(f"{fired}\n{self._fitting()}", size=11)

    def _chart(self) -> Chart:
        shots = self.known.shots
        wrecks = sunk_apart(shots) if self.known.prior == "apart" else self.known.wrecks
        if len(wrecks) < sinkings(shots):  # a table may name only some
            wrecks = ()
        return with_odds(hidden_chart(shots, wrecks), self.advice.odds)

    def _sentences(self, due: int, planned: Cell | None) -> Iterator[str]:
        name = name_of if self.lettered else str
        odds = self.advice.odds
        best = self.advice.best
        yield _("{known}. Numbers are % chances; ** is certain.").format(known=self._fitting())
        if not best:
            yield _("The whole fleet has sunk.")
        elif due > 1:
            cells = " ".join(map(name, self.advice.likeliest(due)))
            yield _("Best salvo, the likeliest first: {cells}").format(cells=cells)
        else:
            yield _("Best shot: {cell} ({chance:.1%})").format(cell=name(best), chance=odds[best])
        if best and planned and odds[planned] < odds[best]:
            further = _("Looking further ahead, master would fire at {cell}.")
            yield further.format(cell=name(planned))

    def _fitting(self) -> str:
        """Where some layouts are likelier than others, the total is of weights and is not shown."""
        if self.known.prior not in ("uniform", "apart"):
            return _("For a fleet hidden as {prior}").format(prior=self.known.prior)
        count = self.advice.known.layouts
        return ngettext("{count:,} layout fits", "{count:,} layouts fit", count).format(count=count)


def _label(axes: "Axes", square: Square) -> None:
    if square.mark == Mark.SEA:
        text = percent(square.chance or 0)
        colour = "black" if square.heat > _BRIGHT else "white"
    else:
        text = SIGNS[square.mark]
        colour = "gray" if square.mark == Mark.MISS else "crimson"
    weight = "normal" if square.mark == Mark.SEA else "bold"
    row, column = square.cell
    axes.text(column, row, text, color=colour, weight=weight, ha="center", va="center", size=9)
