"""How long each shooter's games take."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from escuadra_io.pure.figures import literal, new_figure
from naval.board import CELLS

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
