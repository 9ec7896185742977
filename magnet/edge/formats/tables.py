"""A table with a vertex in each row.

The columns beside the axes may sort the rows into shapes and rings, or order them. A name alone
does not settle it, as `id` may number the shapes or the points. The values do.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby, islice

import toolz
from more_itertools import split_when
from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.problems import Problem, collect, quoted
from escuadra_io.tables.forms import SEPARATORS, written_names
from escuadra_io.tables.reader import Sheet, parse_table
from escuadra_io.tables.rows import Column, Row, lines_of, split, too_long
from escuadra_io.words import N_
from magnet.engine.axes import EAST, LATITUDE, LONGITUDE, NORTH, named_axes
from magnet.engine.building import MOST_VERTICES, Listed, nested
from magnet.engine.numbers import Point

Cells = Sequence[str | None]  # a column's values; None where one is blank
Columns = Mapping[str, Cells]  # by name
Places = list[int]  # of some rows

HEAD = 100  # lines that tell what kind of file it is
XY = (
    Column(("x", *EAST, *LONGITUDE), fields.exact),
    Column(("y", *NORTH, *LATITUDE), fields.exact),
)

_LABELLED = (Column(("n",), fields.text), *XY)
_NUMBERED = "(?:id|num|no|n)?(?:{})(?:id|index|number|numero|num|no|name)?"
_RING = re.compile(
    _NUMBERED.format(
        "ring|anillo|part|parte|piece|pieza|hole|agujero|hueco|group|grupo|subgroup|subid"
        "|subpolygon|island|isla|vertexpart(?!index)|vertexpartring|l1"
    )
)
_TRUE_RING = re.compile(_NUMBERED.format("ring|anillo|hole|agujero|hueco|vertexpartring"))
_SHAPE = re.compile(
    _NUMBERED.format(
        "shape|figura|forma|polygon|poly|poligono|feature|parcel|parcela|lot|lote|recinto|l2|l3"
    )
)
_LABEL = re.compile("[fgo]?id|objectid|origfid|name|nombre|label|etiqueta|(?:sub)?region")
_ORDER = re.compile("(?:point|vertex|shapept)?(?:order|orden|seq|sequence|secuencia)|vertexindex")
_TOTAL = re.compile("total(?:s|es)?|suma?")
_MOST_CELLS = 2_000_000
_LEAST = 3  # rows in a ring


def from_table(text: str) -> Result[Listed, Problem]:
    r"""The rings of a table of x and y, under whatever names and among whatever columns.

    >>> from_table("Punto,Norte,Este\n1,0,0\n2,0,4\n3,3,0").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    header = _header(text)
    columns = _columns(header) if header else XY
    most_rows = min(MOST_VERTICES, _MOST_CELLS // len(columns))
    table = parse_table(text, columns, most_rows)
    listed = table.bind(lambda found: _listed(found, columns))
    return listed if header else listed.lash(lambda bad: _without_header(text, bad))


def other_axes(header: Sequence[str]) -> tuple[Problem, ...]:
    """A note of the columns that are taken as the axes, if others could be."""
    axes = named_axes(header)
    if len(axes) < 2:
        return ()
    x, y = (quoted(header[places[0]]) for places in axes[0])
    message = N_("warning: there is more than one pair of coordinates; {x} and {y} are used")
    return (Problem.of("other_axes", message, x=x, y=y),)


def grouped(rows: Sequence[Row], names: Sequence[str]) -> Result[Listed, Problem]:
    """The parts in rows whose values are x, y and one for each of these names."""
    last_cells = rows[-1].values[2:] if rows else ()
    if any(_is(_TOTAL, cell) for cell in last_cells if cell):
        message = N_("a row of totals is no vertex; delete it")
        return Failure(Problem.of("total_row", message, line=rows[-1].line))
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
        message = N_(
            "warning: the rows after this gap go on with the same ring; if they are another "
            "shape, number the shapes in a column 'shape'"
        )
        notes += (Problem.of("gap", message, line=rows[blocks[1][0]].line),)

    def ring_at(places: Places) -> Result[list[Point], Problem]:
        return one_ring([rows[place] for place in _in_order(places, columns)])

    rings = collect(collect(map(ring_at, shape)) for shape in shapes)
    one_shape = any(_is(_TRUE_RING, name) for name in of_rings)
    parts = rings.map(lambda found: [part for each in found for part in nested(each, one_shape)])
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
            return Failure(second_ring(row.line))
        else:
            has_left = True
    return Success(points)


def second_ring(line: int | None = None) -> Problem:
    message = N_(
        "vertices follow after the ring has closed; number the rings in a column 'ring', "
        "or use GeoJSON or WKT"
    )
    return Problem.of("second_ring", message, line)


def _header(text: str) -> list[str]:
    """The names in the first line that names both axes; none if there is no such line."""
    for line in islice(lines_of(text), HEAD):
        if too_long(line):
            break
        for separator in (*SEPARATORS, "|"):
            names = written_names(line, separator)
            if named_axes(names):
                return names
    return []


def _columns(header: Sequence[str]) -> list[Column]:
    """The axes, and then every other column that has a name of its own."""
    x, y = named_axes(header)[0]
    uses = Counter(map(fields.folded, header))
    others = [
        Column((name,), fields.text, optional=True)
        for place, name in enumerate(header)
        if place not in x + y and uses[fields.folded(name)] == 1
    ]
    return [
        Column(("x", *(header[place] for place in x)), fields.exact),
        Column(("y", *(header[place] for place in y)), fields.exact),
        *others,
    ]


def _listed(table: Sheet, columns: Sequence[Column]) -> Result[Listed, Problem]:
    _x, _y, *others = (column.name for column in columns)
    listed = collect(table.rows).bind(lambda rows: grouped(rows, others))
    return listed.map(lambda found: found.after(table.notes + other_axes(table.header)))


def _without_header(text: str, problem: Problem) -> Result[Listed, Problem]:
    """Where every row has the same extra columns, no row is at fault: their names are missing."""
    found = problem.details.get("found")
    if problem.kind != "field_count" or not isinstance(found, int) or found < 3:
        return Failure(problem)
    labelled = parse_table(text, _LABELLED, MOST_VERTICES).map(_labelled).value_or(None)
    if labelled:
        return labelled
    head = [line for line in islice(lines_of(text), HEAD) if line.number >= (problem.line or 0)]
    for mark in SEPARATORS:
        if len(head) >= 3 and all(len(split(line.text, mark)) == found for line in head):
            between = mark.strip() or " "
            names = quoted(between.join("nxyzabcd"[:found]))
            others = quoted(between.join("xyzabcde"[:found]))
            message = N_(
                "of {found} columns, nothing says which are x and y; "
                "add a header that names them all, such as {names} or {others}"
            )
            details = {"found": found, "names": names, "others": others}
            return Failure(Problem("unnamed_axes", problem.line, details, message))
    return Failure(problem)


def _labelled(table: Sheet) -> Result[Listed, Problem] | None:
    """Of three columns, the first is no coordinate if it has no numbers, or counts the rows."""
    rows = collect(table.rows).value_or([])
    labels = [fields.exact(row.values[0].rstrip(")")).value_or(None) for row in rows]
    if len(rows) < _LEAST or not (set(labels) == {None} or _counts_up(labels)):
        return None
    message = N_(
        "warning: with no header, the first column is taken to name the vertices, "
        "the second for x and the third for y"
    )
    note = Problem.of("labelled", message, rows[0].line)
    label_last = [Row(line, (x, y, label)) for line, (label, x, y) in rows]
    return grouped(label_last, ["id"]).map(lambda listed: listed.after([*table.notes, note]))


def _counts_up(labels: Sequence[Fraction | None]) -> bool:
    """From 0 or 1. The last row may be the first again."""
    counted = list(labels[:-1] if labels[-1] == labels[0] else labels)
    return any(counted == list(range(start, start + len(counted))) for start in (0, 1))


def _is_group(name: str, cells: Cells, rows: Sequence[Row]) -> bool:
    """The less its name says, the more its values must show."""
    if _is(_RING, name) or _is(_SHAPE, name):
        return _repeats(cells)
    if _is(_LABEL, name):
        return _comes_in_runs(cells)
    return _comes_in_runs(cells) and all(_closes(run, rows) for run in _runs(cells))


def _might_be_group(name: str, cells: Cells) -> bool:
    return _repeats(cells) if _is(_LABEL, name) else _comes_in_runs(cells)


def _closes(run: Places, rows: Sequence[Row]) -> bool:
    return _point(rows[run[0]]) == _point(rows[run[-1]])


def _blocks(rows: Sequence[Row]) -> list[Places]:
    """The runs of rows between blank lines, as gnuplot has its shapes, if each could be a ring."""
    blocks = list(split_when(range(len(rows)), lambda a, b: rows[b].line > rows[a].line + 1))
    return blocks if len(blocks) > 1 and min(map(len, blocks)) >= _LEAST else []


def _notes(used: Columns, columns: Columns, rings: Sequence[Places]) -> tuple[Problem, ...]:
    """The columns that were used, and each one that was not but might have split a ring."""
    message = N_(
        "warning: the column {column} is not used; if it tells shapes apart, name it 'shape'"
    )
    doubts = tuple(
        Problem.of("maybe_group", message, column=quoted(name))
        for name, cells in columns.items()
        if any(_might_be_group(name, [cells[place] for place in ring]) for ring in rings)
    )
    if not used:
        return doubts
    names = ", ".join(map(quoted, used))
    message = N_("the rows make {count} rings by {columns}")
    return (Problem.of("grouped", message, count=len(rings), columns=names), *doubts)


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
