"""Where the borders between cells are cut by edges, whole or halved towards a site."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from magnet.analysis.tracing.diagram import Diagram, Flags, Numbers, Points, as_pairs, cross, dot
from magnet.engine.frame import Floats
from magnet.engine.progress import Report

# The kinds of edge: halved towards the site on either hand of the border, or whole.
LEFT = 0
RIGHT = 1
WHOLE = 2
KINDS = (LEFT, RIGHT, WHOLE)

_MOST_BITS = 300_000  # of the edges, or of the borders
_MARGIN = 1e-12 * (1 + 1j)  # round a box, for rounding


class Cuts(NamedTuple):
    """Every cut, border by border, and in order along each."""

    border: Numbers
    edge: Numbers
    kind: Numbers
    own: Flags  # for each hand, whether the edge ends at the site there
    point: Points


def cuts_of(diagram: Diagram, report: Report) -> Cuts:
    """The cuts of all three kinds."""
    borders = diagram.corners[diagram.ends]
    edges = diagram.sites[diagram.edges]
    longest = max(_lengths(edges).sum(), _lengths(borders).sum())
    step = max(2 * float(np.median(_lengths(borders))), longest / _MOST_BITS)
    edge_bits, edge_of = _in_bits(edges, step)
    tree = shapely.STRtree(edge_bits)

    found = []
    for kind in KINDS:
        # To halve the edges towards a site is to double the border away from it.
        lines = borders if kind == WHOLE else 2 * borders - diagram.sites[diagram.cells[:, [kind]]]
        border_bits, border_of = _in_bits(lines, step)
        asked, near = tree.query(border_bits)
        pairs = np.sort(border_of[asked] * len(edges) + edge_of[near])
        once = pairs[np.diff(pairs, prepend=-1) > 0]
        found.append(_true_cuts(diagram, once // len(edges), once % len(edges), kind))
        report(len(found), len(KINDS))

    border, edge, kinds, position, lean = map(np.concatenate, zip(*found, strict=True))
    start, end = diagram.edges[edge].T[..., None]
    own = (diagram.cells[border] == start) | (diagram.cells[border] == end)
    position[own.all(axis=1)] = 0  # an edge between the two sites goes through their middle
    point = diagram.middles[border] + position * diagram.along[border]
    order = np.lexsort((lean, position, border))
    return Cuts(border[order], edge[order], kinds[order], own[order], point[order])


def _true_cuts(
    diagram: Diagram, border: Numbers, edge: Numbers, kind: int
) -> tuple[Numbers, Numbers, Numbers, Floats, Floats]:
    """Of pairs that come near, those that cut, with how far from the middle, and how they lean.

    Halved towards one site, the other falls just on their middle. It counts as a hair past the
    border, so the edges that meet there cut it in the order in which they lean.
    """
    start, end = (ends[edge] for ends in diagram.sites[diagram.edges.T])
    if kind == WHOLE:
        start -= diagram.middles[border]
        end -= diagram.middles[border]
    else:
        other_site = diagram.sites[diagram.cells[:, 1 - kind]][border]
        start = (start - other_site) / 2
        end = (end - other_site) / 2
    along = diagram.along[border]
    outwards = -1 if kind == LEFT else 1
    start_past = outwards * cross(along, start)
    end_past = outwards * cross(along, end)
    rise = end_past - start_past
    with np.errstate(all="ignore"):  # an edge may be parallel to the border
        position = (dot(along, start) * end_past - dot(along, end) * start_past) / rise
        lean = dot(along, start - end) / rise
    low, high = dot(diagram.along, diagram.corners[diagram.ends.T] - diagram.middles)
    straddles = (start_past < 0) != (end_past < 0)
    cut = straddles & (low[border] < position) & (position <= high[border])
    return border[cut], edge[cut], np.full(cut.sum(), kind), position[cut], lean[cut]


def _in_bits(lines: Points, step: float) -> tuple[NDArray[np.object_], Numbers]:
    """Boxes round short bits of the lines, and the line of each. A long line's box meets many."""
    counts = (_lengths(lines) / step).astype(int) + 1
    line = np.repeat(np.arange(len(lines)), counts)
    number = np.arange(len(line)) - np.repeat(counts.cumsum() - counts, counts)
    start, end = lines[line].T
    stride = (end - start) / counts[line]
    centre = start + (number + 0.5) * stride
    half = (abs(stride.real) + 1j * abs(stride.imag)) / 2 + _MARGIN
    diagonals = np.column_stack([centre - half, centre + half])
    return np.asarray(shapely.linestrings(as_pairs(diagonals))), line


def _lengths(lines: Points) -> Floats:
    start, end = lines.T
    lengths: Floats = abs(end - start)
    return lengths
