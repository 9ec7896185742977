"""GeoJSON, WKT and KML. The first two may be in a column of a table, as GIS programs export them.

Each is parsed into nested lists, with every number still as it was written, and then made exact.
A table's column is told by what it holds, so it may have any name, or none.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from math import ceil
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.parsers import expat

from more_itertools import ilen, split_into, takewhile_inclusive
from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.problems import Problem, collect, located, quoted
from escuadra_io.tables.reader import many_rows, skipped_title
from escuadra_io.tables.rows import Line, lines_of, split
from escuadra_io.words import N_
from magnet.edge.formats.tables import HEAD
from magnet.engine.axes import named_axes
from magnet.engine.building import MOST_VERTICES, Listed, Parts, nested, too_many
from magnet.engine.numbers import Point

_RINGS = "RINGS"  # the kind of bare coordinates
_AREAS = ("POLYGON", "MULTIPOLYGON", _RINGS)
_CURVED = ("CIRCULARSTRING", "COMPOUNDCURVE", "CURVEPOLYGON", "MULTICURVE", "MULTISURFACE")
_DEEPEST = 32
_MOST_MARKS = 2_000_000
_MOST_DIMENSIONS = 4

_JSON_START = re.compile(r'\s*+(?:\{\s*+(?:["\'}]|$)|\[\s*+(?:[\[{\]]|$)(?![\s\[]*+\())')
_NEXT_TEXT = re.compile(r"[^\s,\ufeff]")  # to Python, the record separator (RS) is a space
_POSITION = re.compile(r'\[\s*+"?[-\d]')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')

_KINDS = "|".join(["(?:MULTI)?(?:POLYGON|POINT|LINESTRING)", "GEOMETRYCOLLECTION", *_CURVED])
_TAG = rf"(?:SRID=\d++;\s*+)?(?P<kind>{_KINDS})\s*+(?:ZM|Z|M)?\s*+"
_WKT_START = re.compile(rf"""[\s"']*+{_TAG}(?:EMPTY|\(\s*+(?:[-+.\d(]|{_KINDS}|EMPTY|$))""", re.I)
_TOKEN = re.compile(rf"{_TAG}|[(),]|[^(),\s][^(),]*+", re.I)

_KML_ROOT = re.compile(r"<(?:\w++:)?(?:kml|Placemark)[\s>]")
_DOCTYPE = re.compile(r"(?:[\s\ufeff]++|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE", re.S)  # before the root
_KML_MARK = re.compile(r"[<,]|\S\s")  # in KML, spaces part the positions
_KML_OTHERS = ("Point", "LineString", "Track")

_SEPARATORS = (",", ";", "\t", "|")
_AREA = re.compile(r"POLYGON|SURFACE|CURVE|CIRCULAR|\[\s*+\[", re.I)
_USUAL_NAME = re.compile("wkt|geojson|geometry|(?:the_|wkt_)?geom", re.I)  # no title comes after it
_NOTHING = ("", "null", "none", "na", "nan", "\\n")  # as programs write a missing geometry


class Geometry(NamedTuple):
    """A geometry's type, in capitals, and its coordinates, which nothing has checked yet."""

    kind: str
    coordinates: Any


class GeometryRow(NamedTuple):
    """A line, cut at a separator."""

    line: Line
    separator: str
    cells: list[str]

    @property
    def areas(self) -> list[int]:
        """The places of the cells that hold a polygon."""
        return [place for place, cell in enumerate(self.cells) if is_area(cell)]


def from_geometries(text: str) -> Result[Listed, Problem]:
    """The parts of every polygon in GeoJSON or WKT, and a note if others were passed over.

    >>> from_geometries("POLYGON ((0 0, 4 0, 0 3))").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    excess = _past_a_limit(text)
    if excess:
        return Failure(excess)
    return _parse(text).bind(_polygons_in)


def from_kml(documents: Sequence[str]) -> Result[Listed, Problem]:
    """Every polygon in these documents: one for a KML file, and perhaps more for a KMZ."""
    marks = chain.from_iterable(map(_KML_MARK.finditer, documents))
    excess = _too_many_marks(ilen(islice(marks, _MOST_MARKS + 1)))
    if excess:
        return Failure(excess)
    return _polygons_in_all(map(_parse_kml, documents))


def from_cells(text: str, first: GeometryRow) -> Result[Listed, Problem]:
    r"""Every polygon in the column where the first one is.

    >>> text = 'id,the_geom\n7,"POLYGON ((0 0, 4 0, 0 3))"'
    >>> from_cells(text, first_geometry(text)).unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    place, *others = first.areas
    if others:
        line = first.line.number
        message = N_("columns {one} and {other} both hold polygons; keep one")
        return Failure(
            Problem.of("two_geometries", message, line, one=place + 1, other=others[0] + 1)
        )
    lines = list(islice(lines_of(text), MOST_VERTICES + 1))
    if len(lines) > MOST_VERTICES:
        return Failure(many_rows(MOST_VERTICES))
    rows = ((number, split(row, first.separator)) for number, row in lines)
    cells = [Line(number, row[place]) for number, row in rows if place < len(row)]
    filled = [cell for cell in cells if cell.text.lower() not in _NOTHING]
    above = [cell for cell in filled if cell.number < first.line.number]
    words = (cell for cell in above if not is_wkt(cell.text) and not is_json(cell.text))
    headings = list(takewhile_inclusive(lambda cell: not _USUAL_NAME.fullmatch(cell.text), words))
    data = [cell for cell in filled if cell not in headings]
    titles = headings[:-1]  # the last is the column's name
    notes = map(skipped_title, titles)
    return from_column(data).map(lambda listed: listed.after(notes))


