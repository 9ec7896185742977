"""What GeoJSON and WKT share: their limits, and the way from nested lists to exact points."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from math import ceil
from typing import Any

from more_itertools import split_into
from returns.result import Failure, Result

from escuadra_io import fields
from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.reader import collect
from magnet.edge.formats.geojson import RINGS, Geometry, count_positions, is_json, parse_geojson
from magnet.edge.formats.listed import Listed, Parts
from magnet.edge.formats.wkt import CURVED, parse_wkt
from magnet.engine.faults import MOST_VERTICES, too_many
from magnet.engine.nesting import nested
from magnet.engine.points import Point

_AREAS = ("POLYGON", "MULTIPOLYGON", RINGS)
_DEEPEST = 32
_MOST_MARKS = 2_000_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def from_geometries(text: str) -> Result[Listed, Problem]:
    """The parts of every polygon in GeoJSON or WKT, and a note if others were passed over.

    >>> from_geometries("POLYGON ((0 0, 4 0, 0 3))").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    excess = past_a_limit(text)
    if excess:
        return Failure(excess)
    return parse_geometries(text).bind(polygons_in)


def parse_geometries(text: str) -> Result[list[Geometry], Problem]:
    """Every geometry in GeoJSON or WKT."""
    return parse_geojson(text) if is_json(text) else parse_wkt(text)


def past_a_limit(text: str) -> Problem | None:
    """Whatever is past a limit is found by scanning, before anything is built from it."""
    if is_json(text):
        return _too_many_marks(text, "[{", "]}") or _too_many_positions(count_positions(text))
    return _too_many_marks(text, "(", ")") or _too_many_positions(text.count(","))


def polygons_in(geometries: Sequence[Geometry]) -> Result[Listed, Problem]:
    """Their exact parts. A curve is refused: to pass over it would lose part of the area."""
    for kind, _ in geometries:
        if kind in CURVED:
            return Failure(Problem("curve", details={"name": kind}))
    polygons = [each for each in geometries if each.kind in _AREAS]
    if not polygons:
        return Failure(Problem("no_polygon"))
    others = sum(kind not in _AREAS and "COLLECTION" not in kind for kind, _ in geometries)
    notes = (Problem("not_polygons", details={"count": others}),) if others else ()
    parts = [part for polygon in polygons for part in _parts(polygon)]
    are_loose = [polygon.kind == RINGS for polygon in polygons for _ in _parts(polygon)]
    return _exact_parts(parts).map(lambda exact: Listed(_sorted_out(exact, are_loose), notes))


def _too_many_marks(text: str, opening: str, closing: str) -> Problem | None:
    marks = sum(text.count(mark) for mark in f'{opening}{closing},"')
    if marks > _MOST_MARKS:
        return Problem("many_marks", details={"most": _MOST_MARKS, "vertices": MOST_VERTICES})
    if _depth(text, opening, closing) > _DEEPEST:
        return Problem("too_deep", details={"most": _DEEPEST})
    return None


def _depth(text: str, opening: str, closing: str) -> int:
    """How deep the brackets nest, outside strings. Bytes are the quickest to sift."""
    step = dict.fromkeys(opening.encode(), 1) | dict.fromkeys(closing.encode(), -1)
    others = bytes(byte for byte in range(256) if byte not in step)
    unquoted = _STRING.sub("", text).encode(errors="ignore")
    brackets = unquoted.translate(None, delete=others)
    return max(accumulate(step[bracket] for bracket in brackets), default=0)


def _too_many_positions(positions: int) -> Problem | None:
    """Closed triangles have the fewest vertices for their positions: three in four."""
    return too_many(ceil(positions * 3 / 4))


def _sorted_out(parts: Parts, are_loose: Sequence[bool]) -> Parts:
    """Among loose rings, only where they lie tells a hole from another part."""
    pairs = zip(parts, are_loose, strict=True)
    return [part for rings, loose in pairs for part in (nested(rings) if loose else [rings])]


def _parts(polygon: Geometry) -> list[Any]:
    if polygon.kind == "MULTIPOLYGON" and isinstance(polygon.coordinates, list):
        return polygon.coordinates
    return [polygon.coordinates]


def _exact_parts(parts: list[Any]) -> Result[Parts, Problem]:
    if not all(map(_is_list_of_lists, parts)):
        return Failure(Problem("nesting"))
    rings = [ring for part in parts for ring in part]
    excess = too_many(sum(map(_count_vertices, rings)))
    if excess:
        return Failure(excess)
    exact_rings = collect(_exact_ring(ring, number) for number, ring in enumerate(rings, 1))
    rings_per_part = [len(part) for part in parts]
    return exact_rings.map(lambda exact: list(split_into(exact, rings_per_part)))


def _is_list_of_lists(part: object) -> bool:
    return isinstance(part, list) and all(isinstance(ring, list) for ring in part)


def _count_vertices(ring: list[Any]) -> int:
    closed = ring and ring[0] == ring[-1]
    return len(ring) - 1 if closed else len(ring)


def _exact_ring(positions: list[Any], ring: int) -> Result[list[Point], Problem]:
    def point(position: Any, vertex: int) -> Result[Point, Problem]:
        place = {"ring": ring, "vertex": vertex}
        return _exact_point(position).alt(
            lambda bad: replace(bad, details={**bad.details, **place})
        )

    return collect(point(position, vertex) for vertex, position in enumerate(positions, 1))


def _exact_point(position: Any) -> Result[Point, Problem]:
    match position:
        case [str(x), str(y), *height_and_measure] if len(height_and_measure) <= 2:
            return fields.exact(x).bind(lambda a: fields.exact(y).map(lambda b: Point(a, b)))
    return Failure(Problem("not_position", details={"text": quoted(str(position))}))
