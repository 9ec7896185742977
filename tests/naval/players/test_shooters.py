from random import Random
from statistics import mean

import pytest

from naval import SHOOTERS, Cell, posterior, unfired
from naval.players.hiders import uniform
from tests.naval.support import LAYOUT, game_of, late_position, shots_of


@pytest.mark.parametrize("name", SHOOTERS)
def test_a_shooter_sinks_touching_ships_without_a_repeat_and_a_seed_repeats_it(name):
    games = [game_of(SHOOTERS[name], LAYOUT, Random(seed)) for seed in (0, 1, 2, 3, 0)]
    assert all(len({cell for cell, _ in shots}) == len(shots) for shots in games)
    assert games[0] == games[-1]
    assert len(set(games)) > 1


def test_each_step_up_is_stronger():
    layouts = [uniform(Random(seed)) for seed in range(25)]
    means = [
        mean(len(game_of(SHOOTERS[name], layout, Random(k))) for k, layout in enumerate(layouts))
        for name in ("random", "hunt", "parity", "density")
    ]
    assert means == sorted(means, reverse=True)


def test_greedy_fires_at_a_likeliest_cell_all_game():
    shots = game_of(SHOOTERS["greedy"], uniform(Random(3)), Random(3))
    for n, shot in enumerate(shots):
        known = posterior(shots[:n]).unwrap()
        assert known.chance(shot.cell) == max(map(known.chance, unfired(shots[:n])))


@pytest.mark.parametrize(
    "name", ["hunt", "parity", "scout", "density", "greedy", "master", "admiral"]
)
def test_a_line_of_hits_is_followed(name):
    assert SHOOTERS[name](shots_of("5;4;A 5;5;T 5;6;T"), Random(0)) == Cell(5, 7)


def test_master_has_more_games_than_the_boards_eight_symmetries():
    openings = {game_of(SHOOTERS["master"], LAYOUT, Random(seed))[:6] for seed in range(30)}
    assert len(openings) > 16


@pytest.mark.parametrize("name", ["greedy", "master", "admiral"])
def test_it_plays_on_from_positions_that_it_would_never_reach(name):
    for shots in map(late_position, range(15)):
        known = posterior(shots).unwrap()
        if any(map(known.chance, unfired(shots))):
            cell = SHOOTERS[name](shots, Random(0))
            assert cell in unfired(shots)
            assert known.chance(cell) > 0
