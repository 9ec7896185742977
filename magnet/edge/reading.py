"""Polygon files, whose format is told by their content."""

import warnings

from returns.result import Failure, Result

from escuadra_io.edge.files import AnyPath, read_text
from escuadra_io.legacy import describe
from escuadra_io.problems import Problem
from magnet.edge.formats.cells import first_geometry, from_cells
from magnet.edge.formats.geojson import is_json
from magnet.edge.formats.geometries import from_geometries
from magnet.edge.formats.listed import Listed, built_from
from magnet.edge.formats.tables import from_table
from magnet.edge.formats.typed import from_brackets, is_bracketed, parse_point
from magnet.edge.formats.vectors import from_vectors
from magnet.edge.formats.wkt import is_wkt
from magnet.engine.building import Built
from magnet.engine.faults import PolygonError
from magnet.engine.outline import Polygon
from magnet.engine.progress import Report, silent
from magnet.views.words import WORDS

__all__ = ["listed_in", "parse_point", "parse_polygon", "read_outline", "read_polygon"]

MEGABYTES = 50
_WARNINGS = ("dropped", "gap", "maybe_group", "other_axes")


def read_polygon(path: AnyPath, *, repair: bool = False) -> Result[Polygon, PolygonError]:
    """The polygon in a file. Dropping a ring or passing over a likely column gives a warning.

    docs/magnet.md describes the files.
    """
    built = read_outline(path, repair)
    notes = built.map(lambda found: found.notes).value_or(())
    for note in notes:
        if note.kind in _WARNINGS:
            warnings.warn(describe(note, WORDS, source=path), stacklevel=2)
    return built.map(lambda found: found.polygon)


def read_outline(
    path: AnyPath, repair: bool, report: Report = silent
) -> Result[Built, PolygonError]:
    """As `read_polygon`, but every note comes with the polygon, for a command to word."""
    return built_from(read_text(path, MEGABYTES).bind(listed_in), repair, report)


def parse_polygon(text: str, repair: bool = False) -> Result[Built, PolygonError]:
    r"""As `read_outline`, from the text of a file.

    >>> parse_polygon("x;y\n0;0\n4;0\n0;3").unwrap().polygon
    Polygon((0, 0), (4, 0), (0, 3))
    """
    return built_from(listed_in(text), repair)


def listed_in(text: str) -> Result[Listed, Problem]:
    """The rings that the text lists, in whichever format."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if is_json(text):
        return from_geometries(text).lash(lambda bad: _as_printed_list(text, bad))
    if is_wkt(text):
        return from_geometries(text).lash(lambda bad: _as_headless_table(text, bad))
    first = first_geometry(text)
    if first:
        return from_cells(text, first)
    listed = from_brackets(text) if is_bracketed(text) else from_table(text)
    return listed.lash(lambda bad: from_vectors(text) or Failure(bad))


def _as_printed_list(text: str, problem: Problem) -> Result[Listed, Problem]:
    """What starts as JSON may be a list as Python or numpy prints it, unless it is cut short."""
    is_whole = text.count("[") == text.count("]")
    if problem.kind == "syntax" and is_whole and is_bracketed(text):
        return from_brackets(text).alt(lambda _: problem)
    return Failure(problem)


def _as_headless_table(text: str, problem: Problem) -> Result[Listed, Problem]:
    """What starts as WKT and goes on otherwise may be a table whose first column is WKT."""
    first = first_geometry(text) if problem.kind == "syntax" else None
    if not first or first.line.number != problem.line:
        return Failure(problem)
    return from_cells(text, first).alt(lambda _: problem)
