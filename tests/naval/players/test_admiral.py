from collections import Counter
from random import Random
from statistics import mean

import numpy as np
import pytest

from naval import CELLS, SHOOTERS, Cell, parse_layout, posterior, unfired
from naval.players.admiral.odds import (
    MOST_EXPLANATIONS,
    Forecast,
    evidence_of,
    placement_weights,
    weigh,
)
from naval.players.admiral.placements import ALONG_BORDER, PLACEMENT_COUNT, SHIPS, placement_of
from naval.players.admiral.styles import (
    APART,
    HUDDLED,
    STYLES,
    HidingStyle,
    favouring,
    tabled,
    totals,
)
from naval.players.hiders import edges, hard, uniform
from naval.solver.kernel.counting import NO_SHIP
from naval.solver.kernel.positions import encoded
from tests.naval.players import plain_weights
from tests.naval.players.hiding_habits import HABITS, touch
from tests.naval.solver import plain_count
from tests.naval.support import LAYOUT, SHIP_CELLS, fired, game_of, shots_of

admiral = SHOOTERS["admiral"]
SWEEP_AFTER = 44  # shots, as docs/admiral.md says
BEATS_MASTER = parse_layout("10;4;N;5\n5;1;N;4\n10;5;E;3\n1;10;S;3\n1;1;E;2").unwrap()

UNIFORM = HidingStyle(1, np.ones(PLACEMENT_COUNT))
HARD = HidingStyle(1, favouring(ALONG_BORDER, 3))
UNEVEN = HidingStyle(1, np.random.default_rng(0).uniform(1, 9, PLACEMENT_COUNT), HUDDLED)


def mean_shots(hider, games):
    return mean(len(game_of(admiral, hider(rng), rng)) for rng in map(Random, range(games)))


def test_the_border_is_no_refuge():
    assert mean_shots(edges, 20) <= 35  # master needs 51


def test_the_layout_that_beats_master_does_not_beat_it():
    assert mean_shots(lambda _: BEATS_MASTER, 25) <= 53  # it needs 48 ± 2, and master 58 ± 1


@pytest.mark.parametrize("habit", HABITS)
def test_it_fires_only_where_a_ship_can_be_whatever_the_habit(habit):
    shots = game_of(admiral, HABITS[habit](Random(0)), Random(0))
    for turn in range(20, len(shots)):
        assert posterior(shots[:turn]).unwrap().chance(shots[turn].cell) > 0


def test_late_in_a_game_an_unlikely_pocket_is_as_soon_tried_as_open_water():
    cross = {(8, 5), (7, 5), (9, 5), (8, 4), (8, 6)}  # four placements meet at 8;5
    pocket = {Cell(4, 7), Cell(4, 8)}  # one placement
    known = [cell for cell in CELLS if cell not in {*cross, *pocket, *SHIP_CELLS}]
    shots = fired(LAYOUT, SHIP_CELLS[:-2] + known) + shots_of("5;1;A 5;2;A")
    assert len(shots) >= SWEEP_AFTER
    drawn = Counter(admiral(shots, Random(seed)) for seed in range(200))
    assert set(drawn) == {Cell(8, 5), *pocket}
    assert 80 <= drawn[Cell(8, 5)] <= 120


def test_late_in_a_game_a_wounded_ship_still_comes_first():
    water = [cell for cell in CELLS if cell.row > 6]
    shots = fired(LAYOUT, SHIP_CELLS[:-3] + water)
    assert len(shots) >= SWEEP_AFTER
    assert {admiral(shots, Random(seed)) for seed in range(20)} <= {(4, 3), (5, 1), (5, 2)}


@pytest.mark.parametrize("shots", [fired(LAYOUT, SHIP_CELLS), shots_of("5;5;H")])
def test_a_finished_or_impossible_game_has_no_shot(shots):
    with pytest.raises(ValueError, match="no cell can hold a ship"):
        admiral(shots, Random(0))


def expecting(styles):
    table = tabled(styles)
    return Forecast(table, np.array([style.belief for style in styles]) / totals(table))


def chances(styles, shots):
    """Of a ship on each cell not yet fired at."""
    weights = placement_weights(expecting(styles), encoded(shots))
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
    expected = np.zeros(PLACEMENT_COUNT)
    for style, belief in zip(styles, beliefs, strict=True):
        weights = plain_weights.placement_weights(
            style, rows, evidence.anchors, evidence.untouched.tolist()
        )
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
    expected = np.zeros(PLACEMENT_COUNT)
    for *wrecks, last in plain_count.layouts(shots):
        expected[placement_of(last)] = 6 ** sum(touch(last, wreck) for wreck in wrecks)
    weights = placement_weights(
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
