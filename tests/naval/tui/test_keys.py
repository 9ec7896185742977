from dataclasses import replace

import pytest

from naval.board import CELLS, Cell
from naval.layout import Entry
from naval.sitting.placing import Placing
from naval.sitting.update import Do, Pick
from naval.tui.keys import Terminal, point
from tests.naval.sitting.support import (
    BATTLE,
    ENEMY_CELLS,
    PLACING,
    WON,
    after,
    fired,
    played,
    replied,
    thought,
)
from tests.naval.support import LAYOUT
from tests.naval.tui.support import pressed, shots_at

ROWS = tuple(Entry(n, Cell(n, 1), "E", length) for n, length in enumerate((5, 4, 3, 3, 2), 1))
IN_ROWS = replace(PLACING, phase=Placing(ROWS))


def ship(terminal, number):
    entry = terminal.state.phase.ships[number - 1]
    return f"{entry.start};{entry.direction}"


def test_one_key_accepts_the_layout():
    assert pressed(IN_ROWS, "enter").state.match.layout == LAYOUT


def test_keys_pick_move_and_turn_a_ship():
    assert ship(pressed(IN_ROWS, "5", "down", "right", "right", "r"), 5) == "6;3;S"
    assert ship(pressed(IN_ROWS, "tab", "tab", "shift+tab", "right"), 2) == "2;2;E"


def test_a_ship_turned_at_the_edge_slides_back_in():
    assert ship(pressed(IN_ROWS, *["down"] * 12, "r"), 1) == "6;1;S"


def test_a_ship_is_dragged_and_turned_by_the_cell_that_is_held():
    held = point(Terminal(IN_ROWS), "press", Cell(2, 3))
    assert held.state.phase.ships == ROWS
    dragged = point(point(held, "drag", Cell(4, 3)), "drag", Cell(8, 7))
    assert ship(dragged, 2) == "8;5;E"
    assert ship(point(dragged, "turn", Cell(8, 7)), 2) == "6;7;S"


@pytest.mark.parametrize("key", ["enter", "w"])
def test_overlapping_ships_can_be_neither_played_nor_written(key):
    assert pressed(IN_ROWS, "down", key) == pressed(IN_ROWS, "down")


@pytest.mark.parametrize("typed", ["2;5", "b5", "B5", "b 5", "B;5", "2,5", "2 ; 5"])
def test_a_typed_cell_has_its_row_first(typed):
    assert fired(pressed(BATTLE, *typed, "enter").state) == ["2;5"]


def test_every_cell_can_be_typed_so_no_row_letter_is_a_shortcut():
    for cell in CELLS:
        assert fired(pressed(BATTLE, *shots_at([cell])).state) == [str(cell)]


def test_arrows_stop_at_the_edge_and_a_click_fires():
    assert fired(pressed(BATTLE, *["up"] * 9, "right", "enter").state) == ["1;6"]
    assert fired(point(Terminal(BATTLE), "press", Cell(7, 2)).state) == ["7;2"]
    assert fired(point(Terminal(BATTLE), "hover", Cell(7, 2)).state) == []


def test_escape_drops_what_was_typed_and_the_shots_in_line():
    terminal = pressed(BATTLE, *shots_at(CELLS[:3]), "b", "escape")
    assert (fired(replied(terminal.state)), terminal.typed) == (["1;1"], "")


@pytest.mark.parametrize(
    ("typed", "kind"),
    [("k5", "off_board"), ("0;3", "off_board"), ("b5", "repeated"), ("[/]", "not_cell")],
)
def test_a_mistake_is_named_and_costs_no_turn(typed, kind):
    before = played(BATTLE, [Cell(2, 5)])
    refused = pressed(before, *typed, "enter").state
    assert (refused.note.problem.kind, refused.match) == (kind, before.match)


def test_the_arrows_go_through_the_turns_and_back_to_the_end():
    keys = [["right"], ["left"], ["left", "right"], ["home", "right"], ["right", "end"]]
    assert [pressed(WON, *each).state.phase.step for each in keys] == [1, 17, None, 2, None]
    assert point(Terminal(WON), "press", ENEMY_CELLS[6]).state.phase.step == 7


def test_one_key_does_each_thing_after_a_game():
    reviewed = thought(WON)
    for key, intention in ("r", Do.REMATCH), ("n", Do.NEW_GAME), ("1", Pick(0)):
        assert pressed(reviewed, key).state == after(reviewed, intention) != reviewed


@pytest.mark.parametrize(
    ("keys", "named"), [("k5", "K5"), ("11;5", "11;5"), ("2;5", "2;5"), ("b5", "B5"), ("", "B5")]
)
def test_a_mistake_is_answered_in_the_form_that_was_typed(keys, named):
    assert named in str(pressed(played(BATTLE, [Cell(2, 5)]), *keys, "enter").state.note)
