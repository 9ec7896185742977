"""GeoJSON and WKT, read into nested lists with every number still as it was written."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Any

from returns.result import Failure, Result, Success

from escuadra_io.pure.problems import Problem, quoted
from magnet.engine.building import MOST_VERTICES

DEEPEST, MOST_MARKS = 32, 2_000_000
Parts = list[Any]  # parts of rings of positions, if the file is sound

_JSON = re.compile(r'\s*+(?:\{\s*+(?:["\'}]|$)|\[\s*+(?:[\[{\]]|$))')
_KINDS = "(?:MULTI)?(?:POLYGON|POINT|LINESTRING)|GEOMETRYCOLLECTION"
_TAG = rf"(?:SRID=\d++;\s*+)?({_KINDS})\s*+(?:ZM|Z|M)?\s*+"
_WKT = re.compile(rf"""[\s"']*+{_TAG}(?:EMPTY|\(\s*+(?:[-+.\d(]|{_KINDS}|EMPTY|$))""", re.I)
_TOKEN = re.compile(rf"{_TAG}|[(),]|[^(),\s][^(),]*+", re.I)
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def _too_much(text: str, opening: str, closing: str) -> Problem | None:
    """Whatever is past a limit is found by scanning, before anything is built from it."""
    if sum(map(text.count, opening + closing + ',"')) > MOST_MARKS:
        return Problem("many_marks", details={"most": MOST_MARKS, "vertices": MOST_VERTICES})
    marks = _STRING.sub("", text).encode(errors="ignore")
    steps = marks.translate(None, bytes(set(range(256)) - set((opening + closing).encode())))
    change = dict.fromkeys(opening.encode(), 1) | dict.fromkeys(closing.encode(), -1)
    if max(accumulate(map(change.__getitem__, steps)), default=0) > DEEPEST:
        return Problem("too_deep", details={"most": DEEPEST})
    return None


def _geometries(node: Any) -> Iterator[tuple[str, Any]]:
    match node:
        case {"features": list(members)} | {"geometries": list(members)} | [*members]:
            for member in members:
                yield from _geometries(member)
        case {"geometry": geometry}:
            yield from _geometries(geometry)
        case {"type": str(kind), **rest}:
            yield kind.upper(), rest.get("coordinates")


def _from_json(text: str) -> Result[list[tuple[str, Any]], Problem]:
    try:
        tree = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except json.JSONDecodeError as error:
        details = {"format": "JSON", "text": quoted(text[error.pos :], 20), "column": error.colno}
        return Failure(Problem("syntax", error.lineno, details))
    match tree:
        case [[str(), *_], *_]:
            return Success([("POLYGON", [tree])])
    return Success(list(_geometries(tree)))


def _from_wkt(text: str) -> Result[list[tuple[str, Any]], Problem]:
    def syntax(at: int) -> Failure[Problem]:
        column = at - text.rfind("\n", 0, at)
        details = {"format": "WKT", "text": quoted(text[at:], 20), "column": column}
        return Failure(Problem("syntax", text.count("\n", 0, at) + 1, details))

    found: list[tuple[str, Any]] = []
    stack: list[list[Any]] = []
    kind = ""
    for token in _TOKEN.finditer(text := text.strip().strip("\"';")):
        if token[1]:
            kind = token[1].upper()
        elif token[0] == "(" and (kind or stack):
            stack.append([])
            if kind:
                found.append((kind, stack[-1]))
            else:
                stack[-2].append(stack[-1])
            kind = ""
        elif token[0] == ")" and stack:
            stack.pop()
        elif token[0].strip().upper() == "EMPTY":
            kind = ""
        elif token[0] != ",":
            position = token[0].split(None, 4)
            # A lost comma would pass for a position in four dimensions, but for its neighbours.
            if kind or not stack or any(len(position) != len(other) for other in stack[-1][:1]):
                return syntax(token.start())
            stack[-1].append(position)
    return syntax(len(text)) if stack or kind else Success(found)


def is_geometry(text: str) -> bool:
    return bool(_JSON.match(text) or _WKT.match(text))


def parse_geometry(text: str) -> Result[tuple[Parts, tuple[Problem, ...]], Problem]:
    """The parts of every polygon in the text, and a note if other geometries were passed over."""
    is_json = _JSON.match(text)
    if problem := _too_much(text, *(("[{", "]}") if is_json else "()")):
        return Failure(problem)
    positions = re.finditer(r'\[\s*+"?[-\d]' if is_json else ",", text)
    if next(islice(positions, MOST_VERTICES * 4 // 3, None), None):  # even if all are triangles
        return Failure(Problem("many_vertices", details={"most": MOST_VERTICES}))

    def parts(found: list[tuple[str, Any]]) -> Result[tuple[Parts, tuple[Problem, ...]], Problem]:
        multiple = [
            [body] if kind == "POLYGON" else body for kind, body in found if "POLYGON" in kind
        ]
        if not multiple:
            return Failure(Problem("no_polygon"))
        others = sum("POLYGON" not in kind and "COLLECTION" not in kind for kind, _ in found)
        notes = (Problem("not_polygons", details={"count": others}),) if others else ()
        return Success(([part for body in multiple for part in _listed(body)], notes))

    return (_from_json(text) if is_json else _from_wkt(text)).bind(parts)


def _listed(body: object) -> list[Any]:
    return body if isinstance(body, list) else [body]
