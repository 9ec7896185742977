from dataclasses import replace

from naval.play.state import Placing
from naval.solver.advice import review
from naval.tui.thinking import next_job
from naval.tui.updates.debrief import before_turn
from naval.tui.updates.inputs import point
from tests.naval.tui.support import BATTLE, ENEMY_CELLS, WINNING, played, pressed, thought

WON = played(BATTLE, *WINNING)


def test_the_arrows_go_through_the_turns_and_back_to_the_end():
    keys = [["right"], ["left"], ["left", "right"], ["home", "right"], ["right", "end"]]
    assert [pressed(WON, *each).phase.turn for each in keys] == [1, 17, None, 2, None]
    assert point(WON, "press", ENEMY_CELLS[6]).phase.turn == 7


def test_a_turn_is_judged_by_what_was_known_before_it():
    known = before_turn(pressed(WON, "left").phase)
    assert list(known) == ["player"]  # the opponent never had a 17th shot
    assert known["player"].shots == WON.match.game.player_shots[:16]


def test_both_sides_are_reviewed_and_a_digit_goes_to_a_costly_shot():
    state = thought(WON)
    ours = state.phase.moves["player"]
    assert state.phase.moves["enemy"] == review(WON.match.game.enemy_shots)
    assert pressed(state, "1").phase.turn == max(ours, key=lambda move: move.given_up).number


def test_a_rematch_is_one_key_with_the_same_fleet_against_another():
    again = pressed(WON, "r").match
    assert (again.game.layout, again.game.shots) == (WON.match.game.layout, ())
    assert again.enemy != WON.match.enemy
    assert isinstance(pressed(WON, "n").phase, Placing)


def test_a_rematch_has_a_new_fleet_if_the_expert_would_know_the_old_one():
    fleet = WON.match.game.layout
    learnt = replace(WON, level="expert", seen=(fleet,))
    again = pressed(learnt, "r")
    assert again.match.game.layout != fleet
    assert (again.match.seen, again.note.phrase) == ((fleet,), "fresh_fleet")
    assert pressed(replace(learnt, remembers=False), "r").match.game.layout == fleet


def test_a_review_that_ends_after_the_rematch_began_changes_nothing():
    late = next_job(replace(WON, warm=frozenset({"easy"})))()
    assert late(pressed(WON, "r")) == pressed(WON, "r")
