from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from naval.board import BOARD, CELLS, Cell
from naval.players.levels import hide
from naval.sitting.jobs import odds_job, reply_job
from naval.sitting.placing import Placing, shuffled
from naval.sitting.rules import Rule
from naval.sitting.state import Debrief
from naval.sitting.update import Do, Drag, Fire, Grab, Nudge, Pick, Rotate, SwitchRule, new_game
from naval.sitting.view import view
from naval.solver.advice import advise
from naval.solver.machine_code import NumbaMissing
from tests.naval.sitting.support import (
    BATTLE,
    PLACING,
    WON,
    after,
    fired,
    played,
    replied,
    thought,
    under,
    worked,
)
from tests.naval.support import LAYOUT, turn

# Placing

CELL = st.sampled_from(CELLS)
ARRANGING = st.one_of(
    st.sampled_from([*map(Nudge, "NSEO"), Rotate(), Do.NEXT, Pick(2)]),
    *(st.builds(intention, CELL) for intention in (Grab, Drag, Rotate)),
)


@given(st.lists(ARRANGING, max_size=25))
def test_ships_stay_on_the_board_and_play_starts_exactly_when_they_cover_17_cells(intentions):
    state = after(PLACING, *intentions)
    covered = {cell for entry in state.phase.ships for cell in entry.ship}
    assert covered <= BOARD
    assert bool(after(state, Do.START).match) == (len(covered) == 17)


def test_a_seed_repeats_the_opening_layout_and_its_shuffles_without_giving_the_enemy_away():
    games = [after(PLACING, *[Do.SHUFFLE] * count, Do.START).match for count in (0, 1, 2, 1)]
    assert shuffled(1) == PLACING.phase != shuffled(2)
    assert games[1] == games[3]
    assert len({*(game.layout for game in games), hide("easy", 1)}) == 4


def test_a_level_that_needs_the_solver_is_refused_without_it():
    medium = after(replace(PLACING, no_solver=NumbaMissing().problem), Do.NEXT_LEVEL)
    assert after(medium, Do.START).match.level == "medium"
    assert after(medium, Do.NEXT_LEVEL, Do.START).note.problem.kind == "no_numba"


@pytest.mark.parametrize(
    ("settings", "seen"), [({}, (LAYOUT,)), ({"remembers": False}, ()), ({"seeded": True}, ())]
)
def test_the_expert_uses_past_layouts_unless_that_is_off_or_a_seed_was_given(settings, seen):
    state = replace(PLACING, level="expert", seen=(LAYOUT,), **settings)
    assert after(state, Do.START).match.seen == seen


def test_apart_draws_again_the_ships_that_were_drawn_and_only_marks_the_players_own():
    touching = replace(PLACING, seed=3, phase=shuffled(3))
    assert after(touching, Do.START).match.layout != under("apart", touching).match.layout
    own = new_game(replace(PLACING, rules=frozenset({Rule.APART})), LAYOUT)
    assert all(vessel.clashing for vessel in view(after(own, Do.START)).body.vessels)
    assert after(own, SwitchRule(Rule.APART), Do.START).match.layout == LAYOUT


# The battle


def test_the_game_is_the_one_that_the_shared_turn_gives():
    match = BATTLE.match
    for cell in CELLS[:12]:
        match = turn(match, cell).unwrap()
    assert played(BATTLE, CELLS[:12]).match == match


@pytest.mark.parametrize(("cell", "kind"), [(Cell(11, 5), "off_board"), (Cell(2, 5), "repeated")])
def test_an_illegal_shot_is_named_and_costs_no_turn(cell, kind):
    before = played(BATTLE, [Cell(2, 5)])
    refused = played(before, [cell])
    assert (refused.note.problem.kind, refused.phase) == (kind, before.phase)


