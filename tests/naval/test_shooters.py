from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from naval import SHOOTERS, Cell, parse_layout, posterior
from naval.board import CELLS, unfired
from naval.players.duels import solo
from naval.players.hiders import HIDERS, along_border, uniform
from naval.players.levels import LEVELS
from naval.players.master import policy
from naval.players.matches import new_match, turn
from naval.solver.kernel import positions
from tests.naval.support import LAYOUT, game_of, late_position, shots_of


@pytest.mark.parametrize("name", SHOOTERS)
def test_a_shooter_sinks_touching_ships_without_a_repeat_and_a_seed_repeats_it(name):
    games = [game_of(SHOOTERS[name], LAYOUT, Random(seed)) for seed in (0, 1, 2, 3, 0)]
    assert all(len({cell for cell, _ in shots}) == len(shots) for shots in games)
    assert games[0] == games[-1]
    assert len(set(games)) > 1


@pytest.mark.parametrize("level", LEVELS)
def test_the_opponent_cannot_see_the_players_ships(level):
    """Against two fleets it fires at the very same cells until it hears different answers."""
    other = parse_layout("10;1;E;5\n9;1;E;4\n10;8;E;3\n1;8;E;3\n2;10;S;2")
    layouts, longest = (LAYOUT, other.unwrap()), 0
    taken = {cell for layout in layouts for ship in layout.ships for cell in ship}
    for seed in range(30):
        matches = [new_match(ours, level, seed) for ours in layouts]
        for number, cell in enumerate(CELLS):
            matches = [turn(match, cell).unwrap() for match in matches]
            one, two = (match.game.enemy_shots[-1].cell for match in matches)
            assert one == two
            if one in taken:
                longest = max(longest, number)
                break
    assert longest >= 3


def test_the_arenas_referee_answers_as_the_games_does():
    heard = []

    def listening(shots, rng):
        heard.append(shots)
        return SHOOTERS["random"](shots, rng)

    shots = game_of(SHOOTERS["random"], LAYOUT, Random(0))
    assert solo(listening, LAYOUT, Random(0)).unwrap() == len(shots)
    assert heard[-1] == shots[:-1]


def test_each_step_up_is_stronger():
    layouts = [uniform(Random(seed)) for seed in range(80)]
    means = [
        mean(solo(SHOOTERS[name], layout, Random(k)).unwrap() for k, layout in enumerate(layouts))
        for name in ("random", "hunt", "parity", "density")
    ]
    assert means == sorted(means, reverse=True)


def test_master_keeps_its_strength():
    """A survey that no longer matches the weights would cost many shots, not a fraction of one."""
    games = (solo(SHOOTERS["master"], uniform(Random(k)), Random(k)) for k in range(400))
    assert mean(game.unwrap() for game in games) < 45.3


def test_greedy_fires_at_a_likeliest_cell_all_game():
    shots = game_of(SHOOTERS["greedy"], uniform(Random(3)), Random(3))
    for n, shot in enumerate(shots):
        known = posterior(shots[:n]).unwrap()
        assert known.chance(shot.cell) == max(map(known.chance, unfired(shots[:n])))


@pytest.mark.parametrize("name", ["hunt", "parity", "density", "greedy", "master"])
def test_a_line_of_hits_is_followed(name):
    assert SHOOTERS[name](shots_of("5;4;A 5;5;T 5;6;T"), Random(0)) == Cell(5, 7)


def test_memory_changes_no_shot():
    layout = uniform(Random(8))
    game_of(SHOOTERS["master"], layout, Random(1))
    fresh = positions.as_shooter(policy.choices)
    assert game_of(fresh, layout, Random(2)) == game_of(SHOOTERS["master"], layout, Random(2))


def test_master_has_more_games_than_the_boards_eight_symmetries():
    openings = {game_of(SHOOTERS["master"], LAYOUT, Random(seed))[:6] for seed in range(30)}
    assert len(openings) > 16


def test_master_plays_on_from_positions_that_it_would_never_reach():
    for shots in map(late_position, range(15)):
        known = posterior(shots).unwrap()
        if any(map(known.chance, unfired(shots))):
            cell = SHOOTERS["master"](shots, Random(0))
            assert cell in unfired(shots)
            assert known.chance(cell) > 0


def occupancy(hider, draws):
    rng = Random(0)
    ships = (ship for _ in range(draws) for ship in HIDERS[hider](rng).ships)
    return Counter(cell for ship in ships for cell in ship)


def test_uniform_layouts_match_the_exact_counts_of_the_opening():
    draws, opening = 60_000, posterior([]).unwrap()
    seen, odds = occupancy("uniform", draws), {cell: opening.chance(cell) for cell in CELLS}
    z = {c: (seen[c] - draws * p) / (draws * p * (1 - p)) ** 0.5 for c, p in odds.items()}
    assert max(map(abs, z.values())) < 4
    # Placing ship by ship favours the middle a little; this sum is where that shows.
    border = [cell for cell in CELLS if {1, 10} & set(cell)]
    expected = draws * sum(odds[cell] for cell in border)
    assert abs(sum(seen[cell] for cell in border) - expected) < 3 * 3.3 * draws**0.5


def test_hard_layouts_favour_no_cell_much():
    assert max(occupancy("hard", 10_000).values()) <= 3000


def test_edges_and_apart_keep_their_rule():
    for rng in map(Random, range(30)):
        assert all(map(along_border, HIDERS["edges"](rng).ships))
        for one, other in combinations(HIDERS["apart"](rng).ships, 2):
            assert min(max(abs(a - c), abs(b - d)) for a, b in one for c, d in other) > 1