def from_column(cells: Sequence[Line]) -> Result[Listed, Problem]:
    """Every polygon in these cells of WKT or GeoJSON."""
    excess = _past_a_limit("\n".join(cell.text for cell in cells))
    if excess:
        return Failure(excess)

    def parsed(cell: Line) -> Result[list[Geometry], Problem]:
        return _parse(cell.text).alt(lambda bad: located(bad, cell.number))

    return _polygons_in_all(map(parsed, cells))


def first_geometry(text: str) -> GeometryRow | None:
    """The first line with a polygon in a cell, if one of the first lines has."""
    for line in islice(lines_of(text), HEAD):
        if _AREA.search(line.text):
            marks = [mark for mark in _SEPARATORS if line.text.count(mark) <= _MOST_MARKS]
            cuts = [GeometryRow(line, mark, split(line.text, mark)) for mark in marks]
            fitting = [cut for cut in cuts if cut.areas]
            if fitting:
                return max(fitting, key=_plausibility)
    return None


def is_area(cell: str) -> bool:
    """Whether the cell holds a polygon, or a curve that stands for one.

    >>> is_area("POLYGON ((0 0, 4 0, 0 3))"), is_area("POINT (1 1)"), is_area("Polygon 3")
    (True, False, False)
    """
    return (is_wkt(cell) or is_json(cell)) and bool(_AREA.search(cell))


def is_json(text: str) -> bool:
    """Whether the text starts as JSON does.

    >>> is_json("[[0, 0], [4, 0], [0, 3]]"), is_json("[my triangle]")
    (True, False)
    """
    return bool(_JSON_START.match(text))


def is_wkt(text: str) -> bool:
    """Whether the text starts as WKT does.

    >>> is_wkt("POLYGON ((0 0, 4 0, 0 3))"), is_wkt("Polygon (a triangle)")
    (True, False)
    """
    return bool(_WKT_START.match(text))


def is_kml(text: str) -> bool:
    """Whether the text is XML with the elements of KML."""
    return text.lstrip().startswith("<") and bool(_KML_ROOT.search(text))


# Parsing


def _parse(text: str) -> Result[list[Geometry], Problem]:
    """Every geometry in GeoJSON or WKT."""
    return _parse_geojson(text) if is_json(text) else _parse_wkt(text)


def _parse_geojson(text: str) -> Result[list[Geometry], Problem]:
    """Every geometry in a JSON text, or in a sequence of them. Bare coordinates are rings.

    >>> _parse_geojson('{"type": "Point", "coordinates": [0.10, 2]}')
    <Success: [Geometry(kind='POINT', coordinates=['0.10', '2'])]>
    """
    try:
        return Success([geometry for tree in _trees(text) for geometry in _geometries(tree)])
    except json.JSONDecodeError as error:
        return Failure(_malformed("JSON", text, error.pos))


