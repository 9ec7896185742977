"""Pictures of a play and of the winning region. docs/magnet.md shows both."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from escuadra_io.pure.figures import literal, new_figure, new_panels
from magnet.analysis.region import Region, region_of
from magnet.engine.frame import Frame
from magnet.engine.outline import Polygon
from magnet.engine.points import Point
from magnet.game import Play
from magnet.views.canvas import draw_polygon, fill, short, view_of
from magnet.views.words import WORDS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

INCHES = (6.4, 5.6)
_MOST_DOTS = 100  # more vertices than this would hide the outline


def plot_play(polygon: Polygon, move: Play, lang: str = "en") -> "Figure":
    """A blue cross at the start, a red circle at the vertex and a violet one at the landing.

    It is the exercise's picture, as a matplotlib figure. docs/magnet.md shows one.
    """
    figure = new_figure(*INCHES)
    draw_play(figure, polygon, move, lang)
    return figure


def draw_play(figure: "Figure", polygon: Polygon, move: Play, lang: str) -> Frame:
    """Redraws the figure as `plot_play` would, and returns the coordinates that its axes are in."""
    figure.clear()
    axes = figure.subplots()
    view = view_of(polygon, (move.point, move.vertex, move.landing))

    def mark(point: Point, name: str, marker: str, colour: str, size: int) -> None:
        axes.plot(
            *view.local([point]).T,
            marker,
            color=colour,
            markersize=size,
            markeredgewidth=3.5,
            fillstyle="none",
            label=f"{WORDS[name][lang]}\n{short(point)}",
        )

    draw_polygon(axes, polygon, view)
    axes.plot(*view.local([move.vertex, move.landing]).T, ":", color="black", linewidth=1.2)
    mark(move.point, "start", "x", "blue", size=11)
    mark(move.vertex, "nearest", "o", "red", size=13)
    mark(move.landing, "landing", "o", "darkviolet", size=17)
    axes.set_title(WORDS["won" if move.won else "lost"][lang], weight="bold")
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    return view


def plot_regions(polygons: Polygon | Mapping[str, Polygon]) -> "Figure":
    """The winning region of a polygon, or of several by name, side by side.

    It is a matplotlib figure. docs/notebooks/magnet.ipynb shows some.
    """
    named = polygons if isinstance(polygons, Mapping) else {"": polygons}
    figure, panels = new_panels(len(named), 4, 3.6)
    for axes, (name, polygon) in zip(panels, named.items(), strict=True):
        _draw_region(axes, polygon, region_of(polygon), name)
    return figure


def region_picture(polygon: Polygon, region: Region, point: Point | None) -> "Figure":
    """The picture of `magnet region`, with a cross at the point that wins if there is one."""
    figure = new_figure(*INCHES)
    axes = figure.subplots()
    _draw_region(axes, polygon, region, name="")
    if point:
        (spot,) = view_of(polygon).local([point])
        label = f"a start that wins: {short(point)}"
        axes.plot(*spot, "X", color="blue", markeredgecolor="white", markersize=11, label=label)
        figure.legend(loc="outside lower center", frameon=False)
    return figure


def _draw_region(axes: "Axes", polygon: Polygon, region: Region, name: str) -> None:
    view = view_of(polygon)
    draw_polygon(axes, polygon, view)
    fill(axes, region.pieces, polygon.frame, view, facecolor="darkviolet", linewidth=0)
    if len(polygon.vertices) <= _MOST_DOTS:
        axes.plot(*view.local(polygon.vertices).T, "o", color="red", markersize=4)
    axes.autoscale_view()
    share = f"{100 * region.share:.3g}% wins (violet)" if region.pieces else "cannot be won"
    title = f"{name}: {share}" if name else share.capitalize()
    axes.set_title(literal(title), size=11)
