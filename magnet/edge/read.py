"""A polygon from a file, or from what a program has at hand: pairs, text, a DataFrame, shapely.

Each source gives the rings that it lists, and engine/building.py makes the polygon of those.
"""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from returns.result import Failure, Result, Success

from escuadra_io.edge.files import AnyPath, read_bytes, too_big
from escuadra_io.problems import Problem, collect, quoted, unwrapped
from escuadra_io.progress import Report, silent
from escuadra_io.tables.rows import Line, Row
from escuadra_io.tables.text import decode
from escuadra_io.words import N_
from magnet.edge.formats.geometries import (
    first_geometry,
    from_cells,
    from_column,
    from_geometries,
    from_kml,
    is_area,
    is_json,
    is_kml,
    is_wkt,
)
from magnet.edge.formats.scripts import from_script
from magnet.edge.formats.tables import from_table, grouped, other_axes
from magnet.edge.formats.typed import from_brackets, from_pairs, is_bracketed
from magnet.engine.axes import columns_of, named_axes
from magnet.engine.building import Built, Listed, build, exact_ring
from magnet.engine.numbers import Pair, Point
from magnet.engine.polygon import Polygon, PolygonError

_MEGABYTES = 20
_ROUTINE = ("title", "grouped", "repaired", "not_unicode", "other_names")  # these are no warning
_NOT_READ = {  # formats that hold outlines, by how their files start
    "Shapefile": rb"\A\0\0\x27\x0a|\APK.*\.(?:shp|shx|dbf|prj|cpg)",
    "GeoPackage": rb"\ASQLite format 3",
    "FlatGeobuf": rb"\Afgb\x03",
    "WKB": rb"\A\x01.[\0-\x0f]\0|\A\0.\0[\0-\x0f].\0|\b0[01](?=[0-9a-f]{0,6}0[36])[0-9a-f]{80}",
    "GPX": rb"<gpx\b",
    "GML": rb"opengis\.net/gml",
    "SVG": rb"<svg\b",
    "OpenStreetMap XML": rb"<osm\b",
    "TopoJSON": rb'"type"\s*:\s*"Topology"',
    "DXF": rb"^\s?\s?0\r?\nSECTION\b|\AAutoCAD Binary DXF",
    "DWG": rb"\AAC10\d\d\0",
}
_SIGNATURE_BYTES = 2000
_KML_NAME = re.compile(r"(?!__MACOSX/).*\.kml", re.I)


