"""GeoJSON, read into nested lists with every number still as it was written."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, quoted
from magnet.engine.axes import named_axes

RINGS = "RINGS"  # the kind of bare coordinates

_NEXT_TEXT = re.compile(r"[^\s,\ufeff]")  # to Python, the record separator (RS) is a space
_START = re.compile(r'\s*+(?:\{\s*+(?:["\'}]|$)|\[\s*+(?:[\[{\]]|$)(?![\s\[]*+\())')
_POSITION = re.compile(r'\[\s*+"?[-\d]')


class Geometry(NamedTuple):
    """A geometry's type, in capitals, and its coordinates, which nothing has checked yet."""

    kind: str
    coordinates: Any


def parse_geojson(text: str) -> Result[list[Geometry], Problem]:
    """Every geometry in a JSON text, or in a sequence of them. Bare coordinates are rings.

    >>> parse_geojson('{"type": "Point", "coordinates": [0.10, 2]}')
    <Success: [Geometry(kind='POINT', coordinates=['0.10', '2'])]>
    """
    try:
        return Success([geometry for tree in _trees(text) for geometry in _geometries(tree)])
    except json.JSONDecodeError as error:
        details = {"format": "JSON", "text": quoted(text[error.pos :], 20), "column": error.colno}
        return Failure(Problem("syntax", error.lineno, details))


def is_json(text: str) -> bool:
    """Whether the text starts as JSON does.

    >>> is_json("[[0, 0], [4, 0], [0, 3]]"), is_json("[my triangle]")
    (True, False)
    """
    return bool(_START.match(text))


def count_positions(text: str) -> int:
    """How many positions the text holds, without parsing it.

    >>> count_positions("[[0, 0], [4, 0], [0, 3]]")
    3
    """
    return len(_POSITION.findall(text))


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
            yield Geometry(RINGS, [node])
        case [[[str(), *_], *_], *_]:
            yield Geometry(RINGS, node)
        case [str() | None, *_]:  # a position out of place, which must be refused and not lost
            yield Geometry(RINGS, [node])
        case [dict(first), *_] if _axes_of(first):
            keys = _axes_of(first)
            yield Geometry(RINGS, [[_position(member, keys) for member in node]])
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
