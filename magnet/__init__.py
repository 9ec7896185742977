"""Doble o nada: a magnet repelled out of a polygon, with exact verdicts.

The exercise is geometry.py and game.py, in that order. The folders hold everything else.

>>> triangle = polygon([(0, 0), (4, 0), (0, 3)]).unwrap()
>>> play(triangle, (1, 1)).won, play(triangle, (0.8, 0.9)).won
(True, False)
"""

from magnet.analysis.batch import play_many
from magnet.analysis.cases import cases
from magnet.analysis.region import win_probability, winning_region
from magnet.edge.read import polygon, read_polygon
from magnet.engine.polygon import Polygon, PolygonError
from magnet.game import Play, contains, nearest_vertex, play
from magnet.geometry import distance, double_distance
from magnet.views.plots import plot_play, plot_regions
from magnet.views.working import explain

__all__ = [
    "Play",
    "Polygon",
    "PolygonError",
    "cases",
    "contains",
    "distance",
    "double_distance",
    "explain",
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
