from magnet import (
    distance,
    double_distance,
    nearest_vertex,
)
from tests.magnet.support import TRIANGLE


def test_the_texts_formulas():
    assert distance((1, 1), (4, 5)) == 5
    assert double_distance((1, 2), (4, 0)) == (-2, 4)
    assert nearest_vertex(TRIANGLE, (3, 1)) == (4, 0)
