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


def picture_format(path: AnyPath) -> Result[str, Problem]:
    """The format that the path's suffix names; PNG if it has none."""
    suffix = Path(path).suffix
    if (form := suffix[1:].lower() or "png") in ("png", "svg", "pdf", "jpg", "jpeg"):
        return Success(form)
    return Failure(Problem("picture_format", details={"suffix": quoted(suffix)}))


def save_picture(figure: "Figure", path: AnyPath) -> Result[None, Problem]:
    return picture_format(path).bind(lambda form: write_file(path, rendered(figure, form)))