def test_shots_given_while_the_opponent_thinks_are_fired_in_order_and_once():
    state = after(BATTLE, *map(Fire, [Cell(1, 1), Cell(2, 2), Cell(2, 2), Cell(3, 3)]))
    assert fired(state) == ["1;1"]
    assert fired(replied(state)) == ["1;1", "2;2", "3;3"]
    assert fired(replied(after(state, Do.HOLD_FIRE))) == ["1;1"]


def test_a_hint_aims_at_the_likeliest_cell_for_the_levels_way_of_hiding():
    easy = thought(after(BATTLE, Nudge("N"), Do.HINT))
    hard = thought(after(new_game(replace(PLACING, level="hard"), LAYOUT), Do.HINT))
    assert easy.phase.cursor == Cell(5, 5)
    assert hard.phase.cursor == advise((), "hard").unwrap().best != Cell(5, 5)


@pytest.mark.parametrize("asking", [Do.HINT, Do.HEAT])
def test_a_game_is_marked_once_odds_are_shown_and_stays_so(asking):
    asked = after(BATTLE, asking)
    assert not asked.match.hinted
    assert replied(after(thought(asked), Do.HEAT, Fire())).match.hinted


def test_a_mark_made_while_the_opponent_thinks_outlasts_its_shot():
    state = after(BATTLE, Fire(), Do.HINT)
    reply = worked(reply_job(state))
    marked = worked(odds_job(state))(state)
    assert reply(marked).match == replace(replied(state).match, hinted=True)


def test_a_salvo_goes_off_with_its_last_cell_and_a_cell_chosen_twice_is_dropped():
    choosing = after(under("salvo"), *map(Fire, [*CELLS[:4], CELLS[0], CELLS[4]]))
    assert (fired(choosing), choosing.phase.queued) == ([], CELLS[1:5])
    assert fired(after(choosing, Fire(CELLS[5]))) == list(map(str, CELLS[1:6]))


def test_one_hint_leads_through_the_likeliest_salvo():
    state = after(thought(after(under("salvo"), Do.HINT)), *[Fire()] * 5)
    assert fired(state) == list(map(str, advise(()).unwrap().likeliest(5)))


def test_marked_water_is_refused_and_costs_no_turn():
    start = under("apart")
    sunk = played(start, start.match.enemy.ships[0])
    refused = played(sunk, sorted(sunk.match.water("player"))[:1])
    assert (refused.note.problem.kind, refused.match) == ("marked_water", sunk.match)


def test_resigning_needs_a_yes_and_a_reply_on_its_way_changes_nothing():
    state = after(BATTLE, Fire())
    assert after(state, Do.RESIGN, Do.DISMISS, Do.YES).phase == state.phase
    resigned = after(state, Do.RESIGN, Do.YES)
    assert (resigned.match.winner, view(resigned).body.result) == ("enemy", "You resigned.")
    assert worked(reply_job(state))(resigned) == resigned


def test_the_last_hit_ends_the_battle():
    assert isinstance(WON.phase, Debrief)


# The debrief


def test_a_rematch_has_the_same_layout_to_arrange_against_another():
    again = after(WON, Do.REMATCH, Do.START).match
    assert (again.layout, again.shots) == (WON.match.layout, ())
    assert again.enemy != WON.match.enemy
    assert after(WON, Do.REMATCH, Pick(4), Nudge("S"), Do.START).match.layout != LAYOUT
    assert isinstance(after(WON, Do.NEW_GAME).phase, Placing)


def test_a_rematch_has_a_new_layout_if_the_expert_would_know_the_old_one():
    learnt = replace(WON, level="expert", seen=(LAYOUT,))
    again = after(learnt, Do.REMATCH)
    assert "You have a new fleet" in view(again).note
    match = after(again, Do.START).match
    assert match.layout != LAYOUT
    assert match.seen == (LAYOUT,)
    assert after(replace(learnt, remembers=False), Do.REMATCH, Do.START).match.layout == LAYOUT


def test_a_review_that_ends_after_the_rematch_began_changes_nothing_on_show():
    late = worked(odds_job(WON))
    assert view(late(after(WON, Do.REMATCH))) == view(after(WON, Do.REMATCH))
