"""A polygon from whatever a program has at hand: pairs, a DataFrame, shapely, GeoJSON or WKT."""

import json
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, quoted, unwrapped
from escuadra_io.tables.rows import Line, Row
from magnet.edge.formats.cells import from_column, is_area
from magnet.edge.formats.geometries import from_geometries
from magnet.edge.formats.groups import grouped
from magnet.edge.formats.listed import Listed, built_from
from magnet.edge.formats.tables import other_axes
from magnet.edge.reading import listed_in
from magnet.engine.axes import columns_of, named_axes
from magnet.engine.building import exact_ring
from magnet.engine.faults import PolygonError
from magnet.engine.outline import Polygon
from magnet.engine.points import Pair, Point

_WARNINGS = ("maybe_group", "other_axes")


def polygon(
    vertices: object, holes: Iterable[Iterable[Pair]] = (), *, repair: bool = False
) -> Result[Polygon, PolygonError]:
    """Convex or concave, in either direction, closed or not. A hole with no area is dropped.

    `vertices` is pairs of numbers, an array, a DataFrame, WKT, GeoJSON as text or as a dict,
    anything with `__geo_interface__` (as shapely's polygons have), or a Polygon.

    >>> polygon([(0, 0), (4, 0), (0, 3)])
    <Success: Polygon((0, 0), (4, 0), (0, 3))>
    >>> polygon("POLYGON ((0 0, 2 2, 2 0, 0 2))").failure()
    PolygonError(kind='crossing', line=None, details={'place': (1, 1)})
    """
    extra = list(map(_pairs_if_ring, unwrapped(holes, "the holes")))
    if isinstance(vertices, Polygon) and not extra:
        return Success(vertices)
    listed = _listed(_pairs_if_ring(unwrapped(vertices, "the polygon")))
    for hole in extra:
        listed = Result.do(_holed(found, ring) for found in listed for ring in exact_ring(hole))
    built = built_from(listed, repair)
    for note in built.map(lambda found: found.notes).value_or(()):
        if note.kind in _WARNINGS:
            warnings.warn(str(note), stacklevel=2)
    return built.map(lambda found: found.polygon)


def _pairs_if_ring(given: Any) -> Any:
    """A shapely polygon's `.exterior` and `.interiors` would pass for lines, which hold no area."""
    return given.coords if type(given).__name__ == "LinearRing" else given


def _listed(given: Any) -> Result[Listed, Problem]:
    if isinstance(given, Polygon):
        return Success(Listed([list(map(list, part)) for part in given.tangled or given.parts]))
    if isinstance(given, str):
        return listed_in(given).alt(lambda bad: _unknown(given) if bad.kind == "no_data" else bad)
    if hasattr(given, "__geo_interface__"):
        return _from_geojson(given)
    columns = columns_of(given)
    if columns:
        return _from_columns(columns)
    if isinstance(given, Mapping) and ("type" in given or "coordinates" in given):
        return _from_geojson(given)
    if not isinstance(given, Iterable):
        return Failure(_unknown(given))
    return exact_ring(given).map(lambda ring: Listed([[ring]]))


def _holed(listed: Listed, hole: list[Point]) -> Listed:
    first, *others = listed.parts or [[]]
    return Listed([[*first, hole], *others], listed.notes)


def _from_geojson(given: object) -> Result[Listed, Problem]:
    """By way of text, where a float is the decimal that it prints as."""
    return from_geometries(_as_text(given))


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=_plain, skipkeys=True)


def _plain(value: Any) -> object:
    if hasattr(value, "__geo_interface__"):
        return value.__geo_interface__
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, Iterable) else str(value)


def _from_columns(columns: Mapping[str, NDArray[Any]]) -> Result[Listed, Problem]:
    """A column of geometries, or the columns that are named as the axes, or the only two."""
    for cells in columns.values():
        if cells.dtype.kind in "OU":
            texts = [_as_text(cell) for cell in cells if not _is_blank(cell)]
            if any(map(is_area, texts)):
                return from_column([Line(k, text) for k, text in enumerate(texts, 1)])
    names = list(columns)
    axes = named_axes(names)
    if axes and len(axes[0].x) == len(axes[0].y) == 1:
        (x,), (y,) = axes[0]
        listed = _from_axes(columns, names[x], names[y])
        return listed.map(lambda found: found.after(other_axes(names)))
    if len(names) == 2:
        return _from_axes(columns, *names)
    return Failure(Problem("no_axes", details={"names": quoted(", ".join(names), 80)}))


def _from_axes(columns: Mapping[str, NDArray[Any]], x: str, y: str) -> Result[Listed, Problem]:
    others = [name for name in columns if name not in (x, y)]

    def row(place: int, point: Point) -> Row:
        cells = (columns[name][place] for name in others)
        return Row(place + 1, (*point, *(None if _is_blank(cell) else str(cell) for cell in cells)))

    pairs = zip(columns[x], columns[y], strict=True)
    points: Result[list[Point], Problem] = exact_ring(pairs)
    rows = points.map(lambda found: [row(place, point) for place, point in enumerate(found)])
    return rows.bind(lambda found: grouped(found, others))


def _is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, float) and np.isnan(cell))


def _unknown(given: object) -> Problem:
    return Problem("not_outline", details={"text": quoted(str(given))})
