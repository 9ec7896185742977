import numpy as np
import pytest
import shapely

from magnet import polygon, winning_region
from magnet.analysis import region
from magnet.analysis.overlay import overlaid
from magnet.analysis.tracing.faces import traced
from magnet.engine.frame import GRID
from magnet.engine.progress import silent


def spikes(rng, count):
    angle = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.c_[np.cos(angle), np.sin(angle)] * rng.uniform(0.5, 1, (count, 1))


def comb(rng, count):
    """Whole numbers, so it is full of coincidences."""
    return [(0, 0), *((x, rng.integers(1, 2 * count)) for x in range(1, count)), (count, 0)]


KINDS = {
    "spikes": lambda rng: polygon(spikes(rng, 70)),
    "with a hole": lambda rng: polygon(spikes(rng, 30), [0.3 * spikes(rng, 20)]),
    "touching parts": lambda rng: polygon(rng.random((12, 2)), repair=True),
    "comb": lambda rng: polygon(comb(rng, 15)),
    "grid": lambda rng: polygon(rng.integers(0, 12, (8, 2)), repair=True),
}


@pytest.mark.parametrize("kind", KINDS)
def test_tracing_gives_the_region_of_the_plain_way_or_no_answer(kind):
    answers = 0
    for seed in range(12):
        outline = KINDS[kind](np.random.default_rng(seed)).unwrap()
        quick = traced(outline.shape, outline.sites, silent)
        if quick is not None:
            plain = shapely.union_all(
                overlaid(outline.shape, outline.sites, silent), grid_size=GRID
            )
            assert shapely.MultiPolygon(quick).is_valid
            assert (
                plain.symmetric_difference(shapely.MultiPolygon(quick), grid_size=GRID).area < 1e-11
            )
            answers += 1
    assert answers >= (1 if kind in ("comb", "grid") else 10)


def test_a_corner_that_is_thrown_just_onto_a_vertex_loses_no_face():
    heights = [0, 37, 32, 40, 24, 29, 29, 12, 26, 10, 13, 24, 34, 15, 35, 14, 23, 4, 6, 24, 1, 32]
    outline = polygon(enumerate([*heights, 18, 24, 0])).unwrap()
    quick = traced(outline.shape, outline.sites, silent)
    plain = overlaid(outline.shape, outline.sites, silent)
    assert quick is None or shapely.area(quick).sum() == pytest.approx(shapely.area(plain).sum())


def test_a_crowded_outline_is_traced_with_progress_and_has_the_plain_way_to_fall_back_on(
    monkeypatch,
):
    outline = polygon(spikes(np.random.default_rng(0), 400)).unwrap()
    reports = []
    found = region.region_of(outline, lambda done, total: reports.append(done / total))
    assert found.unwrap().joined
    assert reports == sorted(reports)
    assert 0 < reports[0] < reports[-1] == 1
    quick = winning_region(outline)
    monkeypatch.setattr(region, "traced", lambda *_: None)
    assert winning_region(outline).area == pytest.approx(quick.area, abs=1e-11)


def test_an_outline_past_the_limit_is_refused_before_any_work(monkeypatch):
    monkeypatch.setattr(region, "MOST_CELLS_CROSSED", 1000)
    outline = polygon(spikes(np.random.default_rng(0), 1000)).unwrap()
    refusal = region.region_of(outline, lambda *_: pytest.fail("work began")).failure()
    assert "more than 1,000 times" in str(refusal)
