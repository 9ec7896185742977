"""Polygon files and typed points."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from returns.result import Failure, Result, Success

from escuadra_io.edge.sources import AnyPath, read_text
from escuadra_io.pure import fields
from escuadra_io.pure.problems import Problem, describe, quoted
from escuadra_io.reading.tables import Column, Row, Table, collect, parse_row, parse_table
from magnet.edge.formats import Parts, is_geometry, parse_geometry
from magnet.engine.building import MOST_VERTICES, Built, PolygonError, build
from magnet.engine.outline import Polygon
from magnet.geometry import Point
from magnet.views.words import WORDS

MEGABYTES = 50
Listed = tuple[list[list[list[Point]]], tuple[Problem, ...]]

_XY = (
    Column(("x", "lon", "lng", "long", "longitude", "longitud", "este", "easting"), fields.exact),
    Column(("y", "lat", "latitude", "latitud", "norte", "northing"), fields.exact),
)


def _one_ring(rows: Sequence[Row]) -> Result[list[Point], Problem]:
    away = closed = False
    for row in rows:
        at_start = row.values == rows[0].values
        if closed and not at_start:
            return Failure(Problem("second_ring", row.line))
        away, closed = away or not at_start, away and at_start
    return Success([Point(*row.values) for row in rows])


def _from_table(table: Table) -> Result[Listed, Problem]:
    return collect(table.rows).bind(_one_ring).map(lambda ring: ([[ring]], table.notes))


def _position(position: Any, ring: int, vertex: int) -> Result[Point, Problem]:
    match position:
        case [str(x), str(y), *more] if len(more) <= 2:
            point = fields.exact(x).bind(lambda a: fields.exact(y).map(lambda b: Point(a, b)))
        case _:
            point = Failure(Problem("not_position", details={"text": quoted(str(position))}))
    return point.alt(
        lambda bad: replace(bad, details={**bad.details, "ring": ring, "vertex": vertex})
    )


def _from_geometry(found: tuple[Parts, tuple[Problem, ...]]) -> Result[Listed, Problem]:
    parts, notes = found
    if not all(isinstance(p, list) and all(isinstance(r, list) for r in p) for p in parts):
        return Failure(Problem("nesting"))
    rings = [ring for part in parts for ring in part]
    if sum(len(ring) - (ring[:1] == ring[-1:]) for ring in rings) > MOST_VERTICES:
        return Failure(Problem("many_vertices", details={"most": MOST_VERTICES}))

    def regrouped(points: list[list[Point]]) -> Listed:
        each = iter(points)
        return [[next(each) for _ in part] for part in parts], notes

    return collect(
        collect(_position(position, r, v) for v, position in enumerate(ring, 1))
        for r, ring in enumerate(rings, 1)
    ).map(regrouped)


def _as_polygon_error(problem: Problem) -> PolygonError:
    return PolygonError(problem.kind, problem.line, problem.details)


def parse_polygon(text: str, repair: bool = False) -> Result[Built, PolygonError]:
    """A table of x and y, GeoJSON or WKT, told apart by their content."""

    def built(listed: Listed) -> Result[Built, PolygonError]:
        notes = tuple(map(_as_polygon_error, listed[1]))
        return build(listed[0], repair).map(lambda found: Built(found.polygon, notes + found.notes))

    if is_geometry(text):
        listed = parse_geometry(text).bind(_from_geometry)
    else:
        listed = parse_table(text, _XY, MOST_VERTICES).bind(_from_table)
    return listed.alt(_as_polygon_error).bind(built)


def read_outline(path: AnyPath, repair: bool) -> Result[Built, PolygonError]:
    text = read_text(path, MEGABYTES).alt(_as_polygon_error)
    return text.bind(lambda found: parse_polygon(found, repair))


def read_polygon(path: AnyPath, *, repair: bool = False) -> Result[Polygon, PolygonError]:
    """The polygon in a table of x and y, GeoJSON or WKT. Dropping a ring gives a warning."""
    built = read_outline(path, repair)
    for note in built.map(lambda found: found.notes).value_or(()):
        if note.kind == "dropped":
            warnings.warn(describe(note, WORDS, source=path), stacklevel=2)
    return built.map(lambda found: found.polygon)


def parse_point(line: str) -> Result[Point | Fraction, Problem]:
    """A whole point, or one coordinate of it. A single comma always separates x from y.

    >>> parse_point("(1, -2)"), parse_point("0,8;0,9"), parse_point("[1/3 1/2]"), parse_point("2.5")
    (<Success: (1, -2)>, <Success: (0.8, 0.9)>, <Success: (1/3, 0.5)>, <Success: 5/2>)
    """
    bracketed = re.fullmatch(r"\((.*)\)|\[(.*)\]", line := line.strip(), re.S)
    text = bracketed[bracketed.lastindex or 0].strip() if bracketed else line
    if not bracketed and not re.search(r"[\s,;]", text):
        read: Result[Point | Fraction, Problem] = fields.exact(text)
    else:
        read = parse_row(text, _XY).map(lambda values: Point(*values))
    unclear = Problem("not_point", details={"text": quoted(line, 24)})
    return read.alt(lambda bad: unclear if bad.kind in ("field_count", "not_number") else bad)
