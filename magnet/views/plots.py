"""Pictures of a play and of the winning region. docs/magnet.md shows both."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Final

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from escuadra_io.figures import literal, panel, panels
from escuadra_io.problems import unwrapped
from escuadra_io.words import _, pgettext, speaking
from magnet.analysis.overlay import cells_and_halves
from magnet.analysis.region import Region, required_region
from magnet.engine.building import a_polygon
from magnet.engine.frame import GRID, Floats, Frame
from magnet.engine.numbers import Pair, Point, decimal_of
from magnet.engine.polygon import Outline, Polygon, areas, straight_steps
from magnet.game import Play, play

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

INCHES = (6.4, 5.6)
_MOST_DOTS = 100  # more vertices than this would hide the outline
_VERTEX_COLOURS = (  # none is green, which wins; with more vertices, the cells are left out
    *("red", "blue", "darkorange", "purple", "saddlebrown", "deeppink"),
    *("deepskyblue", "goldenrod", "navy", "firebrick", "mediumslateblue", "dimgray"),
)
_LONGEST_OUTLINE = 1000  # in sizes of the polygon; a longer one is painted pixel by pixel
_PIXELS = 500
_OPACITY = 3  # after red, green and blue
_ZERO = Point(Fraction(0), Fraction(0))
_MOST_OFFSET = 1e9  # in sizes of the polygon; further from (0, 0), the axes are shifted
_MOST_POWER = 12  # of ten; past it, the axes are scaled
_LONGEST_LABEL = 25


def plot_play(
    polygon: Outline, move: Play | Pair, lang: str = "en", *, ax: "Axes | None" = None
) -> "Figure":
    """The exercise's picture of a play, or of the play from a point, as a matplotlib figure.

    It has a blue cross at the start, a red circle at the vertex and a violet one at the landing,
    on `ax` if that is given. docs/magnet.md shows one.
    """
    polygon = a_polygon(polygon)
    if not isinstance(move, Play):
        move = play(polygon, unwrapped(move, "the play"))
    figure, axes = panel(ax, *INCHES)
    with speaking(lang):
        if ax is None:
            draw_play(figure, polygon, move)
        else:
            _draw_marks(axes, polygon, move)
            axes.legend(fontsize=8, markerscale=0.6)  # the figure's margins are the caller's
    return figure


def plot_regions(
    polygons: Outline | Mapping[str, Outline], lang: str = "en", *, ax: "Axes | None" = None
) -> "Figure":
    """The winning region of a polygon, or of several by name, side by side. One may go on `ax`.

    It is a matplotlib figure. With up to 12 vertices it shows why: each vertex's cell, and the
    polygon halved towards it. docs/notebooks/magnet.ipynb shows some.
    """
    given = polygons if isinstance(polygons, Mapping) else {"": polygons}
    named = {name: a_polygon(outline) for name, outline in given.items()}
    figure, grid = panels(ax, len(named), "polygon", 4, 3.6)
    regions = {name: required_region(polygon) for name, polygon in named.items()}
    with speaking(lang):
        for axes, name in zip(grid, named, strict=True):
            _draw_region(axes, named[name], regions[name], name)
        if ax is None:  # or else the figure's margins are the caller's
            _add_key(figure)
    return figure


def draw_play(figure: "Figure", polygon: Polygon, move: Play) -> Frame:
    """Redraws the figure as `plot_play` would, and returns the coordinates that its axes are in."""
    figure.clear()
    view = _draw_marks(figure.subplots(), polygon, move)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    return view


def region_picture(polygon: Polygon, region: Region, point: Point | None) -> "Figure":
    """The picture of `magnet region`, with a cross at the point that wins if there is one."""
    figure, axes = panel(None, *INCHES)
    _draw_region(axes, polygon, region)
    if point:
        (spot,) = _view_of(polygon).local([point])
        label = _("a start that wins: {point}").format(point=short(point))
        axes.plot(*spot, "X", color="blue", markeredgecolor="white", markersize=11, label=label)
    _add_key(figure)
    return figure


def verdict_in_words(move: Play) -> str:
    """The title of a play's picture. Unlike the exercise's own lines, it is translated."""
    if move.won:
        return _("You win: the magnet has left the polygon")
    return _("You lose: the magnet is still inside the polygon")


def _draw_marks(axes: "Axes", polygon: Polygon, move: Play) -> Frame:
    view = _view_of(polygon, (move.point, move.vertex, move.landing))

    def mark(point: Point, name: str, marker: str, colour: str, size: int) -> None:
        axes.plot(
            *view.local([point]).T,
            marker,
            color=colour,
            markersize=size,
            markeredgewidth=3.5,
            fillstyle="none",
            label=f"{name}\n{short(point)}",
        )

    _draw_polygon(axes, polygon, view, facecolor="limegreen", edgecolor="darkgreen")
    axes.grid(color="gray", alpha=0.4)
    axes.plot(*view.local([move.vertex, move.landing]).T, ":", color="black", linewidth=1.2)
    mark(move.point, pgettext("of the magnet", "start"), "x", "blue", size=11)
    mark(move.vertex, _("nearest vertex"), "o", "red", size=13)
    mark(move.landing, _("landing"), "o", "darkviolet", size=17)
    axes.set_title(verdict_in_words(move), weight="bold")
    return view


def _draw_region(axes: "Axes", polygon: Polygon, region: Region, name: str = "") -> None:
    view = _view_of(polygon)
    _draw_polygon(axes, polygon, view, facecolor="gainsboro", edgecolor="black")
    wins = {"facecolor": "limegreen", "linewidth": 0, "label": _("wins")}
    _fill(axes, region.pieces, polygon.frame, view, **wins)
    if len(polygon.vertices) <= len(_VERTEX_COLOURS):
        _draw_reasons(axes, polygon, view)
    elif len(polygon.vertices) <= _MOST_DOTS:
        axes.plot(*view.local(polygon.vertices).T, "o", color="red", markersize=4)
    axes.autoscale_view()
    percent = _("{percent:.3g}% wins (green)").format(percent=100 * region.share)
    share = percent if region.pieces else _("cannot be won")
    title = f"{name}: {share}" if name else share.capitalize()
    axes.set_title(literal(title), size=11)


def _draw_reasons(axes: "Axes", polygon: Polygon, view: Frame) -> None:
    """A start loses if it is in the polygon halved towards the vertex in whose cell it lies."""

    def paint(shape: BaseGeometry, **style: object) -> None:
        _fill(axes, areas(shape), polygon.frame, view, **{"facecolor": "none", **style})

    half_label = _("polygon halved towards it: loses")
    cells = cells_and_halves(polygon.shape, polygon.sites)
    for vertex, (cell, halved), colour in zip(
        polygon.vertices, cells, _VERTEX_COLOURS, strict=False
    ):
        paint(cell, edgecolor="black", linestyle=":", zorder=1.5, label=_("cell of a vertex"))
        losing = cell.intersection(halved, grid_size=GRID)
        paint(halved, edgecolor=(colour, 0.25), linewidth=0.8)
        paint(losing, facecolor=(colour, 0.16), edgecolor=colour, label=half_label)
        axes.plot(*view.local([vertex]).T, "o", color=colour, markersize=7)


def _add_key(figure: "Figure") -> None:
    """One entry for each kind of thing that is drawn."""
    entries: dict[str, Artist] = {}
    for axes in figure.axes:
        for artist, label in zip(*axes.get_legend_handles_labels(), strict=True):
            entries.setdefault(label, artist)
    place: Final = "outside lower center"
    columns = round(figure.get_figwidth() / 4)
    figure.legend(entries.values(), entries, loc=place, ncols=columns, frameon=False, fontsize=9)


def _view_of(polygon: Polygon, points: Sequence[Point] = ()) -> Frame:
    """The polygon's own coordinates, shifted or scaled only where floats could not draw them.

    >>> from magnet import polygon
    >>> _view_of(polygon([(0, 0), (4, 0), (0, 3)]).unwrap())
    Frame(origin=(0, 0), unit=Fraction(1, 1))
    """
    origin = polygon.frame.origin if polygon.frame.offset > _MOST_OFFSET else _ZERO
    shown = (*points, *polygon.vertices[:3])  # the frame's unit stands for the other vertices
    reach = max(max(abs(x - origin.x), abs(y - origin.y)) for x, y in shown)
    power = decimal_of(max(reach, polygon.frame.unit)).adjusted()
    unit = Fraction(10) ** power if abs(power) > _MOST_POWER else Fraction(1)
    return Frame(origin, unit)


def _draw_polygon(axes: "Axes", polygon: Polygon, view: Frame, **style: object) -> None:
    _fill(axes, areas(polygon.shape), polygon.frame, view, **style)
    axes.set_xlabel(_axis_label("x", view.origin.x, view.unit))
    axes.set_ylabel(_axis_label("y", view.origin.y, view.unit))
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.08)


def _fill(
    axes: "Axes", shapes: Iterable[shapely.Polygon], frame: Frame, view: Frame, **style: object
) -> None:
    """Paints shapes that are given in the frame, on axes that are in the view."""
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path

    shift = view.local([frame.origin])
    scale = float(frame.unit / view.unit)
    # Holes are left unfilled only if they run the other way round.
    whole = shapely.orient_polygons(shapely.MultiPolygon(list(shapes)))
    rings = shapely.get_rings(shapely.get_parts(whole))
    if not len(rings):
        return
    if whole.length > _LONGEST_OUTLINE:
        _fill_pixels(axes, straight_steps(whole) * scale + shift[0], style["facecolor"])
        return
    points, ring = shapely.get_coordinates(rings, return_index=True)
    codes = np.full(len(points), Path.LINETO)
    codes[np.diff(ring, prepend=-1) > 0] = Path.MOVETO
    codes[np.diff(ring, append=len(rings)) > 0] = Path.CLOSEPOLY
    path = Path(shift + scale * points, codes)
    axes.add_artist(PathPatch(path)).set(**style)
    axes.update_datalim(path.vertices)


def _fill_pixels(axes: "Axes", edges: Floats, colour: Any) -> None:
    """Paints row by row, by the ray rule. matplotlib would need memory for each edge's pixels."""
    from matplotlib.colors import to_rgba

    (start_x, end_x), (start_y, end_y) = edges.T
    box = (start_x.min(), start_x.max(), start_y.min(), start_y.max())
    borders, width = np.linspace(*box[:2], _PIXELS + 1, retstep=True)
    image = np.full((_PIXELS, _PIXELS, 4), to_rgba(colour))
    for row, y in zip(image, np.linspace(*box[2:], _PIXELS), strict=True):
        cut = (start_y > y) != (end_y > y)
        along = (y - start_y[cut]) / (end_y - start_y)[cut]
        crossings = np.sort(np.append(start_x[cut] + along * (end_x - start_x)[cut], box[0]))
        stretches = np.diff(crossings, prepend=box[0])
        stretches[1::2] = 0  # every other one is outside
        inside_so_far = np.interp(borders, crossings, stretches.cumsum())
        row[:, _OPACITY] = (np.diff(inside_so_far) / width).clip(0, 1)
    axes.imshow(image, origin="lower", extent=box)
    axes.use_sticky_edges = False  # or the picture would have no margins


def short(point: Point) -> str:
    """A point as a legend has room for it.

    >>> short(Point(Fraction("0.12345678901234567890"), Fraction(1, 3)))
    '(0.123457, 0.333333)'
    """
    whole = repr(point)
    if len(whole) <= _LONGEST_LABEL:
        return whole
    return f"({decimal_of(point.x):.6g}, {decimal_of(point.y):.6g})"


def _axis_label(name: str, origin: Fraction, unit: Fraction) -> str:
    shifted = f"({name} - {decimal_of(origin):g})" if origin else name
    return shifted if unit == 1 else f"{shifted} / 1e{decimal_of(unit).adjusted()}"
