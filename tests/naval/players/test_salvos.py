from random import Random
from statistics import mean

import pytest

from naval import CELLS, SHOOTERS, Cell, admiral_after, posterior, unfired
from naval.board import sinkings
from naval.players.hiders import apart, uniform
from naval.players.salvos import next_shots
from naval.solver.deduction import around
from tests.naval.support import LAYOUT, SHIP_CELLS, fired, game_under, shots_of

COUNTING = ["greedy", "master", "admiral"]


@pytest.mark.parametrize("name", SHOOTERS)
def test_every_shooter_ends_a_game_of_whole_salvos_and_keeps_off_the_marked_water(name):
    for size, lie_apart, named in (5, True, True), (3, False, True):
        layout = apart(Random(1)) if lie_apart else LAYOUT
        assert sinkings(game_under(SHOOTERS[name], layout, Random(1), size, lie_apart, named)) == 5


@pytest.mark.parametrize("name", SHOOTERS)
def test_the_last_salvos_take_what_cells_are_left(name):
    last = [Cell(5, 2), Cell(10, 10), Cell(8, 8)]
    shots = fired(LAYOUT, [cell for cell in CELLS if cell not in last])
    assert sorted(next_shots(SHOOTERS[name], shots, Random(0), size=5)) == sorted(last)


def test_a_users_shooter_never_sees_its_own_salvo_answered():
    def first_free(shots, rng):
        return unfired(shots)[0]

    assert next_shots(first_free, (), Random(0), size=3) == CELLS[:3]
    wreck = shots_of("1;1;T 1;2;H")
    assert next_shots(first_free, wreck, Random(0), apart=True) == (Cell(1, 4),)


@pytest.mark.parametrize("name", ["hunt", "parity", "scout", "density", *COUNTING])
def test_a_ship_that_was_shown_tells_which_hit_is_still_open(name):
    shots = shots_of("5;4;T 4;4;A 6;4;A 5;5;T 5;6;H")
    wrecks = [(Cell(5, 5), Cell(5, 6))]
    for rng in map(Random, range(3)):
        assert next_shots(SHOOTERS[name], shots, rng, wrecks=wrecks)[0] in {(5, 3), (5, 2)}


@pytest.mark.parametrize("name", COUNTING)
def test_while_ships_are_missing_a_wounded_one_gets_one_shot_of_a_salvo(name):
    salvo = next_shots(SHOOTERS[name], shots_of("5;5;T"), Random(0), size=5)
    assert salvo[0] in around((Cell(5, 5),))
    assert len({(4, 5), (6, 5), (5, 4), (5, 6)}.intersection(salvo)) <= 2


@pytest.mark.parametrize("name", COUNTING)
def test_the_last_ship_is_tried_on_every_side(name):
    shots = fired(LAYOUT, SHIP_CELLS[:-2]) + shots_of("8;8;T")
    salvo = next_shots(SHOOTERS[name], shots, Random(0), size=4)
    assert set(salvo) == {(7, 8), (9, 8), (8, 7), (8, 9)}


def test_where_ships_lie_apart_admiral_fires_only_where_one_can():
    shots = game_under(SHOOTERS["admiral"], apart(Random(2)), Random(2), lie_apart=True)
    for turn in range(5, len(shots)):
        assert posterior(shots[:turn], "apart").unwrap().chance(shots[turn].cell) > 0


def test_a_layout_used_again_falls_at_once_under_the_rules_too():
    layout = apart(Random(3))
    shooter = admiral_after([uniform(Random(3)), layout, layout])
    games = [game_under(shooter, layout, Random(0), size, lie_apart=True) for size in (1, 5)]
    assert mean(map(len, games)) <= 25
