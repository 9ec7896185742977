"""Plays to test a program with. Floats suggest each start, and `play` gives the exact answer."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

from escuadra_io.problems import or_raise
from escuadra_io.words import N_
from magnet.analysis.overlay import cells_and_halves
from magnet.analysis.region import points_in, thick_enough, without_slivers
from magnet.engine.building import a_polygon
from magnet.engine.frame import GRID
from magnet.engine.narrowing import edges_that_matter, vertices_that_matter
from magnet.engine.numbers import Edge, Point
from magnet.engine.polygon import Outline, Polygon, areas
from magnet.game import Play, contains, play
from magnet.geometry import is_on, squared_distance

MOST_VERTICES = 20  # that get cases of their own
_TRIED = 8  # vertices and edges, in the search for a tie and for a landing on the edge
_SHARES = [Fraction(1, 2**power) for power in (1, 2, 3, 6, 10)]  # a float holds these exactly


class Case(NamedTuple):
    """A play, and its `kind`: "win", "loss", "outside", "tie" or "edge"."""

    kind: str
    play: Play


def cases(polygon: Outline) -> list[Case]:
    """Plays to test your program with, each as a `kind` and a `play`.

    Each of the first 20 vertices has a win and a loss from inside, where there is one. If none
    wins, a start outside does. Last come a tie and a landing on the edge, which the text leaves
    open. An outline that is too thin is an ArithmeticError.

    >>> cases([(0, 0), (4, 0), (0, 3)])[-1]
    Case(kind='edge', play=Play(point=(1, 0.75), vertex=(0, 0), landing=(2, 1.5), won=False))
    """
    polygon = or_raise(thick_enough(a_polygon(polygon)), ArithmeticError)
    found = [Case(N_("win") if move.won else N_("loss"), move) for move in _clear_plays(polygon)]
    if not any(case.play.won for case in found):
        leftmost = min(polygon.vertices)
        found.append(Case(N_("outside"), play(polygon, (leftmost.x - 1, leftmost.y))))
    for kind, plays in (N_("tie"), _ties(polygon)), (N_("edge"), _edge_landings(polygon)):
        # A start that is itself outside or on an edge would test two things at once.
        best = min(plays, key=lambda move: not _is_well_inside(polygon, move.point), default=None)
        if best:
            found.append(Case(kind, best))
    return found


def tied_with(polygon: Outline, move: Play) -> list[Point]:
    """The other vertices that are just as near as the one that threw the magnet.

    >>> triangle = [(0, 0), (4, 0), (0, 3)]
    >>> tied_with(triangle, play(triangle, (2, 1)))
    [(4, 0)]
    """
    least = squared_distance(move.point, move.vertex)
    others = (each for each in vertices_that_matter(polygon, move.point) if each != move.vertex)
    return [vertex for vertex in others if squared_distance(move.point, vertex) == least]


def _clear_plays(polygon: Polygon) -> Iterator[Play]:
    """Far from any tie and any edge, so that a program in floating point must agree."""
    cells = cells_and_halves(polygon.shape, polygon.sites)
    for vertex, (cell, halved) in zip(polygon.vertices[:MOST_VERTICES], cells, strict=False):
        winning = cell.difference(halved, grid_size=GRID)
        losing = cell.intersection(halved, grid_size=GRID)
        for won, starts in (True, winning), (False, losing):
            for piece in without_slivers(list(areas(starts)), polygon)[:1]:
                core = piece.buffer(-piece.area / piece.length / 2)
                plays = (play(polygon, point) for point in points_in(core, polygon))
                move = next((each for each in plays if each.vertex == vertex), None)
                if move and move.won == won:
                    yield move


def _ties(polygon: Polygon) -> Iterator[Play]:
    """Starts on the bisector of two vertices, with no other vertex nearer."""
    steps = [*_SHARES, *(-share for share in _SHARES), Fraction(0)]
    for (a, b), step in product(combinations(polygon.vertices[:_TRIED], 2), steps):
        middle = _along((a, b), Fraction(1, 2))
        start = Point(middle.x - step * (b.y - a.y), middle.y + step * (b.x - a.x))
        move = play(polygon, start)
        if tied_with(polygon, move) == [b]:
            yield move


def _edge_landings(polygon: Polygon) -> Iterator[Play]:
    """Starts halfway between their nearest vertex and a point of an edge."""
    edges = polygon.edges.ends[:_TRIED]
    for share, vertex, edge in product(_SHARES, polygon.vertices[:_TRIED], edges):
        move = play(polygon, _along((vertex, _along(edge, share)), Fraction(1, 2)))
        if move.vertex == vertex and not tied_with(polygon, move):
            yield move


def _along(edge: Edge, share: Fraction) -> Point:
    a, b = edge
    return Point(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y))


def _is_well_inside(polygon: Polygon, point: Point) -> bool:
    edges = (edge for part in edges_that_matter(polygon, point) for edge in part)
    return contains(polygon, point) and not any(is_on(edge, point) for edge in edges)