def polygon(
    vertices: object, holes: Iterable[Iterable[Pair]] = (), *, repair: bool = False
) -> Result[Polygon, PolygonError]:
    """A `Result` of the polygon with these vertices, in either direction, closed or not.

    `vertices` is pairs of numbers, an array, a DataFrame, the text of a polygon file, a GeoJSON
    dict, anything with `__geo_interface__` (as shapely's polygons have), or a Polygon. `repair`
    untangles an outline that crosses itself. It warns as `read_polygon` does.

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
    return _with_warnings(_built(listed, repair))


def read_polygon(path: AnyPath, *, repair: bool = False) -> Result[Polygon, PolygonError]:
    """A `Result` of the polygon in a file: a table, typed points, MATLAB, GeoJSON, WKT or KML.

    What is dropped, or might be read another way, gives a warning.
    docs/magnet.md describes the files.
    """
    return _with_warnings(read_outline(path, repair), path)


def read_outline(
    path: AnyPath, repair: bool, report: Report = silent
) -> Result[Built, PolygonError]:
    """As `read_polygon`, but every note comes with the polygon, for a command to say."""
    return _built(read_bytes(path, _MEGABYTES).bind(_listed_in_file), repair, report)


def typed_outline(text: str, repair: bool, report: Report = silent) -> Result[Built, PolygonError]:
    """As `read_outline`, from what a file would hold."""
    return _built(_listed_in(text), repair, report)


def _built(
    listed: Result[Listed, Problem], repair: bool, report: Report = silent
) -> Result[Built, PolygonError]:
    return listed.alt(PolygonError.like).bind(lambda found: build(found, repair, report))


def _with_warnings(
    built: Result[Built, PolygonError], source: object = None
) -> Result[Polygon, PolygonError]:
    for note in built.map(lambda found: found.notes).value_or(()):
        if note.kind not in _ROUTINE:
            warnings.warn(note.describe(source), stacklevel=3)
    return built.map(lambda found: found.polygon)


def _listed_in_file(data: bytes) -> Result[Listed, Problem]:
    documents = _zipped_kml(data)
    notes: list[Problem] = []
    if documents is None:
        listed = decode(data, notes.extend).bind(_listed_in)
    else:
        listed = documents.bind(from_kml)
    return listed.map(lambda found: found.after(notes)).alt(lambda bad: _other_format(data) or bad)


def _zipped_kml(data: bytes) -> Result[list[str], Problem] | None:
    """The documents in a KMZ, which is a ZIP. None if the file is anything else."""
    if not data.startswith(b"PK\x03\x04"):
        return None
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = [each for each in archive.infolist() if _KML_NAME.fullmatch(each.filename)]
        if sum(each.file_size for each in members) > _MEGABYTES * 1_000_000:
            return Failure(too_big(_MEGABYTES))
        contents = [archive.open(each).read(each.file_size) for each in members]
    except Exception:  # each kind of damage and of compression has an error of its own
        return Failure(Problem.of("bad_zip", N_("is a ZIP that is damaged or has a password")))
    return collect(map(decode, contents)) if members else None


def _other_format(data: bytes) -> Problem | None:
    """Asked only of what could not be read, so that a likeness never refuses a good file."""
    for name, signature in _NOT_READ.items():
        if re.search(signature, data[:_SIGNATURE_BYTES], re.I | re.M | re.S):
            message = N_("the format {format} is not read; export it as GeoJSON, KML, WKT or CSV")
            return Problem.of("other_format", message, format=name)
    return None


def _listed_in(text: str) -> Result[Listed, Problem]:
    """The rings that the text lists. Its format is told by its content."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if is_kml(text):
        return from_kml([text])
    if is_json(text):
        return from_geometries(text).lash(lambda bad: _as_printed_list(text, bad))
    if is_wkt(text):
        return from_geometries(text).lash(lambda bad: _as_headless_table(text, bad))
    first = first_geometry(text)
    if first:
        return from_cells(text, first)
    listed = from_brackets(text) if is_bracketed(text) else from_table(text)
    return listed.lash(lambda bad: from_pairs(text) or from_script(text) or Failure(bad))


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


def _listed(given: Any) -> Result[Listed, Problem]:
    if isinstance(given, Polygon):
        return Success(Listed([list(map(list, part)) for part in given.tangled or given.parts]))
    if isinstance(given, str):
        return _listed_in(given).alt(lambda bad: _why_not(given, bad))
    if hasattr(given, "__geo_interface__"):
        return from_geometries(_as_text(given))
    columns = columns_of(given)
    if columns:
        return _from_columns(columns)
    if isinstance(given, Mapping) and ("type" in given or "coordinates" in given):
        return from_geometries(_as_text(given))
    if not isinstance(given, Iterable):
        return Failure(_unknown(given))
    return exact_ring(given).map(lambda ring: Listed([[ring]]))


def _pairs_if_ring(given: Any) -> Any:
    """A shapely polygon's `.exterior` and `.interiors` would pass for lines, which hold no area."""
    return given.coords if type(given).__name__ == "LinearRing" else given


def _holed(listed: Listed, hole: list[Point]) -> Listed:
    first, *others = listed.parts or [[]]
    return Listed([[*first, hole], *others], listed.notes)


def _as_text(value: object) -> str:
    """GeoJSON goes by way of text, where a float is the decimal that it prints as."""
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
    message = N_("the columns {names} do not name one pair of axes; name two of them x and y")
    return Failure(Problem.of("no_axes", message, names=quoted(", ".join(names), 80)))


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


def _why_not(given: str, problem: Problem) -> Problem:
    other = _other_format(given.encode(errors="replace"))
    return other or (_unknown(given) if problem.kind == "no_data" else problem)


def _unknown(given: object) -> Problem:
    message = N_("{text} is not vertices, WKT or GeoJSON; for a file, use read_polygon")
    return Problem.of("not_outline", message, text=quoted(str(given)))
