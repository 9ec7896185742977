from dataclasses import replace

import pytest

from naval.board import CELLS
from naval.sitting.chart import Mark
from naval.sitting.update import Do, Pick, Revisit
from naval.sitting.view import seat_of, view
from naval.solver.advice import review
from tests.naval.sitting.support import BATTLE, ENEMY_CELLS, WON, after, played, thought, under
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
    assert last.player.moves == review(WON.match.player_shots)[16:]
    assert last.enemy.moves == []  # it never had a 17th shot


def test_both_sides_are_reviewed_and_the_costliest_shot_can_be_picked():
    state = thought(WON)
    shown = view(state).body
    assert shown.enemy.review.moves == review(WON.match.enemy_shots)
    costliest = max(shown.player.review.moves, key=lambda move: move.given_up)
    assert view(after(state, Pick(0))).body.step == f"Turn {costliest.number} of 17"


def test_a_step_of_a_review_shows_the_ships_under_the_odds_on_one_scale():
    shown = view(thought(after(WON, Revisit(3)))).body
    squares = [*shown.player.waters.chart.squares.values()]
    assert sum(bool(square.hull and square.chance) for square in squares) == 17 - 3
    squares += shown.enemy.waters.chart.squares.values()
    top = max(square.chance or 0 for square in squares)
    assert all(square.heat == square.chance / top for square in squares if square.chance)


def test_a_salvo_is_one_step_of_the_review():
    start = under("salvo")
    over = after(played(start, CELLS[:10]), Do.RESIGN, Do.YES)
    shown = view(thought(after(over, Revisit(CELLS[6])))).body
    assert shown.step == "Turn 2 of 2"
    assert [move.shot.cell for move in shown.player.moves] == list(CELLS[5:10])


@pytest.mark.parametrize(
    ("rules", "told", "explained"),
    [("none", "You sank a ship!", True), ("named", "You sank the Carrier!", False)],
)
def test_a_sinking_is_told_and_a_wreck_that_is_in_doubt_is_explained(rules, told, explained):
    shown = view(played(under(rules), ENEMY_CELLS[:5])).body
    assert shown.seat.theirs.sinking.text == told
    assert ("'named'" in shown.status.text) == explained
    assert view(played(under(rules), ENEMY_CELLS[:6])).body.seat.theirs.sinking is None
