"""What GeoJSON and WKT share: their limits, and the way from nested lists to exact points."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from more_itertools import split_into
from returns.result import Failure, Result

from escuadra_io.pure import fields
from escuadra_io.pure.problems import Problem, quoted
from escuadra_io.reading.tables import collect
from magnet.edge.geojson import Geometry, count_positions, parse_geojson
from magnet.edge.wkt import parse_wkt
from magnet.engine.faults import MOST_VERTICES, too_many
from magnet.engine.points import Point

_DEEPEST = 32
_MOST_MARKS = 2_000_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


class Listed(NamedTuple):
    """What a file lists: parts, each an outer ring and its holes, and notes on the reading."""

    parts: list[list[list[Point]]]
    notes: tuple[Problem, ...]


def from_geojson(text: str) -> Result[Listed, Problem]:
    """The parts of every polygon in the text, and a note if other geometries were passed over.

    >>> from_geojson("[[0, 0], [4, 0], [0, 3]]").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    excess = _too_many_marks(text, "[{", "]}") or _too_many_positions(count_positions(text))
    if excess:
        return Failure(excess)
    return parse_geojson(text).bind(_polygons)


def from_wkt(text: str) -> Result[Listed, Problem]:
    """As `from_geojson`, for WKT.

    >>> from_wkt("POLYGON ((0 0, 4 0, 0 3))").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    excess = _too_many_marks(text, "(", ")") or _too_many_positions(text.count(","))
    if excess:
        return Failure(excess)
    return parse_wkt(text).bind(_polygons)


def _too_many_marks(text: str, opening: str, closing: str) -> Problem | None:
    """Whatever is past a limit is found by scanning, before anything is built from it."""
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


def _polygons(geometries: Sequence[Geometry]) -> Result[Listed, Problem]:
    polygons = [each for each in geometries if "POLYGON" in each.kind]
    if not polygons:
        return Failure(Problem("no_polygon"))
    parts = [part for polygon in polygons for part in _parts(polygon)]
    others = sum("POLYGON" not in kind and "COLLECTION" not in kind for kind, _ in geometries)
    notes = (Problem("not_polygons", details={"count": others}),) if others else ()
    return _exact_parts(parts).map(lambda exact: Listed(exact, notes))


def _parts(polygon: Geometry) -> list[Any]:
    if polygon.kind != "POLYGON" and isinstance(polygon.coordinates, list):
        return polygon.coordinates
    return [polygon.coordinates]


def _exact_parts(parts: list[Any]) -> Result[list[list[list[Point]]], Problem]:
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
