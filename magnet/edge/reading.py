"""Polygon files and typed points."""

import re
import warnings
from collections.abc import Sequence
from fractions import Fraction

from returns.result import Failure, Result, Success

from escuadra_io.edge.sources import AnyPath, read_text
from escuadra_io.pure import fields
from escuadra_io.pure.problems import Problem, describe, quoted
from escuadra_io.reading.tables import Column, Row, Table, collect, parse_row, parse_table
from magnet.edge.formats import Listed, from_geojson, from_wkt
from magnet.edge.geojson import is_json
from magnet.edge.wkt import is_wkt
from magnet.engine.building import Built, build
from magnet.engine.faults import MOST_VERTICES, PolygonError
from magnet.engine.outline import Polygon
from magnet.engine.points import Point
from magnet.views.words import WORDS

MEGABYTES = 50

_XY = (
    Column(("x", "lon", "lng", "long", "longitude", "longitud", "este", "easting"), fields.exact),
    Column(("y", "lat", "latitude", "latitud", "norte", "northing"), fields.exact),
)


def read_polygon(path: AnyPath, *, repair: bool = False) -> Result[Polygon, PolygonError]:
    """The polygon in a table of x and y, GeoJSON or WKT. Dropping a ring gives a warning.

    docs/formats.md describes the files.
    """
    built = read_outline(path, repair)
    notes = built.map(lambda found: found.notes).value_or(())
    for note in notes:
        if note.kind == "dropped":
            warnings.warn(describe(note, WORDS, source=path), stacklevel=2)
    return built.map(lambda found: found.polygon)


def read_outline(path: AnyPath, repair: bool) -> Result[Built, PolygonError]:
    """As `read_polygon`, but every note comes with the polygon, for a command to word."""
    text = read_text(path, MEGABYTES).alt(_as_polygon_error)
    return text.bind(lambda found: parse_polygon(found, repair))


def parse_polygon(text: str, repair: bool = False) -> Result[Built, PolygonError]:
    r"""A table of x and y, GeoJSON or WKT, told apart by their content.

    >>> parse_polygon("x;y\n0;0\n4;0\n0;3").unwrap().polygon
    Polygon((0, 0), (4, 0), (0, 3))
    """
    listed = _listed(text).alt(_as_polygon_error)
    return listed.bind(lambda found: _built(found, repair))


def parse_point(line: str) -> Result[Point | Fraction, Problem]:
    """A whole point, or one coordinate of it. A single comma always separates x from y.

    >>> parse_point("(1, -2)"), parse_point("0,8;0,9"), parse_point("[1/3 1/2]"), parse_point("2.5")
    (<Success: (1, -2)>, <Success: (0.8, 0.9)>, <Success: (1/3, 0.5)>, <Success: 5/2>)
    """
    text = line.strip()
    unclear = Problem("not_point", details={"text": quoted(text, 24)})
    read = _point_or_number(text)
    return read.alt(lambda bad: unclear if bad.kind in ("field_count", "not_number") else bad)


def _point_or_number(text: str) -> Result[Point | Fraction, Problem]:
    if re.fullmatch(r"\(.*\)|\[.*\]", text, re.S):
        return _point(text[1:-1].strip())
    if re.search(r"[\s,;]", text):
        return _point(text)
    return fields.exact(text)


def _point(text: str) -> Result[Point, Problem]:
    return parse_row(text, _XY).map(lambda values: Point(*values))


def _listed(text: str) -> Result[Listed, Problem]:
    if is_json(text):
        return from_geojson(text)
    if is_wkt(text):
        return from_wkt(text)
    return parse_table(text, _XY, MOST_VERTICES).bind(_from_table)


def _from_table(table: Table) -> Result[Listed, Problem]:
    ring = collect(table.rows).bind(_one_ring)
    return ring.map(lambda points: Listed([[points]], table.notes))


def _one_ring(rows: Sequence[Row]) -> Result[list[Point], Problem]:
    """A table holds one ring: once it is back at its start, it may not leave again."""
    has_left = False
    closed = False
    for row in rows:
        if row.values == rows[0].values:
            closed = has_left
        elif closed:
            return Failure(Problem("second_ring", row.line))
        else:
            has_left = True
    return Success([Point(*row.values) for row in rows])


def _built(listed: Listed, repair: bool) -> Result[Built, PolygonError]:
    notes = tuple(map(_as_polygon_error, listed.notes))
    return build(listed.parts, repair).map(lambda built: Built(built.polygon, notes + built.notes))


def _as_polygon_error(problem: Problem) -> PolygonError:
    return PolygonError(problem.kind, problem.line, problem.details)
