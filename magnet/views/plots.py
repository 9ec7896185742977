"""Pictures of a play and of the winning region. docs/magnet.md shows both."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from escuadra_io.figures import literal, new_figure, new_panels, panel
from escuadra_io.problems import unwrapped
from magnet.analysis.region import Region, required_region
from magnet.engine.building import a_polygon
from magnet.engine.frame import Frame
from magnet.engine.outline import Outline, Polygon
from magnet.engine.points import Point
from magnet.game import Play
from magnet.views.canvas import draw_polygon, fill, short, view_of
from magnet.views.words import WORDS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

INCHES = (6.4, 5.6)
_MOST_DOTS = 100  # more vertices than this would hide the outline


def plot_play(
    polygon: Outline, move: Play, lang: str = "en", *, ax: "Axes | None" = None
) -> "Figure":
    """A blue cross at the start, a red circle at the vertex and a violet one at the landing.

    It is the exercise's picture, on `ax` or in a new figure. docs/magnet.md shows one.
    """
    polygon = a_polygon(polygon)
    move = unwrapped(move, "the play")
    if ax is None:
        figure = new_figure(*INCHES)
        draw_play(figure, polygon, move, lang)
        return figure
    figure, axes = panel(ax, *INCHES)
    _draw_marks(axes, polygon, move, lang)
    axes.legend(fontsize=8, markerscale=0.6)  # the figure's margins are the caller's
    return figure


def draw_play(figure: "Figure", polygon: Polygon, move: Play, lang: str) -> Frame:
    """Redraws the figure as `plot_play` would, and returns the coordinates that its axes are in."""
    figure.clear()
    view = _draw_marks(figure.subplots(), polygon, move, lang)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    return view


def plot_regions(
    polygons: Outline | Mapping[str, Outline], *, ax: "Axes | None" = None
) -> "Figure":
    """The winning region of a polygon, or of several by name, side by side. One may go on `ax`.

    It is a matplotlib figure. docs/notebooks/magnet.ipynb shows some.
    """
    given = polygons if isinstance(polygons, Mapping) else {"": polygons}
    named = {name: a_polygon(outline) for name, outline in given.items()}
    if ax is None:
        figure, panels = new_panels(len(named), 4, 3.6)
    elif len(named) == 1:
        figure, _ = panel(ax, *INCHES)
        panels = [ax]
    else:
        raise ValueError(f"ax= has room for one polygon, not {len(named)}")
    for axes, (name, polygon) in zip(panels, named.items(), strict=True):
        _draw_region(axes, polygon, required_region(polygon), name, "en")
    return figure


def region_picture(polygon: Polygon, region: Region, point: Point | None, lang: str) -> "Figure":
    """The picture of `magnet region`, with a cross at the point that wins if there is one."""
    figure = new_figure(*INCHES)
    axes = figure.subplots()
    _draw_region(axes, polygon, region, "", lang)
    if point:
        (spot,) = view_of(polygon).local([point])
        label = WORDS["winning_start"][lang].format(point=short(point))
        axes.plot(*spot, "X", color="blue", markeredgecolor="white", markersize=11, label=label)
        figure.legend(loc="outside lower center", frameon=False)
    return figure


def _draw_marks(axes: "Axes", polygon: Polygon, move: Play, lang: str) -> Frame:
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
    return view


def _draw_region(axes: "Axes", polygon: Polygon, region: Region, name: str, lang: str) -> None:
    view = view_of(polygon)
    draw_polygon(axes, polygon, view)
    fill(axes, region.pieces, polygon.frame, view, facecolor="darkviolet", linewidth=0)
    if len(polygon.vertices) <= _MOST_DOTS:
        axes.plot(*view.local(polygon.vertices).T, "o", color="red", markersize=4)
    axes.autoscale_view()
    share = WORDS["wins" if region.pieces else "no_wins"][lang].format(percent=100 * region.share)
    title = f"{name}: {share}" if name else share.capitalize()
    axes.set_title(literal(title), size=11)
