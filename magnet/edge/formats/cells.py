"""A table with a geometry in each row, as QGIS, GDAL and PostGIS export it.

The column is told by what it holds, so it may have any name, or none.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from returns.result import Failure, Result

from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.reader import collect
from escuadra_io.tables.rows import Line, lines_of, split
from magnet.edge.formats.geojson import Geometry, is_json
from magnet.edge.formats.geometries import parse_geometries, past_a_limit, polygons_in
from magnet.edge.formats.listed import Listed
from magnet.edge.formats.tables import HEAD
from magnet.edge.formats.wkt import is_wkt
from magnet.engine.faults import MOST_VERTICES

_SEPARATORS = (",", ";", "\t", "|")
_AREA = re.compile(r"POLYGON|SURFACE|CURVE|CIRCULAR|\[\s*+\[", re.I)
_NOTHING = ("", "null", "none", "na", "nan", "\\n")  # as programs write a missing geometry


class Cut(NamedTuple):
    """A line, cut at a separator."""

    line: Line
    separator: str
    cells: list[str]

    @property
    def areas(self) -> list[int]:
        """The places of the cells that hold a polygon."""
        return [place for place, cell in enumerate(self.cells) if is_area(cell)]


def first_geometry(text: str) -> Cut | None:
    """The first line with a polygon in a cell, if one of the first lines has."""
    for line in islice(lines_of(text), HEAD):
        if _AREA.search(line.text):
            cuts = [Cut(line, mark, split(line.text, mark)) for mark in _SEPARATORS]
            fitting = [cut for cut in cuts if cut.areas]
            if fitting:
                return max(fitting, key=_plausibility)
    return None


def from_cells(text: str, first: Cut) -> Result[Listed, Problem]:
    r"""Every polygon in the column where the first one is.

    >>> text = 'id,the_geom\n7,"POLYGON ((0 0, 4 0, 0 3))"'
    >>> from_cells(text, first_geometry(text)).unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    place, *others = first.areas
    if others:
        details = {"one": place + 1, "other": others[0] + 1}
        return Failure(Problem("two_geometries", first.line.number, details))
    lines = list(islice(lines_of(text), MOST_VERTICES + 1))
    if len(lines) > MOST_VERTICES:
        return Failure(Problem("many_rows", details={"most": MOST_VERTICES}))
    cells = [_cell(line, first.separator, place) for line in lines]
    filled = [cell for cell in cells if cell.text.lower() not in _NOTHING]
    above = [cell for cell in filled if cell.number < first.line.number]
    headings = [cell for cell in above if not is_wkt(cell.text) and not is_json(cell.text)]
    data = [cell for cell in filled if cell not in headings]
    titles = headings[:-1]  # the last is the column's name
    notes = tuple(Problem("title", cell.number, {"text": quoted(cell.text)}) for cell in titles)
    return from_column(data).map(lambda listed: listed.after(notes))


def from_column(cells: Sequence[Line]) -> Result[Listed, Problem]:
    """Every polygon in these cells of WKT or GeoJSON."""
    excess = past_a_limit("\n".join(cell.text for cell in cells))
    if excess:
        return Failure(excess)
    found = collect(map(_geometries, cells))
    return found.bind(lambda each: polygons_in(list(chain.from_iterable(each))))


def is_area(cell: str) -> bool:
    """Whether the cell holds a polygon, or a curve that stands for one.

    >>> is_area("POLYGON ((0 0, 4 0, 0 3))"), is_area("POINT (1 1)"), is_area("Polygon 3")
    (True, False, False)
    """
    return (is_wkt(cell) or is_json(cell)) and bool(_AREA.search(cell))


def _plausibility(cut: Cut) -> tuple[bool, int]:
    """The right separator leaves the geometry whole, and parts it from the other cells."""
    cell = cut.cells[cut.areas[0]]
    return _count(cell, "([{") == _count(cell, ")]}"), len(cut.cells)


def _count(text: str, marks: Iterable[str]) -> int:
    return sum(map(text.count, marks))


def _cell(line: Line, separator: str, place: int) -> Line:
    cells = split(line.text, separator)
    return Line(line.number, cells[place] if place < len(cells) else "")


def _geometries(cell: Line) -> Result[list[Geometry], Problem]:
    return parse_geometries(cell.text).alt(lambda bad: replace(bad, line=cell.number))
