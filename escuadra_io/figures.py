"""Figures that need no screen and show in a notebook.

matplotlib loads when the first figure is made, so a module of plots is cheap to import.
"""

import io
import math
import warnings
from functools import partial
from typing import TYPE_CHECKING, cast

from escuadra_io.problems import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def new_figure(width: float, height: float) -> "Figure":
    """A figure outside pyplot's global state, which Jupyter shows all the same."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), layout="constrained")
    vars(figure)["_repr_png_"] = partial(rendered, figure, "png")
    return figure


def panel(ax: "Axes | None", width: float, height: float) -> tuple["Figure", "Axes"]:
    """The caller's axes with their figure or, given none, a new figure of one panel."""
    if ax is None:
        ax = new_figure(width, height).add_subplot()
    return cast("Figure", ax.get_figure(root=True)), ax


def panels(
    ax: "Axes | None", count: int, what: str, width: float, height: float
) -> tuple["Figure", list["Axes"]]:
    """As `panel`, for so many of this size, three to a row. The caller's axes can be only one."""
    if ax is not None and count != 1:
        raise ValueError(f"ax= has room for one {what}, not {count}")
    if ax is not None:
        return panel(ax, width, height)[0], [ax]
    if not count:
        raise ValueError("there is nothing to draw")
    columns = min(count, 3)
    rows = math.ceil(count / columns)
    figure = new_figure(width * columns, height * rows)
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def rendered(figure: "Figure", form: str) -> bytes:
    """The figure as the bytes of a file in this format, such as "png"."""
    out = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # a name in another script
        figure.savefig(out, format=form)
    return out.getvalue()


def literal(text: str) -> str:
    """A user's text as a label: matplotlib would read `$...$` as mathematics."""
    return printable(text).replace("$", r"\$")
