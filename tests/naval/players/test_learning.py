import pickle
from random import Random
from statistics import mean

import numpy as np
import pytest
from returns.result import Success

from naval import SHOOTERS, Layout, admiral_after
from naval.edge.storage.memory import MOST_LAYOUTS
from naval.players.admiral.learning import forecast, habits
from naval.players.admiral.odds import placement_weights
from naval.players.admiral.placements import ACROSS, IN_A_CORNER, LENGTH, placements_of
from naval.players.hiders import uniform
from naval.players.shooters import REMEMBERED
from naval.solver.kernel.positions import encoded
from tests.naval.players.hiding_habits import HABITS, mirrored, one_ship_moved
from tests.naval.support import LAYOUT, SHIP_CELLS, fired, game_of

FILE = uniform(Random(7))


def drawn(hider, games, seed=0):
    rng = Random(seed)
    return [hider(rng) for _ in range(games)]


def fleets(layouts):
    return tuple(map(placements_of, layouts))


def mean_shots(shooter, layouts):
    return mean(len(game_of(shooter, layout, Random(k))) for k, layout in enumerate(layouts))


def chance_of(layout, seen):
    """That admiral gave to this very layout: its weight once all of it is known."""
    shots = fired(layout, [cell for ship in layout.ships for cell in ship])
    return placement_weights(forecast(fleets(seen)), encoded(shots)).max()


def bits_gained(seen, layouts):
    """How much better than a stranger it foretells them: each bit doubles their chance."""
    return mean(np.log2(chance_of(layout, seen) / chance_of(layout, [])) for layout in layouts)


def test_the_same_file_falls_in_25_shots_even_after_many_others():
    assert mean_shots(admiral_after([FILE]), [FILE] * 3) <= 25
    assert mean_shots(admiral_after([*drawn(uniform, 8), FILE]), [FILE] * 3) <= 25


def test_files_taken_in_turn_are_all_known():
    files = drawn(uniform, 3)
    assert mean_shots(admiral_after(files), files) <= 25


def test_mirroring_the_file_or_moving_one_ship_hides_little():
    shooter = admiral_after([FILE] * 2)
    assert mean_shots(shooter, drawn(lambda rng: mirrored(FILE, rng), 4)) <= 32
    assert mean_shots(shooter, drawn(lambda rng: one_ship_moved(FILE, rng), 6)) <= 38


def test_one_side_of_the_board_saves_four_shots():
    layouts = drawn(HABITS["left half"], 30)
    learnt = mean_shots(admiral_after(layouts[:20]), layouts[20:])
    assert learnt <= mean_shots(SHOOTERS["admiral"], layouts[20:]) - 4


@pytest.mark.parametrize("habit", ["never touching", "2-ship in a corner", "all across"])
def test_a_habit_makes_the_next_fleets_over_twice_as_likely(habit):
    layouts = drawn(HABITS[habit], 24)
    assert bits_gained(layouts[:20], layouts[20:]) > 1


def test_a_uniform_player_teaches_nothing_false():
    layouts = drawn(uniform, 28)
    assert len(set(habits(fleets(layouts))[LENGTH == 3])) == 1
    assert bits_gained(layouts[:20], layouts[20:]) > -0.3


def test_a_new_habit_replaces_an_old_one():
    seen = drawn(HABITS["left half"], 12) + drawn(HABITS["in the centre"], 6)
    assert bits_gained(seen, drawn(HABITS["in the centre"], 4, seed=1)) > 3


def test_a_habit_of_one_ship_is_not_laid_on_the_others():
    chances = habits(fleets(drawn(HABITS["2-ship in a corner"], 20)))
    assert chances[IN_A_CORNER & (LENGTH == 2)].sum() > 0.9
    assert chances[IN_A_CORNER & (LENGTH == 5)].sum() == pytest.approx(8 / 120)
    assert chances[ACROSS & (LENGTH == 2)].sum() == pytest.approx(0.5)


def test_nothing_is_ever_ruled_out():
    assert mean_shots(admiral_after([LAYOUT] * 20), drawn(uniform, 5)) <= 55


def test_with_nothing_seen_it_is_admiral():
    plain = game_of(SHOOTERS["admiral"], FILE, Random(1))
    assert game_of(admiral_after([]), FILE, Random(1)) == plain


def test_it_is_pure_and_travels_to_another_process():
    seen = drawn(uniform, 3)
    shooter = admiral_after(seen)
    game = game_of(shooter, FILE, Random(1))
    seen.append(FILE)
    assert game_of(shooter, FILE, Random(1)) == game
    assert game_of(pickle.loads(pickle.dumps(shooter)), FILE, Random(1)) == game


def test_the_order_and_direction_of_a_files_ships_do_not_matter():
    backwards = Layout(tuple(ship[::-1] for ship in reversed(LAYOUT.ships)))
    shots = game_of(admiral_after([backwards]), LAYOUT, Random(1))
    assert shots == game_of(admiral_after([LAYOUT]), LAYOUT, Random(1))
    assert len(shots) <= len(SHIP_CELLS) + 8


def test_a_memory_and_a_save_keep_every_layout_that_teaches():
    seen = fleets(drawn(HABITS["all across"], REMEMBERED + 5))
    assert REMEMBERED <= MOST_LAYOUTS
    whole, kept = forecast(seen), forecast(seen[-REMEMBERED:])
    assert np.array_equal(whole.beliefs, kept.beliefs)
    assert np.array_equal(whole.table.biases, kept.table.biases)


@pytest.mark.parametrize(
    ("given", "advice"),
    [(FILE, "a list of layouts"), (["barcos.csv"], "read_layout"), ([Success(FILE)], "unwrap")],
)
def test_what_is_not_a_list_of_layouts_is_refused_at_once(given, advice):
    with pytest.raises(TypeError, match=advice):
        admiral_after(given)


@pytest.mark.filterwarnings("error")
def test_the_narrowest_habit_kept_for_longest_overflows_nothing():
    assert mean_shots(admiral_after([LAYOUT] * REMEMBERED), [LAYOUT]) == len(SHIP_CELLS)
