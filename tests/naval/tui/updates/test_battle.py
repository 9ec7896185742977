from dataclasses import replace

import pytest

from naval.board import CELLS, Cell
from naval.play.match import turn
from naval.play.state import Debrief
from naval.solver.advice import advise
from naval.tui.thinking import next_job, quick_reply
from naval.tui.updates.battle import begin
from naval.tui.updates.inputs import point
from tests.naval.support import LAYOUT
from tests.naval.tui.support import (
    BATTLE,
    PLACING,
    WINNING,
    played,
    pressed,
    shots_at,
    thought,
)


def fired(state):
    return [str(shot.cell) for shot in state.match.game.player_shots]


@pytest.mark.parametrize("typed", ["2;5", "b5", "B5", "b 5", "B;5", "2,5", "2 ; 5"])
def test_a_typed_cell_has_its_row_first(typed):
    assert fired(pressed(BATTLE, *typed, "enter")) == ["2;5"]


def test_every_cell_can_be_typed_so_no_row_letter_is_a_shortcut():
    assert [fired(pressed(BATTLE, *shots_at([cell]))) for cell in CELLS] == [
        [str(cell)] for cell in CELLS
    ]


def test_arrows_stop_at_the_edge_and_a_click_fires():
    assert fired(pressed(BATTLE, *["up"] * 9, "right", "enter")) == ["1;6"]
    assert fired(point(BATTLE, "press", Cell(7, 2))) == ["7;2"]
    assert fired(point(BATTLE, "hover", Cell(7, 2))) == []


@pytest.mark.parametrize(
    ("typed", "kind"),
    [("k5", "off_board"), ("0;3", "off_board"), ("b5", "repeated"), ("[/]", "not_cell")],
)
def test_a_mistake_is_named_and_costs_no_turn(typed, kind):
    before = played(BATTLE, *"b5", "enter")
    after = played(before, *typed, "enter")
    assert (after.note.problem.kind, after.match) == (kind, before.match)


def test_the_game_is_the_one_that_the_shared_turn_gives():
    match = BATTLE.match
    for cell in CELLS[:12]:
        match = turn(match, cell).unwrap()
    assert played(BATTLE, *shots_at(CELLS[:12])).match == match


def test_shots_typed_while_the_opponent_thinks_are_fired_in_order_and_once():
    state = pressed(BATTLE, *shots_at([Cell(1, 1), Cell(2, 2), Cell(2, 2), Cell(3, 3)]))
    assert fired(state) == ["1;1"]
    assert fired(thought(state)) == ["1;1", "2;2", "3;3"]
    assert fired(thought(pressed(state, "escape"))) == ["1;1"]


def test_a_hint_aims_at_the_likeliest_cell_for_the_levels_way_of_hiding():
    easy = thought(pressed(BATTLE, "up", "p"))
    hard = thought(pressed(begin(replace(PLACING, level="hard"), LAYOUT), "p"))
    assert easy.phase.cursor == Cell(5, 5)
    assert hard.phase.cursor == advise((), "hard").unwrap().best != Cell(5, 5)


@pytest.mark.parametrize("key", "pm")
def test_a_game_is_marked_once_odds_are_shown_and_stays_so(key):
    asked = pressed(BATTLE, key)
    assert not asked.match.hinted
    assert played(thought(asked), "m", "enter").match.hinted


def test_a_mark_made_while_the_opponent_thinks_outlasts_its_shot():
    state = replace(pressed(BATTLE, "enter"), warm=frozenset({"easy"}))
    reply = next_job(state)()
    marked = replace(state, phase=replace(state.phase, match=replace(state.match, hinted=True)))
    assert reply(marked).match == replace(quick_reply(state).match, hinted=True)


def test_the_last_hit_ends_the_battle():
    assert isinstance(played(BATTLE, *WINNING).phase, Debrief)


@pytest.mark.parametrize(
    ("settings", "seen"), [({}, (LAYOUT,)), ({"remembers": False}, ()), ({"seeded": True}, ())]
)
def test_the_expert_uses_past_fleets_unless_that_is_off_or_a_seed_was_given(settings, seen):
    state = replace(PLACING, level="expert", seen=(LAYOUT,), **settings)
    assert pressed(state, "enter").match.seen == seen
