"""Pictures of a play and of the winning region."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
import shapely

from escuadra_io.pure.figures import literal, new_figure, new_panels
from magnet.analysis.region import Region, region_of
from magnet.engine.building import areas
from magnet.engine.frame import Floats, Frame
from magnet.engine.outline import Polygon
from magnet.game import Play
from magnet.geometry import Point, decimal_of
from magnet.views.words import WORDS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ZERO = Point(Fraction(0), Fraction(0))


def view_of(polygon: Polygon, points: Sequence[Point] = ()) -> Frame:
    """The polygon's own coordinates, shifted or scaled only where floats could not draw them."""
    origin = polygon.frame.origin if polygon.frame.offset > 1e9 else _ZERO
    reach = max(
        abs(a - b) for p in (*points, *polygon.vertices[:3]) for a, b in zip(p, origin, strict=True)
    )
    power = decimal_of(max(reach, polygon.frame.unit)).adjusted()
    return Frame(origin, Fraction(10) ** (power if abs(power) > 12 else 0))


def _axis_label(name: str, origin: Fraction, unit: Fraction) -> str:
    shifted = f"({name} - {decimal_of(origin):g})" if origin else name
    return shifted if unit == 1 else f"{shifted} / 1e{decimal_of(unit).adjusted()}"


def _fill(
    axes: "Axes", shapes: Iterable[shapely.Polygon], frame: Frame, view: Frame, **style: object
) -> None:
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path

    shift, scale = view.local([frame.origin]), float(frame.unit / view.unit)

    def seen(ring: shapely.LinearRing) -> Floats:
        return shift + scale * np.array(ring.coords)

    # Holes are left unfilled only if they run the other way round.
    oriented = map(shapely.orient_polygons, shapes)
    rings = [Path(seen(r), closed=True) for p in oriented for r in (p.exterior, *p.interiors)]
    if rings:
        path = Path.make_compound_path(*rings)
        axes.add_artist(PathPatch(path)).set(**style)
        axes.update_datalim(path.vertices)


def _draw_polygon(axes: "Axes", polygon: Polygon, view: Frame) -> None:
    style = {"facecolor": "limegreen", "edgecolor": "darkgreen"}
    _fill(axes, areas(polygon.shape), polygon.frame, view, **style)
    axes.set_xlabel(_axis_label("x", view.origin.x, view.unit))
    axes.set_ylabel(_axis_label("y", view.origin.y, view.unit))
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.08)
    axes.grid(color="gray", alpha=0.4)


def _short(point: Point) -> str:
    written = repr(point)
    return written if len(written) < 26 else "({:.6g}, {:.6g})".format(*map(decimal_of, point))


def draw_play(figure: "Figure", polygon: Polygon, move: Play, lang: str) -> Frame:
    """Redraws the figure, and returns the coordinates that its axes are in."""
    figure.clear()
    axes, points = figure.subplots(), (move.point, move.vertex, move.landing)
    view = view_of(polygon, points)
    _draw_polygon(axes, polygon, view)
    xy = view.local(points)
    axes.plot(*xy[1:].T, ":", color="black", linewidth=1.2)
    marks = (
        ("start", "x", "blue", 11),
        ("nearest", "o", "red", 13),
        ("landing", "o", "darkviolet", 17),
    )
    for spot, point, (name, marker, colour, size) in zip(xy, points, marks, strict=True):
        label = f"{WORDS[name][lang]}\n{_short(point)}"
        axes.plot(*spot, marker, color=colour, ms=size, mew=3.5, fillstyle="none", label=label)
    axes.set_title(WORDS["won" if move.won else "lost"][lang], weight="bold")
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    return view


def plot_play(polygon: Polygon, move: Play, lang: str = "en") -> "Figure":
    """A blue cross at the start, a red circle at the vertex and a violet one at the landing."""
    figure = new_figure(6.4, 5.6)
    draw_play(figure, polygon, move, lang)
    return figure


def _draw_region(axes: "Axes", polygon: Polygon, region: Region, name: str) -> None:
    view = view_of(polygon)
    _draw_polygon(axes, polygon, view)
    _fill(axes, region.pieces, polygon.frame, view, facecolor="darkviolet", linewidth=0)
    if len(polygon.vertices) <= 100:
        axes.plot(*view.local(polygon.vertices).T, "o", color="red", markersize=4)
    axes.autoscale_view()
    share = f"{100 * region.share:.3g}% wins (violet)" if region.pieces else "cannot be won"
    axes.set_title(literal(f"{name}: {share}" if name else share.capitalize()), size=11)


def region_picture(polygon: Polygon, region: Region, point: Point | None) -> "Figure":
    figure = new_figure(6.4, 5.6)
    _draw_region(axes := figure.subplots(), polygon, region, "")
    if point:
        spot, label = view_of(polygon).local([point])[0], f"a start that wins: {_short(point)}"
        axes.plot(*spot, "X", color="blue", markeredgecolor="white", markersize=11, label=label)
        figure.legend(loc="outside lower center", frameon=False)
    return figure


def plot_regions(polygons: Polygon | Mapping[str, Polygon]) -> "Figure":
    """The winning region of a polygon, or of several by name, side by side."""
    named = polygons if isinstance(polygons, Mapping) else {"": polygons}
    figure, panels = new_panels(len(named), 4, 3.6)
    for axes, (name, polygon) in zip(panels, named.items(), strict=True):
        _draw_region(axes, polygon, region_of(polygon), name)
    return figure
