from dataclasses import replace

import pytest

from naval import CELLS, Cell
from naval.sitting.rules import rules_named
from naval.solver.advice import advise, review, worst
from naval.solver.machine_code import NumbaMissing
from tests.naval.support import LAYOUT
from tests.naval.tui.support import ENEMY_CELLS, WINNING, Run, shots_at


@pytest.fixture
def in_rows(sit):
    """Placing the ships of LAYOUT, which lie along the first five rows."""
    return sit().press("r", "y", "r")


def under(sit, rules):
    return sit(layout=None, rules=rules_named(rules).unwrap()).press("enter")


def ship(run, number):
    entry = run.state.seat.placing.ships[number - 1]
    return f"{entry.start};{entry.direction}"


# Placing


def test_a_rematch_has_the_same_ships_against_others_and_one_key_accepts_them(sit, in_rows):
    again = in_rows.press("enter").state.match
    assert (again.layout, again.shots) == (LAYOUT, ())
    assert again.enemy != sit().state.match.enemy


def test_keys_pick_move_and_turn_a_ship(in_rows):
    assert ship(in_rows.press("tab", "tab", "shift+tab", "right"), 2) == "2;2;E"
    assert ship(in_rows.press("5", "down", "right", "right", "r"), 5) == "6;3;S"


def test_a_ship_turned_at_the_edge_slides_back_in(in_rows):
    assert ship(in_rows.press(*["down"] * 12, "r"), 1) == "6;1;S"


def test_a_ship_is_dragged_and_turned_by_the_cell_that_is_held(in_rows):
    assert ship(in_rows.point("press", Cell(2, 3)), 2) == "2;1;E"
    assert ship(in_rows.point("drag", Cell(4, 3)).point("drag", Cell(8, 7)), 2) == "8;5;E"
    assert ship(in_rows.point("turn", Cell(8, 7)), 2) == "6;7;S"


def test_of_two_ships_that_overlap_the_one_on_top_is_dragged(in_rows):
    in_rows.press("5", "up").point("press", Cell(4, 1)).point("drag", Cell(9, 1))
    assert (ship(in_rows, 4), ship(in_rows, 5)) == ("4;1;E", "9;1;E")


@pytest.mark.parametrize("key", ["enter", "w"])
def test_overlapping_ships_can_be_neither_played_nor_written(in_rows, key):
    before = in_rows.press("down").state
    assert in_rows.press(key).state == before
    assert "Two ships overlap" in in_rows.words
    assert "!!!" in in_rows.words


def test_a_seed_repeats_the_opening_ships_and_their_shuffles_and_gives_no_enemy_away(sit):
    games = [sit(layout=None).press(*"s" * count, "enter").state.match for count in (0, 1, 2, 1)]
    assert games[1] == games[3]
    assert len({*(game.layout for game in games), games[0].enemy}) == 4


def test_apart_draws_again_the_ships_that_were_drawn_and_only_marks_the_players_own(sit, in_rows):
    touching = sit(layout=None, seed=3, rules=frozenset()).press("enter").state.match.layout
    assert sit(layout=None, seed=3).press("7", "enter").state.match.layout != touching
    assert "Two ships touch" in in_rows.press("7", "enter").words
    assert in_rows.press("7", "enter").state.match.layout == LAYOUT


def test_a_level_that_needs_the_solver_is_refused_without_it(in_rows):
    in_rows.state = replace(in_rows.state, no_solver=NumbaMissing().problem)
    assert in_rows.press("expert", "enter").state.note.problem.kind == "no_numba"
    assert in_rows.press("medium", "enter").state.match.level == "medium"


def test_the_expert_uses_past_layouts_unless_that_is_off_or_a_seed_was_given(sit, data):
    sit().press(*WINNING)
    assert sit(level="expert", seed=None).state.match.seen == (LAYOUT,)
    assert sit(level="expert").state.match.seen == ()
    assert Run(data, level="expert").press("t", "o", "escape", "enter").state.match.seen == ()


def test_a_rematch_has_new_ships_if_the_expert_would_know_the_old_ones(sit):
    run = sit(level="expert", seed=None).press("r", "y", "r")
    assert "You have a new fleet" in run.words
    match = run.press("enter").state.match
    assert (match.layout != LAYOUT, match.seen) == (True, (LAYOUT,))


# The battle


