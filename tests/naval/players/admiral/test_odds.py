from random import Random

import numpy as np
import pytest

from naval import SHOOTERS, posterior
from naval.board import unfired
from naval.players.admiral import plain
from naval.players.admiral.berths import BERTHS, SHIPS, berth_of
from naval.players.admiral.odds import MOST_EXPLANATIONS, berth_weights, evidence_of, expecting
from naval.players.admiral.regions import ALONG_BORDER
from naval.players.admiral.styles import APART, HUDDLED, STYLES, Style, favouring, tabled
from naval.players.admiral.weighing import weigh
from naval.players.hiders import hard, uniform
from naval.solver import reference
from naval.solver.kernel.counting import NO_SHIP
from naval.solver.kernel.positions import encoded
from tests.naval.players.hiding_habits import touch
from tests.naval.support import LAYOUT, SHIP_CELLS, fired, game_of, shots_of

UNIFORM = Style(1, np.ones(BERTHS))
HARD = Style(1, favouring(ALONG_BORDER, 3))
UNEVEN = Style(1, np.random.default_rng(0).uniform(1, 9, BERTHS), HUDDLED)


def chances(styles, shots):
    """Of a ship on each cell not yet fired at."""
    weights = berth_weights(expecting(styles), encoded(shots))
    on_cells = dict.fromkeys(unfired(shots), 0)
    for ship, weight in zip(SHIPS, 5 * weights / weights.sum(), strict=True):
        for cell in on_cells.keys() & ship:
            on_cells[cell] += weight
    return on_cells


def exactly(shots, layouts):
    known = posterior(shots, layouts).unwrap()
    return {cell: known.chance(cell) for cell in unfired(shots)}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1;10;T 1;1;A 10;1;T 10;2;T",
        "1;1;T 1;2;T 2;2;T 1;3;H 4;4;A",  # two ships could be the wreck
        "1;1;T 1;2;T 1;3;H 3;1;T 3;2;T 3;3;H 7;7;T 7;8;H 9;9;T",
    ],
)
def test_the_compiled_weights_are_the_plain_ones_each_times_its_belief(text):
    evidence = evidence_of(encoded(shots_of(text)))
    rows = [tuple(row[row != NO_SHIP]) for row in evidence.explanations]
    styles = UNEVEN, HARD._replace(manner=APART)
    beliefs = np.array([2.0, 7.0])
    expected = np.zeros(BERTHS)
    for style, belief in zip(styles, beliefs, strict=True):
        weights = plain.berth_weights(style, rows, evidence.anchors, evidence.untouched.tolist())
        expected[list(weights)] += belief * np.array(list(weights.values()))
    assert weigh(tabled(styles), beliefs, evidence) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("style", "hider"), [(UNIFORM, uniform), (HARD, hard)], ids=["uniform", "hard"]
)
def test_one_styles_odds_stay_near_the_exact_ones_all_game(style, hider):
    shots = game_of(SHOOTERS["density"], hider(Random(1)), Random(1))
    for turn in range(0, len(shots), 5):
        expected = exactly(shots[:turn], hider.__name__)
        found = chances([style], shots[:turn])
        assert np.mean([abs(found[cell] - expected[cell]) for cell in found]) < 0.04
        assert expected[max(found, key=found.get)] > 0.9 * max(expected.values())


def test_the_last_ships_odds_are_exact_and_keep_to_the_manner():
    shots = fired(LAYOUT, SHIP_CELLS[:-2])
    assert chances([HARD], shots) == pytest.approx(exactly(shots, "hard"))
    expected = np.zeros(BERTHS)
    for *wrecks, last in reference.layouts(shots):
        expected[berth_of(last)] = 6 ** sum(touch(last, wreck) for wreck in wrecks)
    weights = berth_weights(
        expecting([UNIFORM._replace(manner=HUDDLED._replace(corner=1))]), encoded(shots)
    )
    found = weights[expected > 0]
    assert found / found.min() == pytest.approx(expected[expected > 0])


def test_two_ships_on_the_border_turn_the_search_to_the_border():
    def border_over_middle(text):
        odds = chances(STYLES, shots_of(text))
        return odds[10, 5] / odds[7, 5]

    assert border_over_middle("1;2;T 1;3;T 1;4;T 1;5;H 3;10;T 4;10;T 5;10;H") > 1
    assert border_over_middle("3;2;T 3;3;T 3;4;T 3;5;H 3;8;T 4;8;T 5;8;H") < 1


def test_too_many_explanations_give_the_exact_uniform_odds():
    shots = shots_of("3;3;T 3;8;T 8;3;T 8;8;T 5;6;T")
    assert len(evidence_of(encoded(shots)).explanations) == MOST_EXPLANATIONS
    assert chances(STYLES, shots) == pytest.approx(exactly(shots, "uniform"))
