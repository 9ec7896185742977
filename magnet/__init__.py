"""Doble o nada: a magnet repelled out of a polygon, with exact verdicts.

>>> triangle = polygon([(0, 0), (4, 0), (0, 3)]).unwrap()
>>> play(triangle, (1, 1)).won, play(triangle, (0.8, 0.9)).won
(True, False)
"""

from magnet.batches import play_many
from magnet.building import PolygonError, polygon
from magnet.game import Play, contains, nearest_vertex, play
from magnet.geometry import distance, double_distance
from magnet.outline import Polygon
from magnet.plots import plot_play, plot_regions
from magnet.reading import read_polygon
from magnet.region import win_probability, winning_region

__all__ = [
    "Play",
    "Polygon",
    "PolygonError",
    "contains",
    "distance",
    "double_distance",
    "nearest_vertex",
    "play",
    "play_many",
    "plot_play",
    "plot_regions",
    "polygon",
    "read_polygon",
    "win_probability",
    "winning_region",
]