def _trees(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
    end = 0
    while start := _NEXT_TEXT.search(text, end):
        tree, end = decoder.raw_decode(text, start.start())
        if not isinstance(tree, list | dict):
            raise json.JSONDecodeError("not a geometry", text, start.start())
        yield tree


def _geometries(node: Any) -> Iterator[Geometry]:
    match node:
        case [[str(), *_], *_]:
            yield Geometry(_RINGS, [node])
        case [[[str(), *_], *_], *_]:
            yield Geometry(_RINGS, node)
        case [str() | None, *_]:  # a position out of place, which must be refused and not lost
            yield Geometry(_RINGS, [node])
        case [dict(first), *_] if _axes_of(first):
            keys = _axes_of(first)
            yield Geometry(_RINGS, [[_position(member, keys) for member in node]])
        case {"features": list(members)} | {"geometries": list(members)} | [*members]:
            for member in members:
                yield from _geometries(member)
        case {"geometry": geometry}:
            yield from _geometries(geometry)
        case {"type": str(kind), **rest}:
            yield Geometry(kind.upper(), rest.get("coordinates"))
        case {"coordinates": bare} | {"rings": bare} | {"vertices": bare} | {"points": bare}:
            yield from _geometries(bare)


def _axes_of(member: dict[str, Any]) -> list[str]:
    """The keys of x and y in a point such as {"lat": 0, "lng": 4}; none in anything else."""
    keys = [] if member.keys() & {"type", "geometry", "coordinates"} else list(member)
    return [keys[places[0]] for axes in named_axes(keys)[:1] for places in axes]


def _position(member: Any, keys: list[str]) -> Any:
    return [member.get(key) for key in keys] if isinstance(member, dict) else member


def _parse_wkt(text: str) -> Result[list[Geometry], Problem]:
    """Every geometry in the text.

    >>> _parse_wkt("LINESTRING (0.10 2, 3 4)")
    <Success: [Geometry(kind='LINESTRING', coordinates=[['0.10', '2'], ['3', '4']])]>
    """
    text = text.strip().strip("\"';")
    found: list[Geometry] = []
    open_lists: list[list[Any]] = []  # one for each bracket not yet closed, the innermost last
    kind = ""  # of a geometry that is named and still waits for its bracket
    for token in _TOKEN.finditer(text):
        word = token.group()
        if token["kind"]:
            kind = token["kind"].upper()
        elif word == "(" and kind:
            open_lists.append([])
            found.append(Geometry(kind, open_lists[-1]))
            kind = ""
        elif word == "(" and open_lists:
            inner: list[Any] = []
            open_lists[-1].append(inner)
            open_lists.append(inner)
        elif word == ")" and open_lists:
            open_lists.pop()
        elif word.strip().upper() == "EMPTY":
            kind = ""
        elif word != ",":
            position = word.split(maxsplit=_MOST_DIMENSIONS)
            ring = open_lists[-1] if open_lists else []
            # A lost comma would pass for a position in four dimensions, but for its neighbours.
            is_odd = bool(ring) and len(position) != len(ring[0])
            if kind or not open_lists or is_odd:
                return Failure(_malformed("WKT", text, token.start()))
            ring.append(position)
    if open_lists or kind:
        return Failure(_malformed("WKT", text, len(text)))
    return Success(found)


def _parse_kml(text: str) -> Result[list[Geometry], Problem]:
    if _DOCTYPE.match(text):  # its entities could expand without end
        return Failure(Problem.of("doctype", N_("KML has no DOCTYPE; delete that declaration")))
    text = text.lstrip()
    # ElementTree's own parser would refuse a prefix that is not declared, which KML often has.
    tree = ElementTree.TreeBuilder()
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, _attributes: tree.start(tag.split(":")[-1], {})
    parser.EndElementHandler = lambda tag: tree.end(tag.split(":")[-1])
    parser.CharacterDataHandler = tree.data
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        above = text.split("\n", error.lineno - 1)[:-1]
        return Failure(_malformed("KML", text, sum(map(len, above)) + len(above) + error.offset))
    root = tree.close()
    polygons = [Geometry("POLYGON", _kml_rings(each)) for each in root.iter("Polygon")]
    others = [Geometry(kind, None) for kind in _KML_OTHERS for _ in root.iter(kind)]
    return Success(polygons + others)


def _kml_rings(polygon: ElementTree.Element) -> list[Any]:
    """Spaces part the positions, and commas their numbers."""
    outer = polygon.findall("outerBoundaryIs/LinearRing/coordinates")
    inner = polygon.findall("innerBoundaryIs/LinearRing/coordinates")
    spaced = (" ".join((ring.text or "").split()) for ring in outer + inner)
    tight = (re.sub(" ?, ?", ",", ring) for ring in spaced)
    return [[position.split(",") for position in ring.split()] for ring in tight]


def _malformed(form: str, text: str, at: int) -> Problem:
    line = text.count("\n", 0, at) + 1
    column = at - text.rfind("\n", 0, at)
    message = N_("malformed {format} in column {column}, at {text}")
    return Problem.of(
        "syntax", message, line, format=form, text=quoted(text[at:], 20), column=column
    )


# Limits


def _past_a_limit(text: str) -> Problem | None:
    """Whatever is past a limit is found by scanning, before anything is built from it."""
    opening, closing = ("[{", "]}") if is_json(text) else ("(", ")")
    excess = _too_many_marks(sum(text.count(mark) for mark in f'{opening}{closing},"'))
    if excess:
        return excess
    if _depth(text, opening, closing) > _DEEPEST:
        message = N_("is over the limit of {most} levels of nesting")
        return Problem.of("too_deep", message, most=_DEEPEST)
    positions = len(_POSITION.findall(text)) if is_json(text) else text.count(",")
    return too_many(ceil(positions * 3 / 4))  # closed triangles have the fewest vertices for them


def _too_many_marks(marks: int) -> Problem | None:
    if marks <= _MOST_MARKS:
        return None
    message = N_(
        "is over the limit of {vertices:,} vertices or {most:,} commas, quotes and brackets"
    )
    return Problem.of("many_marks", message, most=_MOST_MARKS, vertices=MOST_VERTICES)


def _depth(text: str, opening: str, closing: str) -> int:
    """How deep the brackets nest, outside strings. Bytes are the quickest to sift."""
    step = dict.fromkeys(opening.encode(), 1) | dict.fromkeys(closing.encode(), -1)
    others = bytes(byte for byte in range(256) if byte not in step)
    unquoted = _STRING.sub("", text).encode(errors="ignore")
    brackets = unquoted.translate(None, delete=others)
    return max(accumulate(step[bracket] for bracket in brackets), default=0)


# From nested lists to exact points


def _polygons_in_all(parsed: Iterable[Result[list[Geometry], Problem]]) -> Result[Listed, Problem]:
    return collect(parsed).bind(lambda each: _polygons_in(list(chain.from_iterable(each))))


def _polygons_in(geometries: Sequence[Geometry]) -> Result[Listed, Problem]:
    """Their exact parts. A curve is refused: to pass over it would lose part of the area."""
    for kind, _ in geometries:
        if kind in _CURVED:
            message = N_(
                "{name} is a curved type; export it with straight edges (ogr2ogr -nlt MULTIPOLYGON)"
            )
            return Failure(Problem.of("curve", message, name=kind))
    polygons = [each for each in geometries if each.kind in _AREAS]
    if not polygons:
        return Failure(Problem.of("no_polygon", N_("holds no Polygon or MultiPolygon")))
    others = sum(kind not in _AREAS and "COLLECTION" not in kind for kind, _ in geometries)
    message = N_("warning: geometries passed over as they are not polygons: {count}")
    notes = (Problem.of("not_polygons", message, count=others),) if others else ()
    parts = [part for polygon in polygons for part in _parts(polygon)]
    are_loose = [polygon.kind == _RINGS for polygon in polygons for _ in _parts(polygon)]
    return _exact_parts(parts).map(lambda exact: Listed(_sorted_out(exact, are_loose), notes))


def _sorted_out(parts: Parts, are_loose: Sequence[bool]) -> Parts:
    """Among loose rings, only where they lie tells a hole from another part."""
    found: Parts = []
    for rings, loose in zip(parts, are_loose, strict=True):
        found += nested(rings, one_shape=True) if loose else [rings]
    return found


def _parts(polygon: Geometry) -> list[Any]:
    if polygon.kind == "MULTIPOLYGON" and isinstance(polygon.coordinates, list):
        return polygon.coordinates
    return [polygon.coordinates]


def _exact_parts(parts: list[Any]) -> Result[Parts, Problem]:
    if not all(map(_is_list_of_lists, parts)):
        message = N_("a polygon's coordinates must be a list of rings of vertices")
        return Failure(Problem.of("nesting", message))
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
        return _exact_point(position).alt(lambda bad: located(bad, ring=ring, vertex=vertex))

    return collect(point(position, vertex) for vertex, position in enumerate(positions, 1))


def _exact_point(position: Any) -> Result[Point, Problem]:
    match position:
        case [str(x), str(y), *height_and_measure] if len(height_and_measure) <= 2:
            return fields.exact(x).bind(lambda a: fields.exact(y).map(lambda b: Point(a, b)))
    message = N_("{text} is not a pair of coordinates; check the commas and brackets")
    return Failure(Problem.of("not_position", message, text=quoted(str(position))))


# The column of a table


def _plausibility(cut: GeometryRow) -> tuple[bool, int]:
    """The right separator leaves the geometry whole, and parts it from the other cells."""
    cell = cut.cells[cut.areas[0]]
    is_whole = sum(map(cell.count, "([{")) == sum(map(cell.count, ")]}"))
    return is_whole, len(cut.cells)
