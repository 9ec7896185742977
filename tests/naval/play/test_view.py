from dataclasses import replace

import pytest

from naval.board import CELLS
from naval.play.chart import Mark
from naval.play.update import Do, Pick
from naval.play.view import seat_of, view
from naval.solver.advice import review
from tests.naval.play.support import BATTLE, ENEMY_CELLS, WON, after, played, thought
from tests.naval.support import LAYOUT


def test_nothing_on_show_depends_on_the_enemys_layout_before_the_end():
    battle = thought(after(played(BATTLE, ENEMY_CELLS[:3]), Do.HEAT, Do.HINT))
    elsewhere = replace(battle.phase, match=replace(battle.match, enemy=LAYOUT))
    assert view(battle) == view(replace(battle, phase=elsewhere))


@pytest.mark.parametrize("side", ["player", "enemy"])
def test_each_seat_sees_its_own_ships_and_the_others_once_the_game_is_over(side):
    going_on = seat_of(played(BATTLE, ENEMY_CELLS[:3]).match, side)
    assert (len(going_on.ours.chart.ships), going_on.theirs.chart.ships) == (5, ())
    assert len(seat_of(WON.match, side).theirs.chart.ships) == 5


def test_a_lost_game_shows_the_ships_that_were_never_found():
    lost = view(played(BATTLE, [cell for cell in CELLS if cell not in ENEMY_CELLS])).body
    marks = [square.mark for square in lost.player.waters.chart.squares.values()]
    assert (lost.won, marks.count(Mark.SHIP)) == (False, 17)


def test_a_turn_is_judged_by_what_was_known_before_it():
    last = view(thought(after(WON, Do.PREVIOUS))).body
    assert (last.player.fired, last.enemy.fired) == (True, False)  # it never had a 17th shot
    assert last.player.move == review(WON.match.player_shots)[16]


def test_both_sides_are_reviewed_and_the_costliest_shot_can_be_picked():
    state = thought(WON)
    shown = view(state).body
    assert shown.enemy.moves == review(WON.match.enemy_shots)
    costliest = max(shown.player.moves, key=lambda move: move.given_up)
    assert view(after(state, Pick(0))).body.turn == costliest.number
