"""A quicker way to the winning region, for an outline whose edges cross many vertices' cells.

The verdict can change only across three kinds of line: an edge of the polygon, a border between
two cells and, within a cell, an edge halved towards its vertex. The region's outline turns where
two of them meet, so it is found with arrays, and no shape is cut out of another.

1. The diagram: the edges and the borders. A point is the complex number x + iy.
2. The cuts: where edges, whole or halved, cut the borders.
3. The stops: where the outline turns from one line to another. Every line has a number: the edges
   come first, then the borders, then each site's halved edges.
4. The faces: from those turns to polygons.

A coincidence, such as three lines through one point, may defeat it. Then it gives no answer, and
overlay.py, which is plainer and slower, does the work.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from escuadra_io.progress import Report, followed, share_of
from magnet.engine.frame import Flags, Floats
from magnet.engine.polygon import straight_steps

Points = NDArray[np.complex128]
Numbers = NDArray[np.intp]

# The kinds of edge: halved towards the site on either hand of the border, or whole.
LEFT = 0
RIGHT = 1
WHOLE = 2
KINDS = (LEFT, RIGHT, WHOLE)

_FAR_SITES = [(-8, -8), (8, -8), (8, 8), (-8, 8)]  # they close every cell, and own none of the area
_MOST_BITS = 300_000  # of the edges, or of the borders
_ROUNDING = 1e-12  # of a place
_LENGTH_ROUNDING = 1e-9  # as a share of the outline's length


def traced(shape: BaseGeometry, sites: Floats, report: Report) -> list[shapely.Polygon] | None:
    """The winning starts, as polygons that touch at points at most. None if it cannot be sure.

    >>> sites = np.array([(0, 0), (1, 0), (0.4, 0.8)])
    >>> (middle,) = traced(shapely.Polygon(sites), sites, lambda done, total: None)
    >>> round(middle.area / shapely.Polygon(sites).area, 12)
    0.25
    """
    diagram = _diagram_of(shape, sites)
    if diagram is None:
        return None
    cuts = _cuts_of(diagram, share_of(report, 0, 40))
    stops = _stops_of(shape, diagram, cuts, share_of(report, 40, 70))
    ends = None if stops is None else _stretches(stops)
    if ends is None:
        return None
    paths = list(_paths(ends))
    if not paths:
        return []
    path_of = np.repeat(np.arange(len(paths)), list(map(len, paths)))
    lines = shapely.linestrings(_as_pairs(ends[np.concatenate(paths)]), indices=path_of)
    report(80, 100)
    faces = shapely.get_parts(shapely.polygonize(np.asarray(lines)))
    winning = faces[_win(shape, sites, faces)]
    report(100, 100)
    # If all is well, every stretch has a winning face on just one hand.
    length = shapely.length(lines).sum()
    is_sound = abs(shapely.length(winning).sum() - length) <= _LENGTH_ROUNDING * length
    return list(winning) if is_sound else None


# 1. The diagram


class Diagram(NamedTuple):
    """Border b joins the two corners `ends[b]`, with the sites `cells[b]` to its left and right."""

    sites: Points
    edges: Numbers  # the two sites of each
    corners: Points
    cells: Numbers
    ends: Numbers
    middles: Points  # of each border's two sites
    along: Points  # each border's direction, of length 1


def _diagram_of(shape: BaseGeometry, sites: Floats) -> Diagram | None:
    """None if the shape has a vertex that is no site, or the triangulation is not to be trusted.

    >>> sites = np.array([(0, 0), (1, 0), (0, 0.5)])
    >>> _diagram_of(shapely.Polygon(sites), sites).edges.tolist()
    [[0, 1], [1, 2], [2, 0]]
    """
    from scipy.spatial import Delaunay, KDTree

    tree = KDTree(np.concatenate([sites, _FAR_SITES]))
    points = _as_complex(tree.data)
    mesh = Delaunay(tree.data)
    corners = _circumcentres(*points[mesh.simplices.T])
    if len(mesh.coplanar) or not np.isfinite(corners).all():
        return None
    radii = abs(corners - points[mesh.simplices[:, 0]])
    clearances, _ = tree.query(_as_pairs(corners))
    misses, edges = tree.query(straight_steps(shape))
    if np.any(misses) or np.any(clearances < radii - _ROUNDING):
        return None

    # The centres of two triangles that share a side are the ends of a border.
    triangle, opposite = np.nonzero(mesh.neighbors > np.arange(len(corners))[:, None])
    side = [mesh.simplices[triangle, (opposite + turn) % 3] for turn in (1, 2)]
    cells = np.column_stack(side).astype(np.intp)
    ends = np.column_stack([mesh.neighbors[triangle, opposite], triangle])
    real = (cells < len(sites)).all(axis=1)
    left, right = points[cells[real].T]
    middles = (left + right) / 2
    along = 1j * (right - left) / abs(right - left)
    return Diagram(
        _as_complex(sites), np.array(edges), corners, cells[real], ends[real], middles, along
    )


def _circumcentres(a: Points, b: Points, c: Points) -> Points:
    ab = b - a
    ac = c - a
    with np.errstate(all="ignore"):  # a flat triangle has no centre
        return a + 1j * (ab * _dot(ac, ac) - ac * _dot(ab, ab)) / (2 * _cross(ab, ac))


def _as_complex(pairs: Floats) -> Points:
    """Each (x, y) as x + iy."""
    return pairs[..., 0] + 1j * pairs[..., 1]


def _as_pairs(points: Points) -> Floats:
    """Each x + iy as (x, y)."""
    return np.stack([points.real, points.imag], axis=-1)


def _dot(one: Points, other: Points) -> Floats:
    """The dot product of each two vectors."""
    return one.real * other.real + one.imag * other.imag


def _cross(one: Points, other: Points) -> Floats:
    """Positive where the other vector points to the left of the one."""
    return one.real * other.imag - one.imag * other.real


def _inside(shape: BaseGeometry, points: Points) -> Flags:
    """Which points are in the shape. From the lowest up, they keep its index in the cache."""
    shapely.prepare(shape)
    order = points.imag.argsort()
    found = np.zeros(len(points), bool)
    found[order] = shapely.intersects_xy(shape, _as_pairs(points[order]))
    return found


# 2. The cuts


class Cuts(NamedTuple):
    """Every cut, border by border, and in order along each."""

    border: Numbers
    edge: Numbers
    kind: Numbers
    own: Flags  # for each hand, whether the edge ends at the site there
    point: Points


def _cuts_of(diagram: Diagram, report: Report) -> Cuts:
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
    start_past = outwards * _cross(along, start)
    end_past = outwards * _cross(along, end)
    rise = end_past - start_past
    with np.errstate(all="ignore"):  # an edge may be parallel to the border
        position = (_dot(along, start) * end_past - _dot(along, end) * start_past) / rise
        lean = _dot(along, start - end) / rise
    low, high = _dot(diagram.along, diagram.corners[diagram.ends.T] - diagram.middles)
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
    half = (abs(stride.real) + 1j * abs(stride.imag)) / 2 + _ROUNDING * (1 + 1j)
    diagonals = np.column_stack([centre - half, centre + half])
    return np.asarray(shapely.linestrings(_as_pairs(diagonals))), line


def _lengths(lines: Points) -> Floats:
    start, end = lines.T
    lengths: Floats = abs(end - start)
    return lengths


# 3. The stops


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


def _stops_of(shape: BaseGeometry, diagram: Diagram, cuts: Cuts, report: Report) -> Stops | None:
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
    return _inside(shape, distinct)[which].reshape(places.shape)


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
        point = a + (b - a) * _cross(c - a, d - c) / _cross(b - a, d - c)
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
    return Stops(edge, _dot(point - start, end - start), point)


def _on_halved(diagram: Diagram, cell: Numbers, edge: Numbers, point: Points) -> Stops:
    first = len(diagram.edges) + len(diagram.cells) + cell * len(diagram.edges)
    return _on_edges(diagram, edge, point)._replace(line=first + edge)


# 4. The faces


def _stretches(stops: Stops) -> Points | None:
    """The two ends of each straight stretch of the outline, at places 2k and 2k + 1."""
    order = np.lexsort((stops.rank, stops.line))
    in_pairs = np.array_equal(stops.line[order[0::2]], stops.line[order[1::2]])
    if not in_pairs or not np.isfinite(stops.point).all():
        return None
    pairs = stops.point[order].reshape(-1, 2)
    ends: Points = pairs[pairs[:, 0] != pairs[:, 1]].ravel()
    return ends


def _paths(ends: Points) -> Iterator[list[int]]:
    """Stretches joined up, as places in `ends`. A path stops where more than two of them meet."""
    twins = _twins(ends)
    walked = [False] * (len(ends) // 2)
    junctions = [place for place, twin in enumerate(twins) if twin < 0]
    for place in [*junctions, *range(0, len(ends), 2)]:
        path = [place]
        while place >= 0 and not walked[place // 2]:
            walked[place // 2] = True
            far_end = place ^ 1
            path.append(far_end)
            place = twins[far_end]
        if len(path) > 1:
            yield path


def _twins(ends: Points) -> list[int]:
    """For each end, the place of the only other one at the same point, or else -1."""
    order = ends.argsort()
    _, firsts, counts = np.unique(ends[order], return_index=True, return_counts=True)
    one = order[firsts[counts == 2]]
    other = order[firsts[counts == 2] + 1]
    twins = np.full(len(ends), -1)
    twins[one] = other
    twins[other] = one
    return list(twins.tolist())


def _win(shape: BaseGeometry, sites: Floats, faces: NDArray[np.object_]) -> Flags:
    """One play from each face."""
    from scipy.spatial import KDTree

    starts = shapely.get_coordinates(shapely.point_on_surface(faces))
    _, nearest = KDTree(sites).query(starts)
    landings = 2 * starts - sites[nearest]
    return _inside(shape, _as_complex(starts)) & ~_inside(shape, _as_complex(landings))
