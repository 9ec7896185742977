"""The columns beside the axes, which may sort the rows into shapes and rings, or order them.

A name alone does not settle it, as `id` may number the shapes or the points. The values do.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby

import toolz
from more_itertools import split_when
from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.reader import collect
from escuadra_io.tables.rows import Row
from magnet.edge.formats.listed import Listed
from magnet.engine.nesting import nested
from magnet.engine.points import Point

Cells = Sequence[str | None]  # a column's values; None where one is blank
Columns = Mapping[str, Cells]  # by name
Places = list[int]  # of some rows

_NUMBERED = "(?:id|num|no|n)?(?:{})(?:id|index|number|numero|num|no|name)?"
_RING = re.compile(
    _NUMBERED.format(
        "ring|anillo|part|parte|piece|pieza|hole|agujero|hueco|group|grupo|subgroup|subid"
        "|subpolygon|island|isla|vertexpart(?!index)|vertexpartring|l1"
    )
)
_SHAPE = re.compile(
    _NUMBERED.format(
        "shape|figura|forma|polygon|poly|poligono|feature|parcel|parcela|lot|lote|recinto|l2|l3"
    )
)
_LABEL = re.compile("[fgo]?id|objectid|origfid|name|nombre|label|etiqueta|(?:sub)?region")
_ORDER = re.compile("(?:point|vertex|shapept)?(?:order|orden|seq|sequence|secuencia)|vertexindex")
_TOTAL = re.compile("total(?:s|es)?|suma?")
_LEAST = 3  # rows in a ring


def grouped(rows: Sequence[Row], names: Sequence[str]) -> Result[Listed, Problem]:
    """The parts in rows whose values are x, y and one for each of these names."""
    if rows and _is_total(rows[-1]):
        return Failure(Problem("total_row", rows[-1].line))
    columns = {name: [row.values[place] for row in rows] for place, name in enumerate(names, 2)}
    filled = {name: _filled_down(cells) for name, cells in columns.items()}
    used = {name: cells for name, cells in filled.items() if _is_group(name, cells, rows)}
    of_rings = {name: cells for name, cells in used.items() if _is(_RING, name)}
    of_shapes = {name: cells for name, cells in used.items() if name not in of_rings}
    shapes = [_split(shape, of_rings) for shape in _split(list(range(len(rows))), of_shapes)]
    blocks = [] if used else _blocks(rows)
    if blocks and all(_closes(block, rows) for block in blocks):
        shapes = [blocks]
    notes = _notes(used, filled, [ring for shape in shapes for ring in shape])
    if blocks and shapes != [blocks]:
        notes += (Problem("gap", rows[blocks[1][0]].line),)

    def ring_at(places: Places) -> Result[list[Point], Problem]:
        return one_ring([rows[place] for place in _in_order(places, columns)])

    rings = collect(collect(map(ring_at, shape)) for shape in shapes)
    parts = rings.map(lambda found: [part for shape in found for part in nested(shape)])
    return parts.map(lambda found: Listed(found, notes))


def one_ring(rows: Sequence[Row]) -> Result[list[Point], Problem]:
    """Once a ring is back at its start, it may leave again only if it also ends there."""
    points = list(map(_point, rows))
    has_left = False
    closed = False
    for row, point in zip(rows, points, strict=True):
        if point == points[0]:
            closed = has_left
        elif closed and points[-1] != points[0]:
            return Failure(Problem("second_ring", row.line))
        else:
            has_left = True
    return Success(points)


def _is_total(row: Row) -> bool:
    _x, _y, *cells = row.values
    return any(_is(_TOTAL, cell) for cell in cells if cell)


def _is_group(name: str, cells: Cells, rows: Sequence[Row]) -> bool:
    """The less its name says, the more its values must show."""
    if _is(_RING, name) or _is(_SHAPE, name):
        return _repeats(cells)
    if _is(_LABEL, name):
        return _comes_in_runs(cells)
    return _comes_in_runs(cells) and all(_closes(run, rows) for run in _runs(cells))


def _closes(run: Places, rows: Sequence[Row]) -> bool:
    return _point(rows[run[0]]) == _point(rows[run[-1]])


def _blocks(rows: Sequence[Row]) -> list[Places]:
    """The runs of rows between blank lines, as gnuplot has its shapes, if each could be a ring."""
    blocks = list(split_when(range(len(rows)), lambda a, b: rows[b].line > rows[a].line + 1))
    return blocks if len(blocks) > 1 and min(map(len, blocks)) >= _LEAST else []


def _might_be_group(name: str, cells: Cells) -> bool:
    return _repeats(cells) if _is(_LABEL, name) else _comes_in_runs(cells)


def _notes(used: Columns, columns: Columns, rings: Sequence[Places]) -> tuple[Problem, ...]:
    """The columns that were used, and each one that was not but might have split a ring."""
    doubts = tuple(
        Problem("maybe_group", details={"column": quoted(name)})
        for name, cells in columns.items()
        if any(_might_be_group(name, [cells[place] for place in ring]) for ring in rings)
    )
    if not used:
        return doubts
    details = {"count": len(rings), "columns": ", ".join(map(quoted, used))}
    return (Problem("grouped", details=details), *doubts)


def _split(places: Places, columns: Columns) -> list[Places]:
    groups = toolz.groupby(lambda place: tuple(cells[place] for cells in columns.values()), places)
    return list(groups.values())


def _in_order(places: Places, columns: Columns) -> Places:
    """By the first column that is named as an order and holds a number in each of these rows."""
    for name, cells in columns.items():
        if _is(_ORDER, name):
            ranks = collect(fields.exact(cells[place] or "") for place in places).value_or(None)
            if ranks:
                return [place for _, place in sorted(zip(ranks, places, strict=True))]
    return places


def _filled_down(cells: Cells) -> Cells:
    """In a spreadsheet, a group is often named in its first row alone."""

    def filled(above: str | None, cell: str | None) -> str | None:
        return cell or above

    return list(accumulate(cells, filled))


def _repeats(cells: Cells) -> bool:
    counts = Counter(cells)
    return len(counts) > 1 and max(counts.values()) >= _LEAST


def _comes_in_runs(cells: Cells) -> bool:
    runs = _runs(cells)
    return len(runs) > 1 and all(len(run) >= _LEAST for run in runs)


def _runs(cells: Cells) -> list[Places]:
    return [list(run) for _, run in groupby(range(len(cells)), lambda place: cells[place])]


def _is(kind: re.Pattern[str], name: str) -> bool:
    return bool(kind.fullmatch(fields.folded(name)))


def _point(row: Row) -> Point:
    x, y, *_ = row.values
    return Point(x, y)
