from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from naval.board import BOARD, CELLS, Cell
from naval.layout import Entry
from naval.play.state import Placing
from naval.players.levels import hide
from naval.solver.machine_code import NumbaMissing
from naval.tui.updates.inputs import point
from naval.tui.updates.placing import random_fleet
from tests.naval.support import LAYOUT
from tests.naval.tui.support import PLACING, pressed

ROWS = tuple(Entry(n, Cell(n, 1), "E", length) for n, length in enumerate((5, 4, 3, 3, 2), 1))
IN_ROWS = replace(PLACING, phase=Placing(ROWS))


def ship(state, number):
    entry = state.phase.ships[number - 1]
    return f"{entry.start};{entry.direction}"


def test_one_key_accepts_the_fleet():
    assert pressed(IN_ROWS, "enter").match.game.layout == LAYOUT


def test_keys_pick_move_and_turn_a_ship():
    assert ship(pressed(IN_ROWS, "5", "down", "right", "right", "r"), 5) == "6;3;S"
    assert ship(pressed(IN_ROWS, "tab", "tab", "shift+tab", "right"), 2) == "2;2;E"


def test_a_ship_turned_at_the_edge_slides_back_in():
    assert ship(pressed(IN_ROWS, *["down"] * 12, "r"), 1) == "6;1;S"


def test_a_ship_is_dragged_and_turned_by_the_cell_that_is_held():
    held = point(IN_ROWS, "press", Cell(2, 3))
    assert held.phase.ships == ROWS
    dragged = point(point(held, "drag", Cell(4, 3)), "drag", Cell(8, 7))
    assert ship(dragged, 2) == "8;5;E"
    assert ship(point(dragged, "turn", Cell(8, 7)), 2) == "6;7;S"


def test_overlapping_ships_can_be_neither_played_nor_written():
    for key in "enter", "w":
        assert pressed(IN_ROWS, "down", key) == pressed(IN_ROWS, "down")


KEYS = st.sampled_from(["up", "down", "left", "right", "r", "tab", "3"])
GESTURES = st.tuples(st.sampled_from(["press", "drag", "turn", "hover"]), st.sampled_from(CELLS))


@given(st.lists(KEYS | GESTURES, max_size=25))
def test_ships_stay_on_the_board_and_play_starts_exactly_when_they_cover_17_cells(inputs):
    state = PLACING
    for each in inputs:
        state = pressed(state, each) if isinstance(each, str) else point(state, *each)
    covered = {cell for entry in state.phase.ships for cell in entry.ship}
    assert covered <= BOARD
    assert bool(pressed(state, "enter").match) == (len(covered) == 17)


def test_a_seed_repeats_the_opening_fleet_and_its_shuffles_without_giving_the_enemy_away():
    fleets = [pressed(PLACING, *"s" * count, "enter").match.game.layout for count in (0, 1, 2, 1)]
    assert random_fleet(1) == PLACING.phase != random_fleet(2)
    assert fleets[1] == fleets[3]
    assert len({*fleets, hide("easy", 1)}) == 4


def test_a_level_that_needs_the_solver_is_refused_without_it():
    state = replace(PLACING, no_solver=NumbaMissing().problem)
    assert pressed(state, "l", "enter").match.level == "medium"
    assert pressed(state, "l", "l", "enter").note.problem.kind == "no_numba"
