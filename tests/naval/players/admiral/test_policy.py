from collections import Counter
from random import Random
from statistics import mean

import pytest

from naval import SHOOTERS, Cell, parse_layout, posterior
from naval.board import CELLS, unfired
from naval.players.admiral.policy import SWEEP_AFTER
from naval.players.duels import solo
from naval.players.hiders import edges
from tests.naval.players.hiding_habits import HABITS
from tests.naval.support import LAYOUT, SHIP_CELLS, fired, game_of, late_position, shots_of

admiral = SHOOTERS["admiral"]
BEATS_MASTER = parse_layout("10;4;N;5\n5;1;N;4\n10;5;E;3\n1;10;S;3\n1;1;E;2").unwrap()


def mean_shots(hider, games):
    return mean(solo(admiral, hider(rng), rng).unwrap() for rng in map(Random, range(games)))


def test_the_border_is_no_refuge():
    assert mean_shots(edges, 20) <= 35  # master needs 51


def test_the_layout_that_beats_master_does_not_beat_it():
    assert mean_shots(lambda _: BEATS_MASTER, 15) <= 50  # master needs 58


@pytest.mark.parametrize("habit", HABITS)
def test_it_fires_only_where_a_ship_can_be_whatever_the_habit(habit):
    shots = game_of(admiral, HABITS[habit](Random(0)), Random(0))
    for turn in range(20, len(shots)):
        assert posterior(shots[:turn]).unwrap().chance(shots[turn].cell) > 0


def test_it_plays_on_from_positions_that_it_would_never_reach():
    for shots in map(late_position, range(15)):
        known = posterior(shots).unwrap()
        if any(map(known.chance, unfired(shots))):
            cell = admiral(shots, Random(0))
            assert cell in unfired(shots)
            assert known.chance(cell) > 0


def test_late_in_a_game_an_unlikely_pocket_is_as_soon_tried_as_open_water():
    cross = {Cell(8, 5), Cell(7, 5), Cell(9, 5), Cell(8, 4), Cell(8, 6)}  # four berths meet at 8;5
    pocket = {Cell(4, 7), Cell(4, 8)}  # one berth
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
