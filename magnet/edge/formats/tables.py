"""A table with a vertex in each row."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from returns.result import Result

from escuadra_io import fields
from escuadra_io.problems import Problem, quoted
from escuadra_io.tables.forms import SEPARATORS, written_names
from escuadra_io.tables.reader import Sheet, collect, parse_table
from escuadra_io.tables.rows import Column, lines_of, split, too_long
from magnet.edge.formats.groups import grouped
from magnet.edge.formats.listed import Listed
from magnet.engine.axes import EAST, LATITUDE, LONGITUDE, NORTH, named_axes
from magnet.engine.faults import MOST_VERTICES

HEAD = 100  # lines that tell what kind of file it is
XY = (
    Column(("x", *EAST, *LONGITUDE), fields.exact),
    Column(("y", *NORTH, *LATITUDE), fields.exact),
)


def from_table(text: str) -> Result[Listed, Problem]:
    r"""The rings of a table of x and y, under whatever names and among whatever columns.

    >>> from_table("Punto,Norte,Este\n1,0,0\n2,0,4\n3,3,0").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    header = _header(text)
    columns = _columns(header) if header else XY
    table = parse_table(text, columns, MOST_VERTICES)
    listed = table.bind(lambda found: _listed(found, columns))
    return listed if header else listed.alt(lambda bad: _likely_cause(bad, text))


def other_axes(header: Sequence[str]) -> tuple[Problem, ...]:
    """A note of the columns that are taken as the axes, if others could be."""
    axes = named_axes(header)
    if len(axes) < 2:
        return ()
    x, y = (quoted(header[places[0]]) for places in axes[0])
    return (Problem("other_axes", details={"x": x, "y": y}),)


def _likely_cause(problem: Problem, text: str) -> Problem:
    """Where every row has the same extra columns, no row is at fault: a header is missing."""
    found = problem.details.get("found")
    if problem.kind != "field_count" or found in (0, 1):
        return problem
    head = list(islice(lines_of(text), HEAD))
    widths = ({len(split(line.text, mark)) for line in head} for mark in SEPARATORS)
    if len(head) >= 3 and any(each == {found} for each in widths):
        return Problem("unnamed_axes", head[0].number, {"found": found})
    return problem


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
