"""WKT, read into the nested lists of GeoJSON with every number still as it was written."""

import re
from typing import Any

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, quoted
from magnet.edge.formats.geojson import Geometry

CURVED = ("CIRCULARSTRING", "COMPOUNDCURVE", "CURVEPOLYGON", "MULTICURVE", "MULTISURFACE")

_KINDS = "|".join(["(?:MULTI)?(?:POLYGON|POINT|LINESTRING)", "GEOMETRYCOLLECTION", *CURVED])
_TAG = rf"(?:SRID=\d++;\s*+)?(?P<kind>{_KINDS})\s*+(?:ZM|Z|M)?\s*+"
_START = re.compile(rf"""[\s"']*+{_TAG}(?:EMPTY|\(\s*+(?:[-+.\d(]|{_KINDS}|EMPTY|$))""", re.I)
_TOKEN = re.compile(rf"{_TAG}|[(),]|[^(),\s][^(),]*+", re.I)
_MOST_DIMENSIONS = 4


def parse_wkt(text: str) -> Result[list[Geometry], Problem]:
    """Every geometry in the text.

    >>> parse_wkt("LINESTRING (0.10 2, 3 4)")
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
            if kind or not open_lists or not _fits(position, open_lists[-1]):
                return Failure(_malformed(text, token.start()))
            open_lists[-1].append(position)
    if open_lists or kind:
        return Failure(_malformed(text, len(text)))
    return Success(found)


def is_wkt(text: str) -> bool:
    """Whether the text starts as WKT does.

    >>> is_wkt("POLYGON ((0 0, 4 0, 0 3))"), is_wkt("Polygon (a triangle)")
    (True, False)
    """
    return bool(_START.match(text))


def _fits(position: list[str], ring: list[Any]) -> bool:
    """A lost comma would pass for a position in four dimensions, but for its neighbours."""
    return not ring or len(position) == len(ring[0])


def _malformed(text: str, at: int) -> Problem:
    line = text.count("\n", 0, at) + 1
    column = at - text.rfind("\n", 0, at)
    return Problem(
        "syntax", line, {"format": "WKT", "text": quoted(text[at:], 20), "column": column}
    )
