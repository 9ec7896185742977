"""The polygon in a MATLAB script, such as the student's own dobleNada.m.

The script is never run. Its assignments are read in order, to learn which variables hold a list of
numbers, which go on to hold the point that is asked for, and which only a run could tell.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice, permutations
from typing import NamedTuple

from more_itertools import ilen
from returns.result import Failure, Result

from escuadra_io import fields
from escuadra_io.problems import Problem, collect, located, quoted
from escuadra_io.tables.rows import Row
from escuadra_io.words import N_
from magnet.edge.formats.tables import one_ring
from magnet.engine.axes import named_axes
from magnet.engine.building import Listed

Matrix = list[tuple[str, ...]]  # rows of numbers, as they are written

_MOST_WORDS = 500_000  # enough for the most vertices that a polygon may have
_MOST_LISTS = 100  # among which x and y are looked for
_JOINED = "\v"  # stands for a line break after ..., so that lines can still be counted
_SCRIPT = re.compile(r"=[\s.]*+\[\s*+[^\s(\[]|\b(?:disp|input|fill|inpolygon) ?\(")
_NOT_CODE = re.compile(
    r"""
      ^[ \t]*+ [%\#]\{ [ \t]*+$ (?s:.*?) (?: ^[ \t]*+ [%\#]\} | \Z )  # a block of comments
    | [%\#] .*+                                                      # a comment
    | \.\.\. .*+ \n                                                  # the line goes on below
    | "[^"\n]*+" | (?<![\w)\]}'.]) '(?:[^'\n]|'')*+'                 # text, and not a transpose
    """,
    re.M | re.X,
)
_INDENTED_FUNCTION = re.compile(r"^(function\b.*+\n(?:(?:[ \t].*+)?\n)*+)end\b", re.M)
_ROUND = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
_STATEMENT = re.compile(
    rf"""
      \b(?:end)?function\b .*+
    | (?P<names> \[[^\[\]\n]*+\] | (?<![\w.])[A-Za-z]\w*+(?:\.\w++)*+ ) [ \t\v]*+
      (?P<change> (?:{_ROUND})? [ \t\v]*+ (?:\.?[-+*/^])? ) =(?!=)
      (?P<value> (?: \[[^\[\]]*+\] | {_ROUND} | [^;,\n] )*+ )
    """,
    re.X,
)
_LITERAL = re.compile(r"\[(?P<rows>[-+\u2212\d\s.,;/eE]*+)\] ?(?P<turn>\.?')?")
_SUM = re.compile(r"[-+/]\s|\s/")  # [5 - 1] is one number, where [5 -1] is two
_COPY = re.compile(r"(?P<name>[\w.]+?)(?:\((?::|:,(?P<column>[1-9])|(?P<row>[1-9]),:)\))?(?:\.?')?")
_POINT = re.compile(r"(?:\w+\()*input\(.*|[-+\d./]+|\w+\((?:1,)?[12]\)")
_CLOSING = r"=\[{name}[,;]?{name}\(1\)\]|\((?:[\w()]+\+1|{next})\)={name}\(1\)"


class _Assignment(NamedTuple):
    line: int
    name: str
    change: str  # the (2) of x(2) = 5, or the + of x += 1
    value: str


@dataclass
class _Variables:
    """What is known of the variables of the script, or of one function."""

    lists: dict[str, Matrix] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # where each list is set
    points: set[str] = field(default_factory=set)  # the names that now hold no polygon
    doubts: dict[str, Problem] = field(default_factory=dict)


def from_script(text: str) -> Result[Listed, Problem] | None:
    """The ring that a script gives to x and y, or None if the text is no script.

    >>> from_script("x = [0 4 0];  y = [0; 0; 3];  x = input('x? ');").unwrap().parts
    [[[(0, 0), (4, 0), (0, 3)]]]
    """
    if not _SCRIPT.search(text):
        return None
    if ilen(islice(re.finditer(r"[\w.]+", text), _MOST_WORDS + 1)) > _MOST_WORDS:
        message = N_("is over the limit of {most:,} words and numbers for a script")
        return Failure(Problem.of("long_script", message, most=_MOST_WORDS))
    scopes = [_Variables()]
    for assignment in _assignments(text):
        if assignment:
            _learn(scopes[-1], assignment)
        else:
            scopes.append(_Variables())
    found = [(scope, x, y) for scope in scopes for x, y in _axes(scope)]
    found = [(scope, x, y) for scope, x, y in found if (x, y) == ("x", "y")] or found
    # What a function does to an x of its own is no matter, unless the polygon is there.
    doubts = [scopes[0].doubts.get(name) for name in "xy"]
    doubts += [scope.doubts.get(name) for scope, *names in found for name in names]
    for doubt in filter(None, doubts):
        return Failure(doubt)
    if not found:
        message = N_("the script does not set x and y to lists of numbers, as in x = [0 4 0]")
        return Failure(Problem.of("no_vectors", message))
    (scope, x, y), *others = found
    for other, other_x, other_y in others:
        if (other.lists[other_x], other.lists[other_y]) != (scope.lists[x], scope.lists[y]):
            return Failure(_two_polygons(scope.lines[x], other.lines[other_x]))
    return _ring(scope, x, y)


def _assignments(text: str) -> Iterator[_Assignment | None]:
    """Each in turn, with None where a function starts or ends."""

    def blanked(found: re.Match[str]) -> str:
        return _JOINED if found[0].startswith("...") else "\n" * found[0].count("\n")

    code = _NOT_CODE.sub(blanked, text)
    code = _INDENTED_FUNCTION.sub(r"\1endfunction", code)  # in Octave, the script may follow
    line = 1
    counted = 0
    for found in _STATEMENT.finditer(code):
        line += sum(code.count(mark, counted, found.start()) for mark in ("\n", _JOINED))
        counted = found.start()
        if not found["names"]:
            yield None
            continue
        for name in re.findall(r"[A-Za-z][\w.]*", found["names"]):
            yield _Assignment(line, name, "".join(found["change"].split()), found["value"].strip())


def _learn(known: _Variables, assignment: _Assignment) -> None:
    line, name, change, value = assignment
    tight = "".join(value.split())
    if tight == "[]" and not change:
        return
    copy = _COPY.fullmatch(tight)
    matrix = None if change else _literal(value) or (copy and _copied(known, copy))
    if matrix:
        if known.lists.setdefault(name, matrix) != matrix:
            known.doubts.setdefault(name, _two_polygons(known.lines[name], line))
        known.lines.setdefault(name, line)
        known.points.discard(name)
    elif not change and (_POINT.fullmatch(tight) or tight in known.points):
        known.points.add(name)
    elif name not in known.points and not _closes_the_ring(known, name, f"{change}={tight}"):
        message = N_(
            "{name} is worked out or changed here, and the script is never run; "
            "write its numbers in one list, or give the polygon with --vertices"
        )
        known.doubts.setdefault(name, Problem.of("worked_out", message, line, name=quoted(name)))
    if copy and copy["name"] in known.doubts and name in known.doubts:
        known.doubts[name] = known.doubts[copy["name"]]  # the cause is further up


def _literal(value: str) -> Matrix | None:
    """A matrix of three or more numbers. A column is given as a row."""
    literal = _LITERAL.fullmatch(value)
    if not literal or _SUM.search(value):
        return None
    cut = (tuple(row.replace(",", " ").split()) for row in re.split("[;\n]", literal["rows"]))
    rows = list(filter(None, cut))
    if len(set(map(len, rows))) != 1 or len(rows) * len(rows[0]) < 3:
        return None
    is_turned = len(rows[0]) == 1 or (literal["turn"] and len(rows) > 1)
    return list(zip(*rows, strict=True)) if is_turned else rows


def _copied(known: _Variables, copy: re.Match[str]) -> Matrix | None:
    """The value of `xv`, `x'`, `P(:,1)` or `P(1,:)`, if it is sure."""
    name = copy["name"]
    if name not in known.lists or name in known.doubts or name in known.points:
        return None
    rows = known.lists[name]
    if copy["column"]:
        rows = list(zip(*rows, strict=True))
    place = copy["column"] or copy["row"]
    if place:
        return rows[int(place) - 1 : int(place)]
    return rows if len(rows) == 1 else None


def _closes_the_ring(known: _Variables, name: str, assigned: str) -> bool:
    """As x = [x x(1)] and x(end+1) = x(1) do, which leave the polygon as it was."""
    count = len(known.lists[name][0]) if name in known.lists else 0
    return bool(re.fullmatch(_CLOSING.format(name=name, next=count + 1), assigned))


def _axes(known: _Variables) -> Iterator[tuple[str, str]]:
    """The pairs of lists that are named as axes: x and y, xv and yv, or lon and lat."""
    vectors = [name for name, rows in known.lists.items() if len(rows) == 1]
    for x, y in permutations(vectors[:_MOST_LISTS], 2):
        differences = {a + b for a, b in zip(x.lower(), y.lower(), strict=False) if a != b}
        are_twins = len(x) == len(y) and differences == {"xy"}
        if are_twins or any(axes.x == [0] for axes in named_axes([x, y])):
            yield x, y


def _two_polygons(first: int, second: int) -> Problem:
    message = N_(
        "the script could mean two polygons, that of line {first} and that of line {second}; "
        "put % before one, or give the polygon with --vertices"
    )
    return Problem.of("two_polygons", message, first=first, second=second)


def _ring(known: _Variables, x: str, y: str) -> Result[Listed, Problem]:
    (xs,) = known.lists[x]
    (ys,) = known.lists[y]
    if len(xs) != len(ys):
        message = N_("x has {x} values and y has {y}")
        return Failure(Problem.of("unequal_axes", message, known.lines[y], x=len(xs), y=len(ys)))

    def number(text: str, name: str) -> Result[Fraction, Problem]:
        return fields.exact(text).alt(lambda bad: located(bad, known.lines[name]))

    def row(pair: tuple[str, str]) -> Result[Row, Problem]:
        numbers = collect(map(number, pair, (x, y)))
        return numbers.map(lambda found: Row(known.lines[x], tuple(found)))

    ring = collect(map(row, zip(xs, ys, strict=True))).bind(one_ring)
    message = N_("the polygon is taken from {x} and {y}")
    note = Problem.of("other_names", message, known.lines[x], x=quoted(x), y=quoted(y))
    return ring.map(lambda found: Listed([[found]], () if (x, y) == ("x", "y") else (note,)))
