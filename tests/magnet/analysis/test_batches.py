import numpy as np
import pytest

from magnet import (
    play,
    play_many,
)
from magnet.analysis import batches
from tests.magnet.support import TRIANGLE, regular


def test_play_many_needs_exact_arithmetic_only_near_an_edge_or_a_tie(monkeypatch):
    asked = []
    monkeypatch.setattr(batches, "play", lambda *args: asked.append(args) or play(*args))
    points = np.random.default_rng(0).uniform(-1, 5, (5000, 2))
    play_many(TRIANGLE, [*points, (0.8, 0.9), (2, 0.1)])
    assert [tuple(point) for _, point in asked] == [(2, 0.1), (0.8, 0.9)]


def test_play_many_of_none_far_off_and_bad_points():
    assert play_many(TRIANGLE, []).shape == (0,)
    assert play_many(regular(7), [(1e308, -1e308), (10**400, 0)]).tolist() == [True, True]
    for bad in [(float("nan"), 0)], [(1, 2, 3)], [1, 2]:
        with pytest.raises(ValueError, match=r"finite|pairs"):
            play_many(TRIANGLE, bad)
