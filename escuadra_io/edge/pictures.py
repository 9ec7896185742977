"""Figures saved atomically, in the format that the file's name asks for."""

from pathlib import Path
from typing import TYPE_CHECKING

from returns.result import Failure, Result, Success

from escuadra_io.edge.sources import AnyPath
from escuadra_io.edge.writing import write_file
from escuadra_io.pure.figures import rendered
from escuadra_io.pure.problems import Problem, quoted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")


def picture_format(path: AnyPath) -> Result[str, Problem]:
    """The format that the path's suffix names; PNG if it has none."""
    suffix = Path(path).suffix
    form = suffix.removeprefix(".").lower() or "png"
    if form in _FORMATS:
        return Success(form)
    return Failure(Problem("picture_format", details={"suffix": quoted(suffix)}))


def save_picture(figure: "Figure", path: AnyPath) -> Result[None, Problem]:
    """Write the figure to the path, whole or not at all."""
    return picture_format(path).bind(lambda form: write_file(path, rendered(figure, form)))
