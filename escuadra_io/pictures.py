"""Matplotlib figures that need no screen, show in a notebook and are saved atomically."""

import io
import warnings
from pathlib import Path

from matplotlib.figure import Figure
from returns.result import Failure, Result

from escuadra_io.problems import Problem, printable, quoted
from escuadra_io.sources import AnyPath
from escuadra_io.writing import write_file

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")


def _rendered(figure: Figure, form: str) -> bytes:
    out = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # a name in another script
        figure.savefig(out, format=form)
    return out.getvalue()


class Picture(Figure):
    """A figure outside pyplot's global state, which Jupyter shows all the same."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__(figsize=(width, height), layout="constrained")

    def _repr_png_(self) -> bytes:
        return _rendered(self, "png")


def literal(text: str) -> str:
    """A user's text as a label: matplotlib would read `$...$` as mathematics."""
    return printable(text).replace("$", r"\$")


def save_picture(figure: Figure, path: AnyPath) -> Result[None, Problem]:
    """Write the figure in the format that the path's suffix names; PNG if it has none."""
    suffix = Path(path).suffix
    form = suffix[1:].lower() or "png"
    if form not in _FORMATS:
        return Failure(Problem("picture_format", details={"suffix": quoted(suffix)}))
    return write_file(path, _rendered(figure, form))
