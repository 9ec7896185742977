"""The working of a play in words, and the table of cases, for a student to check her own by."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import groupby

from escuadra_io.display import Table
from escuadra_io.problems import a_few
from escuadra_io.words import _, speaking
from magnet.analysis.cases import MOST_VERTICES, Case, tied_with
from magnet.engine.building import a_polygon
from magnet.engine.numbers import Edge, Pair, Point
from magnet.engine.polygon import Outline, Polygon
from magnet.game import Play, play
from magnet.geometry import distance, is_on, ray_cuts, squared_distance

_MOST_DISTANCES = 12
_NEAREST_FEW = 5


def explain(polygon: Outline, point: Pair, lang: str = "en") -> str:
    """Each step of the play from this point, as `doble_nada --explain` writes it.

    >>> explain([(0, 0), (4, 0), (0, 3)], (1, 1)).splitlines()[-2]
    'Landing: 2 * (1, 1) - (0, 0) = (2, 2)'
    """
    polygon = a_polygon(polygon)
    move = play(polygon, point)
    with speaking(lang):
        return "\n".join(_steps(polygon, move))


def as_read(point: Point) -> str:
    """The point with its coordinates named, so that 1,5 cannot pass for one and a half."""
    x, y = repr(point).strip("()").split(", ")
    return _("Point: x = {x}, y = {y}").format(x=x, y=y)


def cases_table(polygon: Polygon, found: Sequence[Case]) -> Table:
    """A row for each case. Those that rest on a decision of ours have a star."""
    notes = {
        "outside": _("* outside: no start above wins; we play one outside by the same rule."),
        "tie": _("* tie: the text does not say; we take the vertex that is listed first."),
        "edge": _("* edge: the text does not say; we count the edge as inside."),
    }
    rows = []
    for kind, (point, vertex, landing, won) in found:
        name = f"{_(kind)} *" if kind in notes else _(kind)
        rows.append(
            (name, point, vertex, landing, _("outside: wins") if won else _("inside: loses"))
        )
    footer = [notes[case.kind] for case in found if case.kind in notes]
    if len(polygon.vertices) > MOST_VERTICES:
        footer.append(_("Only the first {most} vertices have cases.").format(most=MOST_VERTICES))
    header = (_("case"), _("point"), _("nearest vertex"), _("landing"), _("verdict"))
    return Table("", header, rows, footer)


def _steps(polygon: Polygon, move: Play) -> Iterator[str]:
    yield as_read(move.point)
    yield _distances(polygon, move.point).text()
    yield _("Nearest vertex: {vertex}").format(vertex=move.vertex)
    tied = tied_with(polygon, move)
    if tied:
        tie = _("It ties with {others}. The text does not say; we take the first that is listed.")
        yield tie.format(others=a_few(list(map(repr, tied))))
    yield _("Landing: 2 * {point} - {vertex} = {landing}").format(**move._asdict())
    yield _why(polygon, move)


def _distances(polygon: Polygon, point: Point) -> Table:
    """The vertices are numbered from 1, as in MATLAB."""
    numbered = list(enumerate(polygon.vertices, 1))
    title = ""
    if len(numbered) > _MOST_DISTANCES:
        title = _("The nearest {few} of {count:,}:").format(few=_NEAREST_FEW, count=len(numbered))
        numbered = nsmallest(_NEAREST_FEW, numbered, lambda each: squared_distance(point, each[1]))
    rows = [(k, vertex, f"{distance(point, vertex):.10g}") for k, vertex in numbered]
    return Table(title, ("#", _("vertex"), _("distance")), rows)


def _why(polygon: Polygon, move: Play) -> str:
    """By the ray rule of `encloses`. Of several parts, one that holds the landing is enough."""
    edges = polygon.edges
    touched = [edge for edge in edges.ends if is_on(edge, move.landing)]
    if touched:
        why = _("Inside: it lands on the edge {edge}. The text does not say; we count that as in.")
        return why.format(edge=_listed(touched[:1]))
    cut = [k for k, edge in enumerate(edges.ends) if ray_cuts(edge, move.landing)]
    if not cut:
        return _("Outside: a ray from there to the right cuts no edge.")
    if move.won:
        why = _("Outside: a ray from there to the right cuts an even number of edges: {edges}")
    else:
        by_part = (list(its) for _part, its in groupby(cut, edges.part.item))
        cut = next(its for its in by_part if len(its) % 2 == 1)
        why = _("Inside: a ray from there to the right cuts an odd number of edges: {edges}")
    return why.format(edges=_listed([edges.ends[k] for k in cut]))


def _listed(edges: Sequence[Edge]) -> str:
    return a_few([f"{start}-{end}" for start, end in edges])
