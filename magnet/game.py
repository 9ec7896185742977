"""Doble o nada: place a magnet, and the nearest vertex of a polygon throws it twice as far.

The program, `dobleNada.m` in the text, is `doble_nada` in edge/cli.py. It asks for the point
(`ask_point`), calls `play`, draws the picture (`plot_play`, in views/plots.py) and prints the
`message`.

An `Outline` is a list of vertices, or a `Polygon`: one that is checked once, and may have holes.
"""

from typing import NamedTuple

# For speed, the vertices and edges searched here are not all of the polygon's: floats leave out
# those that cannot change the answer. What is left is decided exactly.
from magnet.engine.narrowing import edges_that_matter, vertices_that_matter
from magnet.engine.numbers import Pair, Point, as_point
from magnet.engine.polygon import Outline
from magnet.geometry import double_distance, encloses, squared_distance

WON = "El iman ha salido del poligono. Has ganado!"
LOST = "El iman continua dentro del poligono. Has perdido :("


class Play(NamedTuple):
    """One play: the text's (xp, yp), (xc, yc) and (xn, yn), and whether the player won."""

    point: Point
    vertex: Point
    landing: Point
    won: bool


def play(polygon: Outline, point: Pair) -> Play:
    """The nearest vertex throws the magnet to twice its distance; it wins by landing outside.

    >>> triangle = [(0, 0), (4, 0), (0, 3)]
    >>> play(triangle, (1, 1))
    Play(point=(1, 1), vertex=(0, 0), landing=(2, 2), won=True)
    >>> play(triangle, (0.5, 0.5))
    Play(point=(0.5, 0.5), vertex=(0, 0), landing=(1, 1), won=False)
    """
    start = as_point(point)
    vertex = nearest_vertex(polygon, start)
    landing = double_distance(start, vertex)
    won = not contains(polygon, landing)
    return Play(start, vertex, landing, won)


def nearest_vertex(polygon: Outline, point: Pair) -> Point:
    """`encuentraVerticeMasCercano`. The first vertex listed wins a tie.

    >>> triangle = [(0, 0), (4, 0), (0, 3)]
    >>> nearest_vertex(triangle, (3, 1))
    (4, 0)
    """
    start = as_point(point)
    vertices = vertices_that_matter(polygon, start)
    return min(vertices, key=lambda vertex: squared_distance(start, vertex))


def contains(polygon: Outline, point: Pair) -> bool:
    """Whether the point is inside the polygon or on its boundary.

    A polygon may have several parts, as a country has islands. To be in any of them is enough.

    >>> triangle = [(0, 0), (4, 0), (0, 3)]
    >>> contains(triangle, (1, 1)), contains(triangle, (2, 1.5)), contains(triangle, (2, 2))
    (True, True, False)
    """
    spot = as_point(point)
    parts = edges_that_matter(polygon, spot)
    return any(encloses(edges, spot) for edges in parts)


def message(won: bool) -> str:
    """The line that the program prints, exactly as the text's marker expects it.

    >>> message(won=True)
    'El iman ha salido del poligono. Has ganado!'
    """
    return WON if won else LOST
