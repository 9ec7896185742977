"""One game of the arena, for the terminal, a program and a picture."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from math import nan
from typing import TYPE_CHECKING

from escuadra_io.figures import literal, panel
from escuadra_io.problems import Problem, printable
from escuadra_io.words import _, ngettext, speaking
from naval.board import AXIS, SIZE, Shots
from naval.layout import Layout
from naval.sitting.chart import Chart, Mark, open_chart
from naval.sitting.rules import Rules, in_order, labels
from naval.views.maps import LETTERS, beside, map_lines, plain, square_text, titled

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SHOTS_TO_A_LINE = 5
_HULL = 0.42  # half the width of a ship's outline, in cells


@dataclass(frozen=True, repr=False)
class Replayed:
    """`shots` are the legal ones, in order."""

    shooter: str
    seed: int
    game: int
    layouts: str
    rules: Rules
    layout: Layout
    shots: Shots
    _foul: Problem | None

    @property
    def forfeit(self) -> str:
        """Why the game ended early, if it did."""
        return str(self._foul or "")

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """The fleet, with each shot's number on its cell."""
        count = len(self.shots)
        ending = ngettext("game {game}: {count} shot", "game {game}: {count} shots", count)
        if self.forfeit:
            ending = ngettext(
                "game {game}: forfeited after {count} shot",
                "game {game}: forfeited after {count} shots",
                count,
            )
        figure, axes = panel(ax, 5, 5.4)
        _draw(axes, open_chart(self.layout, self.shots), last=max(count, 1))
        title = f"{literal(self.shooter)}\n{ending.format(game=self.game, count=count)}"
        axes.set_title(title, size=11)
        return figure

    def __repr__(self) -> str:
        title = _("{shooter}, game {game} on {layouts} layouts, seed {seed}").format_map(vars(self))
        count = len(self.shots)
        ending = _("Sank the fleet in {count} shots.").format(count=count)
        if self.forfeit:
            ending = _("Forfeited: it {reason}.").format(reason=self.forfeit)
        maps = _maps(open_chart(self.layout, self.shots))
        heading = [printable(title)]
        if self.rules:
            heading.append(_("House rules: {rules}.").format(rules=labels(self.rules)))
        traceback = str(self._foul.details.get("traceback", "")) if self._foul else ""
        trace = map(printable, traceback.splitlines())
        parts = heading, _listed(self.shots), maps, trace, [ending]
        return "\n\n".join(filter(None, map("\n".join, parts)))


def replay_json(played: Replayed) -> str:
    """docs/arena.md describes it."""
    with speaking("en"):
        forfeit = played.forfeit
    return json.dumps(
        {
            "shooter": played.shooter,
            "seed": played.seed,
            "game": played.game,
            "layouts": played.layouts,
            "rules": in_order(played.rules),
            "ships": played.layout.ships,
            "shots": [[*cell, outcome] for cell, outcome in played.shots],
            "forfeit": forfeit or None,
        }
    )


def _listed(shots: Shots) -> Iterator[str]:
    entries = [f"{number:>3}. {shot!s:<9}" for number, shot in enumerate(shots, 1)]
    for start in range(0, len(entries), _SHOTS_TO_A_LINE):
        yield "".join(entries[start : start + _SHOTS_TO_A_LINE]).rstrip()


def _maps(chart: Chart) -> Iterator[str]:
    order = map_lines(chart, lambda square: f"{square.number or '.':>2} ")
    marks = map_lines(chart, lambda square: square_text(square._replace(latest=False), LETTERS))
    for line in beside(titled(_("Order of the shots"), order), titled(_("Fleet"), marks)):
        yield plain(line).rstrip()


def _draw(axes: "Axes", chart: Chart, last: int) -> None:
    """Later shots are darker, hits are red, and each ship is outlined."""
    from matplotlib.patches import Rectangle

    grid = [[square.number or nan for square in row] for row in chart.rows]
    edges = (0.5, SIZE + 0.5, SIZE + 0.5, 0.5)
    # Only the pale part of the scale, so that every number can be read.
    axes.imshow(grid, cmap="Blues", vmin=-0.2 * last, vmax=2 * last, extent=edges)
    for (top, left), *_middle, (bottom, right) in chart.ships:
        size = right - left + 2 * _HULL, bottom - top + 2 * _HULL
        axes.add_patch(Rectangle((left - _HULL, top - _HULL), *size, fill=False, linewidth=1.5))
    for (row, column), square in chart.squares.items():
        if square.number:
            missed = square.mark == Mark.MISS
            colour, weight = ("black", "normal") if missed else ("crimson", "bold")
            number = str(square.number)
            axes.text(column, row, number, color=colour, weight=weight, ha="center", va="center")
    axes.set(xticks=AXIS, yticks=AXIS, xlabel=_("column"), ylabel=_("row"))
