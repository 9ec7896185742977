"""Where the outline of the winning region turns from one line to another.

Every line has a number: the edges come first, then the borders, then each site's halved edges.
"""

from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from magnet.analysis.tracing.cuts import KINDS, LEFT, RIGHT, WHOLE, Cuts
from magnet.analysis.tracing.diagram import Diagram, Flags, Numbers, Points, cross, dot, inside
from magnet.engine.frame import Floats
from magnet.engine.progress import Report, followed


class Stops(NamedTuple):
    """Points at which a line starts or stops being the outline. A turn is a stop on two lines."""

    line: Numbers
    rank: Floats  # it grows along the line
    point: Points


class Chords(NamedTuple):
    """Edges that go right across a cell, cell by cell."""

    cell: Numbers
    edge: Numbers
    angles: Floats  # of its two ends, as seen from the cell's site; the lesser first


def stops_of(shape: BaseGeometry, diagram: Diagram, cuts: Cuts, report: Report) -> Stops | None:
    """Every stop, in no order. None if the cuts do not fit together."""
    whole = _chords(diagram, cuts, kinds=(WHOLE, WHOLE))
    halved = _chords(diagram, cuts, kinds=(LEFT, RIGHT))
    if whole is None or halved is None:
        return None
    at_ends = _inside_at_ends(shape, diagram)
    if not _agree(at_ends, cuts):
        return None
    found = [
        *_within_cells(diagram, whole, halved, report),
        *_on_borders(diagram, cuts, at_start=at_ends[:, 0]),
        _at_corners(diagram, at_ends),
    ]
    return Stops(*map(np.concatenate, zip(*found, strict=True)))


def _inside_at_ends(shape: BaseGeometry, diagram: Diagram) -> Flags:
    """By border, end and kind: whether that corner is inside the edges of that kind."""
    corner = diagram.corners[diagram.ends]
    left, right = diagram.sites[diagram.cells.T][..., None]
    places = np.stack([2 * corner - left, 2 * corner - right, corner], axis=-1)
    distinct, which = np.unique(places.ravel(), return_inverse=True)
    return inside(shape, distinct)[which].reshape(places.shape)


def _agree(at_ends: Flags, cuts: Cuts) -> bool:
    """The ends of a border differ just if it has an odd number of cuts of that kind."""
    differ = (at_ends[:, 0] != at_ends[:, 1]).ravel()
    counts = np.bincount(cuts.border * len(KINDS) + cuts.kind, minlength=len(differ))
    return np.array_equal(differ, counts % 2 == 1)


def _at_corners(diagram: Diagram, at_ends: Flags) -> Stops:
    """A border is the outline where it is in the polygon, and just one of its hands wins."""
    border, end = np.nonzero(at_ends[..., WHOLE] & (at_ends[..., LEFT] != at_ends[..., RIGHT]))
    rank = np.where(end, np.inf, -np.inf)
    return Stops(len(diagram.edges) + border, rank, diagram.corners[diagram.ends[border, end]])


def _on_borders(diagram: Diagram, cuts: Cuts, at_start: Flags) -> list[Stops]:
    """Along a border, each cut goes into the edges of its kind, or out of them."""
    is_kind = cuts.kind[:, None] == KINDS
    odd_before = np.logical_xor.accumulate(is_kind) ^ is_kind
    first_on_border = np.searchsorted(cuts.border, cuts.border)
    within = at_start[cuts.border] ^ odd_before ^ odd_before[first_on_border]
    loses = within[:, [LEFT, RIGHT]] | cuts.own  # from its own edge, a site throws along that edge

    whole = np.flatnonzero((cuts.kind == WHOLE) & (loses[:, LEFT] != loses[:, RIGHT]))
    found = [_on_edges(diagram, cuts.edge[whole], cuts.point[whole])]
    turns = [whole]
    for hand in LEFT, RIGHT:
        halved = np.flatnonzero((cuts.kind == hand) & within[:, WHOLE] & ~cuts.own[:, hand])
        cell = diagram.cells[cuts.border[halved], hand]
        found.append(_on_halved(diagram, cell, cuts.edge[halved], cuts.point[halved]))
        turns.append(halved)
    k = np.concatenate(turns)
    return [*found, Stops(len(diagram.edges) + cuts.border[k], k.astype(float), cuts.point[k])]


def _within_cells(diagram: Diagram, whole: Chords, halved: Chords, report: Report) -> list[Stops]:
    """The outline turns wherever a whole edge crosses a halved one."""
    one, other = _crossing_chords(whole, halved, len(diagram.sites), report)
    cell = whole.cell[one]
    a, b = diagram.sites[diagram.edges[whole.edge[one]].T]
    c, d = (diagram.sites[diagram.edges[halved.edge[other]].T] + diagram.sites[cell]) / 2
    with np.errstate(all="ignore"):  # by a coincidence, they may be one line
        point = a + (b - a) * cross(c - a, d - c) / cross(b - a, d - c)
    return [
        _on_edges(diagram, whole.edge[one], point),
        _on_halved(diagram, cell, halved.edge[other], point),
    ]


def _chords(diagram: Diagram, cuts: Cuts, kinds: tuple[int, int]) -> Chords | None:
    """A cell holds no other vertex, so an edge that is not its site's own cuts it twice."""
    k, hand = np.nonzero((cuts.kind[:, None] == kinds) & ~cuts.own)
    cell = diagram.cells[cuts.border[k], hand]
    chord = cell * len(diagram.edges) + cuts.edge[k]
    order = chord.argsort()
    if not np.array_equal(chord[order[0::2]], chord[order[1::2]]):
        return None
    angles = np.angle(cuts.point[k] - diagram.sites[cell])[order].reshape(-1, 2)
    return Chords(cell[order[::2]], cuts.edge[k[order[::2]]], np.sort(angles))


def _crossing_chords(whole: Chords, halved: Chords, cells: int, report: Report) -> Numbers:
    """Two chords cross if one has just one end between the ends of the other."""
    whole_from = np.searchsorted(whole.cell, range(cells + 1))
    halved_from = np.searchsorted(halved.cell, range(cells + 1))
    pairs = []
    for cell in followed(range(cells), report):
        low, high = whole.angles[whole_from[cell] : whole_from[cell + 1]].T[..., None]
        first, second = halved.angles[halved_from[cell] : halved_from[cell + 1]].T
        first_is_between = (low < first) & (first < high)
        second_is_between = (low < second) & (second < high)
        one, other = np.nonzero(first_is_between != second_is_between)
        pairs.append((one + whole_from[cell], other + halved_from[cell]))
    return np.concatenate(pairs, axis=1)


def _on_edges(diagram: Diagram, edge: Numbers, point: Points) -> Stops:
    start, end = diagram.sites[diagram.edges[edge].T]
    return Stops(edge, dot(point - start, end - start), point)


def _on_halved(diagram: Diagram, cell: Numbers, edge: Numbers, point: Points) -> Stops:
    first = len(diagram.edges) + len(diagram.cells) + cell * len(diagram.edges)
    return _on_edges(diagram, edge, point)._replace(line=first + edge)