@pytest.mark.parametrize("typed", ["2;5", "b5", "B5", "b 5", "B;5", "2,5", "2 ; 5"])
def test_a_typed_cell_has_its_row_first(sit, typed):
    assert sit().press(*typed, "enter").fired == ["2;5"]


def test_no_row_letter_is_a_shortcut(sit):
    diagonal = CELLS[::11]
    assert sit().press(*shots_at(diagonal)).fired == list(map(str, diagonal))


def test_arrows_stop_at_the_edge_and_a_click_fires(sit):
    run = sit().press(*["up"] * 9, "right", "enter")
    assert run.point("hover", Cell(3, 3)).point("press", Cell(7, 2)).fired == ["1;6", "7;2"]


def test_shots_given_while_the_computer_thinks_are_fired_in_order_and_once(sit):
    run = sit().press(*shots_at([CELLS[0], CELLS[1], CELLS[1], CELLS[2]]), replying=False)
    assert run.fired == ["1;1"]
    assert run.press("left").fired == ["1;1", "1;2", "1;3"]


def test_escape_drops_what_was_typed_and_the_shots_in_line(sit):
    run = sit().press(*shots_at(CELLS[:3]), "b", replying=False).press("escape")
    assert (run.fired, run.state.typed) == (["1;1"], "")


@pytest.mark.parametrize(
    ("typed", "kind", "named"),
    [
        ("k5", "off_board", "K5"),
        ("11;5", "off_board", "11;5"),
        ("b5", "repeated", "B5"),
        ("2;5", "repeated", "2;5"),
        ("", "repeated", "B5"),
        ("[/]", "not_cell", "[/]"),
    ],
)
def test_a_mistake_is_named_in_the_form_that_was_typed_and_costs_no_turn(sit, typed, kind, named):
    run = sit().press("b", "5", "enter", *typed, "enter")
    assert (run.state.note.problem.kind, run.fired) == (kind, ["2;5"])
    assert named in str(run.state.note)


def test_a_hint_aims_at_the_likeliest_cell_for_the_levels_way_of_hiding(sit):
    assert sit().press("up", "p").think().state.cursor == Cell(5, 5)
    hard = sit(level="hard").press("p").think().point("hover", Cell(9, 9))
    assert hard.state.cursor == advise((), "hard").unwrap().best != Cell(5, 5)


def test_a_salvo_goes_off_with_its_last_cell_and_a_cell_chosen_twice_is_dropped(sit):
    run = under(sit, "salvo").press(*shots_at([*CELLS[:4], CELLS[0], CELLS[4]]))
    assert (run.fired, run.state.queued) == ([], CELLS[1:5])
    assert run.press(*shots_at([CELLS[5]])).fired == list(map(str, CELLS[1:6]))


def test_one_hint_leads_through_the_likeliest_salvo(sit):
    run = under(sit, "salvo").press("p").think().press(*["enter"] * 5)
    assert run.fired == list(map(str, advise(()).unwrap().likeliest(5)))


def test_marked_water_is_refused_and_costs_no_turn(sit):
    run = under(sit, "apart")
    sunk = run.press(*shots_at(run.state.match.enemy.ships[0])).state.match
    refused = run.point("press", min(sunk.water("player"))).state
    assert (refused.note.problem.kind, refused.match) == ("marked_water", sunk)


def test_resigning_needs_a_yes(sit):
    run = sit().press("r", "n", "y", "escape")
    assert run.state.phase == "battle"
    assert "You resigned." in run.press("r", "y").words


# The review


def test_the_arrows_go_through_the_shots_and_back_to_the_end(sit):
    run = sit().press(*WINNING)
    keys = ["right", "left", "left", "right", "home", "right", "end"]
    assert [run.press(key).state.seat.step for key in keys] == [1, None, 17, None, 1, 2, None]
    assert run.point("press", ENEMY_CELLS[6]).state.seat.step == 7


def test_a_digit_goes_to_a_costly_shot_and_n_places_other_ships(sit):
    run = sit().press(*shots_at(ENEMY_CELLS[:4]), "r", "y").think()
    costliest = worst(review(run.state.match.player_shots))[0]
    assert f"Shot {costliest.number} of 4" in run.press("1").words
    assert run.press("n", "enter").state.match.layout != LAYOUT


def test_a_salvo_is_one_step_of_the_review(sit):
    run = under(sit, "salvo").press(*shots_at(CELLS[:10]), "r", "y")
    assert "Salvo 2 of 2" in run.point("press", CELLS[6]).words
