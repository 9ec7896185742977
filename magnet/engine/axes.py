"""Which columns of a table are x and y, by the names that surveyors and GIS programs give them."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from escuadra_io.fields import folded

EAST = ("east", "easting", "eastings", "este", "est", "leste", "rechtswert", "abscisa")
NORTH = ("north", "northing", "northings", "norte", "nord", "hochwert", "ordenada")
LONGITUDE = ("lon", "lng", "long", "longitude", "longitud")
LATITUDE = ("lat", "latitude", "latitud")

# In order of trust. A lone N is the last, as it may also number the rows.
_PAIRS = ((("x",), ("y",)), (EAST, NORTH), (LONGITUDE, LATITUDE), (("e",), ("n",)))
_QUALIFIER = (  # what may stand on either side, as in POINT_X, Coordenada Y or UTM_E
    "coordinates?|coordenadas?|coords?|coor|point|punto|pt|position|posicion|pos|vertex|vertice"
    "|shape|intpt|axis|eje|utm|grid|local|map|geo|gps|wgs|etrs|nad|ed|decimal|degrees|deg|grados|dd"
    r"|metros|metres|meters|m|ft|\d++"
)


class AxisColumns(NamedTuple):
    """The places of the columns that name each axis: one, unless a header repeats itself."""

    x: list[int]
    y: list[int]


def named_axes(names: Sequence[str]) -> list[AxisColumns]:
    """Every pair of columns that is named as the axes, the likeliest first.

    >>> named_axes(["N", "Coord. Norte", "UTM_Este", "Cota"])
    [AxisColumns(x=[2], y=[1])]
    """
    plain = list(map(folded, names))
    pairs = (AxisColumns(_places(plain, x, "x"), _places(plain, y, "y")) for x, y in _PAIRS)
    return [pair for pair in pairs if pair.x and pair.y]


def columns_of(table: Any) -> dict[str, NDArray[Any]]:
    """The columns of a DataFrame or a structured array, by name. Anything else has none.

    >>> list(columns_of(np.zeros(3, dtype=[("y", float), ("x", float)])))
    ['y', 'x']
    """
    fields = table.dtype.names if isinstance(table, np.ndarray) else None
    names = getattr(table, "columns", fields or ())
    return {str(name): np.asarray(table[name]) for name in names}


def _places(names: Sequence[str], stems: Sequence[str], axis: str) -> list[int]:
    """The columns of just that name or, if there are none, of that name among qualifiers."""
    around = f"(?:{_QUALIFIER}){{0,4}}"
    stem = "|".join(stems)
    letter = "" if stem == axis else f"{axis}?"  # as in "Este X"
    qualified = re.compile(f"{around}{letter}(?:{stem}){letter}{around}")
    bare = [place for place, name in enumerate(names) if name in stems]
    return bare or [place for place, name in enumerate(names) if qualified.fullmatch(name)]
