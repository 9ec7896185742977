"""What every picture shares: the coordinates of its axes, the green polygon and short labels."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
import shapely

from magnet.engine.arithmetic import decimal_of
from magnet.engine.frame import Frame
from magnet.engine.outline import Polygon, areas
from magnet.engine.points import Point

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ZERO = Point(Fraction(0), Fraction(0))
_MOST_OFFSET = 1e9  # in sizes of the polygon; further from (0, 0), the axes are shifted
_MOST_POWER = 12  # of ten; past it, the axes are scaled
_LONGEST_LABEL = 25


def view_of(polygon: Polygon, points: Sequence[Point] = ()) -> Frame:
    """The polygon's own coordinates, shifted or scaled only where floats could not draw them.

    >>> from magnet import polygon
    >>> view_of(polygon([(0, 0), (4, 0), (0, 3)]).unwrap())
    Frame(origin=(0, 0), unit=Fraction(1, 1))
    """
    origin = polygon.frame.origin if polygon.frame.offset > _MOST_OFFSET else _ZERO
    shown = (*points, *polygon.vertices[:3])  # the frame's unit stands for the other vertices
    reach = max(max(abs(x - origin.x), abs(y - origin.y)) for x, y in shown)
    power = decimal_of(max(reach, polygon.frame.unit)).adjusted()
    unit = Fraction(10) ** power if abs(power) > _MOST_POWER else Fraction(1)
    return Frame(origin, unit)


def draw_polygon(axes: "Axes", polygon: Polygon, view: Frame) -> None:
    """The polygon in green, on a grid. docs/magnet.md shows it."""
    fill(
        axes,
        areas(polygon.shape),
        polygon.frame,
        view,
        facecolor="limegreen",
        edgecolor="darkgreen",
    )
    axes.set_xlabel(_axis_label("x", view.origin.x, view.unit))
    axes.set_ylabel(_axis_label("y", view.origin.y, view.unit))
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.08)
    axes.grid(color="gray", alpha=0.4)


def fill(
    axes: "Axes", shapes: Iterable[shapely.Polygon], frame: Frame, view: Frame, **style: object
) -> None:
    """Paints shapes that are given in the frame, on axes that are in the view."""
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path

    shift = view.local([frame.origin])
    scale = float(frame.unit / view.unit)
    # Holes are left unfilled only if they run the other way round.
    rings = shapely.get_rings(shapely.orient_polygons(np.array(list(shapes), dtype=object)))
    if not len(rings):
        return
    points, ring = shapely.get_coordinates(rings, return_index=True)
    codes = np.full(len(points), Path.LINETO)
    codes[np.diff(ring, prepend=-1) > 0] = Path.MOVETO
    codes[np.diff(ring, append=len(rings)) > 0] = Path.CLOSEPOLY
    path = Path(shift + scale * points, codes)
    axes.add_artist(PathPatch(path)).set(**style)
    axes.update_datalim(path.vertices)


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
